//! What both searches do with the rules: check them, and go through a cell's moves.

use super::{MAX_MOVES, Offset, Rules, STEPS};
use crate::{Cell, Error, Size};

/// `size` is that of the rules, asked once so that it cannot change.
#[inline]
pub fn check(
    rules: &(impl Rules + ?Sized),
    size: Size,
    starts: &[Cell],
    goals: &[Cell],
) -> Result<(), Error> {
    size.check()?;
    if rules.moves().len() > MAX_MOVES {
        return Err(Error::TooManyMoves);
    }
    for &cell in starts.iter().chain(goals) {
        size.check_contains(cell)?;
        if rules.is_blocked(cell) {
            return Err(Error::Blocked { cell });
        }
    }
    Ok(())
}

/// Where a move leads, or if `backward` where it comes from. That may be off the map.
#[inline(always)]
pub fn across(cell: Cell, (down, right): Offset, backward: bool) -> Cell {
    let sign = if backward { -1 } else { 1 };
    cell.moved((sign * i16::from(down), sign * i16::from(right)))
}

/// The cost of the move between `cell` and the cell [`across`] it.
#[inline(always)]
pub fn cost_across(
    rules: &(impl Rules + ?Sized),
    cell: Cell,
    other: Cell,
    backward: bool,
) -> Option<u32> {
    if !backward {
        rules.cost(cell, other)
    } else if rules.is_blocked(other) {
        None
    } else {
        rules.cost(other, cell)
    }
}

/// Calls `visit` for each move that stays on a map of `size`, with its place in the table and the
/// cell across it.
#[inline(always)]
pub fn for_each_move(
    rules: &(impl Rules + ?Sized),
    size: Size,
    cell: Cell,
    backward: bool,
    mut visit: impl FnMut(u8, Cell),
) {
    if let [(0, 1), (1, 0), (0, -1), (-1, 0)] = rules.moves() {
        for_each_step(
            size,
            cell,
            backward,
            #[inline(always)]
            |nth, other, _| visit(nth, other),
        );
    } else {
        for (nth, &offset) in (0..MAX_MOVES as u8).zip(rules.moves()) {
            let other = across(cell, offset, backward);
            if size.contains(other) {
                visit(nth, other);
            }
        }
    }
}

/// As [`for_each_move`], for [`STEPS`]. Written out, each step needs one range check, and folds into
/// the rules' own code. `visit` also gets what the step adds to a cell's index.
#[inline(always)]
pub fn for_each_step(
    size: Size,
    cell: Cell,
    backward: bool,
    mut visit: impl FnMut(u8, Cell, isize),
) {
    macro_rules! step {
        ($nth:literal, $line:ident, $lines:ident) => {
            let other = across(cell, STEPS[$nth], backward);
            if other.$line < size.$lines {
                let (down, right) = STEPS[$nth];
                let shift = isize::from(down) * size.cols as isize + isize::from(right);
                visit($nth, other, if backward { -shift } else { shift });
            }
        };
    }
    step!(0, col, cols);
    step!(1, row, rows);
    step!(2, col, cols);
    step!(3, row, rows);
}

/// A copy of the moves, so that a route can be read with no rules at hand.
#[derive(Default)]
pub struct MoveTable([Offset; MAX_MOVES]);

impl MoveTable {
    #[inline(always)]
    pub fn copy(&mut self, moves: &[Offset]) {
        self.0.iter_mut().zip(moves).for_each(|(copy, &offset)| *copy = offset);
    }

    #[inline(always)]
    pub fn across(&self, cell: Cell, nth: u8, backward: bool) -> Cell {
        across(cell, self.0[usize::from(nth) % MAX_MOVES], backward)
    }
}
