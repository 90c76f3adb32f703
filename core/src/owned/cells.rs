//! Cells and sizes in the number types that a program already has.

use alloc::vec;
use alloc::vec::Vec;

use crate::{Cell, Error, MAX_SIDE, Size};

/// A [`Cell`], or a tuple of a row and a column in any of the usual integer types.
#[diagnostic::on_unimplemented(note = "a cell is a `Cell`, or a tuple of integers: `(row, col)`")]
pub trait ToCell {
    /// # Errors
    ///
    /// [`Error::NoSuchCell`] if a number is negative, or too great for a [`Cell`].
    fn to_cell(&self) -> Result<Cell, Error>;
}

/// One [cell](ToCell), or an array, a slice or a `Vec` of them.
#[diagnostic::on_unimplemented(
    note = "give a `Cell` or a tuple `(row, col)`, or an array, a slice or a `Vec` of those"
)]
pub trait ToCells {
    /// # Errors
    ///
    /// As [`ToCell::to_cell`].
    fn to_cells(&self) -> Result<Vec<Cell>, Error>;
}

impl ToCell for Cell {
    fn to_cell(&self) -> Result<Cell, Error> {
        Ok(*self)
    }
}

impl<T: Copy + Default + PartialOrd + TryInto<u16> + TryInto<isize>> ToCell for (T, T) {
    fn to_cell(&self) -> Result<Cell, Error> {
        let named = |at: T| {
            at.try_into().unwrap_or(if at < T::default() { isize::MIN } else { isize::MAX })
        };
        match (self.0.try_into(), self.1.try_into()) {
            (Ok(row), Ok(col)) => Ok(Cell::new(row, col)),
            _ => Err(Error::NoSuchCell { row: named(self.0), col: named(self.1) }),
        }
    }
}

impl<C: ToCell> ToCell for &C {
    fn to_cell(&self) -> Result<Cell, Error> {
        C::to_cell(self)
    }
}

impl ToCells for Cell {
    fn to_cells(&self) -> Result<Vec<Cell>, Error> {
        Ok(vec![*self])
    }
}

impl<T> ToCells for (T, T)
where
    Self: ToCell,
{
    fn to_cells(&self) -> Result<Vec<Cell>, Error> {
        Ok(vec![self.to_cell()?])
    }
}

impl<C: ToCell> ToCells for [C] {
    fn to_cells(&self) -> Result<Vec<Cell>, Error> {
        self.iter().map(C::to_cell).collect()
    }
}

impl<C: ToCell, const N: usize> ToCells for [C; N] {
    fn to_cells(&self) -> Result<Vec<Cell>, Error> {
        self.as_slice().to_cells()
    }
}

impl<C: ToCell> ToCells for Vec<C> {
    fn to_cells(&self) -> Result<Vec<Cell>, Error> {
        self.as_slice().to_cells()
    }
}

impl<C: ToCells + ?Sized> ToCells for &C {
    fn to_cells(&self) -> Result<Vec<Cell>, Error> {
        C::to_cells(self)
    }
}

pub fn size_of_map(rows: usize, cols: usize) -> Result<Size, Error> {
    let side = |side: usize| {
        u16::try_from(side).ok().filter(|&it| it <= MAX_SIDE).ok_or(Error::SideTooLong { side })
    };
    let size = Size::new(side(rows)?, side(cols)?);
    size.check().map(|()| size)
}
