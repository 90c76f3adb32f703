use crate::Cell;

/// A box around the goals. The steps to it, at the least cost of a step, are the lower bound.
#[derive(Clone, Copy, Default)]
pub struct Area {
    pub first: Cell,
    pub last: Cell,
}

impl Area {
    #[inline(always)]
    pub fn of(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }

    #[inline]
    pub fn around<'a>(cells: impl Iterator<Item = &'a Cell>) -> Self {
        let mut area = Self { first: Cell::new(u16::MAX, u16::MAX), last: Cell::new(0, 0) };
        for &Cell { row, col } in cells {
            area.first = Cell::new(area.first.row.min(row), area.first.col.min(col));
            area.last = Cell::new(area.last.row.max(row), area.last.col.max(col));
        }
        area
    }

    #[inline]
    pub fn steps_from(self, Cell { row, col }: Cell) -> u32 {
        let gap = |at: u16, first: u16, last: u16| {
            u32::from(first.saturating_sub(at)) + u32::from(at.saturating_sub(last))
        };
        gap(row, self.first.row, self.last.row) + gap(col, self.first.col, self.last.col)
    }

    /// Whether step `nth` from `cell` leads nearer.
    #[inline(always)]
    pub fn is_neared(self, cell: Cell, nth: u8) -> bool {
        match nth {
            0 => cell.col < self.first.col,
            1 => cell.row < self.first.row,
            2 => cell.col > self.last.col,
            _ => cell.row > self.last.row,
        }
    }

    /// What step `nth` from `cell` adds to the steps to the box, plus 1.
    #[inline(always)]
    pub fn slope(self, cell: Cell, nth: u8) -> u32 {
        let is_left = match nth {
            0 => cell.col >= self.last.col,
            1 => cell.row >= self.last.row,
            2 => cell.col <= self.first.col,
            _ => cell.row <= self.first.row,
        };
        u32::from(!self.is_neared(cell, nth)) + u32::from(is_left)
    }
}
