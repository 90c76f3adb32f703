//! [Links](crate::rules::Linked) among windows. After a window's moves are relaxed, so are the links that
//! leave it. Their [far ends](crate::cheapest::far_ends) are kept as A* keeps them.
//!
//! A link may cost 0, so a g of 0 does not tell a start. The far end of a start is the start itself.

use super::g_plane::{GPlane, NEXT_MOVES};
use super::open_windows::{Keys, OpenWindows};
use super::sweep::SIDE;
use crate::Cell;
use crate::cheapest::dimensions::Dimensions;
use crate::cheapest::far_ends::{self, LINK_MOVE, Way};
use crate::cheapest::mode::Mode;
use crate::cheapest::query::Query;
use crate::rules::{Links, Rules};
use crate::storage::dirty_blocks::DirtyBlocks;

pub fn mark_start(blocks: &mut DirtyBlocks<'_>, dimensions: &Dimensions, start: Cell) {
    blocks.set_word(far_ends::nth_word(dimensions, start.into(), Way::Back), start.pack());
}

/// The cell from which a link last improved `cell`. `None` for a start.
pub fn far_end(plane: &GPlane<'_>, dimensions: &Dimensions, cell: Cell) -> Option<Cell> {
    let far_end = || far_ends::read(plane.bytes(), dimensions, cell.into(), Way::Back);
    dimensions.has_links.then(far_end).filter(|&far_end| far_end != cell)
}

/// Relaxes the links that leave the window at `corner`, and says whether any led past the limit.
#[inline(never)]
pub fn relax<M: Mode>(
    rules: &(impl Rules + ?Sized),
    plane: &mut GPlane<'_>,
    open: &mut OpenWindows<'_>,
    query: &Query,
    corner: Cell,
    h: impl Fn(Cell) -> u32,
) -> bool {
    let (Some(links), dimensions) = (rules.links(), &query.dimensions) else { return false };
    let is_in_window = |cell: Cell| {
        let gaps = [cell.row.wrapping_sub(corner.row), cell.col.wrapping_sub(corner.col)];
        gaps.iter().all(|&gap| usize::from(gap) < SIDE) && dimensions.size.contains(cell)
    };
    let mut has_reached_limit = false;
    // Each corner of a window may lie in another of the squares by which links are indexed.
    for offset in [(0, 0), (0, 7), (7, 0), (7, 7)] {
        for hop in links.hops_near(corner.moved(offset), M::IS_BACKWARD) {
            let [here, there] = hop.ends(M::IS_BACKWARD);
            if is_in_window(here)
                && dimensions.size.contains(there)
                && let Some(g) = plane.get(here).map(|g| g.saturating_add(hop.cost))
                && plane.get(there).is_none_or(|held| g < held)
                && !rules.is_blocked(there)
            {
                let f = g.saturating_add(h(there));
                has_reached_limit |= f >= query.f_limit;
                if f < query.f_limit {
                    let word = |cell: Cell, way| far_ends::nth_word(dimensions, cell.into(), way);
                    plane.set_word(dimensions.size.index(there), !g);
                    plane.set_word(word(there, Way::Back), here.pack());
                    plane.set_word(word(here, Way::Forward), there.pack());
                    open.push_around(there, Keys { f, g });
                }
            }
        }
    }
    has_reached_limit
}

/// Comes after the [parents](super::parents), which take each cell with a g of 0 for a start.
pub fn mend_free_links<M: Mode>(
    links: &Links<'_>,
    plane: &mut GPlane<'_>,
    dimensions: &Dimensions,
) {
    for hop in links.hops().filter(|hop| hop.cost == 0) {
        let there = hop.ends(M::IS_BACKWARD)[1];
        if dimensions.size.contains(there)
            && NEXT_MOVES.read_low(plane.bytes(), dimensions.size.index(there)).is_start()
            && far_end(plane, dimensions, there).is_some()
        {
            plane.set_next_move(there, LINK_MOVE.into());
        }
    }
}
