//! Four-way moves past plain walls, 64 cells at a time: the layers of `by_layers`, on 8×8 tiles
//! with a bit for each cell. It finds the same route.
//!
//! A step towards the goal keeps the estimate, and any other raises it by 2. So a layer floods a
//! tile by goalward steps until nothing changes, and every other step *seeds* the next layer.

mod flood;
mod tile;
mod walks;

pub use self::flood::{begin, settle};
use self::tile::Tile;
pub use self::walks::{Walks, direct_trail, read_move};
use super::plan::{Method, Plan};
use crate::miss::NeverMisses;
use crate::storage::blocks::{Blocks, Flags};
use crate::{Cell, Size};

/// The tiles that cover a map.
#[inline(always)]
fn tiling(size: Size) -> Size {
    Size::new(size.rows.div_ceil(8), size.cols.div_ceil(8))
}

/// Where the route's moves lie: after the tiles, at two bits each, from the last to the first.
#[inline(always)]
pub fn moves_at(size: Size) -> usize {
    tiling(size).area() * size_of::<Tile>()
}

/// `None` unless tiles and moves fit into a byte a cell. On a thin map they do not.
#[inline(always)]
pub fn plan(heap: Plan) -> Option<Plan> {
    let area = heap.size.area();
    (moves_at(heap.size) + area / 4 < area).then(|| heap.by(Method::Tiles, 1))
}

/// A cell's tile, and its bit there.
#[inline(always)]
fn locate(cell: Cell) -> (Cell, u64) {
    (Cell::new(cell.row / 8, cell.col / 8), 1 << (cell.row % 8 * 8 + cell.col % 8))
}

/// Which of each two sets belongs to an estimate.
#[inline(always)]
fn parity(estimate: u32) -> usize {
    estimate as usize / 2 % 2
}

/// The tiles, the moves and the flags.
#[inline(always)]
pub fn parts<'a>(
    size: Size,
    blocks: &'a mut Blocks<'_>,
) -> (&'a mut [Tile], &'a mut [u8], Flags<'a>) {
    let (bytes, flags) = blocks.parts();
    let (tiles, moves) =
        bytes.split_at_mut_checked(moves_at(size)).never_misses().unwrap_or_default();
    (tiles.as_chunks_mut().0.as_chunks_mut().0, moves, flags)
}
