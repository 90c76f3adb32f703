use core::fmt;
use core::iter::FusedIterator;

use super::trail::Trail;
use super::words::{Layout, move_of};
use crate::Cell;
use crate::rules::{Offset, across_nth};

/// The cells of a route, one for each move: the start is not among them, and the goal is the last.
///
/// It borrows only the solver, and each step takes a few instructions.
#[derive(Clone)]
pub struct Route<'a> {
    bytes: &'a [u8],
    layout: Layout,
    moves: &'a [Offset],
    start: Cell,
    at: Cell,
    onward: u8,
    moves_left: u32,
}

impl<'a> Route<'a> {
    pub(super) fn new(bytes: &'a [u8], layout: Layout, moves: &'a [Offset], trail: &Trail) -> Self {
        let (at, moves_left) = (trail.found.from, trail.found.moves);
        Self { bytes, layout, moves, start: at, at, onward: trail.onward, moves_left }
    }

    /// The start that it leaves from.
    pub fn start(&self) -> Cell {
        self.start
    }
}

impl Iterator for Route<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.moves_left = self.moves_left.checked_sub(1)?;
        let next = across_nth(self.moves, self.at, self.onward, false);
        // Only broken rules lead off the map.
        if self.layout.size.contains(next) {
            self.at = next;
            self.onward = move_of(self.layout.tag(self.bytes, self.layout.index(next)));
        }
        Some(self.at)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.moves_left as usize, Some(self.moves_left as usize))
    }
}

impl ExactSizeIterator for Route<'_> {}
impl FusedIterator for Route<'_> {}

impl fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
