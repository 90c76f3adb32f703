use super::contract::{Offset, Rules, forward};
use crate::{Cell, Size};

/// Rules that a closure computes. A search under them has no heuristic, unless they are
/// [given one](Self::with_bound).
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

    /// Adds a [`lower_bound`](Rules::lower_bound), which leads the search towards its goal.
    pub const fn with_bound<B: Fn(Cell, Cell) -> u32>(self, bound: B) -> Bounded<Self, B> {
        Bounded { rules: self, bound }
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

/// See [`FnRules::with_bound`].
#[derive(Clone, Copy, Debug)]
pub struct Bounded<R, B> {
    rules: R,
    bound: B,
}

impl<R: Rules, B: Fn(Cell, Cell) -> u32> Rules for Bounded<R, B> {
    forward! { |self| self.rules;
        size() -> Size;
        moves() -> &[Offset];
        cost(from: Cell, to: Cell) -> Option<u32>;
        max_cost() -> u32;
    }

    #[inline]
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        (self.bound)(from, to)
    }
}
