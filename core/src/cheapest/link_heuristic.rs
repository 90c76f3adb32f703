//! A consistent heuristic for rules with [links](crate::rules::Linked).
//!
//! The rules' heuristic knows only their moves, so a link may break its consistency: h at the link's
//! entrance is above the link's cost plus h at its exit. This lowers h until no link does that. The least of
//! several heuristics that are consistent along the moves is so too, and [`LinkHeuristic::new`] ends with a
//! pass that has checked each link.

use super::heuristic::Heuristic;
use super::query::{Ends, Query};
use crate::rules::{Links, Rules};
use crate::{Cell, Size};

/// Each takes a pass over the links to find, and a lower bound at each node.
const MAX_ENTRANCES: usize = 4;

/// The least of the way to a goal by moves alone, the way through each of a few links, and a cap.
pub struct LinkHeuristic {
    by_moves: Heuristic,
    /// The entrances of the links that lead nearest to a goal, each with its h.
    entrances: heapless::Vec<(Cell, u32), MAX_ENTRANCES>,
    /// No way through any other short cut costs less.
    cap: u32,
}

impl LinkHeuristic {
    /// Lowers h at the entrances in the order of their new h, as Dijkstra's search from the goals would.
    pub fn new(rules: &(impl Rules + ?Sized), query: &Query, ends: Ends<'_>) -> Self {
        let by_moves = Heuristic::new(rules, ends.starts, ends.goals);
        // A link must not raise h by more than a move may cost.
        let cap = query.dimensions.max_cost;
        let mut heuristic = Self { by_moves, entrances: heapless::Vec::new(), cap };
        while let Some((entrance, h)) = heuristic.best_short_cut(rules, query.dimensions.size) {
            // A cap that is no lower than the start's h loses little, and saves the other passes.
            if h >= heuristic.at(rules, query.start)
                || heuristic.entrances.push((entrance, h)).is_err()
            {
                heuristic.cap = h;
                break;
            }
        }
        heuristic
    }

    /// Of the links that break consistency, the entrance that must get the lowest h, and that h.
    fn best_short_cut(&self, rules: &(impl Rules + ?Sized), size: Size) -> Option<(Cell, u32)> {
        let (mut entrance, mut least) = (None, self.cap);
        for hop in rules.links().into_iter().flat_map(Links::hops) {
            if hop.cost < least && size.contains(hop.from) && size.contains(hop.to) {
                let h = hop.cost.saturating_add(self.at(rules, hop.to));
                if h < least && h < self.at(rules, hop.from) {
                    (entrance, least) = (Some(hop.from), h);
                }
            }
        }
        Some((entrance?, least))
    }

    #[inline]
    pub fn at(&self, rules: &(impl Rules + ?Sized), cell: Cell) -> u32 {
        self.least(self.by_moves.at(rules, cell), |entrance| rules.lower_bound(cell, entrance))
    }

    /// The h of any place, from a lower bound on the way by moves to a goal, and one on the way to any cell.
    #[inline]
    pub fn least(&self, to_goal: u32, to_cell: impl Fn(Cell) -> u32) -> u32 {
        self.entrances.iter().fold(to_goal.min(self.cap), |least, &(entrance, h)| match h < least {
            true => least.min(to_cell(entrance).saturating_add(h)),
            false => least,
        })
    }
}
