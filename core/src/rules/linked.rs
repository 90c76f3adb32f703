//! Rules with doors, teleports and stairs.

use super::contract::{Rules, forward, forward_moves};
use super::links::Links;
use crate::limits::MAX_MOVES;
use crate::{Cell, Error};

/// Other rules, with [links](super::Link) as further moves. Routes, ranges and flow fields of
/// [`cheapest`](crate::cheapest) follow them, and [`fewest`](crate::fewest) refuses them. The solver needs
/// [more storage](crate::cheapest::storage_len_with_links).
///
/// A link can be taken if the cell that it leads to is not blocked. It leaves the state as it is, so a
/// unit keeps its heading.
///
/// A link may be a short cut that the rules' heuristic knows nothing of. Each search corrects the
/// heuristic for its own goals, so its route is still the cheapest.
///
/// ```
/// use gridhop_core::cheapest::{Storage, storage_len_with_links};
/// use gridhop_core::rules::{Four, Link, Linked, Links};
/// use gridhop_core::{Cell, Size};
///
/// // Two floors side by side, and a staircase.
/// let floors = [[0, 0, 1, 0, 0]];
/// let stairs = [Link::two_way(Cell::new(0, 0), Cell::new(0, 4), 3)];
/// let mut index = [0; Links::storage_len(1)];
/// let links = Links::new(&stairs, &mut index)?;
/// let rules = Linked::new(Four(&floors), &links)?;
///
/// let mut storage = Storage::<{ storage_len_with_links(Size::new(1, 5), 1) }, 8>::new();
/// let mut solver = storage.solver(&rules)?;
/// solver.search(&rules, Cell::new(0, 1), Cell::new(0, 3), None)?;
/// assert!(solver.route().unwrap().map(|cell| cell.col).eq([0, 4, 3]));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Linked<'a, R> {
    rules: R,
    links: &'a Links<'a>,
}

impl<'a, R: Rules> Linked<'a, R> {
    /// # Errors
    ///
    /// [`Error::OffMap`] for an end of a link. [`Error::HasLinks`] if the rules have links already.
    /// [`Error::TooManyMoves`] if they have [`MAX_MOVES`] moves, because the links count as one more.
    pub fn new(rules: R, links: &'a Links<'a>) -> Result<Self, Error> {
        rules.size().check()?;
        links.check_within(rules.size())?;
        if rules.links().is_some() {
            Err(Error::HasLinks)
        } else if rules.moves().len() >= MAX_MOVES {
            Err(Error::TooManyMoves)
        } else {
            Ok(Self { rules, links })
        }
    }
}

impl<R: Rules> Rules for Linked<'_, R> {
    forward_moves! { |self| self.rules }
    forward! { |self| self.rules; region(cell: Cell) -> u32; }

    /// With no link, the rules keep their fast engines.
    #[inline]
    fn links(&self) -> Option<&Links<'_>> {
        Some(self.links).filter(|links| !links.as_slice().is_empty())
    }
}
