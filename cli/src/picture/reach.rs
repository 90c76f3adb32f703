//! Every cell that a search reaches, and how far it is.

use gridhop_core::map::Walls;
use gridhop_core::{Cell, Size, UNREACHED};

use crate::case::WallGrid;

/// How many grades of distance a picture tells apart.
pub const BANDS: u8 = 20;

/// A [`Reach`] in a byte a cell, which is all that a picture needs.
pub struct Bands(Size, Vec<u8>);

impl Bands {
    /// From 0 at a start to `BANDS - 1` at the furthest cell, if `cell` is reached.
    pub fn of(&self, cell: Cell) -> Option<u8> {
        Some(self.1[self.0.index(cell)]).filter(|&band| band < BANDS)
    }
}

pub struct Reach {
    size: Size,
    /// In moves, or in cost.
    distances: Vec<u32>,
    furthest: u32,
}

impl Reach {
    pub fn new(size: Size) -> Self {
        Self { size, distances: vec![UNREACHED; size.area()], furthest: 0 }
    }

    pub fn add(&mut self, cell: Cell, distance: u32) {
        self.distances[self.size.index(cell)] = distance;
        self.furthest = self.furthest.max(distance);
    }

    pub fn furthest(&self) -> u32 {
        self.furthest
    }

    pub(super) fn into_bands(self) -> Bands {
        let furthest = f64::from(self.furthest.max(1));
        let band = |&distance| match distance {
            UNREACHED => BANDS,
            _ => (f64::from(distance) / furthest * f64::from(BANDS - 1)).round() as u8,
        };
        Bands(self.size, self.distances.iter().map(band).collect())
    }

    fn distance(&self, cell: Cell) -> Option<u32> {
        Some(self.distances[self.size.index(cell)]).filter(|&distance| distance != UNREACHED)
    }

    /// The reached cell with the fewest rows plus columns to any goal. Ties go to the least
    /// distance, and then to the first row by row.
    pub(super) fn nearest(&self, goals: &[Cell]) -> Option<Cell> {
        let mut is_goal = WallGrid::open(self.size);
        goals.iter().for_each(|&goal| is_goal.set(goal, true));
        let rows = 0..self.size.rows;
        let best = self.sweep(&is_goal, rows.clone()).min(self.sweep(&is_goal, rows.rev()));
        (best.0 < u16::MAX).then_some(best.2)
    }

    /// Measures to the goals in the rows so far, so that many goals cost no more than one.
    fn sweep(&self, is_goal: &WallGrid, rows: impl Iterator<Item = u16>) -> (u16, u32, Cell) {
        let mut gaps = vec![u16::MAX; self.size.cols.into()];
        let mut best = (u16::MAX, 0, Cell::new(0, 0));
        for row in rows {
            let mut beside = u16::MAX;
            for (col, gap) in (0..).zip(&mut gaps) {
                let on_goal = is_goal.is_wall(Cell::new(row, col));
                beside = if on_goal { 0 } else { beside.min(*gap).saturating_add(1) };
                *gap = beside;
            }
            for (col, gap) in (0..self.size.cols).zip(&mut gaps).rev() {
                beside = beside.saturating_add(1).min(*gap);
                *gap = beside;
                if let Some(distance) = self.distance(Cell::new(row, col)) {
                    best = best.min((beside, distance, Cell::new(row, col)));
                }
            }
        }
        best
    }
}
