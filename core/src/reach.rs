//! What both solvers make of the cells that a flood reports.

use crate::error::borrow;
use crate::{Cell, Error, Size};

/// What `distances` writes for a cell that cannot be reached.
pub const UNREACHED: u32 = u32::MAX;

/// Blanks `table` and returns a visitor that fills it in.
pub(crate) fn table_writer(size: Size, table: &mut [u32]) -> Result<impl FnMut(Cell, u32), Error> {
    let table = borrow(table, size.area())?;
    table.fill(UNREACHED);
    Ok(move |cell, moves| {
        if let Some(slot) = table.get_mut(size.index(cell)) {
            *slot = moves;
        }
    })
}

/// Keeps the best of the cells offered, whatever their order.
pub(crate) struct Nearest {
    goal: Cell,
    best: (u32, u32, Cell),
}

impl Nearest {
    pub fn to(goal: Cell) -> Self {
        Self { goal, best: (u32::MAX, u32::MAX, goal) }
    }

    pub fn offer(&mut self, cell: Cell, moves: u32) {
        self.best = self.best.min((cell.steps_to(self.goal), moves, cell));
    }

    pub fn cell(&self) -> Cell {
        self.best.2
    }
}
