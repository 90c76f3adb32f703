//! The search for any rules: A* over nodes, from a heap. With no goal it is Dijkstra's search.
//!
//! Nodes are settled in one order at every capacity, so each can keep a link to the one that it
//! was reached from. A goal is never queued: the best offer to one is the errand's `finish`.
//!
//! Pass over *waves* at first, as they matter only where a move is free. Such a move puts its node into
//! the next wave of the same estimate, so that a route does not wander where it costs nothing.

use super::errand::{Errand, Finish, Stop, Watcher};
use super::order::{Due, NEXT_WAVE, Order};
use super::plan::{FIELD, MOVE_BITS, Plan, Purpose, RANGE, ROUTE};
use super::rays;
use crate::Cell;
use crate::rules::{MAX_MOVES, Rules, Shape, across, cost_across, for_each_move};
use crate::storage::heap::{Heap, HeapState, Keys};
use crate::storage::words::{Word, Words};
use crate::storage::{Memory, spend};

/// In a range, the value of the first node that is settled on its cell, in a state that may end.
pub const CHEAPEST_STATE: u32 = 1;

/// What lasts from one time slice to the next.
pub struct NodesState {
    heap: HeapState,
    waves: Waves,
}

#[derive(Clone, Copy)]
struct Waves {
    /// Whether the wave in hand is an odd one. A waiting word says the same of its own.
    is_odd: bool,
    /// How often spilled nodes were fetched since one was settled. Each time brings at least one
    /// nearer, so only broken rules need many more than there are nodes.
    restocks: u32,
}

impl NodesState {
    pub const EMPTY: Self =
        Self { heap: HeapState::EMPTY, waves: Waves { is_odd: false, restocks: 0 } };
}

/// With `RAYS`, a settled node's value has a bit for each of its rays that improved its end.
pub struct Nodes<'a, R: ?Sized, W, const PURPOSE: Purpose, const RAYS: bool> {
    rules: &'a R,
    plan: Plan,
    words: Words<'a>,
    errand: &'a mut Errand,
    waves: &'a mut Waves,
    watcher: &'a mut W,
}

