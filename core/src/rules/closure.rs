use super::contract::{Offset, Rules};
use crate::{Cell, Size};

/// Rules that a closure computes. They have no lower bound: for that, implement [`Rules`].
///
/// ```
/// use gridhop_core::Size;
/// use gridhop_core::rules::{FnRules, STEPS};
///
/// // The top row is a conveyor: free to the right, and no way back.
/// let rules = FnRules::new(Size::new(4, 9), &STEPS, 1, |from, to| match (from.row, to.row) {
///     (0, 0) => (to.col > from.col).then_some(0),
///     _ => Some(1),
/// });
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FnRules<'a, F> {
    size: Size,
    moves: &'a [Offset],
    max_cost: u32,
    cost: F,
}

impl<'a, F: Fn(Cell, Cell) -> Option<u32>> FnRules<'a, F> {
    /// Each argument is the reply of the [`Rules`] method of that name.
    pub const fn new(size: Size, moves: &'a [Offset], max_cost: u32, cost: F) -> Self {
        Self { size, moves, max_cost, cost }
    }
}

impl<F: Fn(Cell, Cell) -> Option<u32>> Rules for FnRules<'_, F> {
    fn size(&self) -> Size {
        self.size
    }

    fn moves(&self) -> &[Offset] {
        self.moves
    }

    #[inline]
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        (self.cost)(from, to)
    }

    fn max_cost(&self) -> u32 {
        self.max_cost
    }
}
