//! Levels of the flood, made by expanding the cells of the frontier one at a time.

use core::hint::cold_path;
use core::ops::Range;

use super::layout::Layout;
use super::records::{self, NOTHING_LEFT, UNSEEN, is_seen, note_spill, note_write};
use crate::breadth_first::{Expand, Frontier};
use crate::miss::NeverMisses;

/// When to pause.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The index of the goal, or one past the records.
    pub goal: usize,
    pub moves: u32,
    /// A longer frontier is left to a sweep.
    pub frontier: usize,
}

/// Goes on from `moves` moves, and returns how far it came. `discovered` gets the index of each new
/// cell, and the moves to it.
#[inline(never)]
pub fn expand<const JUMPS: bool>(
    layout: Layout,
    cells: &mut [u8],
    flags: &mut [u8],
    frontier: &mut Frontier<'_>,
    moves: u32,
    limits: Limits,
    discovered: impl FnMut(usize, u32),
) -> u32 {
    let (steps, jumps) = (layout.steps(), layout.jumps());
    let mut search =
        Expansion::<_, JUMPS> { layout, steps, jumps, cells, flags, moves, limits, discovered };
    frontier.run(&mut search);
    search.moves
}

/// An entry is a cell's index. Without `JUMPS`, no cell has a jump left.
struct Expansion<'a, F, const JUMPS: bool> {
    layout: Layout,
    steps: [usize; 4],
    jumps: [usize; 8],
    cells: &'a mut [u8],
    flags: &'a mut [u8],
    moves: u32,
    limits: Limits,
    discovered: F,
}

impl<F: FnMut(usize, u32), const JUMPS: bool> Expand for Expansion<'_, F, JUMPS> {
    const MOVES: usize = if JUMPS { 12 } else { 4 };

    #[inline]
    fn begin_level(&mut self, frontier: usize) -> bool {
        let goes_on = frontier <= self.limits.frontier
            && self.moves < self.limits.moves
            && !is_seen(self.cells, self.limits.goal);
        self.moves += u32::from(goes_on);
        goes_on
    }

    #[inline]
    fn expand(&mut self, index: u32, mut keep: impl FnMut(u32) -> bool) {
        let value = if JUMPS { self.cells.get(index as usize) } else { Some(&NOTHING_LEFT) };
        let Some(&value) = value.never_misses() else { return };
        let first = self.layout.first_neighbour(index as usize);
        let around = self.cells.get_mut(first..).and_then(|on| on.get_mut(..self.layout.span()));
        let Some(around) = around.never_misses() else { return };
        let mut relax = |offset: usize, value: u8| {
            let Some(record) = around.get_mut(offset).never_misses() else { return };
            if *record < value {
                if JUMPS {
                    cold_path();
                }
                let index = first + offset;
                if *record == UNSEEN {
                    note_write(self.flags, index);
                    (self.discovered)(index, self.moves);
                }
                *record = value;
                if !keep(index as u32) {
                    note_spill(self.flags, index);
                }
            }
        };
        for &offset in &self.steps {
            relax(offset, value);
        }
        if value > NOTHING_LEFT {
            for &offset in &self.jumps {
                relax(offset, value - 1);
            }
        }
    }

    #[inline]
    fn take_spilled(&mut self, among: &mut Range<u32>) -> Option<u32> {
        records::take_spilled(self.cells, self.flags, among)
    }
}
