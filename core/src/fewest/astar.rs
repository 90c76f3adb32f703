//! A* with dominance, from one start to one goal. It is the first thing that such a query tries.
//!
//! A node is an *arrival*: a cell and the budget left there. g counts moves, and h depends on the cell
//! alone. So a cell's arrivals come in order of g, and one is dominated unless it has more budget left
//! than every one before it. A cell's record is a byte for the most so far.
//!
//! Expansion is partial: a successor is made only when its f = g + h is the least, `f_min`. A move adds
//! 0, 1 or 2 to f. So for each f, the search first goes back over the arrivals of the two before for
//! their deferred successors, and then empties the open list. That list has a stack for each amount of
//! budget left, and gives the most first.
//!
//! The invariant is that every open arrival has f = `f_min`, and that each with a lower f has been made
//! or is dominated. So the first to leave the list at the goal has the fewest moves, and then the
//! least cost.
//!
//! The lent queue holds [every arrival](super::arrivals) with its parent. When it is full, the search
//! gives up and leaves the query to the [flood](super::flood).
//!
//! Under four-way rules, a [sweep](super::sweep) can find a route of the first `f_min` faster. The search
//! pauses for one when it has done about half the work that this will take.

use core::mem;
use core::task::Poll;

use super::arrivals::{self, Arrival, NONE, split};
use super::flood::Memory;
use super::heuristic::{Heuristic, steps_towards};
use super::sweep::{CELLS_PER_ARRIVAL, Sweep};
use crate::breadth_first::halving::Segment;
use crate::breadth_first::{NOTHING_LEFT, UNSEEN};
use crate::rules::{Rules, are_steps, for_each_move_unrolled};
use crate::storage::dirty_blocks::Flags;
use crate::storage::spend;
use crate::{Cell, Size};

/// Why [`AStar::run`] returned.
#[derive(Clone, Copy)]
pub enum Stop {
    /// It is to be called again.
    Paused,
    Found(Solution),
    Unreachable,
    /// The queue is full, or `f_min` has passed the limit. No route has fewer moves than `f_min`.
    GaveUp {
        f_min: u32,
    },
}

/// As `sweep_at`: there is to be no sweep, or no more of one.
const NEVER: u32 = u32::MAX;

/// Where a search stands between time slices.
#[derive(Clone, Copy)]
pub struct AStar {
    /// The ends and the budget. Its `moves` are the limit on f.
    pub query: Segment,
    f_min: u32,
    /// The number of arrivals so far. They are stored in order of f.
    len: u32,
    /// The first arrival whose f is `f_min`, and the first whose f is at least `f_min - 1`.
    first_of: [u32; 2],
    /// The next arrival whose deferred successors are to be made.
    next_deferred: u32,
    /// No open arrival has more left.
    most_left: u8,
    /// The `len` at which the sweep runs, or [`NEVER`].
    sweep_at: u32,
    sweep: Sweep,
}

impl AStar {
    pub fn new(query: Segment, rules: &(impl Rules + ?Sized), memory: Memory<'_, '_>) -> Self {
        let f_min = Heuristic::of(rules.moves()).fewest_moves(query.from, query.to);
        memory.blocks.restart();
        let (sweep, mut sweep_at) = (Sweep::new(query), NEVER);
        if are_steps(rules) && f_min <= query.moves {
            let [rows, cols] = sweep.sides();
            // An expansion makes up to two arrivals, so this leaves it room to finish.
            let room = split(memory.queue, query.budget)
                .map_or(0, |(_, room)| room.len().saturating_sub(1));
            let allowed = ((rows * cols) as u32 / CELLS_PER_ARRIVAL / 2).min(room as u32);
            // With luck A* goes straight to the goal, but even that makes two arrivals a move.
            sweep_at = if allowed > 2 * f_min { allowed } else { 0 };
        }
        Self {
            query,
            f_min,
            len: 0,
            first_of: [0; 2],
            next_deferred: 0,
            most_left: UNSEEN,
            sweep_at,
            sweep,
        }
    }

