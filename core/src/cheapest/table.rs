use crate::error::borrow;
use crate::rules::{Rules, for_each_move};
use crate::{Cell, Distance, Error, Size};

/// A distance field, or Dijkstra map: a cost for each cell, in an array that you lend, row by row. A cell with no cost holds the type's
/// `MAX`.
///
/// [`field_costs`](super::Solver::field_costs) fills it, and it outlasts the solver's next search.
/// This makes a map to flee by, whose dead ends lie higher than the ways out:
///
/// ```
/// use gridhop_core::cheapest::{self, Downhill, Table};
/// use gridhop_core::rules::Four;
/// use gridhop_core::{Cell, Queue, Size};
///
/// const SIZE: Size = Size::new(1, 9);
/// let (mut storage, mut queue) = ([0; cheapest::storage_len(SIZE, 1)], Queue::<16>::new());
/// let mut solver = cheapest::Solver::new(SIZE, 1, &mut storage, &mut queue)?;
/// let (rules, hero, rat) = (Four([[false; 9]]), Cell::new(0, 2), Cell::new(0, 4));
///
/// let mut costs = [0u16; SIZE.area()];
/// let mut table = Table::new(SIZE, &mut costs)?;
/// solver.field_costs(&rules, hero, None, &mut table)?;
/// assert_eq!(table.cost(rat), Some(2));
/// assert_eq!(table.downhill(&rules, rat), Downhill::To(Cell::new(0, 3)));
///
/// // The furthest cell becomes the lowest. The table's type must hold what the nearest becomes.
/// let furthest = table.greatest().unwrap_or(0);
/// table.reprice(|_, cost| Some((furthest - cost) * 3 / 2))?;
/// solver.relax(&rules, None, &mut table)?;
/// assert_eq!(table.downhill(&rules, rat), Downhill::To(Cell::new(0, 5)));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Table<'a, T> {
    size: Size,
    costs: &'a mut [T],
}

/// Where a [`Table`] leads from a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Downhill {
    /// One move on.
    To(Cell),
    /// No move leads lower: one has arrived, or others are in the way.
    Bottom,
    /// Neither the cell nor any that it leads to has a cost.
    Unreachable,
}

impl<'a, T: Distance> Table<'a, T> {
    /// A table in which no cell has a cost.
    ///
    /// # Errors
    ///
    /// [`Error::StorageTooSmall`] unless there is an item for each cell.
    pub fn new(size: Size, costs: &'a mut [T]) -> Result<Self, Error> {
        let mut table = Self::keeping(size, costs)?;
        table.clear();
        Ok(table)
    }

    /// As [`new`](Self::new), but it keeps what the array holds.
    pub fn keeping(size: Size, costs: &'a mut [T]) -> Result<Self, Error> {
        Ok(Self { size, costs: borrow(costs, size.area())? })
    }

    /// The extent of the map.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Takes each cell's cost away.
    pub fn clear(&mut self) {
        self.costs.fill(T::MAX);
    }

    /// `None` where no goal is within the limit, on a wall, and off the map.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u32> {
        let item = self.costs.get(self.size.index(cell)).filter(|_| self.size.contains(cell))?;
        Some((*item).into()).filter(|&cost| cost != T::MAX.into())
    }

    /// The greatest cost that any cell has.
    pub fn greatest(&self) -> Option<u32> {
        self.costs.iter().map(|&cost| cost.into()).filter(|&cost| cost != T::MAX.into()).max()
    }

    /// The lent array, such as to copy into another table's.
    pub fn as_slice(&self) -> &[T] {
        self.costs
    }

    /// Gives a cell a cost, or with `None` takes it away.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`], or [`Error::DistanceTooGreat`] from the type's `MAX` up.
    #[inline]
    pub fn set(&mut self, cell: Cell, cost: impl Into<Option<u32>>) -> Result<(), Error> {
        let (cost, none) = (cost.into(), T::MAX.into());
        self.size.check_contains(cell)?;
        if cost.is_some_and(|cost| cost >= none) {
            return Err(Error::DistanceTooGreat { limit: none - 1 });
        }
        if let Some(item) = self.costs.get_mut(self.size.index(cell)) {
            *item = T::saturating(cost.unwrap_or(none));
        }
        Ok(())
    }

    /// As [`set`](Self::set) for cells side by side, where `u32::MAX` is no cost.
    #[inline]
    pub(super) fn set_row(&mut self, first: Cell, costs: &[u32]) -> Result<(), Error> {
        let (none, mut fits): (u32, _) = (T::MAX.into(), true);
        let items = self.costs.get_mut(self.size.index(first)..).unwrap_or_default();
        for (item, &cost) in items.iter_mut().zip(costs) {
            *item = T::saturating(cost);
            fits &= cost < none || cost == u32::MAX;
        }
        if fits { Ok(()) } else { Err(Error::DistanceTooGreat { limit: none - 1 }) }
    }

    /// [Sets](Self::set) each cell that has a cost to what `price` makes of it, row by row.
    pub fn reprice(
        &mut self,
        mut price: impl FnMut(Cell, u32) -> Option<u32>,
    ) -> Result<(), Error> {
        for (_, cell) in self.size.cells(0..self.size.area()) {
            if let Some(cost) = self.cost(cell) {
                self.set(cell, price(cell, cost))?;
            }
        }
        Ok(())
    }

    /// Of the moves to a lower cell, the one whose own cost plus that cell's is least.
    ///
    /// The rules need not be those that filled the table: where they have other units as walls, this
    /// steps round them. It goes by the costs alone, so it never takes a move or a link that costs 0, and
    /// leaves a goal for any lower cell beside it. [`next_move`](super::Solver::next_move) does neither.
    pub fn downhill(&self, rules: &(impl Rules + ?Sized), cell: Cell) -> Downhill {
        match (self.best_way_down(rules, cell, |_| false), self.cost(cell)) {
            (Some(next), _) => Downhill::To(next),
            (None, Some(_)) => Downhill::Bottom,
            (None, None) => Downhill::Unreachable,
        }
    }

    pub(crate) fn best_way_down(
        &self,
        rules: &(impl Rules + ?Sized),
        cell: Cell,
        is_taken: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let (here, size, mut best) = (self.cost(cell), rules.size(), None);
        if size.contains(cell) {
            let mut consider = |nth: u8, other: Cell, cost: Option<u32>| {
                if let Some(there) = self.cost(other)
                    && here.is_none_or(|here| there < here)
                    && let Some(cost) = cost.filter(|_| !is_taken(other))
                {
                    let rank = (there.saturating_add(cost), nth, other);
                    best = Some(rank.min(best.unwrap_or(rank)));
                }
            };
            for_each_move(rules, size, cell, false, |nth, cell, other| {
                consider(nth, other, rules.cost(cell, other));
            });
            for hop in rules.links().into_iter().flat_map(|links| links.hops_at(cell, false)) {
                let is_free = size.contains(hop.to) && !rules.is_blocked(hop.to);
                consider(u8::MAX, hop.to, is_free.then_some(hop.cost));
            }
        }
        best.map(|(.., next)| next)
    }
}
