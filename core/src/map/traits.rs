//! What a solver asks of a map.

use super::Prepared;
use crate::{Cell, Size};

/// Which cells are walls: a map for [`jump`](crate::jump) and for the [`rules`](crate::rules).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a map that gridhop can read",
    note = "read any map in place with `map::FnMap`, or copy it with `Grid::from_fn` (feature `alloc`), whose `walls()` is such a map"
)]
pub trait Walls {
    /// The extent of the map.
    fn size(&self) -> Size;

    /// Whether `cell` is a wall. The solver asks only about cells on the map.
    fn is_wall(&self, cell: Cell) -> bool;

    /// For the ready-made maps alone. It is not stable, and a map that wraps another must not pass it on:
    /// a search would read the walls of the prepared form in place of its own.
    #[doc(hidden)]
    fn as_prepared(&self) -> Option<&Prepared<'_>> {
        None
    }
}

/// A number for each cell: heights for [`climb`](crate::climb), or [`Costs`](crate::rules::Costs).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a map that gridhop can read",
    note = "read any map in place with `map::FnMap`; for costs, `Grid::from_fn` (feature `alloc`) copies one"
)]
pub trait Heights {
    /// The extent of the map.
    fn size(&self) -> Size;

    /// The height of `cell`, or `None` if it cannot be entered. The solver asks only about cells
    /// on the map, and expects the same reply throughout a search.
    fn height(&self, cell: Cell) -> Option<i32>;

    /// As `height`, given [`Size::index`] of `cell`, which saves a slice a multiplication. Not stable.
    #[doc(hidden)]
    #[inline]
    fn height_by_index(&self, cell: Cell, index: usize) -> Option<i32> {
        let _ = index;
        self.height(cell)
    }

    /// The numbers of the 8×8 square whose top left cell is `corner`, if the map can give them at once.
    /// One that is no `u16` is 0, as are those below the map. Those to its right may be anything. Not
    /// stable.
    #[doc(hidden)]
    #[inline]
    fn square(&self, corner: Cell) -> Option<[[u16; 8]; 8]> {
        let _ = corner;
        None
    }
}

impl<M: Walls + ?Sized> Walls for &M {
    fn size(&self) -> Size {
        M::size(self)
    }

    fn is_wall(&self, cell: Cell) -> bool {
        M::is_wall(self, cell)
    }

    #[inline]
    fn as_prepared(&self) -> Option<&Prepared<'_>> {
        M::as_prepared(self)
    }
}

impl<M: Heights + ?Sized> Heights for &M {
    fn size(&self) -> Size {
        M::size(self)
    }

    fn height(&self, cell: Cell) -> Option<i32> {
        M::height(self, cell)
    }

    #[inline]
    fn height_by_index(&self, cell: Cell, index: usize) -> Option<i32> {
        M::height_by_index(self, cell, index)
    }

    #[inline]
    fn square(&self, corner: Cell) -> Option<[[u16; 8]; 8]> {
        M::square(self, corner)
    }
}
