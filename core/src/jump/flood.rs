//! Breadth-first search, a level at a time, by the queue or by a sweep.
//!
//! After `n` levels each cell holds the most jumps left on any walk of at most `n` moves to it,
//! whichever method made each level. The frontier is the cells that the last level changed: each
//! is in the queue, or has the tiles around it marked.

use super::layout::Layout;
use super::plane::{NO_JUMPS_LEFT, Plane, UNSEEN, improves, note_write};
use super::sweep::{Sweep, Swept};
use super::tiles::Tiles;
use crate::queue::{Entry, QueueView};
use crate::{Cell, Progress};

/// Sweeping one tile takes about as long as expanding this many queue entries.
const ENTRIES_PER_TILE: usize =
    if cfg!(any(target_feature = "sse2", target_feature = "neon", target_feature = "simd128")) {
        3
    } else {
        48
    };

/// Below this many entries a sweep is never worth trying.
const SHORT_QUEUE: usize = 8 * ENTRIES_PER_TILE;

pub struct Flood<'a> {
    pub queue: &'a mut QueueView,
    /// The part of the frontier that is not in the queue.
    marked: Tiles<'a>,
    sweep: Sweep<'a>,
    /// The moves made so far.
    pub level: u32,
    /// The frontier size at which the last sweep would have broken even.
    break_even: usize,
    /// Whether the next sweep should hand its changes to the queue.
    refill_queue: bool,
}

impl<'a> Flood<'a> {
    pub const fn storage_len(layout: Layout) -> usize {
        Tiles::storage_len(layout) + Sweep::storage_len(layout)
    }

    pub fn new(layout: Layout, mut storage: &'a mut [u8], queue: &'a mut QueueView) -> Self {
        let marked = Tiles::new(layout, &mut storage);
        let sweep = Sweep::new(layout, storage);
        Self { queue, marked, sweep, level: 0, break_even: 0, refill_queue: false }
    }

    pub fn start(&mut self, plane: &mut Plane<'_>, from: Cell, jumps: u8) {
        let value = NO_JUMPS_LEFT + jumps;
        plane.restart(from, value);
        self.marked.clear();
        self.queue.clear();
        enqueue(self.queue, &mut self.marked, plane.layout, plane.layout.index(from), value);
        self.level = 0;
        self.break_even = SHORT_QUEUE;
    }

    pub fn is_over(&self) -> bool {
        self.queue.is_empty() && self.marked.is_empty()
    }

    /// Searches one more level, unless the result is already known.
    pub fn advance_towards(&mut self, plane: &mut Plane<'_>, goal: Cell) -> Progress {
        if plane.value(goal) == UNSEEN {
            self.advance_quietly(plane);
        }
        if plane.value(goal) != UNSEEN {
            Progress::Found(self.level)
        } else if self.is_over() {
            Progress::Unreachable
        } else {
            Progress::Searching
        }
    }

    pub fn advance_quietly(&mut self, plane: &mut Plane<'_>) {
        if !self.is_over() {
            self.advance(plane, None::<Nobody>);
        }
    }

    /// Searches one more level, and tells `discovered` the index of each cell first reached.
    #[inline(always)]
    pub fn advance(&mut self, plane: &mut Plane<'_>, mut discovered: Option<impl Visitor>) {
        self.level += 1;
        plane.widen_span();
        if self.marked.is_empty() && self.queue.storage_len() <= self.break_even {
            let Plane { layout, cells, written, .. } = plane;
            expand_queue(self.queue, &mut self.marked, *layout, cells, written, &mut discovered);
            self.refill_queue = false;
            return;
        }
        while let Some(entry) = self.queue.pop_front() {
            self.marked.mark_around(plane.layout.cell(entry.place as usize));
        }
        let (queue, refill) = (&mut *self.queue, self.refill_queue);
        let mut overflowed = false;
        let on_change =
            (refill || discovered.is_some()).then_some(|index: usize, held: u8, value: u8| {
                if held == UNSEEN {
                    discovered.visit(index);
                }
                if refill {
                    overflowed |= queue.push_back(Entry { place: index as u32, value }).is_err();
                }
            });
        let Swept { tiles, changes } = self.sweep.run(plane, &mut self.marked, on_change);
        if overflowed {
            self.queue.clear();
        } else if refill {
            self.marked.clear();
        }
        self.break_even = SHORT_QUEUE.max(tiles * ENTRIES_PER_TILE);
        // Leave a margin, so that a frontier near either limit does not switch at every level.
        self.refill_queue =
            changes + changes / 4 < self.break_even.min(self.queue.storage_capacity());
    }
}

/// Hears of each cell that a flood reaches for the first time.
pub trait Visitor {
    fn visit(&mut self, index: usize);
}

impl<F: FnMut(usize)> Visitor for F {
    fn visit(&mut self, index: usize) {
        self(index);
    }
}

impl<V: Visitor> Visitor for Option<V> {
    fn visit(&mut self, index: usize) {
        if let Some(visitor) = self {
            visitor.visit(index);
        }
    }
}

enum Nobody {}

impl Visitor for Nobody {
    fn visit(&mut self, _: usize) {}
}

/// One level from the queue. The slices are separate arguments so that they are known not to alias.
#[inline(never)]
fn expand_queue(
    queue: &mut QueueView,
    marked: &mut Tiles<'_>,
    layout: Layout,
    cells: &mut [u8],
    written: &mut [u8],
    discovered: &mut impl Visitor,
) {
    let row = layout.stride as isize;
    let steps = [1, row, -1, -row];
    let jumps = [
        row + 2,
        2 * row + 1,
        2 * row - 1,
        row - 2,
        -row - 2,
        -2 * row - 1,
        -2 * row + 1,
        -row + 2,
    ];
    for _ in 0..queue.storage_len() {
        // The entry's own value counts: the cell's may already belong to the next level.
        let Some(Entry { place, value }) = queue.pop_front() else { break };
        let mut try_moves = |offsets: &[isize], value: u8| {
            for &offset in offsets {
                let index = (place as usize).wrapping_add_signed(offset);
                if let Some(held) = cells.get_mut(index)
                    && improves(value, *held)
                {
                    if *held == UNSEEN {
                        discovered.visit(index);
                    }
                    *held = value;
                    note_write(written, index);
                    enqueue(queue, marked, layout, index, value);
                }
            }
        };
        try_moves(&steps, value);
        if value > NO_JUMPS_LEFT {
            try_moves(&jumps, value - 1);
        }
    }
}

#[inline(always)]
fn enqueue(queue: &mut QueueView, marked: &mut Tiles<'_>, layout: Layout, index: usize, value: u8) {
    if queue.push_back(Entry { place: index as u32, value }).is_err() {
        spill(marked, layout, index);
    }
}

#[cold]
#[inline(never)]
fn spill(marked: &mut Tiles<'_>, layout: Layout, index: usize) {
    marked.mark_around(layout.cell(index));
}
