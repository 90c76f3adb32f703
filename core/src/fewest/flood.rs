//! Breadth-first search with dominance: the *flood*. It answers ranges and queries with several ends,
//! and takes over from [A*](super::astar) when that has filled the queue.
//!
//! A node is a cell and the budget left there, and g counts moves. An arrival is dominated, and so
//! dropped, if an earlier one at its cell had as much left. So each cell's record needs only two bytes:
//!
//! - The *committed* byte is the invariant. After level g it holds the most budget left on any walk
//!   of at most g moves to the cell.
//! - The *tentative* byte holds the same for the level under way.
//!
//! A level reads committed bytes and raises tentative ones, which it commits when it is over. So no
//! walk makes two moves in a level, and the order within a level never matters. A [`Target`] also
//! prunes the nodes whose f = g + h is above a limit.

use core::ops::Range;

use super::heuristic::Heuristic;
use crate::breadth_first::{BLOCK_CELLS, NOTHING_LEFT, UNSEEN, next_in_flagged_block};
use crate::queue::Ring;
use crate::rules::{Rules, cost_across, for_each_move};
use crate::storage::dirty_blocks::{BLOCK, DirtyBlocks, PLAIN};
use crate::storage::spend;
use crate::{Cell, Size};

/// A cell's committed byte and its tentative one.
pub type Record = [u8; 2];
/// The committed byte of a goal, until it is reached.
const GOAL: u8 = u8::MAX;
/// The tentative byte of a start, which no arrival can improve on.
const START: u8 = u8::MAX;

/// A visitor that does nothing. Unlike closures, all its uses share one copy of the search.
pub fn ignore(_: Cell, _: u32) {}

fn is_reached([committed, _]: Record) -> bool {
    !matches!(committed, UNSEEN | GOAL)
}

/// Whether the level under way has raised the tentative byte.
fn is_improved([committed, tentative]: Record) -> bool {
    !matches!(tentative, UNSEEN | START) && tentative != committed
}

/// The bit in a block's note which says that `level` spilled a cell there. Odd and even levels differ,
/// as one level's cells are taken while the next one's are spilled.
fn spill_bit(level: u32) -> u8 {
    2 << (level % 2)
}

const _: () = assert!(BLOCK == BLOCK_CELLS * size_of::<Record>());

/// Prunes the nodes whose f, on the way to `cell`, is above `moves`.
#[derive(Clone, Copy)]
pub struct Target {
    pub cell: Cell,
    pub moves: u32,
    pub heuristic: Heuristic,
}

/// The best goal that the last level reached: the one with the most budget left, and then the first
/// row by row.
#[derive(Clone, Copy)]
pub struct BestGoal {
    pub goal: Cell,
    pub left: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    BetweenLevels,
    Relaxing,
    Committing,
}

/// The lent memory, which A* and the flood take turns to use.
pub struct Memory<'m, 'a> {
    pub size: Size,
    pub blocks: &'m mut DirtyBlocks<'a>,
    pub queue: &'m mut [u32],
}

pub struct Flood<'a> {
    pub blocks: DirtyBlocks<'a>,
    queue: Ring<'a>,
    pub size: Size,
    pub target: Option<Target>,
    /// Whether the target has pruned a node. Spilled cells may set this needlessly.
    pub has_pruned: bool,
    /// The levels begun, which is g for the cells of the newest.
    pub moves: u32,
    pub best_goal: Option<BestGoal>,
    stage: Stage,
    /// The entries of the queue that belong to the level being expanded.
    to_pop: usize,
    /// Whether the newest level spilled a cell.
    has_spilled: bool,
    /// The cells that this stage has yet to look through for spilled ones.
    to_scan: Range<usize>,
}

impl<'a> Flood<'a> {
    pub fn new(size: Size, blocks: DirtyBlocks<'a>, queue: Ring<'a>) -> Self {
        Self {
            blocks,
            queue,
            size,
            target: None,
            has_pruned: false,
            moves: 0,
            best_goal: None,
            stage: Stage::BetweenLevels,
            to_pop: 0,
            has_spilled: false,
            to_scan: 0..0,
        }
    }

