//! Driving the core's parser with chosen chunks.

use gridhop_core::judge::{Event, ParseError, Parser, Problem};

use crate::case::{Case, Grid};

/// All that a parser made of an input.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Parsed {
    /// The cases that were whole.
    pub cases: Vec<Case>,
    /// The lines skipped.
    pub skipped: u32,
    /// What stopped it.
    pub error: Option<ParseError>,
}

/// Pushes each chunk in turn, and ends the input.
pub fn parse<'a>(problem: Problem, chunks: impl IntoIterator<Item = &'a [u8]>) -> Parsed {
    let (mut parser, mut cases, mut open) = (Parser::new(problem), Vec::new(), None);
    let mut take = |event| match (event, &mut open) {
        (Event::CaseStart(header), None) => {
            open = Some(Case { grid: Grid::blank(problem, header.size), query: header.query });
        }
        (Event::Cells(run), Some(Case { grid: Grid::Walls(walls), .. })) => {
            run.walls().for_each(|cell| walls.set(cell, true));
        }
        (Event::Obstacle { cell, height, .. }, Some(Case { grid: Grid::Heights(heights), .. })) => {
            heights.set(cell, Some(height.try_into().expect("heights fit i32")));
        }
        (Event::CaseEnd, Some(_)) => cases.extend(open.take()),
        _ => panic!("{event:?} is out of place"),
    };
    let run = || {
        for mut chunk in chunks {
            while let Some(event) = parser.push(&mut chunk)? {
                take(event);
            }
            assert!(chunk.is_empty());
        }
        while let Some(event) = parser.finish()? {
            take(event);
        }
        Ok(())
    };
    let error = run().err();
    Parsed { cases, skipped: parser.skipped_lines(), error }
}
