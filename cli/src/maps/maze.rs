//! Micromouse maze text: lines of posts take turns with lines of cells.

use anyhow::Result;
use gridhop_core::rules::Maze;
use gridhop_core::{Cell, Size};

use super::fences::Fences;
use super::map::{Map, Marks, Value};
use super::text::{Piece, Text, is_space};
use crate::case::{Grid, WallGrid};
use crate::input::Input;
use crate::wording::counted;

/// The most rows, and the most columns.
const MAX_MAZE_SIDE: u16 = 1024;
const MAX_TEXT_LINES: usize = 1000;
/// A way in and a way out. More gaps in the outer wall mean a damaged file.
const MAX_GAPS: usize = 2;
const POSTS: [char; 4] = ['o', 'O', '+', '.'];

pub fn read(input: Input) -> Result<Map> {
    let mut text = Text::new(input);
    let mut text_lines = 0;
    let mut maze: Option<Reader> = None;
    let mut has_ended = false;
    while let Some(line) = text.line()? {
        let fail = |text: &Text, (offset, cause)| text.error_in(&line, offset, cause);
        let is_text = match &maze {
            None => !is_posts(&line),
            Some(maze) => !maze.wants_posts && !is_posts(&line) && !is_cells(&line),
        };
        if is_text {
            (text_lines, has_ended) = (text_lines + 1, maze.is_some());
            if text_lines > MAX_TEXT_LINES {
                return Err(fail(&text, (0, format!("over {MAX_TEXT_LINES} lines hold no maze"))));
            }
        } else if has_ended || maze.is_none() && is_cells(&line) {
            return Err(fail(&text, (0, "the maze goes on after a line of text".into())));
        } else if let Some(maze) = &mut maze {
            maze.add(&line).map_err(|error| fail(&text, error))?;
        } else {
            maze = Some(Reader::new(&line).map_err(|error| fail(&text, error))?);
        }
    }
    let no_maze = "the file holds no maze, which begins with a line such as `o---o---o`";
    let mut map = maze.ok_or(no_maze.into()).and_then(Reader::finish).map_err(|e| text.error(e))?;
    if text_lines > 0 {
        let size = map.grid.size();
        map.notes
            .push(format!("skipped {} of text: the maze has {size}", counted(text_lines, "line")));
    }
    Ok(map)
}

fn is_posts(line: &Piece) -> bool {
    let text = line.text.trim_matches(is_space);
    text.starts_with(POSTS)
        && text.contains('-')
        && text.chars().filter(|c| POSTS.contains(c)).count() > 1
        && !text.contains(|c: char| c.is_alphanumeric() && !POSTS.contains(&c))
}

fn is_cells(line: &Piece) -> bool {
    line.text.trim_start_matches(is_space).starts_with('|')
        || line.text.chars().all(|c| is_space(c) || c == '|' || mark(c).is_some())
}

fn mark(symbol: char) -> Option<Value> {
    match symbol.to_ascii_uppercase() {
        'S' => Some(Value::Start),
        'G' | 'E' => Some(Value::Goal),
        _ => None,
    }
}

/// The byte of the line that is wrong, and why.
type Fault = (usize, String);

struct Reader {
    /// In characters: before the first post, and from one post to the next.
    indent: usize,
    pitch: usize,
    fences: Fences,
    /// The latest line of posts.
    walls_above: Vec<bool>,
    wants_posts: bool,
    marks: Marks,
}

impl Reader {
    fn new(top: &Piece) -> Result<Self, Fault> {
        let chars = top.text.trim_end_matches(is_space).chars();
        let mut posts = chars.clone().enumerate().filter(|(_, c)| POSTS.contains(c));
        let mut next_post = || posts.next().map_or(0, |(at, _)| at);
        let indent = next_post();
        let pitch = (next_post() - indent).max(2);
        let cols = (chars.count() - indent - 1).div_ceil(pitch);
        if cols > MAX_MAZE_SIDE.into() {
            return Err((0, format!("the limit for a maze is {MAX_MAZE_SIDE} columns")));
        }
        let fences = Fences { size: Size::new(0, cols as u16), sides: Vec::new() };
        let (walls_above, marks) = (Vec::new(), Marks::new(true));
        let mut maze = Self { indent, pitch, fences, walls_above, wants_posts: true, marks };
        maze.add(top)?;
        Ok(maze)
    }

    fn add(&mut self, line: &Piece) -> Result<(), Fault> {
        let chars = self.aligned(line)?;
        if self.wants_posts { self.add_posts(&chars) } else { self.add_cells(&chars) }?;
        self.wants_posts = !self.wants_posts;
        Ok(())
    }

