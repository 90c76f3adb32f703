//! Levels of the flood, made bottom-up: every cell near the frontier takes the best of its twelve
//! neighbours, sixteen cells at a time. That pays for a wide frontier, and only with vector instructions.
//!
//! The grid is cut into *patches*, and only those within a move of the last level's changes are swept.

mod patches;
mod stencil;

use core::mem;

use self::patches::PatchSet;
use self::stencil::Stencil;
use super::heuristic::Segment;
use super::records::{Records, take_spilled};
use crate::Size;
use crate::breadth_first::Frontier;
use crate::miss::NeverMisses;

/// The longest frontier that is not worth a sweep. Once begun, sweeps go on to the end of the flood.
pub fn break_even(jumps: u8, queue_capacity: usize) -> usize {
    const FEW: usize = 24;
    // With only four steps to try, an entry is cheap until it spills.
    if jumps == 0 { queue_capacity.max(FEW) } else { FEW }
}

pub struct Sweeper<'a> {
    /// The patches around the frontier.
    active: PatchSet<'a>,
    /// Empty between levels.
    sweeping: PatchSet<'a>,
    /// A patch is passed over if no route that fits this segment can cross it.
    pub target: Option<Segment>,
}

impl<'a> Sweeper<'a> {
    pub const fn storage_len(size: Size) -> usize {
        2 * PatchSet::storage_len(size)
    }

    pub fn new(size: Size, storage: &'a mut [u8]) -> Self {
        let (one, other) = storage.split_at_mut(storage.len() / 2);
        let (active, sweeping) = (PatchSet::new(size, one), PatchSet::new(size, other));
        Self { active, sweeping, target: None }
    }

    pub fn restart(&mut self) {
        // A callback that panicked leaves patches in both.
        while self.active.take().or_else(|| self.sweeping.take()).is_some() {}
        self.target = None;
    }

    /// Whether the last sweep kept a frontier, which only a sweep can go on from.
    pub fn has_frontier(&self) -> bool {
        !self.active.is_empty()
    }

    /// Takes over `frontier`, and makes the level that is `moves` moves from the start.
    #[inline(never)]
    pub fn sweep(
        &mut self,
        records: &mut Records<'_>,
        frontier: &mut Frontier<'_>,
        moves: u32,
        mut discovered: impl FnMut(usize, u32),
    ) {
        let (layout, colour) = (records.layout, records.colour_after(moves));
        let (cells, flags) = (&mut *records.cells, &mut *records.flags);
        let (_, mut spilled) = frontier.take_level();
        while let Some(index) =
            frontier.queue.pop().or_else(|| take_spilled(cells, flags, &mut spilled))
        {
            self.active.add_around(layout.cell(index as usize));
        }
        mem::swap(&mut self.active, &mut self.sweeping);
        let Some(mut stencil) = Stencil::new(layout, cells, colour).never_misses() else { return };
        while let Some(patch) = self.sweeping.take() {
            let is_wanted = self.target.is_none_or(|target| {
                let nearest = patch.nearest(target.to, layout.size);
                nearest.is_some_and(|from| {
                    Segment { from, moves: target.moves - moves, ..target }.is_feasible()
                })
            });
            if !is_wanted {
                continue;
            }
            let Some(changes) = stencil.relax(patch, flags) else { continue };
            stencil.for_each(patch, changes.discovered, |index| discovered(index, moves));
            self.active.add(patch.row, patch.col, changes.changed.rows());
        }
    }
}
