//! The search itself: A*, or with no goal Dijkstra's.

use super::aim::Aim;
use super::frontier::Frontier;
use super::rays;
use super::words::{
    GOAL, SETTLED, SETTLED_START, WAITING, WAITING_START, Words, is_waiting, move_of, state,
};
use crate::blocks::spend;
use crate::rules::{Form, Rules, cost_across, for_each_move};
use crate::{Cell, Error};

/// What a search is for. As a constant, it leaves each loop only its own work.
pub type Purpose = u8;
pub const ROUTE: Purpose = 0;
pub const RANGE: Purpose = 1;
/// A range from the goals, against the moves.
pub const FIELD: Purpose = 2;

/// The best move into a goal so far. Of equally cheap goals, the first row by row is the best.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub cost: u32,
    pub goal: Cell,
    pub last_move: u8,
}

/// What lasts from one time slice to the next, beside the grid and the frontier.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub aim: Aim,
    /// The estimate of the last cell settled.
    pub floor: u32,
    /// The caller's limit on cost.
    pub limit: u32,
    /// No cell is settled at this estimate or above.
    pub end: u32,
    pub arrival: Option<Arrival>,
}

impl Progress {
    #[inline]
    pub fn arrive(&mut self, new: Arrival) {
        let is_better = |best: Arrival| (new.cost, new.goal.pack()) < (best.cost, best.goal.pack());
        if self.arrival.is_none_or(is_better) {
            self.arrival = Some(new);
            // Another goal may be as cheap, so then the whole layer is settled.
            self.end = self.end.min(new.cost.saturating_add(u32::from(!self.aim.has_one_goal)));
        }
    }
}

/// Why [`settle`] returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    OutOfWork,
    OutOfCells,
    AtTheEnd,
}

/// Settles cells, and tells `visit` of each with its cost.
#[inline(always)]
pub fn settle<const PURPOSE: Purpose, F: Frontier, R: Rules + ?Sized>(
    rules: &R,
    words: &mut Words<'_, '_>,
    frontier: &mut F,
    progress: &mut Progress,
    work: &mut u32,
    mut visit: impl FnMut(Cell, u32),
) -> Result<Stop, Error> {
    let (aim, size) = (progress.aim, words.layout.size);
    let casts_rays = PURPOSE == ROUTE
        && rules.form() == Form::PlainEight
        && aim.has_one_goal
        && aim.start.is_some();
    while spend(work) {
        let Some((cell, floor)) = frontier.pop() else {
            if frontier.restock(words, progress.floor) {
                continue;
            }
            return Ok(Stop::OutOfCells);
        };
        let index = words.layout.index(cell);
        let tag = words.tag(index);
        if !is_waiting(tag) {
            continue;
        } else if floor >= progress.end {
            return Ok(Stop::AtTheEnd);
        }
        let arrived_by = (tag != WAITING_START).then(|| move_of(tag));
        words.set_tag(index, arrived_by.map_or(SETTLED_START, |nth| SETTLED | nth));
        progress.floor = floor;
        let so_far = floor.wrapping_sub(if PURPOSE == ROUTE { aim.bound(rules, cell) } else { 0 });
        visit(cell, so_far);
        let mut around = Around { rules, words, frontier, progress, so_far, is_broken: false };
        if casts_rays {
            rays::cast(
                rules,
                cell,
                arrived_by,
                aim.goal,
                #[inline(always)]
                |nth, other, cost| around.offer::<PURPOSE>(nth, other, || Some(cost)),
            );
        } else {
            for_each_move(
                rules,
                size,
                cell,
                PURPOSE == FIELD,
                #[inline(always)]
                |nth, other| {
                    let cost = || cost_across(rules, cell, other, PURPOSE == FIELD);
                    around.offer::<PURPOSE>(nth, other, cost);
                },
            );
        }
        if around.is_broken {
            return Err(Error::BrokenRules);
        }
    }
    Ok(Stop::OutOfWork)
}

/// The cells around one that was just settled.
struct Around<'r, 's, 'a, R: ?Sized, F> {
    rules: &'r R,
    words: &'r mut Words<'s, 'a>,
    frontier: &'r mut F,
    progress: &'r mut Progress,
    /// The cost of reaching the settled cell.
    so_far: u32,
    is_broken: bool,
}

impl<R: Rules + ?Sized, F: Frontier> Around<'_, '_, '_, R, F> {
    #[inline(always)]
    fn offer<const PURPOSE: Purpose>(
        &mut self,
        nth: u8,
        cell: Cell,
        cost: impl FnOnce() -> Option<u32>,
    ) {
        let Progress { aim, floor, limit, .. } = *self.progress;
        let index = self.words.layout.index(cell);
        let tag = self.words.tag(index);
        if tag & SETTLED != 0 || tag == SETTLED_START {
            return;
        }
        let Some(cost) = cost() else { return };
        let bound = if PURPOSE == ROUTE { aim.bound(self.rules, cell) } else { 0 };
        let estimate = self.so_far.wrapping_add(cost).wrapping_add(bound);
        let above = estimate.wrapping_sub(floor);
        if self.rules.form() == Form::Custom {
            let max_cost = self.rules.max_cost();
            if cost > max_cost || above / 2 + above % 2 > max_cost {
                self.is_broken = true;
                return;
            }
        }
        if PURPOSE != ROUTE && estimate > limit {
            return;
        } else if state(tag) == WAITING {
            let held = self.words.above(index, floor);
            // With no order among equals, the first move in the table wins a tie.
            if !F::IS_ORDERED && PURPOSE != ROUTE && above == held && nth < move_of(tag) {
                self.words.set_tag(index, WAITING | nth);
            }
            if above >= held {
                return;
            }
        } else if PURPOSE == ROUTE && tag == GOAL {
            return self.progress.arrive(Arrival { cost: estimate, goal: cell, last_move: nth });
        }
        self.words.set(index, WAITING | nth, estimate);
        self.frontier.push(self.words, cell, estimate);
    }
}
