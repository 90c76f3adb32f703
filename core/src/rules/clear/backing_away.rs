//! The ways from a shut cell to the open ones, by a breadth-first search on the stack.
//!
//! The bound on backing away counts from the start, which a search from there knows: it asks for
//! [`BackingAway`]. [`Rules::cost`] is not told the start, and a flow field has none. So `cost` allows
//! only the moves towards the nearest open cell, which are within the bound from any start.

use core::ops::ControlFlow;

use super::Clear;
use crate::rules::{BackingAway, Rules};
use crate::{Cell, Distance};

/// How many rows and columns the search may go from where it begins.
const REACH: u16 = 31;
const SIDE: usize = 2 * REACH as usize + 1;

/// A bit for each cell within reach.
type Window = [u64; SIDE];

impl<R: Rules, T: Distance> BackingAway for Clear<'_, R, T> {
    fn max_moves(&self) -> u32 {
        self.footprint.most_moves_to_back_away().min(REACH.into())
    }

    fn for_each_cell(&self, start: Cell, visit: &mut dyn FnMut(Cell, u32)) {
        self.breadth_first(start, self.max_moves() - 1, &mut |cell, moves| {
            if self.is_shut(cell) {
                visit(cell, moves);
            }
            ControlFlow::Continue(())
        });
    }
}

impl<R: Rules, T: Distance> Clear<'_, R, T> {
    /// Whether a move between two shut cells is the first of the fewest that lead to an open one.
    #[cold]
    pub(super) fn leads_to_nearest_open(&self, from: Cell, to: Cell) -> bool {
        self.moves_to_open(from, self.max_moves())
            .is_some_and(|moves| self.moves_to_open(to, moves - 1).is_some())
    }

    /// `None` if it takes more than `limit`. `start` is shut.
    #[cold]
    pub(super) fn moves_to_open(&self, start: Cell, limit: u32) -> Option<u32> {
        self.breadth_first(start, limit, &mut |cell, _| match self.is_shut(cell) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        })
    }

    /// Goes through shut cells alone, and tells `visit` of each cell within `limit` moves, with their
    /// number. If that breaks off, this returns the number.
    #[inline(never)]
    fn breadth_first(
        &self,
        start: Cell,
        limit: u32,
        visit: &mut dyn FnMut(Cell, u32) -> ControlFlow<()>,
    ) -> Option<u32> {
        let corner = start.moved((-(REACH as i16), -(REACH as i16)));
        // A cell in just one of these is in the layer of that name. A cell in both is closed.
        let (mut this_layer, mut next_layer): (&mut Window, &mut Window) =
            (&mut [0; SIDE], &mut [0; SIDE]);
        this_layer[usize::from(REACH)] = 1 << REACH;
        for moves in 1..=limit {
            for row in 0..SIDE {
                let mut cols = this_layer[row] & !next_layer[row];
                next_layer[row] |= cols;
                while cols != 0 {
                    let from = corner.moved((row as i16, cols.trailing_zeros() as i16));
                    cols &= cols - 1;
                    for &(down, right) in self.rules.moves() {
                        let to = from.moved((down.into(), right.into()));
                        let [row, col] =
                            [to.row.wrapping_sub(corner.row), to.col.wrapping_sub(corner.col)]
                                .map(usize::from);
                        let is_new = row < SIDE
                            && col < SIDE
                            && (this_layer[row] | next_layer[row]) >> col & 1 == 0;
                        if is_new && self.may_back_onto(from, to) {
                            if visit(to, moves).is_break() {
                                return Some(moves);
                            }
                            next_layer[row] |= u64::from(self.is_shut(to)) << col;
                        }
                    }
                }
            }
            core::mem::swap(&mut this_layer, &mut next_layer);
        }
        None
    }

    fn may_back_onto(&self, from: Cell, to: Cell) -> bool {
        self.clearance.size().contains(to)
            && self.keeps_away(from, to)
            && self.rules.cost(from, to).is_some()
    }
}