    /// Lends the memory to A*. The next flood must begin with [`restart`](Self::restart).
    pub fn memory(&mut self) -> Memory<'_, 'a> {
        Memory { size: self.size, blocks: &mut self.blocks, queue: self.queue.words() }
    }

    /// Begins a flood from one cell to another.
    pub fn restart_between(&mut self, from: Cell, to: Cell, budget: u8, target: Option<Target>) {
        self.restart(target);
        self.add_goal(to);
        self.add_start(from, budget);
    }

    /// Forgets the last flood, but keeps its records.
    fn rewind(&mut self, target: Option<Target>) {
        self.queue.clear();
        (self.target, self.has_pruned, self.moves, self.best_goal) = (target, false, 0, None);
        (self.stage, self.has_spilled, self.to_scan) = (Stage::BetweenLevels, false, 0..0);
    }

    /// Begins a flood with no start and no goal.
    pub fn restart(&mut self, target: Option<Target>) {
        self.blocks.restart();
        self.rewind(target);
    }

    /// Begins a flood whose goals are the starts of the last one.
    pub fn swap_ends(&mut self) {
        self.rewind(None);
        let mut blocks = self.blocks.written();
        while !blocks.is_empty() {
            let Some(block) = self.blocks.next_written(&mut blocks) else { continue };
            self.blocks.parts().1.set_note(block, PLAIN);
            let bytes =
                self.blocks.bytes.get_mut(block * BLOCK..(block + 1) * BLOCK).unwrap_or_default();
            for record in bytes.as_chunks_mut().0 {
                let [_, tentative] = *record;
                *record = [if tentative == START { GOAL } else { UNSEEN }, UNSEEN];
            }
        }
    }

    /// False if `cell` is a start already.
    pub fn add_start(&mut self, cell: Cell, left: u8) -> bool {
        let index = self.size.index(cell);
        self.blocks.claim(2 * index);
        let [committed, tentative] = self.record(index);
        if committed == GOAL {
            self.arrive(cell, left);
        }
        if tentative != START {
            self.set_record(index, [NOTHING_LEFT + left, START]);
            self.push(cell, index);
        }
        tentative != START
    }

    /// Goals must be added before the starts.
    pub fn add_goal(&mut self, cell: Cell) {
        let index = self.size.index(cell);
        self.blocks.claim(2 * index);
        self.set_record(index, [GOAL, UNSEEN]);
    }

    #[inline]
    pub fn record(&self, index: usize) -> Record {
        self.blocks.bytes.as_chunks().0.get(index).copied().unwrap_or([UNSEEN, START])
    }

    /// The block must have been marked as dirty.
    #[inline]
    pub fn set_record(&mut self, index: usize, record: Record) {
        if let Some(slot) = self.blocks.bytes.as_chunks_mut().0.get_mut(index) {
            *slot = record;
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.queue.len() == 0 && !self.has_spilled
    }

    /// Goes on for at most `work` steps. True once it has reached a goal, has made `last_move` or is
    /// exhausted. `visit` gets each new cell, with the moves to it.
    #[inline(never)]
    pub fn run<const BACKWARD: bool>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        last_move: u32,
        work: &mut u32,
        mut visit: impl FnMut(Cell, u32),
    ) -> bool {
        if !self.blocks.clear_some(work) {
            return false;
        }
        loop {
            if self.stage == Stage::BetweenLevels {
                if self.best_goal.is_some() || self.moves >= last_move || self.is_exhausted() {
                    return true;
                }
                (self.to_pop, self.moves) = (self.queue.len(), self.moves + 1);
                self.begin_stage(Stage::Relaxing);
                self.has_spilled = false;
            }
            while self.stage == Stage::Relaxing {
                if !spend(work) {
                    return false;
                }
                if self.to_pop == 0 && self.to_scan.is_empty() {
                    self.commit_queued(&mut visit);
                    self.begin_stage(Stage::Committing);
                } else if let Some(cell) = self.next_to_expand() {
                    self.expand::<BACKWARD>(rules, cell);
                }
            }
            while !self.to_scan.is_empty() {
                if !spend(work) {
                    return false;
                }
                if let Some(index) = self.next_spilled(self.moves, is_improved) {
                    self.commit(self.size.cell(index), &mut visit);
                }
            }
            self.stage = Stage::BetweenLevels;
        }
    }

