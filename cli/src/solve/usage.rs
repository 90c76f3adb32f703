//! Options that do not fit each other or the inputs.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use gridhop_core::judge::Problem;

use super::job::{Job, Task};
use crate::input::Input;
use crate::maps::{Format, MAX_ENDS};
use crate::save;
use crate::search::Moves;
use crate::wording::counted;

pub const CHOOSE_A_CASE: &str = "--svg draws one case, but there are several: choose with --case N";

impl Job {
    /// The rules that depend on the inputs' names, which clap cannot state.
    pub(super) fn check_usage(&self) -> Result<()> {
        let args = &self.args;
        match self.task {
            Task::Judged { problem: Problem::Jump, .. } if self.board().is_some() => ensure!(
                self.from.is_empty() && self.to.is_empty(),
                "--from and --to cannot be used with --port: a board takes jump cases from corner to corner"
            ),
            Task::Path { rules, .. } if rules.moves == Moves::Eight => ensure!(
                !rules.breaks_walls(),
                "--break and --min-budget cannot be used with --moves eight, whose moves differ in \
                 cost: try --moves king"
            ),
            _ => {}
        }
        let most_ends = self.from.len().max(self.to.len());
        ensure!(most_ends <= MAX_ENDS, "the limit is {MAX_ENDS} starts, and as many goals");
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
        let format = self.format_of(path);
        if format == Format::Maze {
            let Task::Path { rules, radius, .. } = self.task else {
                bail!("{name} is a maze, with walls between cells: use `gridhop path`");
            };
            let is_plain = rules.moves == Moves::Four && radius.is_none();
            ensure!(is_plain, "{name} is a maze, which takes only --moves four, and no --radius");
        }
        if format != Format::Judge {
            ensure!(self.board().is_none(), "--port takes only judge text, and {name} is a map");
            return Ok(());
        }
        let is_scenario = path.extension().is_some_and(|text| text.eq_ignore_ascii_case("scen"));
        ensure!(args.format.is_some() || !is_scenario, "{name} is a scenario: give it with --scen");
        if let Task::Path { .. } = self.task {
            ensure!(args.format.is_none(), "judge text is for `gridhop jump` and `gridhop climb`");
            let cause = match path == Path::new("-") {
                true => "give a map's file, or send one to standard input and".into(),
                false => format!("{name} has no map's extension:"),
            };
            bail!("{cause} name its format with --format, such as grid, csv or maze");
        }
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
