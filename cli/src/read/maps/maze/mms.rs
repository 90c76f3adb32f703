//! The `.map` of the mms simulator: a cell is four characters wide and two lines high, and any
//! character but a space in the middle of its side is a wall.

use crate::read::input::{Line, is_space};

const PITCH: usize = 4;

/// Whether `lines` are such a maze, or its first lines. A grid of walls has some within the cells.
pub fn has_shape<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let lines = lines.map(|line| line.trim_end_matches(is_space));
    let width = lines.clone().nth(1).map_or(0, |line| line.chars().count());
    let fits = |(col, symbol): (usize, char)| match col % PITCH {
        0 => col > 0 || !is_space(symbol),
        _ => is_space(symbol) || "SGEsge".contains(symbol),
    };
    width > PITCH
        && width % PITCH == 1
        && lines.clone().all(|line| line.chars().count() <= width)
        && lines.skip(1).step_by(2).all(|line| line.chars().enumerate().all(fits))
}

/// The same maze in `+`, `-` and `|`, if `lines` have its shape.
pub fn redrawn(lines: &[Line]) -> Option<Vec<Line>> {
    let step = |pair: &[Line]| pair[1].at.line - pair[0].at.line;
    // A blank line that was skipped would make the lines of posts and of cells change places.
    let is_whole = lines.windows(3).all(|three| step(&three[..2]) == step(&three[1..]));
    if !is_whole || !has_shape(lines.iter().map(|line| &*line.text)) {
        return None;
    }
    let width = lines[1].text.trim_end_matches(is_space).chars().count();
    let redraw = |(nth, line): (usize, &Line)| {
        let symbols: Vec<_> = line.text.chars().chain(std::iter::repeat(' ')).take(width).collect();
        let wall_at = |col: usize, wall| if is_space(symbols[col]) { ' ' } else { wall };
        let text = (0..width).map(|col| match (nth % 2, col % PITCH) {
            (0, 0) => '+',
            (0, within) => wall_at(col - within + PITCH / 2, '-'),
            (_, 0) => wall_at(col, '|'),
            _ => symbols[col],
        });
        Line { text: text.collect(), at: line.at }
    };
    Some(lines.iter().enumerate().map(redraw).collect())
}
