//! One consistent heuristic for any number of starts and goals, made from [`Rules::lower_bound`].

use crate::Cell;
use crate::rules::Rules;

#[derive(Clone, Copy)]
pub struct Heuristic {
    /// The first goal, which h is measured to.
    pub goal: Cell,
    /// The lower bound from the furthest goal to the first. Taking this off makes h = 0 on every goal.
    slack: u32,
    /// The h of the nearest start. Capping h there gives all starts the same f, so that every open
    /// node's f is within a move or two of the least, as the records need.
    cap: u32,
}

impl Heuristic {
    /// With no goal, h = 0 everywhere.
    #[inline]
    pub fn new(rules: &(impl Rules + ?Sized), starts: &[Cell], goals: &[Cell]) -> Self {
        let Some((&goal, others)) = goals.split_first() else {
            return Self { goal: Cell::default(), slack: 0, cap: 0 };
        };
        let slack = others.iter().fold(0, |most, &other| rules.lower_bound(other, goal).max(most));
        let mut heuristic = Self { goal, slack, cap: u32::MAX };
        if starts.len() > 1 {
            starts.iter().for_each(|&start| heuristic.cap = heuristic.at(rules, start));
        }
        heuristic
    }

    #[inline]
    pub fn at(&self, rules: &(impl Rules + ?Sized), cell: Cell) -> u32 {
        rules.lower_bound(cell, self.goal).saturating_sub(self.slack).min(self.cap)
    }
}
