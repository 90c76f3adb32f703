use core::iter::FusedIterator;
use core::mem;

use crate::{Cell, Heading};

/// The same move, made one or more times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Leg {
    /// The start, or a corner.
    pub from: Cell,
    /// The next corner, or the goal.
    pub to: Cell,
    /// `None` for a move off the compass, such as a knight's.
    pub heading: Option<Heading>,
    /// How often the move is made.
    pub moves: u32,
    step: (i16, i16),
}

impl Leg {
    /// The cell after so many of its moves.
    pub(super) fn after(&self, moves: u32) -> Cell {
        let (down, right) = self.step;
        self.from.moved((down.wrapping_mul(moves as i16), right.wrapping_mul(moves as i16)))
    }

    /// What is left after so many of its moves.
    pub(super) fn rest(self, moves: u32) -> Option<Self> {
        let left = self.moves.checked_sub(moves).filter(|&left| left > 0)?;
        Some(Self { from: self.after(moves), moves: left, ..self })
    }
}

/// The straight legs of the route from `start` through `cells`. Their ends are its waypoints.
///
/// `cells` may begin with `start`, as those of a `Path` do.
///
/// ```
/// use gridhop_core::{Cell, route};
///
/// let cells = [(0, 0), (0, 1), (0, 2)].map(Cell::from);
/// assert!(route::legs(cells[0], cells).map(|leg| leg.moves).eq([2]));
/// assert!(route::smoothed(&[[false; 3]], cells[0], cells).eq([cells[2]]));
/// ```
pub fn legs<I: IntoIterator<Item = Cell>>(start: Cell, cells: I) -> Legs<I::IntoIter> {
    Legs { begun: None, at: start, cells: cells.into_iter() }
}

/// See [`legs`].
#[derive(Clone, Debug)]
pub struct Legs<I> {
    /// The leg of the last move taken from `cells`, as far as that move.
    begun: Option<Leg>,
    at: Cell,
    cells: I,
}

impl<I: Iterator<Item = Cell>> Iterator for Legs<I> {
    type Item = Leg;

    fn next(&mut self) -> Option<Leg> {
        for to in &mut self.cells {
            let from = mem::replace(&mut self.at, to);
            if to == from {
                continue;
            }
            let step = (to.row.wrapping_sub(from.row) as i16, to.col.wrapping_sub(from.col) as i16);
            if let Some(leg) = self.begun.as_mut().filter(|leg| leg.step == step) {
                (leg.to, leg.moves) = (to, leg.moves.saturating_add(1));
                continue;
            }
            let next = Leg { from, to, heading: Heading::between(from, to), moves: 1, step };
            if let Some(ended) = self.begun.replace(next) {
                return Some(ended);
            }
        }
        self.begun.take()
    }
}

impl<I: FusedIterator<Item = Cell>> FusedIterator for Legs<I> {}
