//! The search for two-way rules with small costs: A* a layer of near estimates at a time, with no
//! heap. The order within a layer depends on the queue, so a route comes from the costs alone.
//!
//! A settled cell's value stays the low bits of its cost. In a layer of several estimates, a cell
//! may yet be reached more cheaply, and is then settled again.

use super::errand::{Errand, Finish, Stop, Watcher};
use super::plan::{FIELD, Plan, Purpose, ROUTE, Spacing};
use crate::rules::{Rules, across, cost_across, for_each_move, for_each_step};
use crate::storage::stacks::{Refill, Stacks, StacksState};
use crate::storage::words::{Word, Words};
use crate::storage::{Memory, spend};
use crate::{Cell, Size};

pub struct Layers<'a, R: ?Sized, W, const PURPOSE: Purpose> {
    rules: &'a R,
    size: Size,
    spacing: Spacing,
    words: Words<'a>,
    stacks: Stacks<'a>,
    errand: &'a mut Errand,
    watcher: &'a mut W,
}

impl<'a, R: Rules + ?Sized, W: Watcher, const PURPOSE: Purpose> Layers<'a, R, W, PURPOSE> {
    #[inline(always)]
    pub fn new(
        rules: &'a R,
        plan: Plan,
        memory: &'a mut Memory<'_>,
        state: &'a mut StacksState,
        errand: &'a mut Errand,
        watcher: &'a mut W,
    ) -> Self {
        let Plan { size, spacing, packing, .. } = plan;
        let words = Words::new(&mut memory.blocks, packing).first(size.area());
        let stacks = Stacks::new(memory.queue, spacing.stacks.into(), state);
        Self { rules, size, spacing, words, stacks, errand, watcher }
    }

    /// The cell's word must have been claimed.
    #[inline(always)]
    pub fn add_start(&mut self, cell: Cell) {
        let (node, packing) = (self.size.index(cell), self.words.packing);
        self.words.rewrite(node, packing.start_in_layer());
        self.stacks.push_start(cell.pack(), &mut self.words.flags, packing.block_of(node));
    }

    #[inline(always)]
    pub fn settle(&mut self, work: &mut u32) -> Stop {
        while spend(work) {
            let Some(cell) = self.stacks.pop().map(Cell::unpack) else {
                match self.stacks.refill(&mut self.words.flags) {
                    Refill::Block(block) => self.unspill(block),
                    Refill::Again => {}
                    Refill::NextLayer
                        if PURPOSE != ROUTE && self.errand.floor >= self.errand.limit =>
                    {
                        return Stop::OutOfNodes;
                    }
                    Refill::NextLayer => {
                        self.errand.floor = self.base().wrapping_add(1 << self.spacing.shift)
                    }
                    Refill::Exhausted => return Stop::OutOfNodes,
                }
                continue;
            };
            let word = self.words.get(self.size.index(cell));
            if !word.waits_in_layer() {
                continue;
            } else if self.errand.floor >= self.errand.ceiling {
                return Stop::AtTheEnd;
            }
            self.stacks.note_progress();
            self.words.rewrite(self.size.index(cell), word.settled_in_layer());
            if PURPOSE != ROUTE {
                self.watcher.settled(cell, self.estimate(cell, word));
                // No move is free, so none leads on from the rim of a range.
                if self.errand.floor >= self.errand.limit {
                    continue;
                }
            } else if word.goal_mark() != 0 {
                core::hint::cold_path();
                self.arrive(self.estimate(cell, word), cell);
                continue;
            }
            if self.spacing.are_steps {
                self.make_steps(cell, word.value());
            } else {
                self.make_moves(cell, word.value());
            }
        }
        Stop::OutOfWork
    }

    /// The four steps, for which a cell's place beside the goals tells how the bound changes.
    #[inline(always)]
    fn make_steps(&mut self, cell: Cell, so_far: u32) {
        let least = u32::from(self.spacing.least);
        let (rules, size, bound) = (self.rules, self.size, self.errand.bound);
        for_each_step(
            rules,
            #[inline(always)]
            |nth, offset| {
                let other = across(cell, offset, PURPOSE == FIELD);
                let shift = isize::from(offset.0) * size.cols as isize + isize::from(offset.1);
                let node = size.index(cell).wrapping_add_signed(if PURPOSE == FIELD {
                    -shift
                } else {
                    shift
                });
                // A step past the top or the bottom leaves the words.
                let Some(held) = self.words.try_get(node) else { return };
                if held.has_final_link() {
                    return;
                }
                if offset.1 != 0 && other.col >= size.cols {
                    return;
                }
                let Some(cost) = cost_across(rules, cell, other, PURPOSE == FIELD) else { return };
                if !held.is_reached() || self.is_gain(held, so_far.wrapping_add(cost)) {
                    let slope = if PURPOSE == ROUTE { bound.slope(cell, nth) } else { 1 };
                    let rise = cost.wrapping_sub(least).wrapping_add(slope * least);
                    self.offer((other, node), held, so_far.wrapping_add(cost), nth, rise);
                }
            },
        );
    }

