//! Links, and a hash table that finds those of a cell.

use core::iter;

use crate::error::borrow;
use crate::limits::MAX_COST;
use crate::miss::NeverMisses;
use crate::{Cell, Error, Size, arch};

/// Ends a chain of the hash table.
const NONE: u32 = u32::MAX;
/// It keeps the length of an index within 32 bits.
const MAX_LINKS: usize = 1 << 24;

/// The cells of a square with this side share a hash, so that a desktop can find all links of a square at once.
const SQUARE_SIDE: u16 = if arch::IS_DESKTOP { 8 } else { 1 };

/// A move between any two cells: a door, a teleport, a staircase, or the way round the map's edge.
// The C library reads an array of these in place.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Link {
    from: [u16; 2],
    to: [u16; 2],
    cost: u32,
    is_two_way: u32,
}

impl Link {
    /// Leads only from the first cell to the second. `cost` is the whole cost of the move, in the units of
    /// the route's total: under [`Eight`](super::Eight), a step is 70.
    pub const fn one_way(from: Cell, to: Cell, cost: u32) -> Self {
        Self { from: [from.row, from.col], to: [to.row, to.col], cost, is_two_way: 0 }
    }

    /// Leads both ways at the same cost.
    pub const fn two_way(one: Cell, other: Cell, cost: u32) -> Self {
        Self { is_two_way: 1, ..Self::one_way(one, other, cost) }
    }

    /// The two cells, in the order in which they were given.
    #[inline]
    pub const fn ends(&self) -> [Cell; 2] {
        [Cell::new(self.from[0], self.from[1]), Cell::new(self.to[0], self.to[1])]
    }

    /// What it costs to take.
    #[inline]
    pub const fn cost(&self) -> u32 {
        self.cost
    }

    /// Whether it also leads from the second cell to the first.
    #[inline]
    pub const fn is_two_way(&self) -> bool {
        self.is_two_way != 0
    }

    /// The way from its first end, or else the way back, if it leads so.
    #[inline]
    fn hop(&self, is_from_first: bool) -> Option<Hop> {
        let [first, second] = self.ends();
        let (from, to) = if is_from_first { (first, second) } else { (second, first) };
        (is_from_first || self.is_two_way()).then_some(Hop { from, to, cost: self.cost })
    }
}

/// A link, taken in one direction.
#[derive(Clone, Copy)]
pub struct Hop {
    pub from: Cell,
    pub to: Cell,
    pub cost: u32,
}

impl Hop {
    /// The cell that a search is on, and the one that it comes to.
    #[inline]
    pub fn ends(self, backward: bool) -> [Cell; 2] {
        if backward { [self.to, self.from] } else { [self.from, self.to] }
    }
}

/// Any number of links, indexed by their cells. Make it once, and give it to
/// [`Linked`](super::Linked) for each query.
#[derive(Clone, Copy, Debug)]
pub struct Links<'a> {
    links: &'a [Link],
    /// The ends of the links are numbered two to a link. For each hash, this has the first end of a chain.
    heads: &'a [u32],
    /// For each end, the next in its chain.
    next: &'a [u32],
    /// The ends in the last row and in the last column that any has.
    outermost: [Cell; 2],
    max_cost: u32,
}

impl<'a> Links<'a> {
    /// The words of the index for so many links: from 6 to 10 for each.
    pub const fn storage_len(links: usize) -> usize {
        if links > MAX_LINKS { usize::MAX } else { (4 * links).next_power_of_two() + 2 * links }
    }

    /// What `storage` holds does not matter.
    ///
    /// # Errors
    ///
    /// [`Error::StorageTooSmall`] below [`storage_len`](Self::storage_len), which for more than 16
    /// million links no storage reaches. [`Error::CostTooGreat`] for a link above [`MAX_COST`].
    pub fn new(links: &'a [Link], storage: &'a mut [u32]) -> Result<Self, Error> {
        let storage = borrow(storage, Self::storage_len(links.len()))?;
        let (next, heads) =
            storage.split_at_mut_checked(2 * links.len()).never_misses().unwrap_or_default();
        heads.fill(NONE);
        let [mut lowest, mut rightmost] = [Cell::default(); 2];
        for (end, (cell, next)) in (0..).zip(links.iter().flat_map(Link::ends).zip(&mut *next)) {
            if let Some(head) = heads.get_mut(hash(cell, heads.len())).never_misses() {
                (*next, *head) = (*head, end);
            }
            lowest = lowest.max(cell);
            rightmost = if cell.col > rightmost.col { cell } else { rightmost };
        }
        let max_cost = links.iter().fold(0, |most, link| link.cost.max(most));
        if max_cost > MAX_COST {
            return Err(Error::CostTooGreat);
        }
        Ok(Self { links, heads, next, outermost: [lowest, rightmost], max_cost })
    }

    /// The links that it was given.
    pub fn as_slice(&self) -> &'a [Link] {
        self.links
    }

    #[inline]
    pub(crate) fn max_cost(&self) -> u32 {
        self.max_cost
    }

    pub(super) fn check_within(&self, size: Size) -> Result<(), Error> {
        self.outermost.iter().try_for_each(|&cell| size.check_contains(cell))
    }

    /// Each link, in each direction that it leads.
    #[inline]
    pub(crate) fn hops(&self) -> impl Iterator<Item = Hop> {
        self.links.iter().flat_map(|link| link.hop(true).into_iter().chain(link.hop(false)))
    }

    /// The hops that leave `cell`, or if `backward` those that enter it.
    #[inline]
    pub(crate) fn hops_at(&self, cell: Cell, backward: bool) -> impl Iterator<Item = Hop> {
        self.hops_near(cell, backward).filter(move |hop| cell == hop.ends(backward)[0])
    }

    /// As [`hops_at`](Self::hops_at), with some hops of other cells. On a desktop, those include all of the
    /// same square, if the map is cut into squares of 8×8.
    #[inline]
    pub(crate) fn hops_near(&self, cell: Cell, backward: bool) -> impl Iterator<Item = Hop> {
        let end = |words: &[u32], nth| words.get(nth).copied().filter(|&end| end != NONE);
        let first = end(self.heads, hash(cell, self.heads.len()));
        iter::successors(first, move |&before| end(self.next, before as usize)).filter_map(
            move |end| self.links.get(end as usize / 2)?.hop((end % 2 == 0) != backward),
        )
    }
}

/// Fibonacci hashing into `len` chains, where `len` is a power of two.
#[inline]
fn hash(cell: Cell, len: usize) -> usize {
    let product =
        Cell::new(cell.row / SQUARE_SIDE, cell.col / SQUARE_SIDE).pack().wrapping_mul(0x9e37_79b9);
    product.rotate_left(len.trailing_zeros()) as usize & len.wrapping_sub(1)
}
