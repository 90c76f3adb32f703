//! The parser and its types.

use gridhop_core::judge::{
    Cause, Event, Expected, Field, Header, MAX_CASES, MAX_LINE_LEN, ParseError, Parser, Position,
    Problem, Run,
};
use gridhop_core::{Cell, Query, Size};

use crate::promises::{error, key, printable, shareable, value};

fn cloneable<T: Clone + std::panic::UnwindSafe>() {}

const _: &[fn()] = &[
    value::<(Cause, Event, Expected, Field, Header, ParseError, Position, Problem, Run)>,
    key::<Problem>,
    error::<ParseError>,
    printable::<Cause>,
    printable::<Expected>,
    printable::<Field>,
    shareable::<Parser>,
    cloneable::<Parser>,
];

const PARSER: Parser = Parser::new(Problem::Jump);
const CONSTANTS: (u32, u32, u32, &str) =
    (MAX_CASES, MAX_LINE_LEN, PARSER.skipped_lines(), Problem::Climb.name());

const _: &[Field] = {
    use Field::*;
    &[Jumps, Width, Height, Cases, Obstacles, Strength, Row, Column, ObstacleHeight]
};

const _: &[Cause] = &[
    Cause::Empty,
    Cause::AllComments,
    Cause::NoCase(Problem::Jump),
    Cause::NotText,
    Cause::LineTooLong,
    Cause::NumberTooLong,
    Cause::EmptyField,
    Cause::NotANumber,
    Cause::Negative(Field::Row),
    Cause::OutOfRange { field: Field::Row, min: 0_u32, max: 0_u32 },
    Cause::OtherProblem(Problem::Jump),
    Cause::OnOneLine(Problem::Jump),
    Cause::MissingFirstLine(Problem::Jump),
    Cause::Surplus(Problem::Jump),
    Cause::BadCell,
    Cause::RowLength { found: 0_u32, width: 0_u32 },
    Cause::SwappedSides { found: 0_u32, width: 0_u32 },
    Cause::NumberCount { found: 0_u32, expected: Expected::FirstCase(Problem::Jump) },
    Cause::Unfinished(Expected::Row { nth: 0_u32, of: 0_u32 }),
    Cause::Unfinished(Expected::Case { nth: 0_u32, of: 0_u32 }),
    Cause::Unfinished(Expected::Obstacle { nth: 0_u32, of: 0_u32 }),
];

fn listed(cells: impl Iterator<Item = Cell> + Send + Sync + Unpin + 'static) -> Vec<Cell> {
    cells.collect()
}

fn read(problem: Problem) -> Result<Vec<String>, ParseError> {
    let mut text: &[u8] = match problem {
        Problem::Jump => b"3\n2 1\n0 1\n",
        Problem::Climb => b"1\n1 2 1 3 1 1 1 2\n1 2 9\n",
    };
    let (mut parser, mut said) = (Parser::new(problem), Vec::new());
    while let Some(event) = parser.push(&mut text)? {
        match event {
            Event::CaseStart(Header { size, query, line, .. }) => {
                let (size, query, line): (Size, Query, u32) = (size, query, line);
                said.push(format!("{} {} {line}", size.cols, query.budget));
            }
            Event::Cells(run) => said.extend(listed(run.walls()).iter().map(Cell::to_string)),
            Event::Obstacle { cell, height, at: Position { line, column }, .. } => {
                let _: (Cell, u32, u32, u32) = (cell, height, line, column);
                said.push(format!("{cell} {height} {line}:{column}"));
            }
            Event::CaseEnd => said.push("end".into()),
            _ => {}
        }
    }
    assert_eq!((parser.expected(), parser.finish()?), (None::<Expected>, None::<Event>));
    Ok(said)
}

#[test]
fn the_parser_reads_and_refuses() {
    assert_eq!(CONSTANTS, (1_000_000, 1 << 20, 0, "climb"));
    assert_eq!(read(Problem::Jump).unwrap(), ["2 3 1", "0,1", "end"]);
    assert_eq!(read(Problem::Climb).unwrap(), ["2 3 2", "0,1 9 3:5", "end"]);
    let ParseError { at, cause, .. } = Parser::new(Problem::Jump).finish().unwrap_err();
    assert_eq!((at, cause), (Position { line: 1, column: 1 }, Cause::Empty));
}
