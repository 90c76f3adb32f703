//! Dynamic programming over the rectangle between a start and a goal, under four-way rules.
//!
//! It finds the cheapest route whose every step nears the goal, so that g + h is the same all along.
//! To prove that a route is the cheapest of those, A* must visit much of the rectangle. A sweep visits
//! all of it, but several times as fast and with no queue.
//!
//! It stores a byte for each cell of the rectangle, row by row from the start's corner, after the records
//! of A*. The invariant is that each byte of the rows swept holds the most budget left on any such route
//! to its cell. "Above" means in the row before, whichever way the goal lies.

use core::task::Poll;

use super::flood::Memory;
use super::heuristic::steps_towards;
use crate::Cell;
use crate::breadth_first::halving::Segment;
use crate::breadth_first::{NOTHING_LEFT, UNSEEN};
use crate::rules::Rules;
use crate::storage::dirty_blocks::BLOCK;

/// A sweep does about this many cells in the time that A* takes for one arrival.
pub const CELLS_PER_ARRIVAL: u32 = 8;

/// Where a sweep stands between time slices.
#[derive(Clone, Copy)]
pub struct Sweep {
    from: Cell,
    to: Cell,
    budget: u8,
    /// 1 or -1: the way to the goal, down and to the right.
    signs: [i8; 2],
    rows_done: u16,
    /// The first column that the last row reached, and one past the last.
    reached: (u16, u16),
}

impl Sweep {
    pub fn new(Segment { from, to, budget, .. }: Segment) -> Self {
        let sign = |from: u16, to: u16| if to < from { -1 } else { 1 };
        let signs = [sign(from.row, to.row), sign(from.col, to.col)];
        Self { from, to, budget, signs, rows_done: 0, reached: (0, 1) }
    }

    /// The rows and the columns of the rectangle.
    pub fn sides(&self) -> [usize; 2] {
        self.from.gaps_to(self.to).map(|gap| gap as usize + 1)
    }

    /// Sweeps rows for at most `work` steps. Once it is done, it gives the cost of the cheapest route, if
    /// there is one within the budget.
    #[inline(never)]
    pub fn run(
        &mut self,
        rules: &(impl Rules + ?Sized),
        Memory { size, blocks, .. }: Memory<'_, '_>,
        work: &mut u32,
    ) -> Poll<Option<u8>> {
        let [rows, cols] = self.sides();
        let (bytes, mut flags) = blocks.parts();
        while usize::from(self.rows_done) < rows {
            if *work == 0 {
                return Poll::Pending;
            }
            let first = size.area() + usize::from(self.rows_done) * cols;
            for block in
                (first + usize::from(self.reached.0)) / BLOCK..(first + cols).div_ceil(BLOCK)
            {
                flags.note_write(block * BLOCK);
            }
            let Some(reached) = self.sweep_row(rules, bytes, first) else {
                return Poll::Ready(None);
            };
            *work =
                work.saturating_sub(1 + u32::from(reached.1 - self.reached.0) / CELLS_PER_ARRIVAL);
            (self.reached, self.rows_done) = (reached, self.rows_done + 1);
        }
        let at_goal = bytes.get(size.area() + rows * cols - 1).filter(|&&left| left != UNSEEN);
        Poll::Ready(at_goal.map(|left| NOTHING_LEFT + self.budget - left))
    }

    /// Fills the row that begins at `bytes[first]`. Returns the columns that it reached, if any.
    #[inline]
    fn sweep_row(
        &self,
        rules: &(impl Rules + ?Sized),
        bytes: &mut [u8],
        first: usize,
    ) -> Option<(u16, u16)> {
        let (row, cols) = (usize::from(self.rows_done), self.sides()[1]);
        let (start, end) = (usize::from(self.reached.0), usize::from(self.reached.1));
        let (before, rest) = bytes.split_at_mut_checked(first)?;
        let (above, here) = (before.get(first - cols..)?, rest.get_mut(..cols)?);
        let [down, right] = self.signs.map(i16::from);

        // The first cell can be entered only from above, and those past `end` only from beside.
        let mut cell = self.from.moved((row as i16 * down, start as i16 * right));
        let mut left = match row {
            0 => i32::from(NOTHING_LEFT + self.budget),
            _ => after(rules, cell.moved((-down, 0)), cell, (*above.get(start)?).into()).max(0),
        };
        *here.get_mut(start)? = left as u8;
        for (byte, &above) in
            here.get_mut(start + 1..end)?.iter_mut().zip(above.get(start + 1..end)?)
        {
            let next = cell.moved((0, right));
            let from_above = after(rules, next.moved((-down, 0)), next, above.into()).max(0);
            (left, cell) = (after(rules, cell, next, left).max(from_above), next);
            *byte = left as u8;
        }
        let mut col = end;
        while left > 0
            && let Some(byte) = here.get_mut(col)
        {
            let next = cell.moved((0, right));
            (left, cell) = (after(rules, cell, next, left).max(0), next);
            (*byte, col) = (left as u8, col + 1);
        }
        let (swept, is_reached) = (here.get(start..col)?, |&byte: &u8| byte != UNSEEN);
        let (first, last) =
            (swept.iter().position(is_reached)?, swept.iter().rposition(is_reached)?);
        Some(((start + first) as u16, (start + last + 1) as u16))
    }

    /// Writes each move of the route, as its place among the rules' moves. `None` unless the rules still
    /// allow every move at the same cost.
    pub fn backtrace(
        &self,
        rules: &(impl Rules + ?Sized),
        Memory { size, blocks, .. }: Memory<'_, '_>,
        route: &mut [u8],
    ) -> Option<()> {
        let ([rows, cols], bytes) = (self.sides(), blocks.bytes.get(size.area()..)?);
        let [vertical, horizontal] = steps_towards(self.from, self.to);
        let [down, right] = self.signs.map(i16::from);
        let (mut cell, mut index) = (self.to, rows * cols - 1);
        for by in route.iter_mut().rev() {
            let left = i32::from(*bytes.get(index)?);
            let is_parent = |parent, index: usize| {
                bytes
                    .get(index)
                    .is_some_and(|&there| after(rules, parent, cell, there.into()) == left)
            };
            let (above, beside) = (cell.moved((-down, 0)), cell.moved((0, -right)));
            (*by, cell, index) = if index >= cols && is_parent(above, index - cols) {
                (vertical, above, index - cols)
            } else if cell.col != self.from.col && is_parent(beside, index - 1) {
                (horizontal, beside, index - 1)
            } else {
                return None;
            };
        }
        Some(())
    }
}

/// The record after a move, given the one before it. It is 0 or less, which stands for [`UNSEEN`], if the
/// move is not allowed or costs too much.
#[inline]
fn after(rules: &(impl Rules + ?Sized), from: Cell, to: Cell, left: i32) -> i32 {
    const TOO_MUCH: u32 = u8::MAX as u32;
    left - rules.cost(from, to).map_or(TOO_MUCH, |cost| cost.min(TOO_MUCH)) as i32
}
