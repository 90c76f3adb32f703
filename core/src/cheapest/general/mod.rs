//! The search for any rules: A* from a heap, or with no goal Dijkstra's search.

mod aim;
mod heap;
mod rays;

use core::array;

use self::aim::Aim;
use self::heap::Heap;
use super::progress::{FIELD, Progress, Purpose, ROUTE, Stop};
use super::words::{
    GOAL, Layout, SETTLED, SETTLED_START, WAITING, WAITING_START, Words, is_settled, is_waiting,
    move_of, state,
};
use crate::Cell;
use crate::blocks::spend;
use crate::rules::{Form, MAX_MOVES, Offset, Rules, cost_across, for_each_move};

/// A start has all these bits in its tag.
pub const START_BITS: u8 = WAITING_START;

/// What lasts from one time slice to the next, beside the grid and the queue.
pub struct General {
    /// A copy, so that a route can be read with no rules at hand.
    pub moves: [Offset; MAX_MOVES],
    aim: Aim,
    /// The estimate of the last cell settled.
    floor: u32,
    heap: heap::State,
    /// Then a settled cell holds, in place of its estimate, what [`rays::cast`] returned.
    pub casts_rays: bool,
}

impl General {
    #[inline]
    pub fn begin(
        rules: &(impl Rules + ?Sized),
        words: &mut Words<'_, '_>,
        entries: &mut [u32],
        progress: &mut Progress,
        [starts, goals]: [&[Cell]; 2],
    ) -> Self {
        let aim = Aim::new(rules, starts, goals);
        let floor = starts.first().map_or(0, |&start| aim.bound(rules, start));
        let mut heap = Heap::new(entries, heap::State::new(aim.goal));
        for &start in starts {
            let index = words.claim(start);
            if words.tag(index) != WAITING_START {
                words.set(index, WAITING_START, floor);
                heap.push(words, start, floor);
            }
        }
        for &goal in goals {
            let index = words.claim(goal);
            if words.tag(index) == WAITING_START {
                progress.arrive(0, goal, 0);
            } else {
                words.set_tag(index, GOAL);
            }
        }
        let casts_rays = rules.form() == Form::PlainEight && starts.len() == 1 && goals.len() == 1;
        let moves = array::from_fn(|nth| rules.moves().get(nth).copied().unwrap_or_default());
        Self { moves, aim, floor, heap: heap.state, casts_rays }
    }

    /// Settles cells, and tells `visit` of each with its cost.
    #[inline(never)]
    pub fn settle<const PURPOSE: Purpose>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        mut words: Words<'_, '_>,
        entries: &mut [u32],
        progress: &mut Progress,
        work: &mut u32,
        mut visit: impl FnMut(Cell, u32),
    ) -> Stop {
        // Asked again, so that the compiler can often tell the width, and index the words and the
        // map as one.
        let layout = Layout::of(rules);
        if core::mem::replace(&mut words.layout, layout) != layout {
            return Stop::BrokenRules;
        }
        let Self { aim, floor, casts_rays, .. } = *self;
        let (size, heap) = (words.layout.size, Heap::new(entries, self.heap.clone()));
        let mut search =
            Settling { rules, words, heap, progress, aim, floor, so_far: 0, is_broken: false };
        let stop = loop {
            if search.is_broken {
                break Stop::BrokenRules;
            } else if !spend(work) {
                break Stop::OutOfWork;
            }
            let Some((cell, floor)) = search.heap.pop() else {
                if search.heap.restock(&mut search.words, search.floor) {
                    continue;
                }
                break Stop::OutOfCells;
            };
            let index = search.words.layout.index(cell);
            let tag = search.words.tag(index);
            if !is_waiting(tag) {
                continue;
            } else if floor >= search.progress.end {
                break Stop::AtTheEnd;
            }
            let arrived_by = (tag != WAITING_START).then(|| move_of(tag));
            let tag = arrived_by.map_or(SETTLED_START, |nth| SETTLED | nth);
            search.words.set_tag(index, tag);
            search.floor = floor;
            search.so_far = floor.wrapping_sub(search.bound::<PURPOSE>(cell));
            visit(cell, search.so_far);
            if PURPOSE == ROUTE && rules.form() == Form::PlainEight && casts_rays {
                let improving = rays::cast(
                    rules,
                    size,
                    cell,
                    arrived_by,
                    aim.goal,
                    #[inline(always)]
                    |nth, other, cost| search.offer::<PURPOSE>(nth, other, || Some(cost)),
                );
                search.words.set(index, tag, improving.into());
            } else {
                for_each_move(
                    rules,
                    size,
                    cell,
                    PURPOSE == FIELD,
                    #[inline(always)]
                    |nth, other| {
                        let cost = || cost_across(rules, cell, other, PURPOSE == FIELD);
                        search.offer::<PURPOSE>(nth, other, cost);
                    },
                );
            }
        };
        (self.floor, self.heap) = (search.floor, search.heap.state);
        stop
    }
}

struct Settling<'r, 's, 'a, R: ?Sized> {
    rules: &'r R,
    words: Words<'s, 'a>,
    heap: Heap<'r>,
    progress: &'r mut Progress,
    aim: Aim,
    floor: u32,
    /// The cost of reaching the last cell settled.
    so_far: u32,
    is_broken: bool,
}

impl<R: Rules + ?Sized> Settling<'_, '_, '_, R> {
    #[inline(always)]
    fn bound<const PURPOSE: Purpose>(&self, cell: Cell) -> u32 {
        if PURPOSE == ROUTE { self.aim.bound(self.rules, cell) } else { 0 }
    }

    /// Whether this is the best way to `cell` so far.
    #[inline(always)]
    fn offer<const PURPOSE: Purpose>(
        &mut self,
        nth: u8,
        cell: Cell,
        cost: impl FnOnce() -> Option<u32>,
    ) -> bool {
        let index = self.words.layout.index(cell);
        let tag = self.words.tag(index);
        if is_settled(tag) {
            return false;
        }
        let Some(cost) = cost() else { return false };
        let estimate = self.so_far.wrapping_add(cost).wrapping_add(self.bound::<PURPOSE>(cell));
        let above = estimate.wrapping_sub(self.floor);
        if self.rules.form() != Form::PlainEight
            && cost.max(above.div_ceil(2)) > self.rules.max_cost()
        {
            self.is_broken = true;
            return false;
        } else if PURPOSE == ROUTE && tag == GOAL {
            return self.progress.arrive(estimate, cell, nth);
        }
        let is_better = (PURPOSE == ROUTE || estimate <= self.progress.limit)
            && (state(tag) != WAITING || above < self.words.above(index, self.floor));
        if is_better {
            self.words.set(index, WAITING | nth, estimate);
            self.heap.push(&mut self.words, cell, estimate);
        }
        is_better
    }
}
