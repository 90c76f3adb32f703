//! Links that own their index.

use alloc::vec::Vec;
use core::fmt;

use self_cell::{MutBorrow, self_cell};

use super::cells::ToCell;
use super::solvers::filled;
use crate::Error;
use crate::rules::{Link, Linked, Links, Rules};

self_cell! {
    struct OwnedLinks {
        owner: MutBorrow<(Vec<Link>, Vec<u32>)>,
        #[covariant]
        dependent: Links,
    }
}

/// [`Links`] that own their memory. To change them, make a new list, which takes a few nanoseconds a link.
///
/// ```
/// use gridhop_core::rules::Four;
/// use gridhop_core::{Grid, LinkList, Pathfinder};
///
/// // Whoever leaves by the right edge comes back by the left, and the other way round.
/// let grid = Grid::new(8, 100)?;
/// let links = LinkList::two_way((0..8).map(|row| ((row, 99), (row, 0), 1)))?;
/// let path = Pathfinder::new().route(&links.over(Four(&grid))?, (4, 2), (4, 97))?;
/// assert_eq!(path.map(|path| path.cost), Some(5));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
pub struct LinkList(OwnedLinks);

impl LinkList {
    /// Any mixture of one-way and two-way links.
    ///
    /// # Errors
    ///
    /// [`Error::CostTooGreat`], or [`Error::OutOfMemory`], also for more than 16 million links.
    pub fn new(links: impl IntoIterator<Item = Link>) -> Result<Self, Error> {
        let links = Vec::from_iter(links);
        let index = filled(0, Links::storage_len(links.len()))?;
        let indexed = OwnedLinks::try_new(MutBorrow::new((links, index)), |buffers| {
            let (links, index) = buffers.borrow_mut();
            Links::new(links, index)
        });
        indexed.map(Self)
    }

    /// A [two-way link](Link::two_way) for each pair of cells and its cost.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), and [`Error::NoSuchCell`].
    pub fn two_way<C: ToCell>(links: impl IntoIterator<Item = (C, C, u32)>) -> Result<Self, Error> {
        let link = |(one, other, cost): (C, C, u32)| {
            Ok(Link::two_way(one.to_cell()?, other.to_cell()?, cost))
        };
        Self::new(links.into_iter().map(link).collect::<Result<Vec<_>, Error>>()?)
    }

    /// `rules`, with these links as further moves.
    ///
    /// # Errors
    ///
    /// As [`Linked::new`].
    pub fn over<R: Rules>(&self, rules: R) -> Result<Linked<'_, R>, Error> {
        Linked::new(rules, self.0.borrow_dependent())
    }

    /// The links that it was given.
    pub fn as_slice(&self) -> &[Link] {
        self.0.borrow_dependent().as_slice()
    }
}

impl fmt::Debug for LinkList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.as_slice()).finish()
    }
}
