//! The rules of `gridhop path`, as plainly as they can be written.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

/// A row and a column.
pub type At = (i32, i32);

pub struct Puzzle {
    /// Every cell, with the cost of entering it, or `None` for a wall.
    pub cells: BTreeMap<At, Option<f64>>,
    pub starts: Vec<At>,
    pub goals: Vec<At>,
    pub moves: &'static str,
}

impl Puzzle {
    pub fn is_wall(&self, at: At) -> bool {
        self.cells[&at].is_none()
    }

    pub fn keep_clear(&mut self, radius: f64) {
        let walls: Vec<_> = self.cells.keys().copied().filter(|&at| self.is_wall(at)).collect();
        for (&(row, col), cost) in &mut self.cells {
            let apart = |&(r, c): &At| f64::from((r - row).pow(2) + (c - col).pow(2)).sqrt();
            if walls.iter().any(|wall| apart(wall) <= radius) {
                *cost = None;
            }
        }
    }

    /// The cost of a move and the walls that it breaks, if it is a move.
    pub fn price(&self, from: At, to: At) -> Option<(f64, u32)> {
        let (down, across) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
        let is_corner_free = || !self.is_wall((from.0, to.1)) && !self.is_wall((to.0, from.1));
        let length = match (self.moves, down.min(across), down.max(across)) {
            ("four" | "eight" | "king", 0, 1) | ("king", 1, 1) | ("knight", 1, 2) => 1.0,
            ("eight", 1, 1) if is_corner_free() => SQRT_2,
            _ => return None,
        };
        Some((length * self.cells[&to].unwrap_or(1.0), self.is_wall(to).into()))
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
