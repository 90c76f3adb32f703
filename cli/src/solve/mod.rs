//! `gridhop jump`, `climb` and `path`: from inputs to questions.

mod batch;
mod ends;
mod job;
mod on_judge_text;
mod on_maps;
mod respond;
mod usage;

use std::process::ExitCode;

use anyhow::Result;

pub use self::job::{Job, Task};
use crate::input::Input;
use crate::judge_text::Reader;
use crate::maps::Format;
use crate::port::Board;
use crate::solver::Workspace;

pub fn run(job: &Job) -> Result<ExitCode> {
    job.check_usage()?;
    let mut workspace = Workspace::default();
    if let Some(scenario) = &job.args.scen {
        job.answer_scenario(scenario, &mut workspace)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut board = job.board().map(Board::connect).transpose()?.flatten();
    for path in job.inputs() {
        match (&job.task, job.format_of(path)) {
            (&Task::Judged { problem, .. }, Format::Judge) => {
                let mut reader = Reader::new(Input::open(path)?, problem);
                let outcome = job.answer_cases(&mut reader, &mut workspace, &mut board);
                reader.note_skipped_lines();
                outcome?;
            }
            _ => job.answer_map(path, &mut workspace)?,
        }
    }
    Ok(ExitCode::SUCCESS)
}