    /// Goes on for at most `work` steps.
    pub fn run(
        &mut self,
        rules: &(impl Rules + ?Sized),
        memory: Memory<'_, '_>,
        work: &mut u32,
    ) -> Stop {
        if !memory.blocks.clear_some(work) {
            return Stop::Paused;
        } else if self.len < self.sweep_at {
            return self.search(rules, memory, work);
        }
        match self.sweep.run(rules, memory, work) {
            Poll::Ready(Some(cost)) => {
                return Stop::Found(Solution {
                    moves: self.f_min,
                    cost,
                    trace: Trace::Records(self.sweep),
                });
            }
            Poll::Ready(None) => self.sweep_at = NEVER,
            Poll::Pending => {}
        }
        Stop::Paused
    }

    #[inline(never)]
    fn search(
        &mut self,
        rules: &(impl Rules + ?Sized),
        Memory { size, blocks, queue }: Memory<'_, '_>,
        work: &mut u32,
    ) -> Stop {
        let Some((tops, arrivals)) = split(queue, self.query.budget) else {
            return Stop::GaveUp { f_min: self.f_min };
        };
        let (records, flags) = blocks.parts();
        let heuristic = Heuristic::of(rules.moves());
        // These copies can stay in registers.
        let (state, mut work_left) = (*self, *work);
        let mut search = Search { state, rules, heuristic, size, records, flags, tops, arrivals };
        let stop = search.run(&mut work_left);
        (*self, *work) = (search.state, work_left);
        stop.unwrap_or(Stop::GaveUp { f_min: self.f_min })
    }
}

/// A search during one time slice. Its methods return `None` to give up.
struct Search<'s, R: ?Sized> {
    state: AStar,
    rules: &'s R,
    heuristic: Heuristic,
    size: Size,
    records: &'s mut [u8],
    flags: Flags<'s>,
    tops: &'s mut [u32],
    arrivals: &'s mut [[u32; 3]],
}

