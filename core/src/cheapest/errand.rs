//! What every method is told of a query, and what it tells back.
//!
//! A node's *estimate* is the cost of reaching it plus the bound from it to the goal. Every method
//! settles nodes in order of estimate.

use crate::rules::Rules;
use crate::{Cell, MAX_SIDE};

/// One lower bound for any number of starts and goals. It is the same at every start, so that they
/// all begin with one estimate. It is either that of the rules, or the steps to a box.
#[derive(Clone, Copy)]
pub struct Bound {
    /// The first goal, or the box's top left cell.
    pub goal: Cell,
    /// The box's bottom right cell. For rays, all ones in each coordinate that rises towards the goal.
    last: Cell,
    /// The bound from the furthest goal to the first. With this taken off, the bound is 0 at each.
    slack: u32,
    /// The bound at the nearest of several starts.
    cap: u32,
}

impl Bound {
    /// 0 everywhere.
    pub const NONE: Self =
        Self { goal: Cell::new(0, 0), last: Cell::new(u16::MAX, u16::MAX), slack: 0, cap: 0 };

    #[inline(always)]
    pub fn of_rules(rules: &(impl Rules + ?Sized), starts: &[Cell], goals: &[Cell]) -> Self {
        let Some((&goal, others)) = goals.split_first() else { return Self::NONE };
        let slack = others.iter().fold(0, |most, &other| rules.lower_bound(other, goal).max(most));
        let mut bound = Self { goal, last: goal, slack, cap: u32::MAX };
        if starts.len() > 1 {
            starts.iter().for_each(|&start| bound.cap = bound.by_rules(rules, start));
        }
        bound
    }

    #[inline(always)]
    pub fn by_rules(&self, rules: &(impl Rules + ?Sized), cell: Cell) -> u32 {
        rules.lower_bound(cell, self.goal).saturating_sub(self.slack).min(self.cap)
    }

    /// For rays, which know their bound.
    #[inline(always)]
    pub fn of_trip(start: Cell, goal: Cell) -> Self {
        let far = |start: u16, goal: u16| if start < goal { MAX_SIDE - 1 } else { 0 };
        let last = Cell::new(far(start.row, goal.row), far(start.col, goal.col));
        Self { goal, last, ..Self::NONE }
    }

    /// The bits to flip in a packed cell, so that cells further along the trip are less.
    #[inline(always)]
    pub fn mirror(&self) -> u32 {
        self.last.pack()
    }

    /// The box round the goals, and round the starts too unless there is just one.
    #[inline(always)]
    pub fn of_box(starts: &[Cell], goals: &[Cell]) -> Self {
        let starts = if starts.len() == 1 && !goals.is_empty() { &[] } else { starts };
        let empty = Self { goal: Self::NONE.last, last: Self::NONE.goal, ..Self::NONE };
        let widen = |Self { goal, last, .. }, cell: &Cell| Self {
            goal: Cell::new(goal.row.min(cell.row), goal.col.min(cell.col)),
            last: Cell::new(last.row.max(cell.row), last.col.max(cell.col)),
            ..Self::NONE
        };
        starts.iter().fold(goals.iter().fold(empty, widen), widen)
    }

    #[inline]
    pub fn steps_to_box(&self, cell: Cell) -> u32 {
        let outside = |at: u16, first: u16, last: u16| {
            (i32::from(first) - i32::from(at)).max(i32::from(at) - i32::from(last)).max(0) as u32
        };
        outside(cell.row, self.goal.row, self.last.row)
            + outside(cell.col, self.goal.col, self.last.col)
    }

    /// For the step at `nth` in [`STEPS`](crate::rules::STEPS): 0 if it nears the box, 2 if it leads
    /// away, and else 1.
    #[inline(always)]
    pub fn slope(&self, cell: Cell, nth: u8) -> u32 {
        let Self { goal: first, last, .. } = *self;
        let (at, first, last) = if nth.is_multiple_of(2) {
            (cell.col, first.col, last.col)
        } else {
            (cell.row, first.row, last.row)
        };
        let (is_short, is_past) =
            if nth < 2 { (at < first, at >= last) } else { (at > last, at <= first) };
        if is_short { 0 } else { 1 + u32::from(is_past) }
    }
}

/// The best way into a goal so far.
#[derive(Clone, Copy)]
pub struct Finish {
    pub cost: u32,
    pub goal: Cell,
    pub state: u8,
    /// Whether the last move was free, and the goal so belongs to the next wave.
    pub is_next_wave: bool,
    pub link: u16,
}

impl Finish {
    /// Worse than any real one.
    pub const NONE: Self = Self::at(u32::MAX, Cell::new(0, 0));

    #[inline(always)]
    pub const fn at(cost: u32, goal: Cell) -> Self {
        Self { cost, goal, state: 0, is_next_wave: false, link: 0 }
    }
}

#[derive(Clone, Copy)]
pub struct Errand {
    pub bound: Bound,
    /// The first start, and its estimate.
    pub start: Cell,
    pub first_floor: u32,
    pub has_one_start: bool,
    pub has_one_goal: bool,
    /// Whether the search goes by `blind`, with no bound.
    pub is_blind: bool,
    /// The caller's limit on cost.
    pub limit: u32,
    /// No waiting node has a lower estimate.
    pub floor: u32,
    /// No node is settled at this estimate or above.
    pub ceiling: u32,
    pub finish: Finish,
    /// How often a settled cell may be improved. Only broken rules use these up.
    pub resettles_left: u32,
}

/// Why settling stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    OutOfWork,
    OutOfNodes,
    AtTheEnd,
    BrokenRules,
}

/// Is told the cost of each cell that a range or a field settles.
pub trait Watcher {
    fn settled(&mut self, cell: Cell, cost: u32);

    /// A whole query has passed its checks.
    #[inline(always)]
    fn begun(&mut self) {}

    /// What a start that is still waiting begins with.
    #[inline(always)]
    fn start_cost(&self, _: Cell) -> u32 {
        0
    }
}

impl<F: FnMut(Cell, u32)> Watcher for F {
    #[inline(always)]
    fn settled(&mut self, cell: Cell, cost: u32) {
        self(cell, cost);
    }
}
