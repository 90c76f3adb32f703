//! The cases of judge text, each answered as it arrives.

use anyhow::{Context, Result, ensure};
use gridhop_core::Query;

use super::respond::{Responder, Response};
use super::usage::CHOOSE_A_CASE;
use super::{Job, ends};
use crate::case::Case;
use crate::judge_text::Reader;
use crate::port::Board;
use crate::solver::Workspace;

impl Job {
    pub(super) fn answer_cases(
        &self,
        reader: &mut Reader,
        workspace: &mut Workspace,
        board: &mut Option<Board>,
    ) -> Result<()> {
        let responder = Responder::for_judge_text(&self.args, self.problem);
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
            if let Some(board) = board {
                let answer = board.answer(&case, responder.wants_route()).context(place)?;
                responder.print(|out| responder.write(out, &Response::new(case.query, answer)))?;
            } else {
                responder.respond(&mut workspace.load(&case.grid)?, case.query, &place)?;
            }
            if self.args.case.is_some() {
                return Ok(());
            }
        }
        self.check_case(count)
    }

    fn override_query(&self, Case { grid, query }: &mut Case) -> Result<()> {
        *query = Query {
            from: self
                .args
                .from
                .map_or(Ok(query.from), |cell| ends::given(grid, "--from", cell))?,
            to: self.args.to.map_or(Ok(query.to), |cell| ends::given(grid, "--to", cell))?,
            budget: self.budget.unwrap_or(query.budget),
        };
        Ok(())
    }
}