impl<R: Rules + ?Sized> Search<'_, R> {
    #[inline]
    fn run(&mut self, work: &mut u32) -> Option<Stop> {
        let Segment { from, to, moves: f_limit, budget } = self.state.query;
        if self.state.len == 0 {
            self.tops.fill(NONE);
            self.push(from, NOTHING_LEFT + budget, NONE, 0)?;
        }
        while self.state.f_min <= f_limit {
            while self.state.next_deferred < self.state.first_of[0] {
                if !spend(work) {
                    return Some(Stop::Paused);
                }
                let nth = self.state.next_deferred;
                let delta_f = if nth < self.state.first_of[1] { 2 } else { 1 };
                self.expand(nth, Arrival::unpack(*self.arrivals.get(nth as usize)?), delta_f)?;
                self.state.next_deferred += 1;
            }
            loop {
                if self.state.len >= self.state.sweep_at || !spend(work) {
                    return Some(Stop::Paused);
                }
                let Some((nth, arrival)) = self.pop() else { break };
                if *self.records.get(self.size.index(arrival.cell))? != arrival.left {
                    *self.arrivals.get_mut(nth as usize)? =
                        Arrival { left: UNSEEN, ..arrival }.pack();
                } else if arrival.cell == to {
                    let cost = NOTHING_LEFT + budget - arrival.left;
                    return Some(Stop::Found(Solution {
                        moves: self.state.f_min,
                        cost,
                        trace: Trace::Parents { budget, goal: nth },
                    }));
                } else if are_steps(self.rules) {
                    self.step_towards_goal(nth, arrival)?;
                } else {
                    self.expand(nth, arrival, 0)?;
                }
            }
            self.raise_f_min();
            if self.state.next_deferred == self.state.len {
                return Some(Stop::Unreachable);
            }
        }
        None
    }

    #[inline]
    fn raise_f_min(&mut self) {
        let AStar { f_min, len, first_of, next_deferred, sweep_at, .. } = &mut self.state;
        *sweep_at = NEVER;
        // Every step changes h by 1, so under four-way rules f rises in twos.
        for _ in 0..if are_steps(self.rules) { 2 } else { 1 } {
            (*f_min, *next_deferred, *first_of) = (*f_min + 1, first_of[1], [*len, first_of[0]]);
        }
    }

    /// Makes the successors whose f is at most `delta_f` above that of `arrival`, which is number `nth`.
    /// Those that were made before are now dominated.
    #[inline(always)] // Without this and the others here, king moves take over a quarter longer.
    fn expand(&mut self, nth: u32, arrival: Arrival, delta_f: u32) -> Option<()> {
        let (heuristic, goal, mut has_room) = (self.heuristic, self.state.query.to, true);
        let max_h = (delta_f < 2)
            .then(|| (heuristic.fewest_moves(arrival.cell, goal) + delta_f).saturating_sub(1));
        for_each_move_unrolled(
            self.rules,
            self.size,
            arrival.cell,
            false,
            false,
            #[inline(always)]
            |by, cell, to| {
                if max_h.is_none_or(|max_h| heuristic.allows(to, goal, max_h)) {
                    has_room &= self.relax(nth, Arrival { cell, ..arrival }, by, to).is_some();
                }
            },
        );
        has_room.then_some(())
    }

    /// As [`expand`](Self::expand) with a `delta_f` of 0, for four-way rules.
    #[inline]
    fn step_towards_goal(&mut self, nth: u32, arrival: Arrival) -> Option<()> {
        let (Cell { row, col }, goal) = (arrival.cell, self.state.query.to);
        let [vertical, horizontal] = steps_towards(arrival.cell, goal);
        let towards = |from: u16, to: u16| if from < to { from + 1 } else { from - 1 };
        if row != goal.row {
            self.relax(nth, arrival, vertical, Cell::new(towards(row, goal.row), col))?;
        }
        if col != goal.col {
            self.relax(nth, arrival, horizontal, Cell::new(row, towards(col, goal.col)))?;
        }
        Some(())
    }

    /// Makes the successor at `to`, unless that move is not allowed or the successor is dominated.
    #[inline(always)]
    fn relax(
        &mut self,
        nth: u32,
        Arrival { cell, left, .. }: Arrival,
        by: u8,
        to: Cell,
    ) -> Option<()> {
        let record = *self.records.get(self.size.index(to))?;
        let left = self.rules.cost(cell, to).map_or(0, |cost| u32::from(left).saturating_sub(cost));
        if left > record.into() {
            self.push(to, left as u8, nth, by)?;
        }
        Some(())
    }

    #[inline(always)]
    fn push(&mut self, cell: Cell, left: u8, parent: u32, by: u8) -> Option<()> {
        let (index, top) = (self.size.index(cell), self.tops.get_mut(usize::from(left))?);
        *self.arrivals.get_mut(self.state.len as usize)? =
            Arrival { cell, left, parent, by, next: *top }.pack();
        *top = self.state.len;
        self.state.len += 1;
        self.state.most_left = self.state.most_left.max(left);
        self.flags.note_write(index);
        *self.records.get_mut(index)? = left;
        Some(())
    }

    /// The newest of the open arrivals with the most left, and its number. `None` if none is open.
    #[inline]
    fn pop(&mut self) -> Option<(u32, Arrival)> {
        while self.state.most_left != UNSEEN {
            let top = self.tops.get_mut(usize::from(self.state.most_left))?;
            if let Some(&words) = self.arrivals.get(*top as usize) {
                let arrival = Arrival::unpack(words);
                return Some((mem::replace(top, arrival.next), arrival));
            }
            self.state.most_left -= 1;
        }
        None
    }
}

/// The totals of a route. Its moves are in the lent memory until another search uses that.
#[derive(Clone, Copy)]
pub struct Solution {
    pub moves: u32,
    pub cost: u8,
    trace: Trace,
}

#[derive(Clone, Copy)]
enum Trace {
    /// From arrival number `goal`, in a queue that was split for `budget`.
    Parents {
        budget: u8,
        goal: u32,
    },
    Records(Sweep),
}

impl Solution {
    /// Puts the moves at the front of `scratch`, each as its place among the rules' moves. `None` unless
    /// the rules still allow them all, at the same total cost.
    pub fn backtrace(
        self,
        rules: &(impl Rules + ?Sized),
        memory: Memory<'_, '_>,
        scratch: &mut [u8],
    ) -> Option<()> {
        let route = scratch.get_mut(..self.moves as usize)?;
        match self.trace {
            Trace::Parents { budget, goal } => {
                arrivals::backtrace(rules, split(memory.queue, budget)?.1, goal, self.cost, route)
            }
            Trace::Records(sweep) => sweep.backtrace(rules, memory, route),
        }
    }
}
