//! The kinds of query. Each is a type, so an engine's loop holds only the work that its query needs.

use super::dimensions::Node;
use crate::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// From the starts to the cheapest goal.
    Route,
    /// From the starts to the cheapest cell that passes a test, with h = 0.
    Find,
    /// From the starts to every cell, with h = 0: Dijkstra's search.
    Range,
    /// A flow field: a range that starts on the caller's goals, and goes against the moves.
    Field,
    /// A flow field whose starts are the cells of a table, each with a g of its own.
    Relax,
}

pub trait Mode {
    const KIND: Kind;
    /// Whether [`visit`](Self::visit) must get cheaper cells first.
    const NEEDS_ORDER: bool = false;
    /// Whether a state must be reached even if it leads nowhere more cheaply.
    const NEEDS_ALL_STATES: bool = false;

    /// Whether the goals are known from the outset, and so give a heuristic.
    const HAS_GOAL: bool = matches!(Self::KIND, Kind::Route);
    /// Whether the result is one route, which a backtrace makes.
    const HAS_ROUTE: bool = matches!(Self::KIND, Kind::Route | Kind::Find);
    const IS_BACKWARD: bool = matches!(Self::KIND, Kind::Field | Kind::Relax);

    /// Is told the final g of each cell, unless the query has a goal.
    fn visit(&mut self, _: Cell, _g: u32) {}

    /// As [`visit`](Self::visit), for each node that A* closes.
    fn visit_node(&mut self, _: Node, _g: u32) {}

    /// Under [`Kind::Find`], is asked about each cell once its g is final.
    fn is_goal(&mut self, _: Cell) -> bool {
        false
    }

    /// As [`visit`](Self::visit) for cells side by side, of which those at `u32::MAX` were not reached.
    #[cfg_attr(target_os = "none", expect(dead_code, reason = "only a desktop's engine calls it"))]
    fn visit_row(&mut self, _first: Cell, _g: &[u32]) {}

    /// Under [`Kind::Relax`], the g that the table gives a cell which is not closed yet.
    fn start_cost(&self, _: Cell) -> Option<u32> {
        None
    }

    /// Under [`Kind::Relax`], takes a cell's g out of the table, since it cannot be a start.
    fn drop_start(&mut self, _: Cell) {}
}

pub struct ToGoal;

impl Mode for ToGoal {
    const KIND: Kind = Kind::Route;
}

/// The test is behind `dyn`, for the same reason as a [`Callback`].
pub struct Find<'a>(pub &'a mut dyn FnMut(Cell) -> bool);

impl Mode for Find<'_> {
    const KIND: Kind = Kind::Find;

    #[inline]
    fn is_goal(&mut self, cell: Cell) -> bool {
        self.0(cell)
    }
}

/// Where the costs of a [`Range`] or a [`Field`] go.
pub trait Visitor {
    const NEEDS_ORDER: bool;

    fn visit(&mut self, cell: Cell, g: u32);

    #[inline]
    fn visit_row(&mut self, first: Cell, g: &[u32]) {
        for (col, &g) in (first.col..u16::MAX).zip(g).filter(|&(_, &g)| g != u32::MAX) {
            self.visit(Cell::new(first.row, col), g);
        }
    }
}

pub struct Range<V>(pub V);

impl<V: Visitor> Mode for Range<V> {
    const KIND: Kind = Kind::Range;
    const NEEDS_ORDER: bool = V::NEEDS_ORDER;

    #[inline]
    fn visit(&mut self, cell: Cell, g: u32) {
        self.0.visit(cell, g);
    }

    #[inline]
    fn visit_row(&mut self, first: Cell, g: &[u32]) {
        self.0.visit_row(first, g);
    }
}

pub struct Field<V>(pub V);

impl<V: Visitor> Mode for Field<V> {
    const KIND: Kind = Kind::Field;
    const NEEDS_ORDER: bool = V::NEEDS_ORDER;

    #[inline]
    fn visit(&mut self, cell: Cell, g: u32) {
        self.0.visit(cell, g);
    }

    #[inline]
    fn visit_row(&mut self, first: Cell, g: &[u32]) {
        self.0.visit_row(first, g);
    }
}

/// A closure behind `dyn`, so that a program does not link another search for each of its closures.
pub struct Callback<'a, const NEEDS_ORDER: bool>(pub &'a mut dyn FnMut(Cell, u32));

pub type InOrder<'a> = Callback<'a, true>;
pub type AnyOrder<'a> = Callback<'a, false>;

impl<const NEEDS_ORDER: bool> Visitor for Callback<'_, NEEDS_ORDER> {
    const NEEDS_ORDER: bool = NEEDS_ORDER;

    #[inline]
    fn visit(&mut self, cell: Cell, g: u32) {
        self.0(cell, g);
    }
}
