//! The parser of drawn mazes that the command and the firmware share.

use gridhop_core::rules::Maze;
use gridhop_core::typed::maze::{Event, Parser, contest_goals, contest_start, outer_gaps};
use gridhop_core::typed::{Cause, ParseError};
use gridhop_core::{Cell, MAX_SIDE, Size};

const MAZE: &str = "\
o---o---o
| S     |
o   o---o
|   | G
o---o---o
";

/// The walls of each cell, the marks, and what `finish` gives.
type Parsed = (Vec<u8>, Vec<Event>, Result<Size, Cause>);

fn parse(text: &str, chunk_len: usize) -> Result<Parsed, ParseError> {
    let (mut parser, mut cells, mut marks) = (Parser::new(), Vec::new(), Vec::new());
    for mut chunk in text.as_bytes().chunks(chunk_len) {
        while let Some(event) = parser.push(&mut chunk)? {
            match event {
                Event::Side { cell, side, is_wall } => {
                    let index = parser.index(cell);
                    cells.resize(cells.len().max(index + 1), 0);
                    cells[index] |= side * u8::from(is_wall);
                }
                Event::BlankLine => {}
                mark => marks.push(mark),
            }
        }
    }
    Ok((cells, marks, parser.finish()))
}

#[test]
fn any_style_in_chunks_of_any_length_gives_the_same_maze() {
    let [north, east, south, west] = [Maze::NORTH, Maze::EAST, Maze::SOUTH, Maze::WEST];
    let cells = vec![north | west, north | east | south, east | south | west, south];
    let marks = vec![Event::Start(Cell::new(0, 0)), Event::Goal(Cell::new(1, 1))];
    let right = Ok((cells, marks, Ok(Size::new(2, 2))));
    for text in [
        MAZE.into(),
        MAZE.replace('o', "+").replace('\n', "   \t\r\n\r\n").to_lowercase(),
        MAZE.replace('o', ".").replace(' ', "\u{a0}").replace('\n', "\r"),
        MAZE.lines().map(|line| format!("\t {line}\n")).collect(),
        format!("\n\u{feff}{}", MAZE.replace('|', "|\u{200b}")),
        "O-O-O\n|S  |\nO --O\n| |E\nO---O\n".into(),
    ] {
        for chunk_len in 1..=text.len() {
            assert_eq!(parse(&text, chunk_len), right, "{text:?} by {chunk_len}");
        }
    }
}

#[test]
fn an_error_has_its_place() {
    let side = usize::from(MAX_SIDE);
    for (text, line, column, cause) in [
        ("o\n", 1, 2, Cause::BadFirstLine),
        ("o---o--\n", 1, 8, Cause::BadFirstLine),
        ("x---o\n", 1, 1, Cause::ExpectedPost),
        ("o---o\n|   |\no---\n", 3, 5, Cause::ExpectedPost),
        ("o---o- -o\n", 1, 7, Cause::ExpectedHorizontalWall),
        ("o---o\r\n\r\n│   │\n", 3, 1, Cause::ExpectedVerticalWall),
        ("o---o\n|\u{200b} x |\n", 2, 4, Cause::ExpectedMark),
        ("o---o\n|\t  |\n", 2, 2, Cause::ExpectedMark),
        ("o---o-.-o\n", 1, 7, Cause::ExpectedHorizontalWall),
        ("o---o\n|   | |\n", 2, 6, Cause::OutsidePosts),
        ("  o---o\n |   |\n", 2, 2, Cause::OutsidePosts),
        (&"o-".repeat(side + 1), 1, 16_386, Cause::TooManyColumns),
        (&"o-o\n| |\n".repeat(side + 1), 16_386, 1, Cause::TooManyRows),
    ] {
        let error = parse(text, 7).unwrap_err();
        assert_eq!((error.at.line, error.at.column, error.cause), (line, column, cause));
    }
}

#[test]
fn an_error_is_repeated() {
    let mut parser = Parser::new();
    let error = parser.push(&mut &b"x"[..]).unwrap_err();
    assert_eq!(parser.push(&mut MAZE.as_bytes()), Err(error));
    assert_eq!(parser.finish(), Err(error.cause));
}

#[test]
fn a_maze_ends_only_after_a_line_of_posts() {
    for len in 0..MAZE.len() {
        let size = parse(&MAZE[..len], 1).unwrap().2;
        let right = if len == 30 { Ok(Size::new(1, 2)) } else { Err(Cause::UnfinishedMaze) };
        assert_eq!(size, right, "{len}");
    }
}

#[test]
fn a_contest_goes_from_the_bottom_left_to_the_centre_within_a_closed_wall() {
    let goals = |rows, cols| contest_goals(Size::new(rows, cols)).collect::<Vec<_>>();
    assert_eq!(contest_start(Size::new(16, 5)), Cell::new(15, 0));
    assert_eq!(goals(16, 5), [Cell::new(7, 2), Cell::new(8, 2)]);
    assert_eq!([goals(1, 1).len(), goals(16, 16).len()], [1, 4]);
    assert_eq!(outer_gaps(Size::new(2, 2), &parse(MAZE, 1).unwrap().0), 1);
    assert_eq!(outer_gaps(Size::new(2, 3), &[0; 6]), 10);
}
