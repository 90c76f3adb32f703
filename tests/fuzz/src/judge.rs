//! Judge text of both problems: chunks make no difference, and the answers are the oracle's.

use std::iter;

use gridhop::judge::{Case, write_cases};
use gridhop::map::Grid;
use gridhop::read::Input;
use gridhop::read::judge::Reader;
use gridhop::search::Workspace;
use gridhop_core::Cell;
use gridhop_core::judge::{Event, ParseError, Parser, Problem};
use gridhop_tests::{oracle, rules};

use super::readers::read_twice;

/// A short climb header can claim a grid that would take the oracle minutes.
const MOST_CELLS: usize = 2_500;

/// An event, but with no trace of how a row was cut into runs.
#[derive(Debug, PartialEq)]
enum Fact {
    Wall(Cell),
    Other(Event),
}

fn parse(problem: Problem, bytes: &[u8], chunk_len: usize) -> (Vec<Fact>, Result<u32, ParseError>) {
    let (mut parser, mut facts) = (Parser::new(problem), Vec::new());
    let mut take = |event| match event {
        Event::Cells(run) => facts.extend(run.walls().map(Fact::Wall)),
        _ => facts.push(Fact::Other(event)),
    };
    let mut run = || {
        for mut chunk in bytes.chunks(chunk_len) {
            while let Some(event) = parser.push(&mut chunk)? {
                take(event);
            }
            assert!(chunk.is_empty());
        }
        while let Some(event) = parser.finish()? {
            take(event);
        }
        Ok(parser.skipped_lines())
    };
    let outcome = run();
    // How much of a refused row comes before the error does depend on the chunks.
    while outcome.is_err() && facts.pop_if(|fact| matches!(fact, Fact::Wall(_))).is_some() {}
    (facts, outcome)
}

fn read(problem: Problem, input: Input) -> anyhow::Result<Vec<Case>> {
    let mut reader = Reader::new(input, problem);
    iter::from_fn(|| reader.next_case().transpose()).collect()
}

fn check_answer(mut case: Case, workspace: &mut Workspace) {
    if let Grid::Walls(walls) = &mut case.grid {
        walls.set(case.query.from, false);
    }
    let (mut solver, moves) = (workspace.load(&case.grid).unwrap(), oracle::moves(&case));
    assert_eq!(solver.answer(case.query, false).unwrap().moves, moves);
    let answer = solver.answer(case.query, true).unwrap();
    assert_eq!(answer.moves, moves);
    answer.route.inspect(|route| rules::assert_legal(&case, route));
}

fn check_problem(problem: Problem, bytes: &[u8]) -> bool {
    let whole = parse(problem, bytes, usize::MAX);
    let varying = 2 + bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>() % 97;
    for chunk_len in [1, varying] {
        assert_eq!(parse(problem, bytes, chunk_len), whole, "in chunks of {chunk_len}");
    }
    let is_large = |case: &Case| case.grid.size().area() > MOST_CELLS;
    let claims_much = |fact: &Fact| match fact {
        Fact::Other(Event::CaseStart(header)) => header.size.area() > MOST_CELLS,
        _ => false,
    };
    if whole.0.iter().any(claims_much) {
        return false;
    }
    let mut workspace = Workspace::default();
    let cases = read_twice(bytes, |input| read(problem, input)).unwrap_or_default();
    let is_accepted = !cases.is_empty();
    for case in cases.into_iter().filter(|case| !is_large(case)) {
        let (cases, mut clean) = ([case], Vec::new());
        write_cases(&mut clean, &cases).unwrap();
        assert_eq!(read(problem, Input::from_bytes("clean", clean)).unwrap(), cases);
        let [case] = cases;
        check_answer(case, &mut workspace);
    }
    is_accepted
}

pub fn check(bytes: &[u8]) -> bool {
    check_problem(Problem::Jump, bytes) | check_problem(Problem::Climb, bytes)
}
