//! A maze drawn in text: lines of posts take turns with lines of cells.

use anyhow::{Context, Error, Result, ensure};
use gridhop_core::rules::Maze;
use gridhop_core::{Cell, Size};

use super::{MAX_MAZE_SIDE, unmarked};
use crate::case::{Fences, Layer, MAX_ENDS, Map};
use crate::read::input::{Line, is_space};
use crate::system::wording::counted;

const POSTS: [char; 4] = ['o', 'O', '+', '.'];

pub fn is_posts(line: &str) -> bool {
    let text = line.trim_matches(is_space);
    text.starts_with(POSTS)
        && text.contains('-')
        && text.chars().filter(|c| POSTS.contains(c)).count() > 1
        && !text.contains(|c: char| c.is_alphanumeric() && !POSTS.contains(&c) || c == ',')
}

fn is_drawing(line: &Line) -> bool {
    is_posts(&line.text)
        || line.trimmed().starts_with('|')
        || line.text.chars().all(|c| is_space(c) || "|.+oOSsGgEe".contains(c))
}

pub fn read(all: &[Line]) -> Result<Map> {
    let no_maze = "the file holds no maze, which begins with a line such as `o---o---o`";
    let top = all.iter().position(|line| is_posts(&line.text)).context(no_maze)?;
    if let Some(line) = all[..top].iter().find(|line| line.trimmed().starts_with('|')) {
        return Err(line.error(line.trimmed(), "these cells have no line of posts above them"));
    }
    let lines = &all[top..=all.iter().rposition(is_drawing).unwrap_or(top)];
    let ruler = Ruler::new(&lines[0]);
    let (rows, cols) = (lines.len() / 2, ruler.cols);
    for (len, noun) in [(cols, "columns"), (rows, "rows")] {
        ensure!(len <= MAX_MAZE_SIDE.into(), "the limit for a maze is {MAX_MAZE_SIDE} {noun}");
    }
    let size = Size::new(rows as u16, cols as u16);
    let (mut sides, mut ends) = (Layer::filled(size, 0), [Vec::new(), Vec::new()]);
    for (nth, line) in (0..).zip(lines) {
        let (row, symbols) = (nth / 2, ruler.aligned(line)?);
        if nth % 2 == 1 {
            ruler.read_cells(line, &symbols, row, &mut sides, &mut ends)?;
            continue;
        }
        for (col, is_wall) in (0..).zip(ruler.read_posts(line, &symbols)?) {
            for (row, side) in [(row.wrapping_sub(1), Maze::SOUTH), (row, Maze::NORTH)] {
                if is_wall && row < size.rows {
                    sides[Cell::new(row, col)] |= side;
                }
            }
        }
    }
    ensure!(lines.len() % 2 == 1 && rows > 0, "the maze ends before its last line of posts");
    ensure!(ends.iter().all(|it| it.len() <= MAX_ENDS), "the limit is {MAX_ENDS} starts or goals");
    let mut map = unmarked(Fences(sides));
    [map.starts, map.goals] = ends;
    if let skipped @ 1.. = all.len() - lines.len() {
        let skipped = counted(skipped, "line");
        map.notes.push(format!("skipped {skipped} of text: the maze has {size}"));
    }
    Ok(map)
}

/// A character, and the line from there on.
type Symbol<'a> = (char, &'a str);

/// Where the first line puts its posts, in characters.
struct Ruler {
    indent: usize,
    pitch: usize,
    cols: usize,
}

impl Ruler {
    fn new(top: &Line) -> Self {
        let chars = top.text.trim_end_matches(is_space).chars();
        let indent = chars.clone().take_while(|&c| is_space(c)).count();
        let mut after_post = chars.clone().skip(indent + 1);
        let pitch = (1 + after_post.position(|c| POSTS.contains(&c)).unwrap_or(0)).max(2);
        Self { indent, pitch, cols: (chars.count() - indent - 1).div_ceil(pitch) }
    }

    /// From the first post's place to the last's. Editors trim final spaces.
    fn aligned<'a>(&self, line: &'a Line) -> Result<Vec<Symbol<'a>>> {
        let (len, text) = (self.cols * self.pitch + 1, line.text.trim_end_matches(is_space));
        if !is_drawing(line) && !text.contains(['|', '-']) {
            return Err(line.error(text, "the maze goes on after a line of text"));
        }
        let plain = |c| if is_space(c) && c != '\t' { ' ' } else { c };
        let symbols = text.char_indices().map(|(at, c)| (plain(c), &text[at..]));
        let before = symbols.clone().take(self.indent).find(|&(c, _)| !is_space(c));
        if let Some((_, at)) = before.or_else(|| symbols.clone().nth(self.indent + len)) {
            return Err(line.error(at, "this is outside the posts of the maze's first line"));
        }
        Ok(symbols.chain(std::iter::repeat((' ', ""))).skip(self.indent).take(len).collect())
    }

    /// Whether each column has a wall in this line.
    fn read_posts(&self, line: &Line, symbols: &[Symbol]) -> Result<Vec<bool>> {
        let (mut walls, expected) = (Vec::new(), "in this line of posts, expected");
        for (nth, part) in symbols.chunks(self.pitch).enumerate() {
            // Within the maze, a post may be left out or drawn over.
            let (is_inner, (post, at)) = (nth > 0 && part.len() > 1, part[0]);
            if !(POSTS.contains(&post) || is_inner && " -|".contains(post)) {
                return Err(line.error(at, format!("{expected} a post, `o` or `+`")));
            }
            let Some(&(first, _)) = part.get(1) else { break };
            if let Some(&odd) = part[1..].iter().find(|&&(c, _)| c != first || !"- ".contains(c)) {
                let wall = "-".repeat((self.pitch - 1).min(9));
                return Err(no_wall(line, odd, &format!("{expected} `{wall}`, or only spaces")));
            }
            walls.push(first == '-');
        }
        Ok(walls)
    }

    fn read_cells(
        &self,
        line: &Line,
        symbols: &[Symbol],
        row: u16,
        sides: &mut Layer<u8>,
        [starts, goals]: &mut [Vec<Cell>; 2],
    ) -> Result<()> {
        let expected = "in this line of cells, expected `|` or a space under each post";
        let side = |nth: u16, bit| match symbols[usize::from(nth) * self.pitch] {
            ('|', _) => Ok(bit),
            (' ', _) => Ok(0),
            odd => Err(no_wall(line, odd, expected)),
        };
        for (col, part) in (0..sides.size.cols).zip(symbols.chunks(self.pitch)) {
            let (cell, west) = (Cell::new(row, col), side(col, Maze::WEST)?);
            for &(symbol, at) in &part[1..] {
                match symbol.to_ascii_uppercase() {
                    ' ' => {}
                    'S' => starts.push(cell),
                    'G' | 'E' => goals.push(cell),
                    _ => return Err(line.error(at, "expected S, G or spaces between the posts")),
                }
            }
            sides[cell] |= west | side(col + 1, Maze::EAST)?;
        }
        Ok(())
    }
}

/// The error for a symbol in a wall's place.
fn no_wall(line: &Line, (symbol, at): Symbol, expected: &str) -> Error {
    let unknown = "`.` is an unknown wall, but a route needs all walls known: draw it, or a space";
    line.error(at, if symbol == '.' { unknown } else { expected })
}
