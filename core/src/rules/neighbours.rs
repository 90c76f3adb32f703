//! What both searches do with the rules: check them, and go through a cell's moves.

use super::contract::{Offset, Rules};
use super::forms::STEPS;
use crate::limits::MAX_MOVES;
use crate::{Cell, Error, MAX_SIDE, Size, arch};

/// `size` is that of the rules, asked once so that it cannot change. Goals that are walls are
/// passed over, unless all are.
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
    for &cell in starts {
        size.check_contains(cell)?;
        if !(0..rules.states()).any(|state| rules.may_start(cell, state as u8)) {
            return Err(Error::Blocked { cell });
        }
    }
    let mut has_free_goal = false;
    for &cell in goals {
        size.check_contains(cell)?;
        has_free_goal |= !rules.is_blocked(cell);
    }
    match goals {
        &[cell, ..] if !has_free_goal => Err(Error::Blocked { cell }),
        _ => Ok(()),
    }
}

/// Whether the moves are [`STEPS`]. Unlike `==`, a pattern folds away when the compiler optimises for size.
#[inline]
pub fn are_steps(rules: &(impl Rules + ?Sized)) -> bool {
    matches!(rules.moves(), [(0, 1), (1, 0), (0, -1), (-1, 0)])
}

/// Where a move leads, or if `backward` where it comes from. That may be off the map.
#[inline]
pub fn across(cell: Cell, (down, right): Offset, backward: bool) -> Cell {
    let sign = if backward { -1 } else { 1 };
    cell.moved((sign * i16::from(down), sign * i16::from(right)))
}

/// The cost of the move between `cell` and the cell [`across`] it, under rules with one state.
#[inline]
pub fn cost_across(
    rules: &(impl Rules + ?Sized),
    cell: Cell,
    other: Cell,
    backward: bool,
) -> Option<u32> {
    if !backward {
        rules.cost(cell, other)
    } else if rules.may_start(other, 0) {
        rules.cost(other, cell)
    } else {
        None
    }
}

/// Calls `visit` for each move that stays on a map of `size`, with its place in the table, `cell`
/// and the cell across it.
#[inline(always)]
pub fn for_each_move(
    rules: &(impl Rules + ?Sized),
    size: Size,
    cell: Cell,
    backward: bool,
    mut visit: impl FnMut(u8, Cell, Cell),
) {
    for (nth, &offset) in (0..MAX_MOVES as u8).zip(rules.moves()) {
        let other = across(cell, offset, backward);
        if size.contains(other) {
            visit(nth, cell, other);
        }
    }
}

/// As [`for_each_move`], with a copy of `visit` for each move. That is for the few loops that gain more than
/// the time that it takes to compile. A microcontroller gets the copies only for four steps, and only
/// if the loop `is_hot`.
#[inline(always)]
pub fn for_each_move_unrolled<R: Rules + ?Sized>(
    rules: &R,
    size: Size,
    cell: Cell,
    backward: bool,
    is_hot: bool,
    mut visit: impl FnMut(u8, Cell, Cell),
) {
    if const { size_of::<&R>() > size_of::<usize>() } {
        // Behind `dyn`, no move is a constant, and the copies would gain nothing.
    } else if const { arch::IS_DESKTOP } {
        let moves = rules.moves();
        let is_near = moves.len() <= 8
            && moves.iter().all(|&(down, right)| down.unsigned_abs() | right.unsigned_abs() <= 1);
        // Away from the map's edge, no neighbour needs a check of its own. Working the cell out again from
        // its top left neighbour shows the compiler that no coordinate wraps.
        let corner =
            Cell::new(cell.row.wrapping_sub(1) % MAX_SIDE, cell.col.wrapping_sub(1) % MAX_SIDE);
        if is_near && size.contains(corner.moved((2, 2))) {
            let cell = corner.moved((1, 1));
            return arch::unrolled(
                &[0, 1, 2, 3, 4, 5, 6, 7],
                #[inline(always)]
                |nth: u8| {
                    if let Some(&offset) = moves.get(usize::from(nth)) {
                        visit(nth, cell, across(cell, offset, backward));
                    }
                },
            );
        }
    } else if is_hot && are_steps(rules) {
        macro_rules! steps {
            ($($nth:literal)*) => {$(
                let other = across(cell, STEPS[$nth], backward);
                if if STEPS[$nth].0 == 0 { other.col < size.cols } else { other.row < size.rows } {
                    visit($nth, cell, other);
                }
            )*};
        }
        steps!(0 1 2 3);
        return;
    }
    for_each_move(rules, size, cell, backward, visit);
}
