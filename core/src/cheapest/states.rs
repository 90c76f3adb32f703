//! A range that tells the states of a cell apart.

use super::Solver;
use super::dimensions::Node;
use super::mode::{Kind, Mode};
use super::query::Ends;
use crate::rules::Rules;
use crate::{Cell, Error};

struct RangeOfStates<'a> {
    visit: &'a mut dyn FnMut(Cell, u8, u32),
    /// Only A* follows states and reports nodes. Without states, any engine may report the cells.
    has_states: bool,
}

impl Mode for RangeOfStates<'_> {
    const KIND: Kind = Kind::Range;
    const NEEDS_ORDER: bool = true;
    const NEEDS_ALL_STATES: bool = true;

    #[inline]
    fn visit(&mut self, cell: Cell, g: u32) {
        if !self.has_states {
            (self.visit)(cell, 0, g);
        }
    }

    #[inline]
    fn visit_node(&mut self, node: Node, g: u32) {
        if self.has_states {
            (self.visit)(node.cell, node.state, g);
        }
    }
}

impl Solver<'_> {
    /// As [`range`](Self::range), but it calls `visit` for each [state](Rules::states) in which a cell can
    /// be reached, with the cell, the state and the least cost. That includes states in which no route may
    /// end.
    ///
    /// Under [`Turning`](crate::rules::Turning) the state is the heading, counted clockwise from north.
    #[inline]
    pub fn range_by_state(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl AsRef<[Cell]>,
        limit: Option<u32>,
        mut visit: impl FnMut(Cell, u8, u32),
    ) -> Result<(), Error> {
        let mut mode = RangeOfStates { visit: &mut visit, has_states: rules.states() > 1 };
        self.run_whole(rules, &mut mode, Ends::without_goals(from.as_ref()), limit)
    }
}
