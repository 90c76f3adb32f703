//! From one query to all that was asked about it.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use gridhop_core::Query;
use gridhop_core::judge::Problem;
use gridhop_core::jump::MAX_JUMPS;

use crate::args::SolveArgs;
use crate::case::Answer;
use crate::min_budget::min_budget;
use crate::output::{self, OutputError};
use crate::picture::{self, Scene};
use crate::save;
use crate::solver::Solver;

/// All that is printed for one query.
pub struct Response {
    query: Query,
    answer: Answer,
    /// The result of `--min-budget`.
    least: Option<u32>,
    drawing: Vec<u8>,
}

impl Response {
    pub fn new(query: Query, answer: Answer) -> Self {
        Self { query, answer, least: None, drawing: Vec::new() }
    }
}

pub struct Responder<'a> {
    args: &'a SolveArgs,
    /// The problem whose judge words the answer. Maps are answered with a number.
    judge: Option<Problem>,
}

impl<'a> Responder<'a> {
    pub fn for_judge_text(args: &'a SolveArgs, problem: Problem) -> Self {
        Self { args, judge: Some(problem) }
    }

    pub fn for_maps(args: &'a SolveArgs) -> Self {
        Self { args, judge: None }
    }

    pub fn wants_route(&self) -> bool {
        self.args.route || self.args.json || self.wants_picture()
    }

    fn wants_picture(&self) -> bool {
        self.args.draw || self.args.svg.is_some()
    }

    /// Solves, and prints at once. `name` says where the query comes from.
    pub fn respond(&self, solver: &mut Solver, query: Query, name: &str) -> Result<()> {
        let response = self.solve(solver, query, name)?;
        Ok(self.print(|out| self.write(out, &response))?)
    }

    /// Also saves the SVG, so that a reader who closes the output early still gets it.
    pub fn solve(&self, solver: &mut Solver, mut query: Query, name: &str) -> Result<Response> {
        if solver.grid().is_blocked(query.from) {
            return Ok(Response::new(query, Answer::default()));
        }
        let mut least = None;
        if self.args.min_budget {
            least = min_budget(solver, query)?;
            if !self.wants_route() {
                return Ok(Response { least, ..Response::new(query, Answer::default()) });
            }
            let is_jump = solver.grid().problem() == Problem::Jump;
            let most = if is_jump { MAX_JUMPS } else { u32::MAX };
            query.budget = least.unwrap_or(most);
            ensure!(
                query.budget <= most,
                "{name}: the goal needs {} jumps, but the limit for a route is {most}",
                query.budget
            );
        }
        let answer = solver.answer(query, self.wants_route())?;
        let mut drawing = Vec::new();
        if self.wants_picture() {
            let scene = Scene::new(solver, query, answer.route.as_deref())?;
            if let Some(path) = &self.args.svg {
                let title = name.rsplit(std::path::is_separator).next().unwrap_or(name);
                save::write(path, |out| picture::write_svg(out, &scene, title))?;
            }
            if self.args.draw {
                picture::draw(&mut drawing, &scene)?;
            }
        }
        Ok(Response { query, answer, least, drawing })
    }

    pub fn write(&self, out: &mut dyn Write, response: &Response) -> io::Result<()> {
        let Response { query, answer, least, drawing } = response;
        let least = self.args.min_budget.then_some(*least);
        if self.args.json {
            return output::write_json(out, *query, answer, least);
        }
        let line = match (least, self.judge) {
            (Some(least), _) => output::number(least),
            (None, Some(problem)) => output::judge_answer(problem, answer.moves),
            (None, None) => output::number(answer.moves),
        };
        writeln!(out, "{line}")?;
        if self.args.route {
            output::write_route(out, *query, answer)?;
        }
        out.write_all(drawing)
    }

    /// As [`output::print`], but a drawing loses its colours where they are not wanted.
    pub fn print(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), OutputError> {
        if !self.args.draw {
            return output::print(write);
        }
        output::print_to(anstream::stdout().lock(), write)
    }
}
