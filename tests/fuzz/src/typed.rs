//! `path` on a board, and the parser that it shares with the command. Chunks make no difference, a
//! map that both accept has one answer, and Ctrl-C brings the board back from anything.

use gridhop::query::{self, Placement, RouteOptions, Task};
use gridhop::read::Input;
use gridhop::read::maps::{self, Content, Format, Options};
use gridhop::search::{Search, Workspace};
use gridhop_core::rules::Movement;
use gridhop_core::typed::{Event, ParseError, Parser};
use gridhop_tests::console;

fn events<'a>(
    mut parser: Parser,
    chunks: impl Iterator<Item = &'a [u8]>,
) -> Result<Vec<Event>, ParseError> {
    let mut events = Vec::new();
    for mut chunk in chunks {
        while let Some(event) = parser.push(&mut chunk)? {
            events.push(event);
        }
    }
    Ok(events)
}

/// The board's lines of answers and errors.
fn replies(script: &[&[u8]]) -> Vec<String> {
    let output = String::from_utf8(console::run(&script.concat())).unwrap();
    let is_reply = |line: &&str| line.starts_with("answer: ") || line.starts_with("error: ");
    output.lines().filter(is_reply).map(String::from).collect()
}

fn commands_answer(text: &[u8], format: Format, content: Content) -> Option<f64> {
    let options =
        Options { several_ends: true, no_header: format == Format::Grid, ..Options::new(content) };
    let mut file = maps::load(Input::from_bytes("input", text), Some(format), &options).ok()?;
    let (options, mut memory) =
        (RouteOptions::new(Task::Path(Movement::Four), None), Workspace::default());
    let ends = query::prepare(&mut file, options, &Placement::default()).ok()?;
    let question = ends.query(&file.map, options);
    let solution =
        Search::for_query(question, &mut memory).unwrap().solve(question, false).unwrap();
    Some(solution.found.map_or(-1.0, |found| found.cost))
}

pub fn check(text: &[u8]) -> bool {
    let mut is_accepted = false;
    for parser in [Parser::new(), Parser::with_long_numbers()] {
        assert_eq!(events(parser.clone(), text.chunks(1)), events(parser, [text].into_iter()));
    }
    let known = b"\x03echo off\rpath\rS.#.\r...G\r\r";
    assert!(replies(&[b"path ", text, known]).last().unwrap().starts_with("answer: 4 moves=4 "));

    // Without commands, keys and faults of the line, one map means what it does in a file.
    // An empty line ends it on a board alone, so no row of spaces may follow one.
    let tail = &text[text.trim_ascii_end().len()..];
    if (!tail.contains(&b' ') || tail.iter().filter(|byte| b"\r\n".contains(byte)).count() < 2)
        && text.iter().all(|byte| b".#SG0123456789 \t\r\n/o+-|".contains(byte))
        && let [reply] = &replies(&[b"path\r", text, b"\x04"])[..]
        && let Some(answer) = reply.strip_prefix("answer: ")
    {
        let is_maze = text.split(|&byte| byte == b'/').next().unwrap().contains(&b'-');
        let format = if is_maze { Format::Maze } else { Format::Grid };
        let right = commands_answer(text, format, Content::Walls)
            .or_else(|| commands_answer(text, format, Content::Costs));
        if let Some(right) = right {
            is_accepted = true;
            assert_eq!(answer.split(' ').next().unwrap(), right.to_string());
        }
    }
    is_accepted
}
