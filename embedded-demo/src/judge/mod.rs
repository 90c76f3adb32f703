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

/// Inlined, its parser would stay on the stack throughout `path`.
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

/// Inlined, the parts of the parser would stay on the stack throughout a search.
#[inline(never)]
fn new_parser(problem: Problem) -> Parser {
    Parser::new(problem)
}
