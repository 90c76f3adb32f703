//! The judge parser: what it reads, what it refuses, and that chunks make no difference.

use gridhop_core::judge::Problem::{Climb, Jump};
use gridhop_core::judge::{Cause, Event, Expected, Field, MAX_LINE_LEN, Parser, Problem};
use gridhop_core::map::{Heights, Walls};
use gridhop_core::{Cell, Query, Size};
use proptest::prelude::*;

use crate::case::{Case, Grid};
use crate::cases;
use crate::chunks::{Parsed, parse};
use crate::common::cells;

/// Parses `text` whole, byte by byte, and split in two at every byte.
fn parse_every_way(problem: Problem, text: impl AsRef<[u8]>) -> Parsed {
    let text = text.as_ref();
    let whole = parse(problem, [text]);
    assert_eq!(parse(problem, text.chunks(1)), whole);
    for at in 0..=text.len() {
        assert_eq!(parse(problem, [&text[..at], &text[at..]]), whole, "split at {at}");
    }
    whole
}

/// The cases as the judge writes them.
fn clean_text(cases: &[Case]) -> String {
    let from_1 = |cell: Cell| format!("{} {}", cell.row + 1, cell.col + 1);
    let mut lines = Vec::new();
    for Case { grid, query: Query { from, to, budget } } in cases {
        let size @ Size { rows, cols } = grid.size();
        match grid {
            Grid::Walls(walls) => {
                let digit = |cell| if walls.is_wall(cell) { "1" } else { "0" };
                let digits: Vec<_> = cells(size).map(digit).collect();
                lines.push(format!("{budget}\n{cols} {rows}"));
                lines.extend(digits.chunks(cols.into()).map(|row| row.join(" ")));
            }
            Grid::Heights(heights) => {
                let obstacle = |cell| {
                    let height = heights.height(cell).filter(|&height| height != 0)?;
                    Some(format!("{} {height}", from_1(cell)))
                };
                let obstacles: Vec<_> = cells(size).filter_map(obstacle).collect();
                if lines.is_empty() {
                    lines.push(cases.len().to_string());
                }
                let (count, from, to) = (obstacles.len(), from_1(*from), from_1(*to));
                lines.push(format!("{rows} {cols} {count} {budget} {from} {to}"));
                lines.extend(obstacles);
            }
        }
    }
    lines.join("\n") + "\n"
}

#[track_caller]
fn assert_reads(problem: Problem, text: impl AsRef<[u8]>, as_clean: &str, skipped: u32) {
    let parsed = parse_every_way(problem, text);
    assert_eq!((parsed.error, parsed.skipped), (None, skipped));
    assert_eq!(clean_text(&parsed.cases), as_clean);
}

#[track_caller]
fn assert_refuses(problem: Problem, text: impl AsRef<[u8]>, line: u32, column: u32, cause: Cause) {
    let error = parse_every_way(problem, text).error.expect("an error");
    assert_eq!((error.at.line, error.at.column, error.cause), (line, column, cause));
}

const GRID: &str = "2\n6 2\n0 1 0 0 1 0\n0 0 1 1 0 0\n";
const HILL: &str = "1\n2 3 2 7 1 1 2 3\n1 2 9\n2 1 12\n";

#[test]
fn line_ends_separators_and_comments_mean_nothing() {
    for (problem, clean) in [(Jump, GRID), (Climb, HILL)] {
        let line_ends = [
            "\r\n",
            "\r",
            "\n\n \t",
            " \r\n\r\n",
            ";;\n",
            " # 1 2\n",
            "// x\r",
            " -> 3\n",
            "=>0\n",
        ];
        let separators =
            ["\t", "  ", ",", " , ", ";", "\u{a0}", "\u{200b}", "\u{3000}", "\u{feff}", "\x0c"];
        let forms = (line_ends.iter().map(|end| clean.replace('\n', end)))
            .chain(separators.iter().map(|separator| clean.replace(' ', separator)))
            .chain([
                clean.trim_end().into(),
                format!("\u{feff}{clean}\x1a"),
                format!(",,\n{clean},,"),
            ]);
        for form in forms {
            assert_reads(problem, form, clean, 0);
        }
    }
}

#[test]
fn rows_may_be_unspaced() {
    assert_reads(Jump, "2\n6 2\n010010\n0 0 1 1 0 0", GRID, 0);
    assert_reads(Jump, "0\n2 1\n01\n10\n1 1\n0", "0\n2 1\n0 1\n10\n1 1\n0\n", 0);
}

#[test]
fn prose_and_lone_numbers_between_cases_are_skipped() {
    let twice = GRID.repeat(2);
    assert_reads(Jump, format!("2\n{GRID}4\n{GRID}-1"), &twice, 3);
    assert_reads(
        Jump,
        format!("첫 번째 1\n{GRID}answer : 4\n2번\n----\n{GRID}4 moves\n"),
        &twice,
        5,
    );
    assert_reads(Jump, [b"\xb4\xe4 3 4\n\xe2\x80\n/ 1 2\n", GRID.as_bytes()].concat(), GRID, 3);

    let case = HILL.strip_prefix("1\n").unwrap();
    let both = format!("2\n{case}{case}");
    assert_reads(Climb, format!("2\nCase 1\n{case}Case 2\n{case}잘했어!!\n"), &both, 3);
    assert_reads(Climb, HILL.repeat(2), &both, 0);
}

