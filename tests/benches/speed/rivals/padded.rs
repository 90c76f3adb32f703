//! The map that the rivals of `cheapest` and `fewest` share.

use std::hint::black_box;

use gridhop::map::cells;
use gridhop_core::rules::{DIAGONAL, STRAIGHT};
use gridhop_core::{Cell, Size};

/// The four steps, then the diagonals.
pub const MOVES: [(i32, i32); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

/// The cost of entering each cell, or 0 for a wall, inside a border that saves range checks.
pub struct Padded {
    pub size: Size,
    pub stride: i32,
    pub costs: Vec<u8>,
}

/// A row and a column of a [`Padded`].
pub type Place = (i32, i32);

pub fn place(cell: Cell) -> Place {
    (i32::from(cell.row) + 1, i32::from(cell.col) + 1)
}

impl Padded {
    pub fn new(size: Size, costs: &[u8]) -> Self {
        assert!(size.rows.max(size.cols) < 2047, "the heap has 11 bits for a row or a column");
        let stride = i32::from(size.cols) + 2;
        let mut map =
            Self { size, stride, costs: vec![0; stride as usize * (size.rows as usize + 2)] };
        for cell in cells(size) {
            let index = map.index(place(cell));
            map.costs[index] = costs[size.index(cell)];
        }
        map
    }

    #[inline(always)]
    pub fn index(&self, (row, col): Place) -> usize {
        (row * self.stride + col) as usize
    }

    #[inline(always)]
    pub fn shift(&self, nth: usize) -> isize {
        (MOVES[nth].0 * self.stride + MOVES[nth].1) as isize
    }

    /// The cost of move `nth` of `WAYS`, which cuts no corner.
    #[inline(always)]
    pub fn cost<const WAYS: usize>(&self, index: usize, nth: usize) -> Option<u32> {
        let at = |shift| u32::from(self.costs[index.wrapping_add_signed(shift)]);
        let (cost, (down, right)) = (at(self.shift(nth)), MOVES[nth]);
        match nth {
            _ if cost == 0 => None,
            0..4 => Some(if WAYS == 4 { cost } else { cost * STRAIGHT }),
            _ => (at(right as isize) > 0 && at((down * self.stride) as isize) > 0)
                .then_some(cost * DIAGONAL),
        }
    }

    /// For each cell, a bit for each of the eight moves that can be made from it.
    pub fn open_moves(&self) -> Vec<u8> {
        let mut masks = vec![0; self.costs.len()];
        for index in cells(self.size).map(|cell| self.index(place(cell))) {
            let bit = |nth| u8::from(self.cost::<8>(index, nth).is_some()) << nth;
            masks[index] = (0..8).map(bit).sum();
        }
        masks
    }

    /// Follows each cell's move back from `goal`.
    pub fn trace(
        &self,
        route: &mut Vec<u32>,
        start: usize,
        goal: usize,
        nth: impl Fn(usize) -> u8,
    ) {
        let (shifts, mut index): ([_; 8], _) = (std::array::from_fn(|nth| self.shift(nth)), goal);
        route.clear();
        while index != start {
            route.push(index as u32);
            index = index.wrapping_add_signed(-shifts[usize::from(nth(index) % 8)]);
        }
        black_box(route);
    }

    /// The `pathfinding` crate's A*.
    pub fn pathfinding<const WAYS: usize>(&self, from: Cell, to: Cell) -> Option<u32> {
        let successors = |&(row, col): &Place| {
            (0..WAYS).filter_map(move |nth| {
                let cost = self.cost::<WAYS>(self.index((row, col)), nth)?;
                Some(((row + MOVES[nth].0, col + MOVES[nth].1), cost))
            })
        };
        let (start, goal) = (place(from), place(to));
        let bound = |&at: &Place| bound::<WAYS>(at, goal);
        black_box(pathfinding::prelude::astar(&start, successors, bound, |&at| at == goal))
            .map(|(_, cost)| cost)
    }
}

#[inline(always)]
pub fn bound<const WAYS: usize>(from: Place, to: Place) -> u32 {
    let (rows, cols) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    match WAYS {
        4 => rows + cols,
        _ => rows.max(cols) * STRAIGHT + rows.min(cols) * (DIAGONAL - STRAIGHT),
    }
}

/// The least cost so far to each cell. Each query writes lower numbers than all before it, so only
/// one query in 255 has anything to clear.
pub struct Totals {
    pub cells: Vec<u32>,
    zero: u32,
}

impl Totals {
    /// More than any route costs.
    pub const SPAN: u32 = 1 << 24;

    pub fn new(map: &Padded) -> Self {
        Self { cells: vec![0; map.costs.len()], zero: 0 }
    }

    /// Returns the number that now stands for a cost of 0.
    pub fn restart(&mut self) -> u32 {
        if self.zero == 0 {
            self.cells.fill(u32::MAX);
            self.zero = 255 * Self::SPAN;
        }
        self.zero -= Self::SPAN;
        self.zero
    }
}
