//! `jump` and `climb`: the two judge problems, read in the judge's own format.

mod input;
mod solve;

use gridhop_core::judge::{Parser, Problem};

use self::input::JudgeInput;
pub use self::solve::{Workspace, storage_len};
use crate::capacity::Capacity;
use crate::command::Task;
use crate::stop::Stop;
use crate::terminal::Terminal;

/// Answers one case after another. It is never inlined, so that the parser takes no stack during
/// `path`.
#[inline(never)]
pub fn run<const N: usize>(
    terminal: &mut Terminal<'_>,
    workspace: &mut Workspace<'_, N>,
    task: Task,
    capacity: Capacity,
) -> Stop {
    let mut parser = new_parser(task.problem);
    terminal.allows_titles = true;
    let mut text = JudgeInput::new(terminal, &mut parser);
    loop {
        if let Err(stop) = workspace.solve_next_case(&mut text, task, capacity) {
            terminal.allows_titles = false;
            return stop;
        }
    }
}

/// Never inlined, so that the temporaries that build the parser take no stack during a search.
#[inline(never)]
fn new_parser(problem: Problem) -> Parser {
    Parser::new(problem)
}
