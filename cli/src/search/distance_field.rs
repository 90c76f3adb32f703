//! The distance from the starts to every cell.

use anyhow::Result;
use gridhop_core::cheapest::{Solver, Table};
use gridhop_core::rules::Rules;
use gridhop_core::{Cell, Error, Size, UNREACHED};

use crate::map::{Layer, WallGrid, cells};
use crate::query::{End, RouteQuery};

pub struct DistanceField {
    /// The moves or the cost to each cell, multiplied by `scale`.
    totals: Totals,
    pub scale: f64,
}

enum Totals {
    Whole(Layer<u32>),
    /// Infinite where a cell is not reached.
    Real(Layer<f64>),
}

impl DistanceField {
    /// `fill` is given a table in which no cell has a total.
    pub(super) fn whole(
        size: Size,
        scale: f64,
        fill: impl FnOnce(&mut Layer<u32>) -> Result<(), Error>,
    ) -> Result<Self> {
        let mut totals = Layer::filled(size, UNREACHED);
        fill(&mut totals)?;
        Ok(Self { totals: Totals::Whole(totals), scale })
    }

    /// The least total from `starts` to each cell under `rules`, which multiply costs by `scale`.
    pub(super) fn by_cost(
        solver: &mut Solver,
        rules: &(impl Rules + ?Sized),
        starts: &[Cell],
        scale: f64,
    ) -> Result<Self> {
        Self::whole(rules.size(), scale, |totals| {
            let mut table = Table::keeping(totals.size, &mut totals.cells)?;
            solver.range_costs(rules, starts, None, &mut table)
        })
    }

    pub(super) fn real(costs: Layer<f64>) -> Self {
        Self { totals: Totals::Real(costs), scale: 1.0 }
    }

    fn size(&self) -> Size {
        match &self.totals {
            Totals::Whole(totals) => totals.size,
            Totals::Real(totals) => totals.size,
        }
    }

    /// The distance times `scale`, if the cell is reached and the totals are whole numbers.
    #[inline]
    pub fn whole_total(&self, cell: Cell) -> Option<u32> {
        let Totals::Whole(totals) = &self.totals else { return None };
        Some(totals[cell]).filter(|&total| total != UNREACHED)
    }

    /// In moves, or in the map's own costs.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        match &self.totals {
            Totals::Whole(_) => self.whole_total(cell).map(|total| f64::from(total) / self.scale),
            Totals::Real(totals) => Some(totals[cell]).filter(|total| total.is_finite()),
        }
    }

    pub fn furthest(&self) -> f64 {
        cells(self.size()).filter_map(|cell| self.distance(cell)).fold(0.0, f64::max)
    }

    /// The reached cell with the fewest rows plus columns to any goal. Ties go to the least
    /// distance, and then to the first row by row. No route ends within the radius.
    pub fn nearest(&self, RouteQuery { map, options, goals, .. }: RouteQuery) -> Option<Cell> {
        let mut is_goal = WallGrid::open(self.size());
        goals.iter().for_each(|&goal| is_goal.set(goal, true));
        let may_end = |cell| !options.shuts(map, End::Goal, cell);
        let rows = 0..self.size().rows;
        let best = self.sweep(&is_goal, may_end, rows.clone()).min(self.sweep(
            &is_goal,
            may_end,
            rows.rev(),
        ));
        (best.0 < u16::MAX).then_some(best.2)
    }

    /// One pass of a Manhattan distance transform, which sees the goals in the rows that it has
    /// passed. So many goals take no longer than one. Returns the best cell after its distance to a
    /// goal and the bits of its own distance.
    fn sweep(
        &self,
        is_goal: &WallGrid,
        may_end: impl Fn(Cell) -> bool,
        rows: impl Iterator<Item = u16>,
    ) -> (u16, u64, Cell) {
        let mut gaps = vec![u16::MAX; self.size().cols.into()];
        let mut best = (u16::MAX, 0, Cell::new(0, 0));
        for row in rows {
            let mut beside = u16::MAX;
            for (col, gap) in (0..).zip(&mut gaps) {
                let on_goal = is_goal[Cell::new(row, col)];
                beside = if on_goal { 0 } else { beside.min(*gap).saturating_add(1) };
                *gap = beside;
            }
            for (col, gap) in (0..self.size().cols).zip(&mut gaps).rev() {
                beside = beside.saturating_add(1).min(*gap);
                *gap = beside;
                let cell = Cell::new(row, col);
                if let Some(distance) = self.distance(cell).filter(|_| may_end(cell)) {
                    // Floats that are not negative sort as their bits do.
                    best = best.min((beside, distance.to_bits(), cell));
                }
            }
        }
        best
    }
}