#[test]
fn the_last_height_of_a_cell_wins() {
    assert_reads(
        Climb,
        "1\n1 1 2 0 1 1 1 1\n1 1 5\n1 1 2147483647\n",
        "1\n1 1 1 0 1 1 1 1\n1 1 2147483647\n",
        0,
    );
}

#[test]
fn an_input_with_no_case_says_why() {
    assert_refuses(Jump, "", 1, 1, Cause::Empty);
    assert_refuses(Climb, " \n\n", 3, 1, Cause::Empty);
    assert_refuses(Jump, "# 1\n// 2", 3, 1, Cause::AllComments);
    assert_refuses(Jump, "hello\n7\n", 3, 1, Cause::NoCase(Jump));
    assert_refuses(Jump, "1 2 1\n0 0\n", 1, 1, Cause::OnOneLine(Jump));
    assert_refuses(Jump, GRID.replace('\n', " "), 1, 1, Cause::OnOneLine(Jump));
    assert_refuses(Climb, HILL.replace('\n', " "), 1, 1, Cause::OnOneLine(Climb));
    assert_refuses(Jump, HILL, 2, 1, Cause::OtherProblem(Climb));
    assert_refuses(Climb, GRID, 2, 1, Cause::OtherProblem(Jump));
    assert_refuses(Jump, "2 1\n0 0\n", 1, 1, Cause::MissingFirstLine(Jump));
    assert_refuses(Jump, "1\0\n\0", 1, 2, Cause::NotText);
}

#[test]
fn numbers_outside_their_limits_are_refused() {
    let range = |field, min, max| Cause::OutOfRange { field, min, max };
    assert_refuses(Jump, "251\n1 1\n0", 1, 1, range(Field::Jumps, 0, 250));
    assert_refuses(Jump, " -1\n\n1 1\n0", 1, 2, Cause::Negative(Field::Jumps));
    assert_refuses(Jump, "1\n8193 1\n", 2, 1, range(Field::Width, 1, 8192));
    assert_refuses(Jump, "1\n1\u{3000}0\n", 2, 3, range(Field::Height, 1, 8192));
    assert_refuses(Jump, "1\n1 4294967297\n0", 2, 3, range(Field::Height, 1, 8192));
    assert_refuses(Jump, format!("1\n1 {}", "7".repeat(21)), 2, 3, Cause::NumberTooLong);
    assert_refuses(Climb, "3000000000\n1 1 0 0 1 1 1 1", 1, 1, range(Field::Cases, 1, 1_000_000));
    assert_refuses(Climb, "1\n1 1 0 4294967296 1 1 1 1", 2, 7, range(Field::Strength, 0, u32::MAX));
    assert_refuses(Climb, "1\n2 3 0 1 0 1 1 1", 2, 9, range(Field::Row, 1, 2));
    assert_refuses(Climb, HILL.replace("1 2 9", "1 4 9"), 3, 3, range(Field::Column, 1, 3));
    assert_refuses(
        Climb,
        HILL.replace("1 2 9", "1 2 -9"),
        3,
        5,
        Cause::Negative(Field::ObstacleHeight),
    );
    let too_high = range(Field::ObstacleHeight, 0, i32::MAX as u32);
    assert_refuses(Climb, HILL.replace("1 2 9", "1 2 2147483648"), 3, 5, too_high);
}

#[test]
fn nothing_is_skipped_inside_a_case() {
    let row = |text| format!("0\n4 2\n{text}\n0 0 0 0\n");
    assert_refuses(Jump, row("0 2 0 0"), 3, 3, Cause::BadCell);
    assert_refuses(Jump, row("0 10 0"), 3, 3, Cause::BadCell);
    assert_refuses(Jump, row("00 00"), 3, 1, Cause::BadCell);
    assert_refuses(Jump, row("0 -1 0 0"), 3, 3, Cause::BadCell);
    assert_refuses(Jump, row("grid:"), 3, 1, Cause::BadCell);
    assert_refuses(Jump, row("0,,1,0,0"), 3, 4, Cause::EmptyField);
    assert_refuses(Jump, row(",0 1 0 0 "), 3, 2, Cause::EmptyField);
    assert_refuses(Jump, row("0 0 0"), 3, 6, Cause::RowLength { found: 3, width: 4 });
    assert_refuses(Jump, row("0 0 0 0 1 1"), 3, 9, Cause::RowLength { found: 6, width: 4 });
    assert_refuses(Jump, row("0 0"), 3, 4, Cause::SwappedSides { found: 2, width: 4 });
    assert_refuses(Jump, "0\n1 3\n0\n", 4, 1, Cause::Unfinished(Expected::Row { nth: 2, of: 3 }));

    let expected = Expected::Obstacle { nth: 1, of: 2 };
    assert_refuses(
        Climb,
        HILL.replace("1 2 9", "1 2"),
        3,
        1,
        Cause::NumberCount { found: 2, expected },
    );
    assert_refuses(Climb, HILL.replace("1 2 9", "1 2.9"), 3, 4, Cause::NotANumber);
    assert_refuses(Climb, HILL.replace("1 2 9", "1 2-9"), 3, 4, Cause::NotANumber);
    assert_refuses(Climb, HILL.replace("1 2 9", "1,,2,9"), 3, 4, Cause::EmptyField);
}

