//! `.grid`: a map typed by hand, or pasted from a program.

mod drawing;
mod list;
mod row;
mod symbols;
mod tokens;

use anyhow::Result;

use self::drawing::Drawing;
use self::tokens::Source;
pub use self::tokens::opens_list;
use super::options::Options;
use crate::map::MapFile;
use crate::read::input::{Line, is_space};

pub fn read(lines: &[Line], options: &Options) -> Result<MapFile> {
    let texts = lines.iter().flat_map(|line| line.text.split("//").next());
    let rows: Vec<_> = lines.iter().zip(texts.map(|it| it.trim_end_matches(is_space))).collect();
    let is_cell = |bracket| options.key.word(bracket).is_some();
    if let Some(source) = Source::of(&rows).filter(|_| !["[", "{"].into_iter().any(is_cell)) {
        return list::read(source, options);
    }
    let drawing = Drawing::new(&rows, options);
    if drawing.has_only_spaces_for_floor() {
        return drawing.read();
    }
    // Spaces that only indent the rows, or stand between all cells, are no floor.
    let written_out = symbols::read(&rows, options);
    let has_other_spaces = written_out.is_err() || drawing.has_inner_row_of_spaces();
    if has_other_spaces && drawing.may_mix_floors() { drawing.read() } else { written_out }
}
