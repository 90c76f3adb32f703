//! Backtrace by parent. The parents lead from a goal back to a start, but a [`Route`](super::Route) is
//! read forwards. So the backtrace turns each parent round as it passes, as one reverses a linked list.

use super::dimensions::{Dimensions, Node, join_parent, split_parent};
use super::far_ends::{self, Way};
use super::query::Incumbent;
use super::route::StoredRoute;
use crate::rules::{Offset, across};
use crate::storage::records::{Layout, Record};
use crate::storage::spend;
use crate::{Cell, Error};

/// In a range under rules with states, the value of the cheapest node on each cell.
pub const CHEAPEST_STATE: u32 = 1;

/// The closed records of a search, whose parents make a tree with the starts as its roots.
pub struct Tree<'a> {
    pub bytes: &'a mut [u8],
    pub dimensions: Dimensions,
    pub layout: Layout,
    pub moves: &'a [Offset],
}

impl Tree<'_> {
    /// Goes back at most `work` moves, and says whether it has come to a start. `parent` is that of the
    /// node where `route` begins. At first it is the incumbent's, and the engine keeps it between slices.
    #[inline]
    pub fn follow(
        &mut self,
        route: &mut StoredRoute,
        parent: &mut u16,
        work: &mut u32,
    ) -> Result<bool, Error> {
        while !self.record(route.start()).is_start() {
            if !spend(work) {
                return Ok(false);
            }
            let (offset, state) = split_parent(*parent, self.moves);
            let mut node = Node { cell: across(route.found.from, offset, true), state };
            let is_link = far_ends::is_link(&self.dimensions, *parent);
            if is_link {
                node.cell = far_ends::read(self.bytes, &self.dimensions, route.start(), Way::Back);
            }
            if !self.dimensions.size.contains(node.cell)
                || !self.record(node).is_closed()
                || route.found.moves as usize > self.dimensions.nodes()
            {
                return Err(Error::BrokenRules);
            }
            if is_link {
                far_ends::write_forward(self.bytes, &self.dimensions, node, route.found.from);
                route.far_end = Some(far_ends::offset_ahead);
            }
            let next_move = join_parent(*parent as u8, route.start_state);
            route.prepend(node, next_move, 1);
            *parent = self.replace_parent(node, next_move);
        }
        Ok(true)
    }

    /// The whole route to a cell of a range, or `None` if the range does not have that cell.
    pub fn route_to(&mut self, cell: Cell, cost: u32) -> Result<Option<StoredRoute>, Error> {
        let (states, layout) = (self.dimensions.states, self.layout);
        let is_cheapest = |&node: &Node| {
            let record = self.record(node);
            record.is_closed() && (states == 1 || layout.value(record) == CHEAPEST_STATE)
        };
        let mut nodes = (0..states).map(|state| Node { cell, state: state as u8 });
        let Some(goal) = nodes.find(is_cheapest) else { return Ok(None) };
        let mut parent = layout.parent(self.record(goal));
        let mut route = StoredRoute::new(Incumbent { cost, goal: cell, state: goal.state, parent });
        self.follow(&mut route, &mut parent, &mut { u32::MAX })?;
        Ok(Some(route))
    }

    /// Turns the parents along a route back again, so that the range can give another route.
    pub fn restore(&mut self, route: &StoredRoute) {
        let (mut node, mut next_move) = (route.start(), route.first_move);
        // The records of the start and of the goal were not changed.
        for _ in 1..route.found.moves {
            let parent = join_parent(next_move as u8, node.state);
            let (offset, state) = split_parent(next_move, self.moves);
            let far_end = far_ends::ahead(self.bytes, &self.dimensions, node.cell, next_move);
            node = Node { cell: far_end.unwrap_or(across(node.cell, offset, false)), state };
            if !self.dimensions.size.contains(node.cell) {
                return;
            }
            next_move = self.replace_parent(node, parent);
        }
    }

    #[inline]
    fn record(&self, node: Node) -> Record {
        self.layout.read_low(self.bytes, self.dimensions.index(node))
    }

    /// Returns the parent that it had. A start has no room for one, and stays as it is.
    #[inline]
    fn replace_parent(&mut self, node: Node, parent: u16) -> u16 {
        let (layout, record) = (self.layout, self.record(node));
        if !record.is_start() {
            let replaced = layout.closed(layout.value(record), parent);
            layout.write_low(self.bytes, self.dimensions.index(node), replaced);
        }
        layout.parent(record)
    }
}
