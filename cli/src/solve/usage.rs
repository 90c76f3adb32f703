//! Options that do not fit each other or the inputs.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use gridhop_core::judge::Problem;

use super::Job;
use crate::input::Input;
use crate::maps::Format;
use crate::save;
use crate::wording::counted;

pub const CHOOSE_A_CASE: &str = "--svg draws one case, but there are several: choose with --case N";

impl Job {
    /// The rules that depend on the inputs' names, which clap cannot state.
    pub(super) fn check_usage(&self) -> Result<()> {
        let args = &self.args;
        ensure!(
            args.board.port.is_none()
                || self.problem == Problem::Climb
                || args.from.or(args.to).is_none(),
            "--from and --to cannot be used with --port: a board takes jump cases from corner to corner"
        );
        ensure!(!self.key.is_contradictory(), "--free and --walls name the same value");
        let single = [
            ("--scen", args.scen.is_some()),
            ("--svg", args.svg.is_some()),
            ("--case", args.case.is_some()),
        ];
        for (flag, given) in single {
            ensure!(!given || args.files.len() <= 1, "{flag} takes one input, not several");
        }
        if let Some(svg) = &args.svg {
            ensure!(svg != Path::new("-"), "--svg needs a file: standard output has the answer");
            // `--svg a.map b.map` is a forgotten name, and must not cost the user a map.
            let (name, is_map) = (svg.display(), Format::of(svg) != Format::Judge);
            ensure!(!is_map, "--svg writes SVG, but {name} is named as a map");
            save::refuse_to_overwrite("--svg", svg, self.inputs().chain(args.scen.as_deref()))?;
        }
        self.inputs().try_for_each(|path| self.check_input(path))
    }

    pub(super) fn check_input(&self, path: &Path) -> Result<()> {
        let args = &self.args;
        let name = Input::name_of(path);
        if self.format_of(path) != Format::Judge {
            ensure!(args.board.port.is_none(), "--port takes only judge text, and {name} is a map");
            return Ok(());
        }
        let is_scenario = path.extension().is_some_and(|text| text.eq_ignore_ascii_case("scen"));
        ensure!(args.format.is_some() || !is_scenario, "{name} is a scenario: give it with --scen");
        let for_maps = [
            ("--scen", args.scen.is_some()),
            ("--height-scale", self.scale.is_some()),
            ("--decimal-mark", args.decimal_mark.is_some()),
            ("--header", args.header),
            ("--row-labels", args.row_labels),
            ("--free", !self.key.free.is_empty()),
            ("--walls", !self.key.walls.is_empty()),
        ];
        if let Some((flag, _)) = for_maps.into_iter().find(|&(_, given)| given) {
            bail!("{flag} is for maps, but {name} is taken as judge text: see --format");
        }
        Ok(())
    }

    pub(super) fn check_case(&self, count: usize) -> Result<()> {
        match self.args.case {
            Some(nth) if nth.get() > count => {
                bail!("--case {nth} is past the end: the input has {}", counted(count, "case"))
            }
            _ => Ok(()),
        }
    }
}
