//! What a breadth-first search gives the loops in `arch`, which run it a level at a time.
//!
//! The order within a level never matters. So a cell that finds the queue full is *spilled*: the
//! search marks it in its grid, and finds it there again when the next level has emptied the queue.

use crate::grid::Cell;
use crate::queue::QueueView;
use crate::ring::Ring;

/// One problem's rules. An entry is a cell, in whatever form suits the search.
#[allow(dead_code, reason = "a chip's loop needs only some of these")]
pub trait Search {
    /// The widest frontier for `run_narrow`.
    const NARROW: u8;

    /// Begins the next level, or says that the search should pause here.
    fn begin_level(&mut self, unspilled: usize) -> bool;

    /// Runs levels in `ring` alone, while they are narrow. Nothing is spilled.
    fn run_narrow(&mut self, ring: &mut Ring<'_>);

    /// Marks the cells that a move from `entry` improves, and offers them to `found`. The branches
    /// of a `WIDE` frontier are hard to predict.
    fn expand<const WIDE: bool>(&mut self, entry: u32, found: &mut impl NextLevel);

    /// Called for each entry that was found.
    fn note(&mut self, _entry: u32) {}

    fn spill(&mut self, entry: u32);

    /// Whether the last level spilled.
    fn has_spilled(&self) -> bool;

    /// An entry that the level before spilled.
    fn take_spilled(&mut self) -> Option<u32>;
}

/// New entries on their way to the queue.
pub trait NextLevel {
    fn push_if(&mut self, wanted: bool, entry: u32);
}

impl NextLevel for Ring<'_> {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, entry: u32) {
        Ring::push_if(self, wanted, entry);
    }
}

/// Says whether the queue had room.
#[inline(always)]
pub fn enqueue(search: &mut impl Search, queue: &mut QueueView, entry: u32) -> bool {
    search.note(entry);
    queue.push_back(entry).inspect_err(|_| search.spill(entry)).is_ok()
}

/// What a sweep asks and tells about a level of jump. Each cell is an index into the plane.
#[allow(dead_code, reason = "a chip never sweeps")]
pub trait Swept {
    /// Whether the search has any use for the cells from one corner to the other.
    fn wants(&self, top_left: Cell, bottom_right: Cell) -> bool;

    /// It may have written this cell and the `SWEEP_OVERRUN` - 1 after it.
    fn wrote(&mut self, index: usize);

    /// It reached this cell for the first time.
    fn discovered(&mut self, index: usize);

    /// It leaves this cell of the new frontier to the queue.
    fn enqueue(&mut self, index: usize);
}
