//! How [A*](super::astar) leaves a start that is blocked, as when a robot stands too near a wall.
//!
//! The rules allow only so many moves over blocked cells. A count of them would multiply the nodes, so
//! a route goes to each blocked cell by the fewest moves. That still leads to every free cell within the bound.
//!
//! **It stores** that number of moves in the record of each such cell, until the cell is opened. After
//! that, the parents tell it.

use super::astar::Successors;
use super::dimensions::{Dimensions, Node, split_parent};
use super::mode::Mode;
use super::open_list::OpenList;
use crate::Cell;
use crate::rules::{Rules, across};
use crate::storage::dirty_blocks::DirtyBlocks;
use crate::storage::records::Record;

/// Marks the blocked cells that a route from one of the `starts` may pass, and says whether any start
/// is blocked. The starts have been marked.
#[inline]
pub fn mark_ways_out(
    rules: &(impl Rules + ?Sized),
    blocks: &mut DirtyBlocks<'_>,
    dimensions: Dimensions,
    starts: &[Cell],
) -> bool {
    let Some(backing_away) = rules.backing_away() else { return false };
    let layout = dimensions.layout();
    let mut mark = |cell: Cell, moves: u32| {
        for state in (0..dimensions.states).filter(|_| dimensions.size.contains(cell)) {
            let index = dimensions.index(Node { cell, state: state as u8 });
            blocks.claim(index * usize::from(layout.bytes));
            let is_nearer = |record: Record| {
                record == Record::UNSEEN || record.moves_out().is_some_and(|held| moves < held)
            };
            if layout.load(blocks.bytes, index).is_some_and(is_nearer) {
                layout.store(blocks.bytes, index, Record::on_way_out(moves));
            }
        }
    };
    let mut has_blocked_start = false;
    for &start in starts.iter().filter(|&&start| rules.is_blocked(start)) {
        // No route comes back to a start, even in another state.
        mark(start, 0);
        backing_away.for_each_cell(start, &mut mark);
        has_blocked_start = true;
    }
    has_blocked_start
}

/// As [`Rules::step`], from a node that is blocked.
#[cold]
#[inline(never)]
pub fn step<S: Successors, M: Mode>(
    rules: &(impl Rules + ?Sized),
    open: OpenList<'_, S, M>,
    from: Node,
    to: Cell,
) -> Option<(u32, u8)> {
    let (cost, state) = rules.step_backing_away(from.cell, to, from.state)?;
    let moves_to = |node| moves_from_start(rules, &open, node);
    let is_allowed =
        !rules.is_blocked(to) || moves_to(Node { cell: to, state })? == moves_to(from)? + 1;
    is_allowed.then_some((cost, state))
}

/// `None` for a blocked node that no route may pass.
fn moves_from_start<S: Successors, M: Mode>(
    rules: &(impl Rules + ?Sized),
    open: &OpenList<'_, S, M>,
    mut node: Node,
) -> Option<u32> {
    let Dimensions { size, states, .. } = open.dimensions;
    for moves in 0..=rules.backing_away()?.max_moves() {
        let is_node = size.contains(node.cell) && u16::from(node.state) < states;
        let record = is_node.then(|| open.record(node))?;
        if record.is_start() {
            return Some(moves);
        } else if record.was_never_opened() {
            return record.moves_out();
        }
        let (offset, state) = split_parent(open.layout().parent(record), rules.moves());
        node = Node { cell: across(node.cell, offset, true), state };
    }
    None
}
