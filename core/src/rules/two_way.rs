use super::contract::{Offset, Rules, forward};
use super::links::Links;
use super::structure::{Structure, TwoWayMoves};
use crate::{Cell, Size};

/// Rules of your own, with a promise that lets `cheapest` search them two to four times as fast, if
/// their costs are small. The ready-made rules need none.
///
/// The promise is that each move which is allowed between two free cells is also allowed the other
/// way, at any cost. Like the rest of the [contract](Rules), it is yours to keep.
///
/// ```
/// use gridhop_core::Size;
/// use gridhop_core::rules::{FnRules, STEPS, TwoWay};
///
/// // Going up costs more than going down or along.
/// let slope = FnRules::new(Size::new(8, 8), &STEPS, 3, |from, to| Some(if to.row < from.row { 3 } else { 1 }));
/// let rules = TwoWay::new(slope, 1);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TwoWay<R> {
    rules: R,
    least_cost: u32,
}

impl<R: Rules> TwoWay<R> {
    /// No move costs less than `least_cost`. If that is 0, or the rules have states or more than eight
    /// moves, they are searched as they would be with no promise.
    pub const fn new(rules: R, least_cost: u32) -> Self {
        Self { rules, least_cost }
    }
}

impl<R: Rules> Rules for TwoWay<R> {
    forward! { |self| self.rules;
        size() -> Size;
        moves() -> &[Offset];
        cost(from: Cell, to: Cell) -> Option<u32>;
        max_cost() -> u32;
        lower_bound(from: Cell, to: Cell) -> u32;
        is_blocked(cell: Cell) -> bool;
        region(cell: Cell) -> u32;
        edits() -> u32;
        links() -> Option<&Links<'_>>;
        minds_corners() -> bool;
        has_long_diagonals() -> bool;
        states() -> u16;
        step(from: Cell, to: Cell, state: u8) -> Option<(u32, u8)>;
        may_start(cell: Cell, state: u8) -> bool;
        may_end(state: u8) -> bool;
    }

    #[inline]
    fn structure(&self) -> Structure<'_> {
        if self.least_cost == 0 || self.moves().len() > 8 {
            return Structure::Any;
        }
        Structure::TwoWay(TwoWayMoves { least_cost: self.least_cost, max_delta_h: self.max_cost() })
    }
}
