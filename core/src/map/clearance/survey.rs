//! An exact Euclidean distance transform, after Meijster, Roerdink and Hesselink (2000).
//!
//! A pass down and a pass up give each cell the rows to the nearest wall in its own column. Within a
//! row, each column then offers a parabola, and the lowest of them gives the distance. A wall's square
//! is nearest at one of its sides, so the parabolas are read at the borders between columns.

use super::rounded_square;
use crate::error::borrow;
use crate::map::Walls;
use crate::miss::NeverMisses;
use crate::{Cell, Distance, Error, Size};

/// The gap of a column with no wall.
const NO_WALL: u16 = u16::MAX;

/// How far the measuring of a [`Clearance`](super::Clearance) has come, in time slices.
///
/// ```
/// use gridhop_core::map::{Clearance, Survey};
/// use gridhop_core::{Cell, Size};
///
/// const SIZE: Size = Size::new(2, 3);
/// let (mut table, mut scratch) = ([0u16; SIZE.area()], [0; Survey::scratch_len(SIZE)]);
/// let mut survey = Survey::new();
/// while !survey.advance(&[[1, 0, 0], [0, 0, 0]], &mut table, &mut scratch, 1)? {
///     // Read the sensors, draw a frame.
/// }
/// assert_eq!(Clearance::from_table(SIZE, &table)?.half_cells_squared(Cell::new(0, 2)), 3 * 3);
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub struct Survey {
    /// Rows on the way down, and then on the way up.
    rows_done: u32,
}

impl Survey {
    /// One that has not begun.
    pub const fn new() -> Self {
        Self { rows_done: 0 }
    }

    /// The items of `scratch`: three for each column.
    pub const fn scratch_len(size: Size) -> usize {
        3 * size.cols as usize
    }

    /// Goes through at most `rows` rows, or one if that is 0, and says whether the table is full. Each
    /// row takes two turns. What `table` and `scratch` hold at first does not matter, but keep them
    /// and the walls unchanged until the end.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`], or [`Error::StorageTooSmall`] unless `table` has an item for each cell and
    /// `scratch` has [`scratch_len`](Self::scratch_len).
    pub fn advance<T: Distance>(
        &mut self,
        walls: &(impl Walls + ?Sized),
        table: &mut [T],
        scratch: &mut [u16],
        rows: u32,
    ) -> Result<bool, Error> {
        let size = walls.size();
        size.check()?;
        let (table, cols) = (borrow(table, size.area())?, usize::from(size.cols));
        let parts = borrow(scratch, Self::scratch_len(size))?.split_at_mut_checked(cols);
        let (gaps, stack) = parts.never_misses().unwrap_or_default();
        if self.rows_done == 0 {
            gaps.fill(NO_WALL);
        }
        let turns = 2 * u32::from(size.rows);
        for turn in self.rows_done..self.rows_done.saturating_add(rows.max(1)).min(turns) {
            let row = turn.min(turns - 1 - turn) as u16;
            let line = table.get_mut(usize::from(row) * cols..).never_misses().unwrap_or_default();
            for ((col, gap), item) in (0..size.cols).zip(&mut *gaps).zip(&mut *line) {
                *gap = gap.saturating_add(1);
                if turn < size.rows.into() {
                    *gap = if walls.is_wall(Cell::new(row, col)) { 0 } else { *gap };
                    *item = T::saturating((*gap).into());
                } else {
                    *gap = u32::from(*gap).min((*item).into()) as u16;
                }
            }
            if turn >= size.rows.into() {
                write_items(gaps, stack.as_chunks_mut().0, line);
            }
            self.rows_done = turn + 1;
        }
        Ok(self.rows_done >= turns)
    }
}

/// Finds the lowest parabolas from left to right, each as its column and the first border at which it
/// is the lowest, and then reads them off from right to left. Border n is to the left of column n.
fn write_items<T: Distance>(gaps: &[u16], stack: &mut [[u16; 2]], line: &mut [T]) {
    let in_column = |col: u16| match gaps.get(usize::from(col)).never_misses() {
        Some(&gap) if gap != NO_WALL => rounded_square(gap),
        _ => u32::MAX,
    };
    let parabola = |of: u16, border: u16| {
        let apart = i32::from(border) - i32::from(of);
        in_column(of).saturating_add((apart * (apart - 1) + 1) as u32)
    };
    let top = |stack: &[[u16; 2]], len: usize| stack.get(len.wrapping_sub(1)).copied();
    let (cols, mut len) = (gaps.len() as u16, 0);
    for (col, _) in (0..cols).zip(gaps).filter(|&(_, &gap)| gap != NO_WALL) {
        while top(stack, len).is_some_and(|[of, first]| parabola(of, first) > parabola(col, first))
        {
            len -= 1;
        }
        let first = top(stack, len).map_or(0, |[of, _]| {
            let lead = parabola(col, 0).wrapping_sub(parabola(of, 0));
            lead.checked_div(2 * u32::from(col.wrapping_sub(of))).unwrap_or(0) + 1
        });
        if first <= cols.into()
            && let Some(slot) = stack.get_mut(len).never_misses()
        {
            (*slot, len) = ([col, first as u16], len + 1);
        }
    }
    let mut lowest_at = |border: u16| {
        let lowest = top(stack, len);
        len -= usize::from(lowest.is_some_and(|[_, first]| first == border));
        lowest.map_or(u32::MAX, |[of, _]| parabola(of, border))
    };
    let mut right = lowest_at(cols);
    for col in (0..cols).rev() {
        let left = lowest_at(col);
        if let Some(item) = line.get_mut(usize::from(col)).never_misses() {
            *item = T::saturating(left.min(right).min(in_column(col)));
        }
        right = left;
    }
}
