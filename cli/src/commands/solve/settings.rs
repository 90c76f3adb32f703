//! What the command line asks for, in one form for `path`, `jump` and `climb`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use gridhop_core::judge::Problem;

use crate::query::{Placement, RouteOptions, Task};
use crate::read::maps::{self, Format};
use crate::show;
use crate::system::wording::counted;

pub const CHOOSE_A_CASE: &str = "shows one case, but there are several: choose with --case N";

pub struct Settings {
    /// The long name of each option that the user typed, such as `--svg`.
    pub typed: Vec<String>,
    pub files: Vec<PathBuf>,
    pub format: Option<Format>,
    pub scen: Option<PathBuf>,
    pub case: Option<NonZeroUsize>,
    pub reading: maps::Options,
    /// Where jump or climb has no budget, the input gives it.
    pub options: RouteOptions,
    pub placement: Placement,
    pub board: Option<Connection>,
    pub showing: show::Options,
}

pub struct Connection {
    pub port: String,
    pub baud: u32,
    pub timeout: Duration,
}

impl Settings {
    pub fn inputs(&self) -> Vec<&Path> {
        let stdin = (self.files.is_empty() && self.scen.is_none()).then(|| Path::new("-"));
        self.files.iter().map(AsRef::as_ref).chain(stdin).collect()
    }

    pub fn format_of(&self, path: &Path) -> Option<Format> {
        self.format.or_else(|| Format::of(path))
    }

    /// The problem whose judge text the input is taken for, if it is no map.
    pub fn judged(&self, path: &Path) -> Option<Problem> {
        match (self.options.task, self.format_of(path)) {
            (Task::Judged(problem), None | Some(Format::Judge)) => Some(problem),
            _ => None,
        }
    }

    pub fn check_case(&self, count: usize) -> Result<()> {
        match self.case {
            Some(nth) if nth.get() > count => {
                bail!("--case {nth} is past the end: the input has {}", counted(count, "case"))
            }
            _ => Ok(()),
        }
    }
}
