//! One lower bound for any number of starts and goals, at the price of one call to the rules.

use crate::Cell;
use crate::rules::Rules;

#[derive(Clone, Copy, Default)]
pub struct Aim {
    /// The first goal.
    pub goal: Cell,
    /// The bound from the furthest goal to the first. With this taken off, the bound is 0 at each.
    slack: u32,
    /// The bound at the nearest of several starts. Capped at this, it is the same at each, so their
    /// estimates begin within one window.
    cap: u32,
}

impl Aim {
    #[inline]
    pub fn new(rules: &(impl Rules + ?Sized), starts: &[Cell], goals: &[Cell]) -> Self {
        let Some((&goal, others)) = goals.split_first() else { return Self::default() };
        let slack = others.iter().fold(0, |most, &other| rules.lower_bound(other, goal).max(most));
        let mut aim = Self { goal, slack, cap: u32::MAX };
        if starts.len() > 1 {
            starts.iter().for_each(|&start| aim.cap = aim.bound(rules, start));
        }
        aim
    }

    #[inline(always)]
    pub fn bound(&self, rules: &(impl Rules + ?Sized), cell: Cell) -> u32 {
        rules.lower_bound(cell, self.goal).saturating_sub(self.slack).min(self.cap)
    }
}
