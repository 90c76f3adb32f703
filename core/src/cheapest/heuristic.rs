//! One consistent heuristic for any number of starts and goals, made from [`Rules::lower_bound`].
//!
//! The goals are put into a few groups, and h is the least of the bounds to the groups. While there
//! are enough groups, each goal has one to itself. A microcontroller has only one.

use crate::rules::Rules;
use crate::{Cell, arch};

/// The groups beside the first. Each one that is in use makes h slower to work out.
const OTHER_GROUPS: usize = if arch::IS_DESKTOP { 7 } else { 0 };

#[derive(Clone, Copy)]
pub struct Heuristic {
    /// The centre of the first group. On a desktop, it is the goal that seems nearest.
    pub goal: Cell,
    /// As [`Group::slack`], for the first group.
    slack: u32,
    /// The h of the nearest start. Capping h there gives all starts the same f, so that every open
    /// node's f is within a move or two of the least, as the records need.
    cap: u32,
    others: [Group; OTHER_GROUPS],
    others_len: u8,
    /// No goal but `goal` can be reached for less.
    second_least_cost: u32,
}

#[derive(Clone, Copy, Default)]
struct Group {
    /// One of its goals, which the bound is measured to.
    centre: Cell,
    /// The lower bound from its furthest goal to the centre. Taking this off makes h = 0 on them all.
    slack: u32,
}

impl Heuristic {
    /// With no goal, h = 0 everywhere.
    #[inline]
    pub fn new(rules: &(impl Rules + ?Sized), starts: &[Cell], goals: &[Cell]) -> Self {
        let Some((&goal, others)) = goals.split_first() else {
            return Self { cap: 0, ..Self::towards(Cell::default()) };
        };
        let mut heuristic = Self::towards(goal);
        if !arch::IS_DESKTOP {
            heuristic.slack =
                others.iter().fold(0, |most, &other| rules.lower_bound(other, goal).max(most));
        } else if !others.is_empty() {
            heuristic.group(&|from, to| rules.lower_bound(from, to), starts, goals);
        }
        if starts.len() > 1 {
            starts.iter().for_each(|&start| heuristic.cap = heuristic.at(rules, start));
        }
        heuristic
    }

    #[inline]
    fn towards(goal: Cell) -> Self {
        let others = [Group::default(); OTHER_GROUPS];
        Self { goal, slack: 0, cap: u32::MAX, others, others_len: 0, second_least_cost: 0 }
    }

    #[inline]
    pub fn at(&self, rules: &(impl Rules + ?Sized), cell: Cell) -> u32 {
        let h = rules.lower_bound(cell, self.goal).saturating_sub(self.slack).min(self.cap);
        if arch::IS_DESKTOP && self.others_len > 0 {
            self.least_with_others(rules, cell, h)
        } else {
            h
        }
    }

    /// Whether two goals may both be reached at `cost`.
    #[inline]
    pub fn may_tie_at(&self, cost: u32) -> bool {
        !arch::IS_DESKTOP || cost >= self.second_least_cost
    }

    /// It is kept out of the engines' loops, which mostly have one goal.
    #[cold]
    #[inline(never)]
    fn least_with_others(&self, rules: &(impl Rules + ?Sized), cell: Cell, h: u32) -> u32 {
        let bound =
            |group: &Group| rules.lower_bound(cell, group.centre).saturating_sub(group.slack);
        self.others.iter().take(self.others_len.into()).map(bound).fold(h, u32::min)
    }

    /// Each new centre is the goal that is furthest from those before (Gonzalez, 1985).
    fn group(&mut self, lower_bound: &dyn Fn(Cell, Cell) -> u32, starts: &[Cell], goals: &[Cell]) {
        let Some(&start) = starts.first() else { return };
        let (mut least, mut second_least) = (u32::MAX, u32::MAX);
        for &goal in goals {
            let cost = lower_bound(start, goal);
            second_least = second_least.min(least.max(cost));
            if cost < least {
                (self.goal, least) = (goal, cost);
            }
        }
        self.second_least_cost = if starts.len() == 1 { second_least } else { 0 };

        let mut groups = heapless::Vec::<Group, { OTHER_GROUPS + 1 }>::new();
        let mut next = Some(self.goal);
        while next.is_some_and(|centre| groups.push(Group { centre, slack: 0 }).is_ok()) {
            let gap = |goal: Cell| groups.iter().map(|it| it.centre.steps_to(goal)).min();
            let furthest = goals.iter().map(|&goal| (gap(goal), goal)).max();
            next = furthest.filter(|&(gap, _)| gap > Some(0)).map(|(_, goal)| goal);
        }
        for &goal in goals {
            if let Some(group) = groups.iter_mut().min_by_key(|it| it.centre.steps_to(goal)) {
                group.slack = group.slack.max(lower_bound(goal, group.centre));
            }
        }

        if starts.len() == 1 && groups.iter().any(|it| lower_bound(start, it.centre) <= it.slack) {
            // The start is amid the goals, so h would cost more time than it saves.
            self.cap = 0;
        } else if let [first, others @ ..] = groups.as_slice() {
            (self.slack, self.others_len) = (first.slack, others.len() as u8);
            self.others.iter_mut().zip(others).for_each(|(slot, &group)| *slot = group);
        }
    }
}
