//! Pale parts of a picture that could be walls as well as floor.

use gridhop_core::Cell;

use super::ends::{around, patches};
use crate::map::{Layer, cells};

/// The grey from which a pixel is free, unless `--threshold` gives another.
pub const MID_GREY: u8 = 128;
/// A pixel is pale if it is darker than the paper by more than this fraction of the picture's
/// contrast. Less is the noise of a scan or a JPEG.
const FAINT: u8 = 8;
/// How many pixels wide the soft edge of a wall may be, as in a picture that was enlarged.
const MAX_EDGE_WIDTH: usize = 8;
/// Pale pixels are specks if there are this many times more wall pixels, and no patch of them
/// is as large as one of JPEG's blocks.
const SPECKS: usize = 20;
const JPEG_BLOCK: usize = 64;

/// If a route may depend on whether the pale pixels are walls: how many there are, and a threshold
/// that makes walls of them. The pixels of `marks` are known to be the ends.
pub fn doubt(mut greys: Layer<u8>, marks: impl Iterator<Item = Cell>) -> Option<(usize, u8)> {
    let (&ink, &paper) = (greys.cells.iter().min()?, greys.cells.iter().max()?);
    let walls = greys.cells.iter().filter(|&&grey| grey < MID_GREY).count();
    // A mark has soft edges too.
    marks.for_each(|cell| greys[cell] = 0);
    let pale = MID_GREY..paper - (paper - ink) / FAINT;
    greys.cells.iter().find(|grey| pale.contains(grey))?;
    let size = greys.size;
    let is_doubtful =
        Layer::from_fn(size, |cell| pale.contains(&greys[cell]) && !is_soft_edge(&greys, cell));
    let doubtful = || cells(size).filter(|&cell| is_doubtful[cell]);
    let (lightest, count) = (doubtful().map(|cell| greys[cell]).max()?, doubtful().count());
    let matters =
        count * SPECKS > walls || patches(is_doubtful).iter().any(|it| it.len() >= JPEG_BLOCK);
    matters.then_some((count, lightest + (paper - lightest).div_ceil(2)))
}

/// Whether the picture gets darker with each step from `cell` to a wall.
fn is_soft_edge(greys: &Layer<u8>, cell: Cell) -> bool {
    let darker = |&cell: &Cell| {
        let darkest = around(cell, greys.size).min_by_key(|&other| greys[other]);
        darkest.filter(|&darkest| greys[darkest] < greys[cell])
    };
    let mut descent = std::iter::successors(darker(&cell), darker).take(MAX_EDGE_WIDTH);
    descent.any(|cell| greys[cell] < MID_GREY)
}
