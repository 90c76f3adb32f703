//! A map whose clearance is kept up to date as walls come and go.
//!
//! The table is the only record of the walls, which are its zeros, so the two cannot disagree. Its
//! items stop at a *cap* just beyond the footprint. One wall then affects only the cells within a fixed
//! *reach*, and an edit need not look further.

use core::mem;

use super::{Clearance, Footprint, rounded_square, square_of};
use crate::error::borrow;
use crate::map::{FnMap, Prepared, Walls};
use crate::miss::NeverMisses;
use crate::{Cell, Distance, Error, Size};

/// The walls that a round robot knows of, with their clearance. Each edit updates the clearance in
/// place, in a time that depends on the edit and the footprint, and not on the map. So a search never
/// meets a stale table.
///
/// ```
/// use gridhop_core::map::{Footprint, RobotMap};
/// use gridhop_core::rules::DIAGONAL;
/// use gridhop_core::{Cell, Queue, Size, cheapest, route};
///
/// const SIZE: Size = Size::new(20, 20);
/// let (mut storage, mut queue) = ([0; cheapest::storage_len(SIZE, DIAGONAL)], Queue::<160>::new());
/// let mut solver = cheapest::Solver::new(SIZE, DIAGONAL, &mut storage, &mut queue)?;
/// // A radius of 60 mm and a margin of 80 mm, on cells of 50 mm.
/// let mut table = [0u8; SIZE.area()];
/// let mut map = RobotMap::new(SIZE, Footprint::new(60, 80, 50), &mut table)?;
///
/// let (at, goal) = (Cell::new(10, 0), Cell::new(10, 19));
/// solver.search(&map.rules_from(at), at, goal, None)?;
/// map.set_wall(Cell::new(11, 9), true)?;
/// assert!(!route::is_clear(&map.rules_from(at), at, solver.route().unwrap()));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Debug)]
pub struct RobotMap<'a, T> {
    size: Size,
    footprint: Footprint,
    items: &'a mut [T],
    cap: T,
    /// The most rows or columns from a wall at which an item is below the cap.
    reach: u16,
    inflation: Inflation<'a>,
}

/// Which cells the footprint shuts.
#[derive(Debug)]
struct Inflation<'a> {
    /// Items below this are shut.
    least_open: u32,
    prepared: Option<Prepared<'a>>,
}

impl Inflation<'_> {
    /// Comes with each change to a cell's item.
    #[inline]
    fn follow(&mut self, cell: Cell, old: u32, new: u32) {
        let is_shut = new < self.least_open;
        if is_shut != (old < self.least_open)
            && let Some(prepared) = &mut self.prepared
        {
            let result = prepared.set_wall(cell, is_shut);
            debug_assert!(result.is_ok());
        }
    }
}

/// The cells from `first` to `last`, which are its top left and its bottom right.
#[derive(Clone, Copy)]
struct Rectangle {
    first: Cell,
    last: Cell,
}

impl Rectangle {
    fn between(one: Cell, other: Cell) -> Self {
        Self { first: one, last: one }.with(other)
    }

    fn with(self, Cell { row, col }: Cell) -> Self {
        let Self { first, last } = self;
        let first = Cell::new(first.row.min(row), first.col.min(col));
        Self { first, last: Cell::new(last.row.max(row), last.col.max(col)) }
    }

    /// It has no cells if the two do not meet.
    fn within(self, Self { first, last }: Self) -> Self {
        let first = Cell::new(self.first.row.max(first.row), self.first.col.max(first.col));
        Self { first, last: Cell::new(self.last.row.min(last.row), self.last.col.min(last.col)) }
    }

    fn widened(self, by: u16) -> Self {
        let Self { first, last } = self;
        let first = Cell::new(first.row.saturating_sub(by), first.col.saturating_sub(by));
        Self { first, last: Cell::new(last.row.saturating_add(by), last.col.saturating_add(by)) }
    }

    /// For a rectangle within a map.
    #[inline]
    fn for_each(self, mut visit: impl FnMut(Cell)) {
        for row in self.first.row..self.last.row.wrapping_add(1) {
            for col in self.first.col..self.last.col.wrapping_add(1) {
                visit(Cell::new(row, col));
            }
        }
    }
}

impl<'a, T: Distance> RobotMap<'a, T> {
    /// A map with no walls. `table` has an item for each cell, and what it holds does not matter. A `u8`
    /// serves a radius and a margin of up to 15 cells together.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`], [`Error::StorageTooSmall`], or [`Error::DistanceTooGreat`] if the footprint
    /// reaches further than a `T` can say.
    pub fn new(size: Size, footprint: Footprint, table: &'a mut [T]) -> Result<Self, Error> {
        size.check()?;
        let items = borrow(table, size.area())?;
        Clearance::from_table(size, items)?.check_reaches(footprint)?;
        let cap = T::saturating(item_for(footprint.least_ample().max(footprint.least_roomy())));
        items.fill(cap);
        let is_affected = |&gap: &u16| rounded_square(gap) < cap.into();
        let reach = (1..size.rows.max(size.cols)).take_while(is_affected).count() as u16;
        let inflation = Inflation { least_open: item_for(footprint.least_open()), prepared: None };
        Ok(Self { size, footprint, items, cap, reach, inflation })
    }

    /// Also keeps the [`inflated`](Self::inflated) walls in [`Prepared`] form, which makes a search with
    /// no margin much faster.
    ///
    /// # Errors
    ///
    /// [`Error::StorageTooSmall`] below [`Prepared::storage_len`].
    pub fn prepared(mut self, storage: &'a mut [u8]) -> Result<Self, Error> {
        let prepared = Prepared::new(&self.inflated(), storage)?;
        self.inflation.prepared = Some(prepared);
        Ok(self)
    }

