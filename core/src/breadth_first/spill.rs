//! Finding the cells that did not fit the queue, for the searches that flag blocks of records.
//!
//! The order within a level of breadth-first search never matters. So a cell that finds the queue
//! full is *spilled*: it is left in its record, and its block is flagged. Only the block is known
//! afterwards, so all its reached cells are expanded. For the others that changes nothing.

use core::ops::Range;

use super::BLOCK_CELLS;

/// Takes at most one flagged block off the front of `cells`, and stops after a cell in it that
/// `is_wanted`. If `cells` begins inside a block, that block counts as flagged.
///
/// `next_flagged` takes blocks off the front of a range, and stops after a flagged one.
#[inline]
pub fn next_in_flagged_block(
    cells: &mut Range<usize>,
    next_flagged: impl FnOnce(&mut Range<usize>) -> Option<usize>,
    is_wanted: impl Fn(usize) -> bool,
) -> Option<usize> {
    if cells.start.is_multiple_of(BLOCK_CELLS) {
        let mut blocks = cells.start / BLOCK_CELLS..cells.end.div_ceil(BLOCK_CELLS);
        let flagged = next_flagged(&mut blocks);
        cells.start = flagged.unwrap_or(blocks.start) * BLOCK_CELLS;
        flagged?;
    }
    let mut rest_of_block = cells.start..(cells.start + 1).next_multiple_of(BLOCK_CELLS);
    let found = rest_of_block.find(|&index| is_wanted(index));
    cells.start = rest_of_block.start;
    found
}