    /// Any eight moves. Few of them improve their cell, so only those are asked for their bound.
    #[inline(always)]
    fn make_moves(&mut self, cell: Cell, so_far: u32) {
        let (rules, size) = (self.rules, self.size);
        let (mut news, mut costs) = (0_u32, [0; 8]);
        for_each_move(
            rules,
            size,
            cell,
            PURPOSE == FIELD,
            #[inline(always)]
            |nth, cell, other| {
                let Some(cost) = cost_across(rules, cell, other, PURPOSE == FIELD) else { return };
                let cost = so_far.wrapping_add(cost);
                costs[usize::from(nth % 8)] = cost;
                let Some(held) = self.words.try_get(size.index(other)) else { return };
                news |= u32::from(!held.is_reached() | self.is_gain(held, cost)) << (nth % 8);
            },
        );
        while news != 0 {
            let nth = news.trailing_zeros() as usize % 8;
            news &= news - 1;
            let offset = rules.moves().get(nth).copied().unwrap_or_default();
            let other = across(cell, offset, PURPOSE == FIELD);
            let Some(held) = self.words.try_get(size.index(other)).filter(|_| size.contains(other))
            else {
                continue;
            };
            if !held.has_final_link() || spend(&mut self.errand.resettles_left) {
                self.offer(
                    (other, size.index(other)),
                    held,
                    costs[nth],
                    nth as u8,
                    self.rise(other, costs[nth]),
                );
            }
        }
    }

    /// Moves are two-way, so an offer is never much worse than what its cell holds, and any other
    /// difference is a gain. A range looks at equal offers too, for their links.
    #[inline(always)]
    fn is_gain(&self, held: Word, cost: u32) -> bool {
        let worst = self.rules.max_cost().wrapping_mul(2).wrapping_add(1 << self.spacing.shift);
        let cost = cost.wrapping_sub(u32::from(PURPOSE != ROUTE));
        self.words.packing.is_further_above(cost, held, worst)
    }

    #[inline(always)]
    fn offer(&mut self, (cell, node): (Cell, usize), held: Word, cost: u32, nth: u8, rise: u32) {
        let (packing, link) = (self.words.packing, u32::from(nth % 8));
        let word =
            packing.waiting(cost, false, if PURPOSE == ROUTE { held.goal_mark() } else { link });
        if PURPOSE != ROUTE && held.is_reached() && packing.above(cost, held.value()) == 0 {
            // Of equal ways the first in the table wins, whichever came first.
            if link < held.link() {
                self.words.rewrite(node, word);
            }
        } else if PURPOSE == ROUTE || self.base().wrapping_add(rise) <= self.errand.limit {
            self.words.set(node, word);
            self.push(cell, node, rise >> self.spacing.shift);
        }
    }

    #[inline(always)]
    fn push(&mut self, cell: Cell, node: usize, ahead: u32) {
        let block = self.words.packing.block_of(node);
        self.stacks.push(cell.pack(), ahead, &mut self.words.flags, block);
    }

    /// Where the layer in hand begins. The first ends at the first floor, so that it holds just the
    /// cells of direct routes.
    #[inline(always)]
    fn base(&self) -> u32 {
        let Errand { floor, first_floor, .. } = *self.errand;
        if self.spacing.shift > 0 && floor == first_floor {
            floor.wrapping_sub((1 << self.spacing.shift) - 1)
        } else {
            floor
        }
    }

    /// How far above the base the estimate of `cell` is, at a cost with these low bits.
    #[inline(always)]
    fn rise(&self, cell: Cell, cost: u32) -> u32 {
        let bound = if PURPOSE == ROUTE {
            self.spacing.bound(self.rules, &self.errand.bound, cell)
        } else {
            0
        };
        self.words.packing.above(cost.wrapping_add(bound), self.base())
    }

    /// For a cell that is due.
    #[inline(always)]
    fn estimate(&self, cell: Cell, word: Word) -> u32 {
        self.base().wrapping_add(if self.spacing.shift == 0 {
            0
        } else {
            self.rise(cell, word.value())
        })
    }

    /// Of equally cheap goals, the first row by row is the best. So with several, the search goes
    /// on to the end of that estimate.
    #[inline(always)]
    fn arrive(&mut self, cost: u32, goal: Cell) {
        let Errand { finish, ceiling, has_one_goal, .. } = self.errand;
        if (cost, goal.pack()) < (finish.cost, finish.goal.pack()) {
            *finish = Finish::at(cost, goal);
            *ceiling = cost.saturating_add(u32::from(!*has_one_goal)).min(*ceiling);
        }
    }

    #[inline(always)]
    fn unspill(&mut self, block: usize) {
        for (node, cell) in self.size.cells(self.words.packing.nodes_of(block)) {
            let word = self.words.get(node);
            if word.waits_in_layer() {
                self.push(cell, node, self.rise(cell, word.value()) >> self.spacing.shift);
            }
        }
    }
}