#[test]
fn surplus_and_missing_data_is_refused() {
    for surplus in ["0 0 0 0 0 0", "0 1", "01", "10110", "4 or 5", &"10".repeat(30)] {
        assert_refuses(Jump, format!("{GRID}{surplus}\n"), 5, 1, Cause::Surplus(Jump));
    }
    assert_refuses(Jump, "0\n2 1\n00\n10\n", 4, 1, Cause::Surplus(Jump));
    assert_refuses(Jump, format!("{GRID}4\ntitle\n6 2\n"), 7, 1, Cause::MissingFirstLine(Jump));

    let case = HILL.strip_prefix("1\n").unwrap();
    let second = Cause::Unfinished(Expected::Case { nth: 2, of: 2 });
    assert_refuses(Climb, format!("{HILL}2 2 5\n"), 5, 1, Cause::Surplus(Climb));
    assert_refuses(Climb, format!("{HILL}{case}"), 5, 1, Cause::MissingFirstLine(Climb));
    assert_refuses(Climb, format!("2\n{case}"), 5, 1, second);
    assert_refuses(Climb, format!("2\n{case}{HILL}"), 5, 1, second);
}

#[test]
fn the_limit_on_a_line_is_exact() {
    let padded = |len: u32| format!("0\n4 1\n{}0 0 0 0 \n", " ".repeat(len as usize - 8));
    assert_eq!(parse(Jump, [padded(MAX_LINE_LEN).as_bytes()]).error, None);
    let error = parse(Jump, [padded(MAX_LINE_LEN + 1).as_bytes()]).error.unwrap();
    assert_eq!((error.at.line, error.cause), (3, Cause::LineTooLong));
}

#[test]
fn a_case_ends_with_the_first_byte_of_its_line_end() {
    for (problem, text) in [(Jump, "0\r1 1\r0\r"), (Climb, "1\r1 1 0 0 1 1 1 1\r")] {
        let (mut parser, mut bytes) = (Parser::new(problem), text.as_bytes());
        assert_eq!(parser.expected(), Some(Expected::FirstCase(problem)));
        assert_eq!(
            std::iter::from_fn(|| parser.push(&mut bytes).unwrap()).last(),
            Some(Event::CaseEnd)
        );
        assert_eq!(parser.expected(), None);
    }
}

#[test]
fn an_error_sticks() {
    let mut parser = Parser::new(Jump);
    let error = parser.push(&mut &b"1 1\n"[..]).unwrap_err();
    assert_eq!(parser.push(&mut GRID.as_bytes()), Err(error));
    assert_eq!(parser.finish(), Err(error));
}

fn judge_case() -> impl Strategy<Value = Case> {
    prop_oneof![cases::jump(), cases::low_climb()].prop_map(|batch| {
        let mut case = batch.cases().next().unwrap();
        match &mut case.grid {
            Grid::Walls(_) => {
                case.query =
                    Query { from: Cell::new(0, 0), to: case.grid.size().last_cell(), ..case.query }
            }
            // Heights of every length, from one digit to ten.
            Grid::Heights(heights) => {
                for cell in cells(heights.size()) {
                    heights.set(
                        cell,
                        heights
                            .height(cell)
                            .map(|height| height.pow(u32::from(cell.col) % 5 + 1) * 2),
                    );
                }
            }
        }
        case
    })
}

proptest! {
    #![proptest_config(cases::config())]

    #[test]
    fn written_cases_read_back(case in judge_case(), chunk_len in 1..300usize, crlf: bool) {
        let text = clean_text(std::slice::from_ref(&case)).replace('\n', if crlf { "\r\n" } else { "\n" });
        let parsed = parse(case.grid.problem(), text.as_bytes().chunks(chunk_len));
        prop_assert_eq!((parsed.cases, parsed.error), (vec![case], None));
    }

    /// Single bytes never reach the fast paths, so they are the oracle for those.
    #[test]
    fn damaged_text_reads_the_same_in_any_chunks(
        case in judge_case(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&b"0129 ,-#x\r\n\xc2\xa0"[..])), 1..4),
    ) {
        let mut text = clean_text(std::slice::from_ref(&case)).into_bytes();
        for (at, byte) in damage {
            *at.get_mut(&mut text) = byte;
        }
        let problem = case.grid.problem();
        prop_assert_eq!(parse(problem, [&text[..]]), parse(problem, text.chunks(1)));
    }
}
