//! Every cell that a search reaches, and how far it is.

use anyhow::Result;
use gridhop_core::cheapest::Table;
use gridhop_core::{Cell, Size, UNREACHED};

use crate::case::{Layer, WallGrid};
use crate::question::{End, Question};

pub struct Reach {
    /// In moves or in cost, times `scale`.
    totals: Layer<u32>,
    pub scale: f64,
}

impl Reach {
    pub(super) fn new(size: Size, scale: f64) -> Result<Self> {
        Ok(Self { totals: Layer::try_filled(size, UNREACHED)?, scale })
    }

    pub(super) fn add(&mut self, cell: Cell, total: u32) {
        self.totals[cell] = total;
    }

    pub(super) fn table(&mut self) -> Table<'_, u32> {
        Table::keeping(self.totals.size, &mut self.totals.cells).expect("each cell has its total")
    }

    #[inline]
    pub fn total(&self, cell: Cell) -> Option<u32> {
        Some(self.totals[cell]).filter(|&total| total != UNREACHED)
    }

    /// In moves, or in the map's own costs.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        self.total(cell).map(|total| f64::from(total) / self.scale)
    }

    pub fn furthest(&self) -> f64 {
        let reached = self.totals.cells.iter().filter(|&&total| total != UNREACHED);
        reached.max().map_or(0.0, |&total| f64::from(total) / self.scale)
    }

    /// The reached cell with the fewest rows plus columns to any goal. Ties go to the least
    /// distance, and then to the first row by row. No route ends within the radius.
    pub fn nearest(&self, Question { map, rules, goals, .. }: Question) -> Option<Cell> {
        let mut is_goal = WallGrid::open(self.totals.size);
        goals.iter().for_each(|&goal| is_goal.set(goal, true));
        let may_end = |cell| !rules.shuts(map, End::Goal, cell);
        let rows = 0..self.totals.size.rows;
        let best = self.sweep(&is_goal, may_end, rows.clone()).min(self.sweep(
            &is_goal,
            may_end,
            rows.rev(),
        ));
        (best.0 < u16::MAX).then_some(best.2)
    }

    /// Measures to the goals in the rows so far, so that many goals cost no more than one.
    fn sweep(
        &self,
        is_goal: &WallGrid,
        may_end: impl Fn(Cell) -> bool,
        rows: impl Iterator<Item = u16>,
    ) -> (u16, u32, Cell) {
        let mut gaps = vec![u16::MAX; self.totals.size.cols.into()];
        let mut best = (u16::MAX, 0, Cell::new(0, 0));
        for row in rows {
            let mut beside = u16::MAX;
            for (col, gap) in (0..).zip(&mut gaps) {
                let on_goal = is_goal[Cell::new(row, col)];
                beside = if on_goal { 0 } else { beside.min(*gap).saturating_add(1) };
                *gap = beside;
            }
            for (col, gap) in (0..self.totals.size.cols).zip(&mut gaps).rev() {
                beside = beside.saturating_add(1).min(*gap);
                *gap = beside;
                let cell = Cell::new(row, col);
                if let Some(distance) = self.total(cell).filter(|_| may_end(cell)) {
                    best = best.min((beside, distance, cell));
                }
            }
        }
        best
    }
}