    fn begin_stage(&mut self, stage: Stage) {
        self.stage = stage;
        let blocks = if self.has_spilled { self.blocks.written() } else { 0..0 };
        self.to_scan = blocks.start * BLOCK_CELLS..blocks.end * BLOCK_CELLS;
    }

    /// A cell of the last level, from the queue or else from a block that it spilled into. `None`
    /// means that this step of the scan met none.
    #[inline]
    fn next_to_expand(&mut self) -> Option<Cell> {
        if self.to_pop > 0 {
            self.to_pop -= 1;
            return self.queue.pop().map(Cell::unpack);
        }
        let last_level = self.moves - 1;
        let index = self.next_spilled(last_level, is_reached)?;
        // The next level but one will use the same bit.
        let (mut flags, block) = (self.blocks.parts().1, index / BLOCK_CELLS);
        flags.set_note(block, flags.note(block) & !spill_bit(last_level));
        Some(self.size.cell(index))
    }

    /// One step of the scan through the blocks that `level` spilled into.
    fn next_spilled(&mut self, level: u32, is_wanted: impl Fn(Record) -> bool) -> Option<usize> {
        let (bytes, flags) = self.blocks.parts();
        next_in_flagged_block(
            &mut self.to_scan,
            |blocks| flags.next_noted(blocks, spill_bit(level)),
            |index| bytes.as_chunks().0.get(index).is_some_and(|&record| is_wanted(record)),
        )
    }

    fn commit_queued(&mut self, visit: &mut impl FnMut(Cell, u32)) {
        for nth in 0..self.queue.len() {
            let Some(entry) = self.queue.get(nth) else { break };
            self.commit(Cell::unpack(entry), visit);
        }
    }

    #[inline]
    fn expand<const BACKWARD: bool>(&mut self, rules: &(impl Rules + ?Sized), cell: Cell) {
        if let Some(Target { cell: target, moves, heuristic }) = self.target
            && !heuristic.allows(cell, target, moves.wrapping_sub(self.moves - 1))
        {
            self.has_pruned = true;
            return;
        }
        let size = self.size;
        let [here, _] = self.record(size.index(cell));
        for_each_move(
            rules,
            size,
            cell,
            BACKWARD,
            #[inline(always)]
            |_, cell, other| {
                let index = size.index(other);
                let [committed, tentative] = self.record(index);
                if tentative < here
                    && let Some(cost) = cost_across(rules, cell, other, BACKWARD)
                    && cost < u32::from(here - tentative)
                {
                    self.blocks.note_write(2 * index);
                    self.set_record(index, [committed, here - cost as u8]);
                    if tentative <= committed {
                        self.push(other, index);
                    }
                }
            },
        );
    }

    #[inline]
    fn push(&mut self, cell: Cell, index: usize) {
        if !self.queue.push(cell.pack()) {
            let (mut flags, block) = (self.blocks.parts().1, index / BLOCK_CELLS);
            flags.set_note(block, flags.note(block) | spill_bit(self.moves));
            self.has_spilled = true;
        }
    }

    #[inline]
    fn commit(&mut self, cell: Cell, visit: &mut impl FnMut(Cell, u32)) {
        let index = self.size.index(cell);
        let [committed, tentative] = self.record(index);
        self.set_record(index, [tentative, tentative]);
        if committed == UNSEEN {
            visit(cell, self.moves);
        } else if committed == GOAL {
            self.arrive(cell, tentative - NOTHING_LEFT);
        }
    }

    #[cold]
    fn arrive(&mut self, goal: Cell, left: u8) {
        if self.best_goal.is_none_or(|best| (best.left, goal.pack()) < (left, best.goal.pack())) {
            self.best_goal = Some(BestGoal { goal, left });
        }
    }
}
