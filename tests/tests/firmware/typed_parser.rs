//! The parser of typed grids that the board and the command share.

use gridhop_core::typed::{Cause, Event, ParseError, Parser, Symbol};
use gridhop_core::{MAX_SIDE, Size};

/// Each cell's symbol and column, and the size. A blank line is `None`.
type Parsed = Result<(Vec<Option<(Symbol, u32)>>, Size), ParseError>;

fn parse<'a>(mut parser: Parser, chunks: impl IntoIterator<Item = &'a [u8]>) -> Parsed {
    let mut found = Vec::new();
    for mut chunk in chunks {
        while let Some(event) = parser.push(&mut chunk)? {
            found.push(match event {
                Event::Cell(_, symbol) => Some((symbol, parser.position().column)),
                Event::BlankLine => None,
            });
        }
    }
    Ok((found, parser.size()))
}

#[test]
fn any_split_gives_the_same_symbols_at_the_same_columns() {
    use Symbol::{Goal, Number, Other, Start, Wall};
    let text = ["s\u{a0}/ 12 벽 // x\r\n\r\n#".as_bytes(), b"\xe2e7\r"].concat();
    let first = [(Start, 1), (Other('/'), 3), (Number(12), 5), (Other('벽'), 8)].map(Some);
    let second = [(Wall, 1), (Other('\u{fffd}'), 2), (Goal, 3), (Number(7), 4)].map(Some);
    let right = Ok(([&first[..], &[None], &second].concat(), Size::new(2, 4)));
    for len in 1..=text.len() {
        assert_eq!(parse(Parser::with_long_numbers(), text.chunks(len)), right, "{len}");
    }
}

#[test]
fn an_error_has_its_place_and_is_repeated() {
    let side = usize::from(MAX_SIDE);
    for (text, line, column, cause) in [
        ("..\r\n// a\n...\n".into(), 3, 4, Cause::Ragged { found: 3, first: 2 }),
        (" .. .\n".into(), 1, 4, Cause::UnevenSpaces),
        (".".repeat(side + 1), 1, 8193, Cause::TooManyColumns),
        (".\n".repeat(side + 1), 8193, 1, Cause::TooManyRows),
    ] {
        let error = parse(Parser::new(), [text.as_bytes()]).unwrap_err();
        assert_eq!((error.at.line, error.at.column, error.cause), (line, column, cause));
    }
    let (mut parser, mut text) = (Parser::new(), &b".\n..\n.\n"[..]);
    let error = std::iter::repeat_with(|| parser.push(&mut text)).take(9).find(Result::is_err);
    assert_eq!(Some(parser.push(&mut text)), error);
}
