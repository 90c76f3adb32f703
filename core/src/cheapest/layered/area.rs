use crate::Cell;

/// A box around the goals. The steps to it, at the least cost of a step, are the lower bound.
#[derive(Clone, Copy)]
pub struct Area {
    pub first: Cell,
    pub last: Cell,
}

impl Area {
    pub const NONE: Self = Self { first: Cell::new(u16::MAX, u16::MAX), last: Cell::new(0, 0) };

    #[inline(always)]
    pub fn with(mut self, cells: &[Cell]) -> Self {
        for &Cell { row, col } in cells {
            self.first = Cell::new(self.first.row.min(row), self.first.col.min(col));
            self.last = Cell::new(self.last.row.max(row), self.last.col.max(col));
        }
        self
    }

    #[inline(never)]
    pub fn steps_from(self, Cell { row, col }: Cell) -> u32 {
        let gap = |at: u16, first: u16, last: u16| {
            u32::from(first.saturating_sub(at)) + u32::from(at.saturating_sub(last))
        };
        gap(row, self.first.row, self.last.row) + gap(col, self.first.col, self.last.col)
    }

    /// How far step `nth` from `cell` has to go, to come level with the box and to pass it.
    #[inline(always)]
    fn ahead(self, cell: Cell, nth: u8) -> (i32, i32) {
        let line = |cell: Cell| i32::from(if nth.is_multiple_of(2) { cell.col } else { cell.row });
        let (first, last) = (line(self.first) - line(cell), line(self.last) - line(cell));
        if nth < 2 { (first, last) } else { (-last, -first) }
    }

    /// Whether step `nth` from `cell` leads nearer.
    #[inline(always)]
    pub fn is_neared(self, cell: Cell, nth: u8) -> bool {
        self.ahead(cell, nth).0 > 0
    }

    /// What step `nth` from `cell` adds to the steps to the box, plus 1.
    #[inline(always)]
    pub fn slope(self, cell: Cell, nth: u8) -> u32 {
        let (near, far) = self.ahead(cell, nth);
        u32::from(near <= 0) + u32::from(far <= 0)
    }
}
