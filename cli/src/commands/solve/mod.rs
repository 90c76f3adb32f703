//! `gridhop path`, `jump` and `climb`: each input is read, made into queries, searched and shown.

mod answer;
mod args;
mod conflicts;
mod on_judge_text;
mod on_maps;
mod path_args;
mod settings;

use std::process::ExitCode;

use anyhow::Result;

pub use self::args::{ClimbArgs, JumpArgs};
pub use self::path_args::PathArgs;
pub use self::settings::Settings;
use crate::search::Workspace;
use crate::search::port::Board;
use crate::show::Outputs;

/// `typed` has the long name of each option on the command line.
pub fn run(args: impl Into<Settings>, typed: Vec<String>) -> Result<ExitCode> {
    solve(&Settings { typed, ..args.into() })
}

fn solve(settings: &Settings) -> Result<ExitCode> {
    conflicts::check(settings)?;
    let mut inputs = settings.inputs();
    inputs.extend(settings.scen.as_deref());
    let (mut outputs, mut memory) =
        (Outputs::new(&settings.showing, &inputs)?, Workspace::default());
    let board = settings.board.as_ref().map(|it| Board::connect(&it.port, it.baud, it.timeout));
    let board = board.transpose()?;
    let board = board.as_ref();
    if let Some(scenario) = &settings.scen {
        on_maps::answer_scenario(settings, scenario, board, &mut outputs)?;
        return Ok(ExitCode::SUCCESS);
    }
    for path in settings.inputs() {
        match settings.judged(path) {
            Some(problem) => {
                on_judge_text::answer(settings, path, problem, board, &mut memory, &mut outputs)?;
            }
            None => on_maps::answer(settings, path, board, &mut memory, &mut outputs)?,
        }
    }
    Ok(ExitCode::SUCCESS)
}
