//! The fewest moves from a shut cell to an open one, by a breadth-first search on the stack.
//!
//! Rules do not know where a route began. So [`Clear`] bounds backing away by allowing only the moves
//! that lessen this number, and only the starts where it is small.

use super::Clear;
use crate::rules::Rules;
use crate::{Cell, Distance};

/// How many rows and columns the search may go from where it begins.
const REACH: u16 = 31;
const SIDE: usize = 2 * REACH as usize + 1;

/// A bit for each cell within reach.
type Window = [u64; SIDE];

impl<R: Rules, T: Distance> Clear<'_, R, T> {
    /// Whether a move between two shut cells is the first of the fewest that lead to an open one.
    #[cold]
    pub(super) fn backs_away(&self, from: Cell, to: Cell) -> bool {
        self.moves_to_open(from, u32::MAX)
            .is_some_and(|moves| self.moves_to_open(to, moves - 1).is_some())
    }

    /// `None` if it takes more than `limit`, or than the footprint allows. `start` is shut.
    #[cold]
    #[inline(never)]
    pub(super) fn moves_to_open(&self, start: Cell, limit: u32) -> Option<u32> {
        let limit = limit.min(self.footprint.most_moves_to_back_away()).min(REACH.into());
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
                            if !self.is_shut(to) {
                                return Some(moves);
                            }
                            next_layer[row] |= 1 << col;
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
