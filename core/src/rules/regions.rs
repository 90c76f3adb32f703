//! Rules that know which cells are connected, and how a search asks them.

use super::contract::{Rules, forward, forward_moves};
use super::links::Links;
use crate::map::Regions;
use crate::{Cell, Error};

/// Other rules, with the [`Regions`] of their map. `cheapest` then answers a query whose goals are cut
/// off without a search, and [`nearest`](crate::cheapest::Solver::nearest) explores less. The rules keep
/// their fast engines.
///
/// Each cell that is free under the rules must be free in the regions.
///
/// ```
/// use gridhop_core::map::Regions;
/// use gridhop_core::rules::{Eight, Rules, WithRegions};
/// use gridhop_core::{Cell, Size};
///
/// let walls = [[0, 1, 0]];
/// let mut storage = [0; Regions::storage_len(Size::new(1, 3))];
/// let regions = Regions::new(&walls, &mut storage)?;
/// let rules = WithRegions::new(Eight(&walls), &regions)?;
/// assert_ne!(rules.region(Cell::new(0, 0)), rules.region(Cell::new(0, 2)));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct WithRegions<'a, R> {
    rules: R,
    regions: &'a Regions<'a>,
}

impl<'a, R: Rules> WithRegions<'a, R> {
    /// # Errors
    ///
    /// [`Error::MapResized`] if the two differ in size. [`Error::MovesLeaveRegions`] if a move goes
    /// further than to a neighbour, or cuts a corner and the regions were made without diagonals.
    pub fn new(rules: R, regions: &'a Regions<'a>) -> Result<Self, Error> {
        let may_go_diagonally = regions.has_diagonals() || rules.minds_corners();
        let stays_within = |&(down, right): &(i8, i8)| {
            down.unsigned_abs() | right.unsigned_abs() <= 1
                && (may_go_diagonally || down == 0 || right == 0)
        };
        if rules.size() != regions.size() {
            Err(Error::MapResized { size: regions.size() })
        } else if !rules.moves().iter().all(stays_within) {
            Err(Error::MovesLeaveRegions)
        } else {
            Ok(Self { rules, regions })
        }
    }
}

impl<R: Rules> Rules for WithRegions<'_, R> {
    forward_moves! { |self| self.rules }
    forward! { |self| self.rules; links() -> Option<&Links<'_>>; }

    #[inline]
    fn region(&self, cell: Cell) -> u32 {
        self.regions.region(cell).unwrap_or(0)
    }
}

/// A test of whether a route from `starts` may reach a cell. If it says no, none does.
#[inline]
pub fn may_reach(rules: &(impl Rules + ?Sized), starts: &[Cell]) -> impl FnMut(Cell) -> bool {
    let is_entered = move |region| {
        let is_in = |cell| rules.size().contains(cell) && rules.region(cell) == region;
        let mut hops = rules.links().into_iter().flat_map(Links::hops);
        starts.iter().any(|&start| rules.region(start) == region)
            || hops.any(|hop| is_in(hop.to) && !is_in(hop.from))
    };
    // Cells that are asked about in a row are mostly in one region.
    let mut last = None;
    move |cell| match (rules.region(cell), last) {
        (region, Some((known, reply))) if region == known => reply,
        (region, _) => last.insert((region, is_entered(region))).1,
    }
}

/// Whether the regions show that no start leads to any goal. All are on the map.
#[inline]
pub fn is_cut_off(rules: &(impl Rules + ?Sized), starts: &[Cell], goals: &[Cell]) -> bool {
    /// With more starts and more goals than this, comparing them could take longer than a search.
    const MAX_ENDS: usize = 64;
    let (Some(&start), Some(&goal)) = (starts.first(), goals.first()) else { return false };
    // For rules with no regions, the compiler folds the first test and drops the rest.
    rules.region(start) != rules.region(goal)
        && starts.len().min(goals.len()) <= MAX_ENDS
        && !goals.iter().copied().any(may_reach(rules, starts))
}
