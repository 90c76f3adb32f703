//! `gridhop jump` and `gridhop climb`: from inputs to queries.

mod batch;
mod ends;
mod on_judge_text;
mod on_maps;
mod respond;
mod usage;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use gridhop_core::judge::Problem;

use crate::args::SolveArgs;
use crate::input::Input;
use crate::judge_text::Reader;
use crate::maps::{Format, Key};
use crate::port::Board;
use crate::solver::Workspace;

/// All that the command line asks for.
pub struct Job {
    pub problem: Problem,
    /// `--jumps` or `--strength`.
    pub budget: Option<u32>,
    /// `--height-scale`.
    pub scale: Option<f64>,
    pub key: Key,
    pub args: SolveArgs,
}

pub fn run(job: &Job) -> Result<ExitCode> {
    job.check_usage()?;
    if let Some(scenario) = &job.args.scen {
        job.answer_scenario(scenario)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut workspace = Workspace::default();
    let mut board = Board::connect(&job.args.board)?;
    for path in job.inputs() {
        if job.format_of(path) == Format::Judge {
            let mut reader = Reader::new(Input::open(path)?, job.problem);
            let outcome = job.answer_cases(&mut reader, &mut workspace, &mut board);
            reader.note_skipped_lines();
            outcome?;
        } else {
            job.answer_map(path, &mut workspace)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl Job {
    fn inputs(&self) -> impl Iterator<Item = &Path> {
        let stdin =
            (self.args.files.is_empty() && self.args.scen.is_none()).then(|| Path::new("-"));
        self.args.files.iter().map(AsRef::as_ref).chain(stdin)
    }

    fn format_of(&self, path: &Path) -> Format {
        self.args.format.unwrap_or_else(|| Format::of(path))
    }
}