    /// Builds or removes one wall, and says whether that changed the map.
    ///
    /// # Errors
    ///
    /// [`Error::OffMap`].
    #[inline]
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<bool, Error> {
        self.size.check_contains(cell)?;
        // A sensor mostly reports what is known already.
        if self.is_wall(cell) == wall {
            return Ok(false);
        }
        self.update(&FnMap::new(self.size, |_| wall), cell, cell)
    }

    /// Copies the rectangle between two opposite corners from `walls`, and says whether that changed
    /// the map. Any part of the rectangle that is off the map is ignored.
    ///
    /// # Errors
    ///
    /// [`Error::MapResized`] if `walls` has another size.
    pub fn update(
        &mut self,
        walls: &(impl Walls + ?Sized),
        corner: Cell,
        opposite: Cell,
    ) -> Result<bool, Error> {
        if walls.size() != self.size {
            return Err(Error::MapResized { size: self.size });
        }
        let (mut changed, mut has_removed) = (None::<Rectangle>, false);
        Rectangle::between(corner, opposite).within(self.whole()).for_each(|cell| {
            let wall = walls.is_wall(cell);
            if wall != self.is_wall(cell) {
                self.write(cell, if wall { T::saturating(0) } else { self.cap });
                changed = Some(changed.map_or(Rectangle::between(cell, cell), |it| it.with(cell)));
                has_removed |= !wall;
            }
        });
        Ok(changed.inspect(|&changed| self.measure_around(changed, has_removed)).is_some())
    }

    /// The walls and the cells that the footprint shuts, as plain walls for
    /// [`Four`](crate::rules::Four) and [`Eight`](crate::rules::Eight). Those searches know nothing of
    /// the margin, and refuse a shut start.
    pub fn inflated(&self) -> impl Walls + Copy {
        Inflated(self)
    }

    pub(crate) fn footprint(&self) -> &Footprint {
        &self.footprint
    }

    /// It is not public, because it is right only as far as this footprint reaches.
    pub(crate) fn clearance(&self) -> Clearance<'_, T> {
        Clearance { size: self.size, items: self.items }
    }

    pub(crate) fn inflated_prepared(&self) -> Option<&Prepared<'_>> {
        self.inflation.prepared.as_ref()
    }

    fn whole(&self) -> Rectangle {
        Rectangle { first: Cell::new(0, 0), last: self.size.last_cell() }
    }

    #[inline]
    fn item(&self, cell: Cell) -> u32 {
        self.items.get(self.size.index(cell)).map_or(0, |&item| item.into())
    }

    fn write(&mut self, cell: Cell, item: T) {
        if let Some(slot) = self.items.get_mut(self.size.index(cell)).never_misses() {
            self.inflation.follow(cell, mem::replace(slot, item).into(), item.into());
        }
    }

    /// Makes the items right again, after walls have changed within a rectangle.
    fn measure_around(&mut self, changed: Rectangle, has_removed: bool) {
        let affected = changed.widened(self.reach).within(self.whole());
        // New walls can only lower items. Without a wall, any other that is in reach may be the nearest.
        let mut walls = changed;
        if has_removed {
            affected.for_each(|cell| {
                if !self.is_wall(cell) {
                    self.write(cell, self.cap);
                }
            });
            walls = affected.widened(self.reach).within(self.whole());
        }
        walls.for_each(|cell| {
            if self.is_wall(cell) {
                self.lower_around(cell, affected);
            }
        });
    }

    /// Lowers the items in `affected` to their distance from `wall`.
    fn lower_around(&mut self, wall: Cell, affected: Rectangle) {
        // A wall next to this one is nearer to all cells on its side. So most walls deal with one line.
        let reach = |step| {
            let next = wall.moved(step);
            if self.size.contains(next) && self.is_wall(next) { 0 } else { self.reach }
        };
        let [up, left, down, right] = [(-1, 0), (0, -1), (1, 0), (0, 1)].map(reach);
        let first = Cell::new(wall.row.saturating_sub(up), wall.col.saturating_sub(left));
        let last = Cell::new(wall.row.wrapping_add(down), wall.col.wrapping_add(right));
        let Rectangle { first, last } = Rectangle { first, last }.within(affected);
        for row in first.row..last.row.wrapping_add(1) {
            let vertical = rounded_square(row.abs_diff(wall.row));
            let index = |col| self.size.index(Cell::new(row, col));
            let line =
                self.items.get_mut(index(first.col)..index(last.col) + 1).unwrap_or_default();
            let mut col = first.col;
            for item in line {
                let (old, new) =
                    ((*item).into(), vertical + rounded_square(col.abs_diff(wall.col)));
                if new < old {
                    *item = T::saturating(new);
                    self.inflation.follow(Cell::new(row, col), old, new);
                }
                col = col.wrapping_add(1);
            }
        }
    }
}

/// The least item that stands for at least so many squared half cells.
fn item_for(square: u32) -> u32 {
    let near = square / 4;
    (near..near + 3).find(|&item| square_of(item) >= square).unwrap_or(near + 3)
}

impl<T: Distance> Walls for RobotMap<'_, T> {
    #[inline]
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn is_wall(&self, cell: Cell) -> bool {
        self.item(cell) == 0
    }
}

#[derive(Clone, Copy)]
struct Inflated<'m, 'a, T>(&'m RobotMap<'a, T>);

impl<T: Distance> Walls for Inflated<'_, '_, T> {
    #[inline]
    fn size(&self) -> Size {
        self.0.size
    }

    #[inline]
    fn is_wall(&self, cell: Cell) -> bool {
        self.0.item(cell) < self.0.inflation.least_open
    }

    #[inline]
    fn as_prepared(&self) -> Option<&Prepared<'_>> {
        self.0.inflated_prepared()
    }
}
