//! `.grid`: a map typed by hand, a character to a cell.

use anyhow::{Result, bail};
use gridhop_core::{Cell, MAX_SIDE, Size};

use super::key::Key;
use super::map::{Map, Marks, Value};
use super::options::{Content, Options};
use super::text::{MAX_LEN, Piece, Text, is_space};
use crate::case::{Grid, HeightGrid, WallGrid};
use crate::input::Input;
use crate::wording::counted;

/// A grid as it is read.
struct Rows<'a> {
    options: Options<'a>,
    marks: Marks,
    count: u16,
    /// The cells so far, in the one that the content calls for.
    walls: Vec<bool>,
    costs: Vec<Option<u16>>,
}

pub fn read(input: Input, options: Options) -> Result<Map> {
    let mut text = Text::new(input);
    let marks = Marks::new(options.several_ends);
    let mut rows = Rows { options, marks, count: 0, walls: Vec::new(), costs: Vec::new() };
    let (mut width, mut comment_len) = (None, 0);
    while let Some(line) = text.line()? {
        let (cells, comment) = line.text.split_once("//").unwrap_or((&line.text, ""));
        if cells.chars().all(is_space) {
            comment_len += "//".len() + comment.len();
            if comment_len > MAX_LEN {
                return Err(text.error_in(&line, 0, format!("over {MAX_LEN} bytes of comments")));
            }
            continue;
        }
        if rows.count == MAX_SIDE {
            return Err(text.error_in(&line, 0, format!("the limit is {MAX_SIDE} rows")));
        }
        let len = rows.add(&text, &line, cells)?;
        let first = *width.get_or_insert(len);
        if len != first {
            let found = counted(len.into(), "cell");
            let cause = format!("this row has {found}, but the first has {first}");
            return Err(text.error_in(&line, cells.trim_end().len(), cause));
        }
    }
    let Some(cols) = width else { return Err(text.error("the file holds no grid")) };
    let size = Size { rows: rows.count, cols };
    Ok(rows.marks.on(match options.content {
        Content::Walls => Grid::Walls(WallGrid::from_fn(size, |at| rows.walls[size.index(at)])),
        _ => {
            Grid::Heights(HeightGrid::from_fn(size, |at| rows.costs[size.index(at)].map(i32::from)))
        }
    }))
}

impl Rows<'_> {
    /// Takes the `cells` of `line`, and says how many they are.
    fn add(&mut self, text: &Text, line: &Piece, cells: &str) -> Result<u16> {
        let mut len = 0;
        for (offset, symbol) in cells.char_indices().filter(|&(_, symbol)| !is_space(symbol)) {
            let cell = Cell::new(self.count, len);
            self.add_cell(symbol, cell).map_err(|cause| text.error_in(line, offset, cause))?;
            len += 1;
        }
        // Mazes are often drawn with spaces for free cells, which would quietly vanish here.
        let words: Vec<_> = cells.split(is_space).filter(|word| !word.is_empty()).collect();
        if words.len() > 1 && words.len() < len.into() {
            let cause = match cells.contains(|c: char| c.is_ascii_digit()) {
                true => "a cell is one character here: for longer numbers, use --format csv",
                false => "a space is no cell: write . for a free one",
            };
            return Err(text.error_in(line, line.offset_of(words[0]) + words[0].len(), cause));
        }
        self.count += 1;
        Ok(len)
    }

    fn add_cell(&mut self, symbol: char, cell: Cell) -> Result<()> {
        if cell.col == MAX_SIDE {
            bail!("the limit is {MAX_SIDE} columns");
        }
        let value = value(symbol, &self.options)?;
        match self.options.content {
            Content::Walls => self.walls.push(value == Value::Wall),
            _ => self.costs.push(self.options.amount(value)?.map(|cost| cost as u16)),
        }
        self.marks.add(value, cell)
    }
}

fn value(symbol: char, options: &Options) -> Result<Value> {
    let mut buffer = [0; 4];
    let word = symbol.encode_utf8(&mut buffer);
    if let Some(listed) = options.key.word(word) {
        return Ok(listed);
    }
    Ok(match symbol {
        '.' => Value::Free,
        '#' => Value::Wall,
        'S' | 's' => Value::Start,
        'G' | 'g' | 'E' | 'e' => Value::Goal,
        '0'..='9' => options.value(f64::from(symbol as u8 - b'0'))?,
        ',' | ';' => bail!("`{symbol}` is no cell: for a spreadsheet, use --format csv"),
        _ if options.content == Content::Costs => {
            bail!("`{symbol}` is no cell: use a digit for a cost, # for a wall, S and G")
        }
        _ if options.key.is_empty() || symbol == char::REPLACEMENT_CHARACTER => {
            bail!("`{symbol}` is no cell: use . for free, # for a wall, S and G, or {}", Key::HINT)
        }
        _ => options.other_value(word)?,
    })
}
