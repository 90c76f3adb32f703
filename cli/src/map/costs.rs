//! What each cell costs to enter.

use gridhop_core::map::SliceMap;
use gridhop_core::{Cell, Size, rules};

use super::grid::{WallGrid, cells};

/// Collects costs as they are read, row by row. Each takes two bytes, until one is not a `u16`.
#[derive(Default)]
pub struct CostList {
    whole: Vec<u16>,
    real: Vec<f64>,
    range: Option<(f64, f64)>,
}

impl CostList {
    /// `None` for a wall.
    #[inline]
    pub fn push(&mut self, cost: Option<f64>) {
        if let Some(cost) = cost
            && self.range.is_none_or(|(least, most)| cost < least || cost > most)
        {
            let (least, most) = self.range.unwrap_or((cost, cost));
            self.range = Some((least.min(cost), most.max(cost)));
        }
        let cost = cost.unwrap_or(0.0);
        if self.real.is_empty() && f64::from(cost as u16) == cost {
            self.whole.push(cost as u16);
        } else {
            self.widen();
            self.real.push(cost);
        }
    }

    fn widen(&mut self) {
        if !self.whole.is_empty() {
            // Doubling from a power of two never asks for more than the largest grid takes.
            self.real.reserve_exact(self.whole.len().next_power_of_two());
            self.real.extend(std::mem::take(&mut self.whole).into_iter().map(f64::from));
        }
    }

    /// If all costs have at most four decimals and few digits, multiplies them by a power of ten
    /// that makes them whole. Returns that power, or 1.
    fn drop_the_point(&mut self) -> f64 {
        let whole = |cost: f64, factor: f64| (cost * factor).round() as u16;
        let fits =
            |&it: &f64| self.real.iter().all(|&cost| f64::from(whole(cost, it)) / it == cost);
        let factor = [1e1, 1e2, 1e3, 1e4].into_iter().find(fits).filter(|_| !self.real.is_empty());
        let Some(factor) = factor else { return 1.0 };
        self.whole = std::mem::take(&mut self.real).iter().map(|&it| whole(it, factor)).collect();
        self.range = self.range.map(|(a, b)| (whole(a, factor).into(), whole(b, factor).into()));
        factor
    }

    pub fn finish(mut self, walls: &WallGrid, scale: f64) -> CostGrid {
        let scale = scale / self.drop_the_point();
        let (size, (least, most)) = (walls.size, self.range.unwrap_or((1.0, 1.0)));
        if least == 0.0 && most == f64::from(u16::MAX) && walls.cells.contains(&true) {
            // No whole number is left to stand for a wall.
            self.widen();
        }
        let mut costs = CostGrid { size, whole: self.whole, real: self.real, least, most, scale };
        cells(size).filter(|&cell| walls[cell]).for_each(|cell| costs.shut(cell));
        costs
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CostGrid {
    size: Size,
    /// Either `whole` or `real` is empty. In `whole`, a wall is a number outside `least..=most`.
    whole: Vec<u16>,
    real: Vec<f64>,
    pub least: f64,
    pub most: f64,
    /// What a cost of 1 is printed as, `--cost-scale` included. It changes no route.
    pub scale: f64,
}

impl CostGrid {
    /// The cost of a cell, which must not be a wall.
    #[inline]
    pub fn of(&self, cell: Cell) -> f64 {
        let index = self.size.index(cell);
        self.whole.get(index).map_or_else(|| self.real[index], |&cost| cost.into())
    }

    /// The least cost above 0, or 1 if there is none.
    pub fn least_positive(&self, walls: &WallGrid) -> f64 {
        if self.least > 0.0 {
            return self.least;
        }
        let costs = cells(self.size).filter(|&cell| !walls[cell]).map(|cell| self.of(cell));
        costs.filter(|&cost| cost > 0.0).reduce(f64::min).unwrap_or(1.0)
    }

    /// The costs as the core's ground, if each is a `u16`.
    pub fn ground(&self) -> Option<rules::Costs<SliceMap<'_, u16>>> {
        let numbers = SliceMap::new(self.size, &self.whole).ok()?;
        Some(rules::Costs::new(numbers, self.least as u16..=self.most as u16))
    }

    pub fn shut(&mut self, cell: Cell) {
        if let Some(cost) = self.whole.get_mut(self.size.index(cell)) {
            *cost = if self.least == 0.0 { u16::MAX } else { 0 };
        }
    }
}
