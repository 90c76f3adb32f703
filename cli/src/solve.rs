//! `gridhop jump` and `gridhop climb`.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use gridhop_core::judge::Problem;
use gridhop_core::{Cell, Query};

use crate::args::SolveArgs;
use crate::case::{Case, Grid};
use crate::input::Input;
use crate::judge_text::Reader;
use crate::port::Board;
use crate::solver::Workspace;
use crate::{output, report};

pub fn run(problem: Problem, budget: Option<u32>, args: &SolveArgs) -> Result<ExitCode> {
    ensure!(
        args.board.port.is_none() || problem == Problem::Climb || args.from.or(args.to).is_none(),
        "--from and --to cannot be used with --port: a board takes jump cases from corner to corner"
    );
    let mut session = Session {
        args,
        budget,
        workspace: Workspace::default(),
        board: Board::connect(&args.board)?,
    };
    for path in &args.files {
        let mut reader = Reader::new(Input::open(path)?, problem);
        let outcome = session.answer_all(&mut reader);
        reader.note_skipped_lines();
        outcome?;
    }
    Ok(ExitCode::SUCCESS)
}

struct Session<'a> {
    args: &'a SolveArgs,
    budget: Option<u32>,
    workspace: Workspace,
    board: Option<Board>,
}

impl Session<'_> {
    fn answer_all(&mut self, reader: &mut Reader) -> Result<()> {
        while let Some(mut case) = reader.next_case()? {
            self.override_query(&mut case).with_context(|| reader.place())?;
            excuse_walled_ends(&mut case, reader);
            let with_route = self.args.route || self.args.json;
            let answer = match &mut self.board {
                Some(board) => board.answer(&case, with_route).with_context(|| reader.place())?,
                None => self.workspace.load(&case.grid)?.answer(case.query, with_route)?,
            };
            output::print(|out| {
                if self.args.json {
                    return output::write_json(out, case.query, &answer);
                }
                writeln!(out, "{}", output::judge_answer(case.grid.problem(), answer.moves))?;
                output::write_route(out, case.query, &answer)
            })?;
        }
        Ok(())
    }

    fn override_query(&self, Case { grid, query }: &mut Case) -> Result<()> {
        let end = |flag, given: Option<Cell>, default| {
            given.map_or(Ok(default), |cell| check_end(grid, flag, cell))
        };
        *query = Query {
            from: end("--from", self.args.from, query.from)?,
            to: end("--to", self.args.to, query.to)?,
            budget: self.budget.unwrap_or(query.budget),
        };
        Ok(())
    }
}

fn check_end(grid: &Grid, flag: &str, cell: Cell) -> Result<Cell> {
    let (size, hint) = (grid.size(), "the row comes first, and both count from 0");
    ensure!(size.contains(cell), "{flag} {cell} is off the map of {size}: {hint}");
    ensure!(!grid.is_blocked(cell), "{flag} {cell} is on a wall: {hint}");
    Ok(cell)
}

/// Follows the accepted solutions, which never look at the start and never enter a walled goal.
fn excuse_walled_ends(case: &mut Case, reader: &Reader) {
    let Query { from, to, .. } = case.query;
    if case.grid.is_blocked(from)
        && let Grid::Walls(walls) = &mut case.grid
    {
        walls.set(from, false);
        report::note(format_args!(
            "{}: the start is a wall; solved as if it were free",
            reader.place()
        ));
    }
    if case.grid.is_blocked(to) {
        report::note(format_args!(
            "{}: the goal is a wall, so it cannot be reached",
            reader.place()
        ));
    }
}
