//! The rules of `gridhop path`, as plainly as they can be written.

use std::collections::{BTreeMap, VecDeque};
use std::f64::consts::SQRT_2;

/// A row and a column.
pub type At = (i32, i32);

/// Clockwise from north.
pub const COMPASS: [At; 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// The quarter turns between two ways.
pub fn quarters(from: Option<At>, to: At) -> f64 {
    let nth = |way| COMPASS.iter().position(|&it| it == way).unwrap();
    let eighths = from.map_or(0, |from| nth(from).abs_diff(nth(to)));
    eighths.min(8 - eighths) as f64 / 2.0
}

#[derive(Clone, Default)]
pub struct Puzzle {
    /// Every cell, with the cost of entering it, or `None` for a wall.
    pub cells: BTreeMap<At, Option<f64>>,
    pub starts: Vec<At>,
    pub goals: Vec<At>,
    pub moves: &'static str,
    /// What [`keep_clear`](Self::keep_clear) was given, and the walls before it.
    pub radius: f64,
    pub squares: Vec<At>,
}

impl Puzzle {
    pub fn is_wall(&self, at: At) -> bool {
        self.cells[&at].is_none()
    }

    /// From the line between two centres to the nearest wall's square. The distance to one square only
    /// falls and then rises, so thirds close in on it.
    pub fn clearance(&self, from: At, to: At) -> f64 {
        let to_square = |wall: &At| {
            let at = |share: f64| {
                let gap = |wall: i32, from: i32, to: i32| {
                    ((f64::from(from - wall) + share * f64::from(to - from)).abs() - 0.5).max(0.0)
                };
                gap(wall.0, from.0, to.0).hypot(gap(wall.1, from.1, to.1))
            };
            let (mut low, mut high) = (0.0, 1.0);
            while from != to && high - low > 1e-10 {
                let (near, far) = ((2.0 * low + high) / 3.0, (low + 2.0 * high) / 3.0);
                if at(near) < at(far) { high = far } else { low = near }
            }
            at(low)
        };
        self.squares.iter().map(to_square).fold(f64::INFINITY, f64::min)
    }

    pub fn has_room(&self, from: At, to: At) -> bool {
        self.radius == 0.0 || self.clearance(from, to) > self.radius - 1e-8
    }

    pub fn keep_clear(&mut self, radius: f64) {
        self.radius = radius;
        self.squares = self.cells.keys().copied().filter(|&at| self.is_wall(at)).collect();
        let shut = Vec::from_iter(self.cells.keys().copied().filter(|&at| !self.has_room(at, at)));
        self.cells.extend(shut.into_iter().map(|at| (at, None)));
    }

    /// The cost of a move and the walls that it breaks, if it is a move.
    pub fn price(&self, from: At, to: At) -> Option<(f64, u32)> {
        let (down, across) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
        let is_corner_free = || !self.is_wall((from.0, to.1)) && !self.is_wall((to.0, from.1));
        let length = match (self.moves, down.min(across), down.max(across)) {
            ("four" | "eight" | "king", 0, 1) | ("king", 1, 1) | ("knight", 1, 2) => 1.0,
            ("eight", 1, 1) if is_corner_free() => SQRT_2,
            ("eight --cut-corners", 0, 1) => 1.0,
            ("eight --cut-corners", 1, 1) if self.has_room(from, to) => SQRT_2,
            _ => return None,
        };
        Some((length * self.cells[&to].unwrap_or(1.0), self.is_wall(to).into()))
    }

    /// The least cost to each cell, where a quarter turn costs `turn`.
    pub fn field(&self, turn: f64, facing: Option<At>) -> BTreeMap<At, f64> {
        let mut best: BTreeMap<_, _> = self.starts.iter().map(|&at| ((at, facing), 0.0)).collect();
        let mut changed: VecDeque<_> = best.keys().copied().collect();
        while let Some((from, facing)) = changed.pop_front() {
            for way in COMPASS {
                let to = (from.0 + way.0, from.1 + way.1);
                let price = self.cells.get(&to).and_then(|_| self.price(from, to));
                let Some((cost, 0)) = price else { continue };
                let total = best[&(from, facing)] + cost + turn * quarters(facing, way);
                if best.get(&(to, Some(way))).is_none_or(|&old| total < old - 1e-9) {
                    best.insert((to, Some(way)), total);
                    changed.push_back((to, Some(way)));
                }
            }
        }
        let mut field = BTreeMap::new();
        for ((at, _), cost) in best {
            field.entry(at).and_modify(|old| *old = cost.min(*old)).or_insert(cost);
        }
        field
    }

    /// The least cost with at most `breaks` walls: tries every move until nothing improves.
    pub fn least(&self, breaks: u32) -> Option<f64> {
        let mut best: BTreeMap<_, _> = self.starts.iter().map(|&at| ((at, 0), 0.0)).collect();
        let mut changed: Vec<_> = best.keys().copied().collect();
        while !changed.is_empty() {
            for (from, broken) in std::mem::take(&mut changed) {
                for &to in self.cells.keys() {
                    let Some((cost, walls)) = self.price(from, to) else { continue };
                    let (state, total) = ((to, broken + walls), best[&(from, broken)] + cost);
                    if state.1 <= breaks && best.get(&state).is_none_or(|&old| total < old - 1e-9) {
                        best.insert(state, total);
                        changed.push(state);
                    }
                }
            }
        }
        let at_goals = best.iter().filter(|((at, _), _)| self.goals.contains(at));
        at_goals.map(|(_, &cost)| cost).min_by(f64::total_cmp)
    }
}
