//! What both searches do with the rules: check them, and go through a cell's moves.

use super::contract::{Offset, Rules};
use super::forms::STEPS;
use crate::limits::MAX_MOVES;
use crate::{Cell, Error, Size, arch};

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
            true,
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

/// As [`for_each_move`], for [`STEPS`]. `visit` also gets what the step adds to a cell's index.
#[inline(always)]
pub fn for_each_step(
    size: Size,
    cell: Cell,
    backward: bool,
    is_written_out: bool,
    mut visit: impl FnMut(u8, Cell, isize),
) {
    four_times(
        is_written_out,
        #[inline(always)]
        |nth| {
            let (down, right) = STEPS[usize::from(nth % 4)];
            let other = across(cell, (down, right), backward);
            if if nth % 2 == 0 { other.col < size.cols } else { other.row < size.rows } {
                let shift = isize::from(down) * size.cols as isize + isize::from(right);
                visit(nth, other, if backward { -shift } else { shift });
            }
        },
    );
}

/// Written out, each step folds into the rules' own code. A desktop always has room for that.
#[inline(always)]
pub fn four_times(is_written_out: bool, mut body: impl FnMut(u8)) {
    if is_written_out || arch::IS_ROOMY {
        body(0);
        body(1);
        body(2);
        body(3);
    } else {
        for nth in 0..4 {
            body(nth);
        }
    }
}

/// As [`across`], by a move's place in `moves`.
#[inline(always)]
pub fn across_nth(moves: &[Offset], cell: Cell, nth: u8, backward: bool) -> Cell {
    // Only broken rules leave a place that is not there.
    across(cell, moves.get(usize::from(nth)).copied().unwrap_or_default(), backward)
}
