//! The ends that a picture shows: a green and a red mark, or the two gaps of a maze.

use gridhop_core::{Cell, Size};

use super::outline::Outline;
use super::pixels::Pixels;
use crate::map::{Grid, Layer, MapFile, Obstacle, WallGrid, cells};
use crate::system::wording::counted;

/// How far one of red, green and blue must be from another, from 0 to 1, to make a colour.
const VIVID: f64 = 0.25;
/// Colour that has this many times fewer pixels than a mark is a speck, such as JPEG leaves.
const SPECK: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Hue {
    Grey,
    Green,
    Red,
    Other,
}

type Patch = Vec<Cell>;

pub fn with_ends(mut walls: WallGrid, image: &Pixels) -> MapFile {
    let marks = marks(image);
    marks.iter().flatten().flatten().flatten().for_each(|&cell| walls[cell] = false);
    let outline = Outline::of(&walls);
    let gaps = outline.as_ref().map(|outline| {
        let mut is_gap = WallGrid::open(walls.size);
        outline.edge().for_each(|cell| is_gap[cell] = !walls[cell]);
        patches(is_gap)
    });
    let is_inside = |cell: &Cell| outline.as_ref().is_none_or(|outline| outline.contains(*cell));
    let mut file = MapFile::from(Grid::Walls(walls));
    for cell in cells(image.size).filter(|cell| !is_inside(cell)) {
        file.map.set(cell, file.map.obstacle(cell).or(Some(Obstacle::Outside)));
    }
    let ends = match (marks, gaps) {
        (Some(Ok(marks)), Some(gaps))
            if gaps.len() > 1 && !marks.iter().flatten().any(is_inside) =>
        {
            Err("the marks are outside the maze, so a route could go through it or round it".into())
        }
        (Some(marks), _) => marks,
        (None, Some(gaps)) => gaps.try_into().map_err(|gaps: Vec<_>| {
            format!("the outer wall of this maze has {}, not 2", counted(gaps.len(), "gap"))
        }),
        (None, None) => return file,
    };
    match ends {
        Ok(mut ends) => {
            // A mark in a gap may spill out of it.
            for end in ends.iter_mut().filter(|end| end.iter().any(is_inside)) {
                end.retain(is_inside);
            }
            ([file.marks.starts, file.marks.goals], file.marks.are_patches) = (ends, true);
        }
        Err(cause) => file.marks.why_no_default = Some(cause),
    }
    file
}

/// The green patch and the red, if the picture has both colours and no other.
fn marks(image: &Pixels) -> Option<Result<[Patch; 2], String>> {
    let hue_of = |cell| match image.colours(cell) {
        [red, green, blue] if red == green && green == blue => Hue::Grey,
        _ => hue(image.ink(cell)),
    };
    let hues = image.has_colour.then(|| Layer::from_fn(image.size, hue_of))?;
    let count = |hue| hues.cells.iter().filter(|&&other| other == hue).count();
    let patches_of = |hue| {
        let mut patches = patches(Layer::from_fn(image.size, |cell| hues[cell] == hue));
        let largest = patches.iter().map(Vec::len).max().unwrap_or(0);
        patches.retain(|patch| patch.len() * SPECK > largest);
        patches
    };
    (count(Hue::Green).min(count(Hue::Red)) > count(Hue::Other) * SPECK).then(|| {
        let [greens, reds] = [Hue::Green, Hue::Red].map(patches_of);
        match (greens.len(), reds.len()) {
            (1, 1) => Ok([greens.concat(), reds.concat()]),
            (green, red) => {
                Err(format!("the picture has {green} green and {red} red patches, not one of each"))
            }
        }
    })
}

fn hue(ink: [f64; 3]) -> Hue {
    let [red, green, blue] = ink.map(|ink| 1.0 - ink);
    let spread = red.max(green).max(blue) - red.min(green).min(blue);
    // A ratio, so that the soft edge of a mark has the mark's hue.
    let leads = |one: f64, other: f64, third: f64| one - other.max(third) > spread / 2.0;
    match spread > VIVID {
        false => Hue::Grey,
        true if leads(green, red, blue) => Hue::Green,
        true if leads(red, green, blue) => Hue::Red,
        true => Hue::Other,
    }
}

/// The groups of set cells that touch by a side or a corner, in the order of their first cells.
pub fn patches(mut is_set: Layer<bool>) -> Vec<Patch> {
    let (size, mut patches) = (is_set.size, Vec::new());
    for first in cells(size) {
        if !std::mem::take(&mut is_set[first]) {
            continue;
        }
        let (mut patch, mut done) = (vec![first], 0);
        while let Some(&cell) = patch.get(done) {
            patch.extend(around(cell, size).filter(|&cell| std::mem::take(&mut is_set[cell])));
            done += 1;
        }
        patches.push(patch);
    }
    patches
}

/// A cell, and those that touch it by a side or a corner.
pub fn around(Cell { row, col }: Cell, size: Size) -> impl Iterator<Item = Cell> {
    let near = |at: u16, len: u16| at.saturating_sub(1)..len.min(at + 2);
    near(row, size.rows)
        .flat_map(move |row| near(col, size.cols).map(move |col| Cell::new(row, col)))
}