    /// From the first post's place to the last's, with their offsets. Editors trim final spaces.
    fn aligned(&self, line: &Piece) -> Result<Vec<(usize, char)>, Fault> {
        let len = usize::from(self.fences.size.cols) * self.pitch + 1;
        let plain = |(offset, c)| (offset, if is_space(c) && c != '\t' { ' ' } else { c });
        let text = line.text.trim_end_matches(is_space);
        let chars = text.char_indices().map(plain);
        let before = chars.clone().take(self.indent).find(|&(_, c)| !is_space(c));
        if let Some((offset, _)) = before.or_else(|| chars.clone().nth(self.indent + len)) {
            return Err((offset, "this is outside the posts of the maze's first line".into()));
        }
        Ok(chars.chain(std::iter::repeat((text.len(), ' '))).skip(self.indent).take(len).collect())
    }

    fn add_posts(&mut self, chars: &[(usize, char)]) -> Result<(), Fault> {
        let expected = "in this line of posts, expected";
        self.walls_above.clear();
        for (nth, part) in chars.chunks(self.pitch).enumerate() {
            // Within the maze, a post may be left out or drawn over.
            let is_inner = nth > 0 && part.len() > 1;
            let (offset, post) = part[0];
            if !(POSTS.contains(&post) || is_inner && " -|".contains(post)) {
                return Err((offset, format!("{expected} a post, `o` or `+`")));
            }
            let Some(&(_, first)) = part.get(1) else { break };
            if let Some(odd) = part[1..].iter().find(|&&(_, c)| c != first || !"- ".contains(c)) {
                let wall = "-".repeat((self.pitch - 1).min(9));
                return Err((odd.0, format!("{expected} `{wall}` for a wall, or only spaces")));
            }
            self.walls_above.push(first == '-');
        }
        for (sides, &is_wall) in
            self.fences.sides.iter_mut().rev().zip(self.walls_above.iter().rev())
        {
            *sides |= if is_wall { Maze::SOUTH } else { 0 };
        }
        Ok(())
    }

    fn add_cells(&mut self, chars: &[(usize, char)]) -> Result<(), Fault> {
        let row = self.fences.size.rows;
        if row == MAX_MAZE_SIDE {
            return Err((0, format!("the limit for a maze is {MAX_MAZE_SIDE} rows")));
        }
        let expected = "in this line of cells, expected";
        let side = |nth: usize, bit| match chars[nth * self.pitch] {
            (_, '|') => Ok(bit),
            (_, ' ') => Ok(0),
            (offset, _) => Err((offset, format!("{expected} `|` or a space under each post"))),
        };
        for (col, &is_walled) in self.walls_above.iter().enumerate() {
            let sides = side(col, Maze::WEST)? | if is_walled { Maze::NORTH } else { 0 };
            let inside = &chars[col * self.pitch + 1..][..self.pitch - 1];
            for &(offset, symbol) in inside.iter().filter(|&&(_, symbol)| symbol != ' ') {
                let value = mark(symbol).ok_or_else(|| {
                    (offset, format!("{expected} S, G or spaces between the posts"))
                })?;
                let cell = Cell::new(row, col as u16);
                self.marks.add(value, cell).map_err(|cause| (offset, cause.to_string()))?;
            }
            self.fences.sides.push(sides | side(col + 1, Maze::EAST)?);
        }
        self.fences.size.rows += 1;
        Ok(())
    }

    fn finish(self) -> Result<Map, String> {
        let Self { fences, marks, wants_posts, .. } = self;
        let size @ Size { rows, cols } = fences.size;
        if wants_posts || rows == 0 {
            return Err("the maze ends before its last line of posts".into());
        }
        let across = (0..cols).flat_map(|col| [0, rows].map(|row| fences.is_above(row, col)));
        let upright = (0..rows).flat_map(|row| [0, cols].map(|col| fences.is_left_of(row, col)));
        let gaps = across.chain(upright).filter(|&is_wall| !is_wall).count();
        let open = format!("the outer wall of these {size} has {}", counted(gaps, "gap"));
        if gaps > MAX_GAPS {
            return Err(format!("{open}: is the maze cut short?"));
        }
        let mut map = marks.on(Grid::Walls(WallGrid::open(size)));
        map.notes.extend((gaps > 0).then(|| format!("{open}, which no route passes through")));
        if map.starts.is_empty() {
            map.starts.push(Cell::new(rows - 1, 0));
        }
        if map.goals.is_empty() {
            let middle = |len: u16| (len - 1) / 2..=len / 2;
            map.goals.extend(
                middle(rows).flat_map(|row| middle(cols).map(move |col| Cell::new(row, col))),
            );
        }
        Ok(Map { fences: Some(fences), ..map })
    }
}
