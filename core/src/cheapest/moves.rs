//! The plain successors for [A*](super::astar): one for each move that the rules allow.

use core::marker::PhantomData;

use super::astar::{Expansion, Successor, Successors};
use super::backing_away;
use super::dimensions::{Dimensions, Node, join_parent};
use super::far_ends;
use super::mode::Mode;
use super::parents::Tree;
use super::query::Query;
use super::route::StoredRoute;
use crate::Error;
use crate::rules::{MAX_MOVES, Rules, Structure, across, cost_across, for_each_move};
use crate::storage::Memory;
use crate::storage::records::{AnyWidth, Layout, Width};

pub struct Moves<W = AnyWidth>(PhantomData<W>);

impl<W: Width> Successors for Moves<W> {
    type Width = W;
    const ARE_MOVES: bool = true;

    #[inline]
    fn layout(dimensions: &Dimensions) -> Layout {
        dimensions.layout().at_width::<W>()
    }

    /// A move adds at most `max_cost` to g, and the rules promise the same of h.
    #[inline]
    fn max_delta_f(dimensions: &Dimensions) -> u32 {
        dimensions.max_cost.wrapping_mul(2)
    }

    #[inline]
    fn expand<R: Rules + ?Sized, M: Mode>(expansion: &mut Expansion<'_, '_, R, Self, M>) {
        let (rules, Node { cell, state }) = (expansion.rules, expansion.node);
        let Dimensions { size, states, max_cost, has_links, .. } = expansion.query.dimensions;
        if has_links {
            far_ends::relax_links(expansion);
        }
        let never_reverses =
            !M::NEEDS_ALL_STATES && matches!(rules.structure(), Structure::NeverReverses);
        let came_from = (expansion.parent.filter(|_| never_reverses))
            .and_then(|parent| rules.moves().get(usize::from(parent) % MAX_MOVES))
            .map(|&offset| across(cell, offset, true));
        let backs_away = expansion.query.has_blocked_start
            && !M::IS_BACKWARD
            && rules.backing_away().is_some()
            && rules.is_blocked(cell);
        for_each_move(
            rules,
            size,
            cell,
            M::IS_BACKWARD,
            #[inline(always)]
            |nth, cell, other| {
                let step = if Some(other) == came_from {
                    None
                } else if backs_away {
                    backing_away::step(rules, expansion.open.reborrow(), expansion.node, other)
                } else if states > 1 {
                    rules.step(cell, other, state)
                } else if expansion.open.record(other.into()).is_closed() {
                    // `relax` would pass over it too, but the rules' cost may be slow to work out.
                    None
                } else {
                    cost_across(rules, cell, other, M::IS_BACKWARD).map(|cost| (cost, 0))
                };
                let Some((cost, next_state)) = step else { return };
                if cost > max_cost || u16::from(next_state) >= states {
                    expansion.is_broken = true;
                    return;
                }
                let node = Node { cell: other, state: next_state };
                expansion.relax(Successor { node, cost, parent: join_parent(nth, state) });
            },
        );
    }

    #[inline]
    fn backtrace(
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        &Query { dimensions, .. }: &Query,
        route: &mut StoredRoute,
        parent: &mut u16,
        work: &mut u32,
    ) -> Result<bool, Error> {
        let (layout, moves) = (Self::layout(&dimensions), rules.moves());
        // Said so, the compiler drops the code for links from a program whose rules have none.
        let has_links = dimensions.has_links && rules.links().is_some();
        let dimensions = Dimensions { has_links, ..dimensions };
        Tree { bytes: memory.blocks.bytes, dimensions, layout, moves }.follow(route, parent, work)
    }
}
