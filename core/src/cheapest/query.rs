//! What every engine is told of a query, and the best route to a goal that it has found so far.

use super::dimensions::{Dimensions, Node};
use super::heuristic::Heuristic;
use super::mode::Mode;
use crate::rules::{self, MAX_COST, Rules};
use crate::storage::Memory;
use crate::storage::dirty_blocks::DirtyBlocks;
use crate::storage::records::{Layout, Record};
use crate::{Cell, Error, Found, arch};

/// Where a search begins and ends. A flow field starts on the caller's goals, and has none itself.
#[derive(Clone, Copy)]
pub struct Ends<'a> {
    pub starts: &'a [Cell],
    pub goals: &'a [Cell],
}

impl<'a> Ends<'a> {
    #[inline]
    pub fn without_goals(starts: &'a [Cell]) -> Self {
        Self { starts, goals: &[] }
    }

    /// Whether there is one start and one goal. A start that one must back away from counts as several.
    #[inline]
    pub fn are_one_to_one(self, rules: &(impl Rules + ?Sized)) -> bool {
        let (&[start], [_]) = (self.starts, self.goals) else { return false };
        !(arch::IS_DESKTOP && rules.backing_away().is_some() && rules.is_blocked(start))
    }
}

/// The cheapest way into a goal that has been seen. Goals never enter the open list: a search is over
/// when no open node's f is below the incumbent's cost.
#[derive(Clone, Copy)]
pub struct Incumbent {
    pub cost: u32,
    pub goal: Cell,
    pub state: u8,
    /// As in a record.
    pub parent: u16,
}

impl Incumbent {
    /// Worse than any real one.
    const NONE: Self = Self::new(u32::MAX, Cell::new(0, 0));

    /// For an engine that needs no parent and has no states.
    #[inline]
    pub const fn new(cost: u32, goal: Cell) -> Self {
        Self { cost, goal, state: 0, parent: 0 }
    }

    /// The route of no moves on its goal, which a backtrace then lengthens.
    #[inline]
    pub fn begin_route(self) -> Found {
        Found { from: self.goal, to: self.goal, cost: self.cost, moves: 0 }
    }
}

pub struct Query {
    pub dimensions: Dimensions,
    pub heuristic: Heuristic,
    /// The first start, and its f, which all starts share.
    pub start: Cell,
    pub f_start: u32,
    pub has_one_start: bool,
    pub has_one_goal: bool,
    /// Whether a route must [back away](super::backing_away) from a start.
    pub has_blocked_start: bool,
    /// The most that the caller lets a route cost.
    pub limit: u32,
    /// A node whose f is this or more is not worth expanding: it is over the limit, or cannot beat the
    /// incumbent.
    pub f_limit: u32,
    pub incumbent: Incumbent,
}

impl Query {
    /// Refuses a bad end, and rules that are beyond the limits or do not fit `memory`.
    #[inline(always)]
    pub fn check<M: Mode>(
        rules: &(impl Rules + ?Sized),
        dimensions: Dimensions,
        memory: &Memory<'_>,
        Ends { starts, goals }: Ends<'_>,
    ) -> Result<(), Error> {
        let (from, to) = if M::IS_BACKWARD { (goals, starts) } else { (starts, goals) };
        rules::check(rules, dimensions.size, from, to)?;
        if M::IS_BACKWARD && dimensions.states > 1 {
            return Err(Error::HasStates);
        }
        dimensions.check(memory)
    }

    #[inline]
    pub fn new(
        rules: &(impl Rules + ?Sized),
        dimensions: Dimensions,
        Ends { starts, goals }: Ends<'_>,
        limit: Option<u32>,
    ) -> Self {
        let (start, limit) =
            (starts.first().copied().unwrap_or_default(), limit.unwrap_or(u32::MAX));
        let heuristic = Heuristic::new(rules, starts, goals);
        Self {
            dimensions,
            heuristic,
            start,
            f_start: if goals.is_empty() { 0 } else { heuristic.at(rules, start) },
            has_one_start: starts.len() == 1,
            has_one_goal: goals.len() == 1,
            has_blocked_start: false,
            limit,
            f_limit: limit.saturating_add(1).min(f_overflow(dimensions)),
            incumbent: Incumbent::NONE,
        }
    }

    #[inline]
    pub fn h<M: Mode>(&self, rules: &(impl Rules + ?Sized), cell: Cell) -> u32 {
        if M::HAS_GOAL { self.heuristic.at(rules, cell) } else { 0 }
    }

    #[inline]
    pub fn has_incumbent(&self) -> bool {
        self.incumbent.cost != Incumbent::NONE.cost
    }

    /// Keeps the better of `offer` and the incumbent, and says whether that is `offer`. Of equally
    /// cheap ones, it keeps the first goal row by row, and then the first move in the rules' table.
    #[inline]
    pub fn offer_incumbent(&mut self, offer: Incumbent) -> bool {
        let rank = |it: Incumbent| (it.cost, it.goal.pack(), it.state, it.parent);
        let is_better = rank(offer) < rank(self.incumbent);
        if is_better {
            self.set_incumbent(offer);
        }
        is_better
    }

    #[inline]
    fn set_incumbent(&mut self, incumbent: Incumbent) {
        (self.incumbent, self.f_limit) = (incumbent, self.f_limit.min(incumbent.cost));
    }

    /// Makes the records of the starts [`Record::START`], and calls `open` once for each. The last
    /// search need not have been cleared away.
    #[inline]
    pub fn mark_starts<M: Mode>(
        &self,
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        layout: Layout,
        starts: &[Cell],
        mut open: impl FnMut(&mut Memory<'_>, Node),
    ) {
        // A field passes over a goal of the caller's that is a wall. Other starts were checked.
        for &cell in starts.iter().filter(|&&cell| !M::IS_BACKWARD || !rules.is_blocked(cell)) {
            for state in (0..self.dimensions.states).map(|state| state as u8) {
                let node = Node { cell, state };
                if (self.dimensions.states == 1 || rules.may_start(cell, state))
                    && self.mark(&mut memory.blocks, layout, node, Record::START)
                {
                    open(memory, node);
                }
            }
        }
    }

    /// Makes the records of the goals [`Record::GOAL`], after the starts have been marked.
    #[inline]
    pub fn mark_goals(
        &mut self,
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        layout: Layout,
        goals: &[Cell],
    ) {
        for &cell in goals.iter().filter(|&&cell| goals.len() == 1 || !rules.is_blocked(cell)) {
            for state in (0..self.dimensions.states).map(|state| state as u8) {
                let goal = Node { cell, state };
                if rules.may_end(state)
                    && !self.mark(&mut memory.blocks, layout, goal, Record::GOAL)
                {
                    // It is a start too.
                    self.set_incumbent(Incumbent { state, ..Incumbent::new(0, cell) });
                }
            }
        }
    }

    /// Writes `mark`, unless the node is a start already.
    #[inline]
    fn mark(&self, blocks: &mut DirtyBlocks<'_>, layout: Layout, node: Node, mark: Record) -> bool {
        let index = self.dimensions.index(node);
        blocks.claim(index * usize::from(layout.bytes));
        layout.load(blocks.bytes, index) != Some(Record::START)
            && layout.store(blocks.bytes, index, mark).is_some()
    }
}

/// Below this f, no move and no jump can overflow 32 bits.
#[inline]
pub fn f_overflow(dimensions: Dimensions) -> u32 {
    u32::MAX - 2 * dimensions.max_cost.clamp(1 << 14, MAX_COST)
}
