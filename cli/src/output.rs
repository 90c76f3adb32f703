//! Answers on standard output, as text or JSON.

use std::fmt;
use std::io::{self, BufWriter, Write};

use gridhop_core::judge::Problem;
use gridhop_core::{Cell, Query};
use serde::Serialize;

use crate::case::Answer;

/// A failed write to standard output.
#[derive(Debug)]
pub struct OutputError(pub io::Error);

impl OutputError {
    pub fn is_closed_pipe(&self) -> bool {
        self.0.kind() == io::ErrorKind::BrokenPipe
    }
}

impl fmt::Display for OutputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot write to standard output: {}", self.0)
    }
}

impl std::error::Error for OutputError {}

/// Runs `write` on standard output and flushes, so that each answer shows at once.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), OutputError> {
    print_to(io::stdout().lock(), write)
}

/// As [`print()`], through a wrapper of standard output.
pub fn print_to(
    stdout: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), OutputError> {
    let mut out = BufWriter::new(stdout);
    write(&mut out).and_then(|()| out.flush()).map_err(OutputError)
}

/// A number of moves or a budget, or -1 for none.
pub fn number(count: Option<u32>) -> String {
    count.map_or(-1, i64::from).to_string()
}

/// The line that the judge expects.
pub fn judge_answer(problem: Problem, moves: Option<u32>) -> String {
    match (problem, moves) {
        (Problem::Jump, moves) => number(moves),
        (Problem::Climb, Some(_)) => "잘했어!!".into(),
        (Problem::Climb, None) => "인성 문제있어??".into(),
    }
}

/// Writes nothing if there is no route.
pub fn write_route(out: &mut dyn Write, query: Query, answer: &Answer) -> io::Result<()> {
    let Some(route) = &answer.route else { return Ok(()) };
    writeln!(out, "  start {} left {}", query.from, query.budget)?;
    route.iter().try_for_each(|step| {
        writeln!(out, "  {} {} left {}", step.kind.name(), step.to, step.budget_left)
    })
}

#[derive(Serialize)]
struct JsonAnswer {
    from: [u16; 2],
    to: [u16; 2],
    budget: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_budget: Option<Option<u32>>,
    reachable: bool,
    moves: Option<u32>,
    route: Option<Vec<[u16; 2]>>,
    kinds: Option<Vec<&'static str>>,
}

/// `min_budget` is `None` if it was not asked for.
pub fn write_json(
    out: &mut dyn Write,
    query: Query,
    answer: &Answer,
    min_budget: Option<Option<u32>>,
) -> io::Result<()> {
    let pair = |cell: Cell| [cell.row, cell.col];
    let route = answer.route.as_deref();
    let json = JsonAnswer {
        from: pair(query.from),
        to: pair(query.to),
        budget: query.budget,
        min_budget,
        reachable: answer.moves.is_some(),
        moves: answer.moves,
        route: route.map(|route| {
            [query.from].into_iter().chain(route.iter().map(|step| step.to)).map(pair).collect()
        }),
        kinds: route.map(|route| route.iter().map(|step| step.kind.name()).collect()),
    };
    serde_json::to_writer(&mut *out, &json)?;
    writeln!(out)
}