impl<'a, R: Rules + ?Sized, W: Watcher, const PURPOSE: Purpose, const RAYS: bool>
    Nodes<'a, R, W, PURPOSE, RAYS>
{
    /// The heap stands apart, so that its calls leave the other fields in registers.
    #[inline(always)]
    pub fn new(
        rules: &'a R,
        plan: Plan,
        memory: &'a mut Memory<'_>,
        NodesState { heap, waves }: &'a mut NodesState,
        errand: &'a mut Errand,
        watcher: &'a mut W,
    ) -> (Self, Heap<'a>) {
        let words = Words::new(&mut memory.blocks, plan.packing);
        (
            Self { rules, plan, words, errand, waves, watcher },
            Heap::new(memory.queue, memory.tree, heap),
        )
    }

    /// The node's word must have been claimed.
    #[inline(always)]
    pub fn add_start(&mut self, heap: &mut Heap<'_>, cell: Cell, state: u8) {
        self.words.rewrite(self.plan.node(cell, state), self.plan.packing.start());
        let estimate = self.errand.first_floor.saturating_add(self.watcher.start_cost(cell));
        let (order, words) = self.parts();
        heap.push_seldom(words.reborrow(), &order, order.key((estimate, false), cell, state));
    }

    #[inline(always)]
    pub fn settle(&mut self, heap: &mut Heap<'_>, work: &mut u32) -> Stop {
        while spend(work) {
            let Some(key) = heap.pop() else {
                self.waves.restocks += 1;
                let (restocks, (order, words)) = (self.waves.restocks as usize, self.parts());
                if restocks > order.nodes() + 8 {
                    return Stop::BrokenRules;
                } else if heap.restock(words.reborrow(), order) {
                    continue;
                }
                return Stop::OutOfNodes;
            };
            let (estimate, (cell, state)) = ((key >> 32) as u32, self.order().place(key));
            let word = self.words.get(self.plan.node(cell, state));
            if !word.is_waiting() {
                continue;
            } else if estimate >= self.errand.ceiling {
                return Stop::AtTheEnd;
            }
            if estimate != self.errand.floor {
                (self.errand.floor, self.waves.is_odd) = (estimate, false);
            } else if !RAYS && key & NEXT_WAVE != 0 {
                if self.errand.finish.cost == estimate {
                    return Stop::AtTheEnd;
                }
                // The next wave becomes the one in hand.
                self.waves.is_odd ^= true;
                heap.clear_bit(NEXT_WAVE, key | u64::from(u32::MAX));
            }
            self.waves.restocks = 0;
            if !self.expand(heap, cell, state, word) {
                return Stop::BrokenRules;
            }
        }
        Stop::OutOfWork
    }

    /// Settles a node, and makes an offer to each that it leads to. False if the rules are broken.
    #[inline(always)]
    fn expand(&mut self, heap: &mut Heap<'_>, cell: Cell, state: u8, word: Word) -> bool {
        let (rules, Plan { size, states, .. }) = (self.rules, self.plan);
        let node = self.plan.node(cell, state);
        let so_far = self.errand.floor.wrapping_sub(self.order().bound(cell));
        if RAYS {
            let arrived_by = (!word.is_start()).then(|| word.link());
            let goal = self.errand.bound.goal;
            let improving = rays::cast(
                rules,
                size,
                cell,
                arrived_by,
                goal,
                #[inline(always)]
                |ray, end, cost| self.offer(heap, end, 0, so_far + cost, false, ray) == Some(true),
            );
            self.words.rewrite(node, word.settled_with(improving.into()));
            return true;
        }
        let is_cheapest = PURPOSE != ROUTE && (states == 1 || self.is_first_to_end(cell, state));
        self.words.rewrite(node, word.settled_with(CHEAPEST_STATE * u32::from(is_cheapest)));
        if is_cheapest {
            self.watcher.settled(cell, so_far);
        }
        let came_from = (matches!(rules.shape(), Shape::Onward) && !word.is_start())
            .then(|| rules.moves().get(word.link() as usize % MAX_MOVES))
            .flatten()
            .map_or(cell, |&offset| across(cell, offset, true));
        let mut is_sound = true;
        for_each_move(
            rules,
            size,
            cell,
            PURPOSE == FIELD,
            #[inline(always)]
            |nth, cell, other| {
                let step = if matches!(rules.shape(), Shape::Onward) && other == came_from {
                    None
                } else if states > 1 {
                    rules.step(cell, other, state)
                } else if self.words.get(size.index(other)).is_settled() {
                    None
                } else {
                    cost_across(rules, cell, other, PURPOSE == FIELD).map(|cost| (cost, 0))
                };
                let Some((cost, after)) = step else { return };
                let link = u32::from(state) << MOVE_BITS | u32::from(nth);
                is_sound &= cost <= rules.max_cost()
                    && u16::from(after) < states
                    && self
                        .offer(heap, other, after, so_far.wrapping_add(cost), cost == 0, link)
                        .is_some();
            },
        );
        is_sound
    }

    #[inline(always)]
    fn is_first_to_end(&self, cell: Cell, state: u8) -> bool {
        let has_ended = |other: u16| {
            let word = self.words.get(self.plan.node(cell, other as u8));
            word.is_settled() && word.value() == CHEAPEST_STATE
        };
        PURPOSE == RANGE && self.rules.may_end(state) && !(0..self.plan.states).any(has_ended)
    }

    /// Whether `cost` is the least for the node so far. `None` if the rules' bound is broken.
    #[inline(always)]
    fn offer(
        &mut self,
        heap: &mut Heap<'_>,
        cell: Cell,
        state: u8,
        cost: u32,
        is_free: bool,
        link: u32,
    ) -> Option<bool> {
        let node = self.plan.node(cell, state);
        let held = self.words.get(node);
        if held.is_settled() {
            return Some(false);
        }
        let estimate = cost.wrapping_add(self.order().bound(cell));
        let rise = estimate.wrapping_sub(self.errand.floor);
        if RAYS {
            debug_assert!(rise < self.plan.packing.values());
        } else if rise > self.rules.max_cost().saturating_mul(2) {
            return None;
        }
        let is_next_wave = is_free && rise == 0;
        let due = (estimate, is_next_wave);
        if PURPOSE == ROUTE && held.is_goal() {
            let finish =
                Finish { cost: estimate, goal: cell, state, is_next_wave, link: link as u16 };
            return Some(self.arrive(finish));
        } else if PURPOSE != ROUTE && estimate > self.errand.limit {
            return Some(false);
        }
        let is_odd = rise == 0 && self.waves.is_odd != is_next_wave;
        let word = self.plan.packing.waiting(cost, is_odd, link);
        if !held.is_unseen() {
            let held_due = self.order().due_of(held, cell);
            // Of equal ways the first in the table wins, which keeps routes straight.
            if !RAYS && due == held_due && !held.is_start() && link < held.link() {
                self.words.rewrite(node, word);
            }
            if due >= held_due {
                return Some(false);
            }
        }
        self.words.set(node, word);
        self.push(heap, due, cell, state);
        Some(true)
    }

    #[inline(always)]
    fn arrive(&mut self, finish: Finish) -> bool {
        let rank = |f: Finish| {
            (f.cost, f.is_next_wave, f.goal.pack(), f.state, if RAYS { 0 } else { f.link })
        };
        let is_best = rank(finish) < rank(self.errand.finish);
        if is_best {
            self.errand.finish = finish;
            self.errand.ceiling =
                self.errand.ceiling.min(finish.cost.saturating_add(finish.is_next_wave.into()));
        }
        is_best
    }

    #[inline(always)]
    fn parts(&mut self) -> (Order<'_, R, W, PURPOSE, RAYS>, &mut Words<'a>) {
        let Errand { bound, first_floor, floor, .. } = *self.errand;
        let (rules, watcher, plan, is_odd_wave) =
            (self.rules, &*self.watcher, self.plan, self.waves.is_odd);
        (Order { rules, watcher, plan, bound, first_floor, floor, is_odd_wave }, &mut self.words)
    }

    #[inline(always)]
    fn order(&mut self) -> Order<'_, R, W, PURPOSE, RAYS> {
        self.parts().0
    }

    #[inline(always)]
    fn push(&mut self, heap: &mut Heap<'_>, due: Due, cell: Cell, state: u8) {
        let (order, words) = self.parts();
        heap.push(words, order, order.key(due, cell, state));
    }
}
