//! How a search records a move by a [`Link`](crate::rules::Link), whose other end no offset gives.
//!
//! The parent names the move [`LINK_MOVE`], and the cell is in one of two tables after the records. Each
//! has a word for each node. One leads back to the parent, and the other forwards along a route.

use super::astar::{Expansion, Successor, Successors};
use super::dimensions::{Dimensions, MOVE_BITS, Node, join_parent};
use super::mode::Mode;
use crate::Cell;
use crate::miss::NeverMisses;
use crate::rules::{MAX_MOVES, Rules};

pub const LINK_MOVE: u8 = MAX_MOVES as u8 - 1;
/// What the two tables add for each node.
pub const BYTES: usize = 8;

#[derive(Clone, Copy)]
pub enum Way {
    Back = 1,
    Forward = 2,
}

#[inline]
pub fn is_link(dimensions: &Dimensions, parent: u16) -> bool {
    dimensions.has_links && usize::from(parent) % MAX_MOVES == LINK_MOVE.into()
}

/// With links, a record is one word too.
#[inline]
pub fn nth_word(dimensions: &Dimensions, node: Node, way: Way) -> usize {
    way as usize * dimensions.nodes() + dimensions.index(node)
}

pub fn read(bytes: &[u8], dimensions: &Dimensions, node: Node, way: Way) -> Cell {
    let word = bytes.as_chunks().0.get(nth_word(dimensions, node, way));
    Cell::unpack(word.map_or(u32::MAX, |&word| u32::from_le_bytes(word)))
}

/// The next cell of a route, if the move that leads on from `cell` is by a link. That keeps the state.
pub fn ahead(bytes: &[u8], dimensions: &Dimensions, cell: Cell, next_move: u16) -> Option<Cell> {
    let node = Node { cell, state: (next_move >> MOVE_BITS) as u8 };
    is_link(dimensions, next_move).then(|| read(bytes, dimensions, node, Way::Forward))
}

/// The offset to the cell [`ahead`], or `otherwise` for an ordinary move.
pub fn offset_ahead(
    bytes: &[u8],
    dimensions: &Dimensions,
    cell: Cell,
    next_move: u16,
    otherwise: (i16, i16),
) -> (i16, i16) {
    let gap = |from: u16, to: u16| to.wrapping_sub(from) as i16;
    let far_end = ahead(bytes, dimensions, cell, next_move);
    far_end.map_or(otherwise, |to| (gap(cell.row, to.row), gap(cell.col, to.col)))
}

/// For a node from which a link was relaxed, so that the word's block is flagged.
pub fn write_forward(bytes: &mut [u8], dimensions: &Dimensions, node: Node, to: Cell) {
    let word = bytes.as_chunks_mut().0.get_mut(nth_word(dimensions, node, Way::Forward));
    if let Some(word) = word.never_misses() {
        *word = to.pack().to_le_bytes();
    }
}

/// Relaxes the node at the far end of each link of the node in hand.
#[inline]
pub fn relax_links<R: Rules + ?Sized, S: Successors, M: Mode>(
    expansion: &mut Expansion<'_, '_, R, S, M>,
) {
    let (rules, node, dimensions) = (expansion.rules, expansion.node, expansion.query.dimensions);
    let Some(links) = rules.links() else { return };
    for hop in links.hops_at(node.cell, M::IS_BACKWARD) {
        let other = Node { cell: hop.ends(M::IS_BACKWARD)[1], ..node };
        if !dimensions.size.contains(other.cell)
            || hop.cost > dimensions.max_cost
            || rules.moves().len() > LINK_MOVE.into()
        {
            expansion.is_broken = true;
            return;
        }
        let parent = join_parent(LINK_MOVE, node.state);
        if !rules.is_blocked(hop.to)
            && (!M::IS_BACKWARD || rules.may_start(hop.from, 0))
            && expansion.relax(Successor { node: other, cost: hop.cost, parent })
        {
            expansion.open.set_word(nth_word(&dimensions, other, Way::Back), node.cell.pack());
            expansion.open.set_word(nth_word(&dimensions, node, Way::Forward), other.cell.pack());
        }
    }
}
