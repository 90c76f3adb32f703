//! The cases of judge text, each answered as it arrives.

use anyhow::{Context, Result, ensure};
use gridhop_core::{Cell, Query};

use super::ends::{self, Site};
use super::job::Job;
use super::respond::Responder;
use super::usage::CHOOSE_A_CASE;
use crate::case::{Answer, Case};
use crate::judge_text::Reader;
use crate::port::Board;
use crate::route::Route;
use crate::search::{Budgeted, budget_of};
use crate::solution::{Ends, Solution};
use crate::solver::Workspace;
use crate::units::Point;

impl Job {
    pub(super) fn answer_cases(
        &self,
        reader: &mut Reader,
        workspace: &mut Workspace,
        board: &mut Option<Board>,
    ) -> Result<()> {
        let mut count = 0;
        while let Some(mut case) = reader.next_case()? {
            count += 1;
            if self.args.case.is_some_and(|wanted| wanted.get() != count) {
                continue;
            }
            let place = reader.place();
            if self.args.svg.is_some() && self.args.case.is_none() {
                ensure!(reader.next_case()?.is_none(), "{}: {CHOOSE_A_CASE}", reader.place());
            }
            self.override_query(&mut case).with_context(|| place.clone())?;
            ends::excuse_walled(&mut case, &place);
            let (problem, Query { from, to, budget }) = (case.grid.problem(), case.query);
            let responder = Responder::for_judge_text(&self.args, problem);
            let ends = Ends::between(&from, &to);
            if let Some(board) = board {
                let Answer { moves, route } =
                    board.answer(&case, responder.wants_route()).context(place)?;
                let route = route.map(|moves| Route::of_moves(from, moves));
                let budget = Some(budget_of(problem, budget));
                let solution = Solution { moves, route, budget, ..Solution::unreachable(ends) };
                responder.print(&[solution.into()])?;
            } else {
                let mut search = Budgeted::new(workspace.load(&case.grid)?, self.budget_or(budget));
                responder.respond(&mut search, ends, &place)?;
            }
            if self.args.case.is_some() {
                return Ok(());
            }
        }
        self.check_case(count)
    }

    fn override_query(&self, Case { grid, query }: &mut Case) -> Result<()> {
        let site = Site::of_case(grid);
        let end = |flag, given: &[Point], own: Cell| {
            given.first().map_or(Ok(own), |&point| site.given(flag, point))
        };
        *query = Query {
            from: end("--from", &self.from, query.from)?,
            to: end("--to", &self.to, query.to)?,
            budget: self.budget_or(query.budget).unwrap_or(query.budget),
        };
        Ok(())
    }
}
