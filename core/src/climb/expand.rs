//! Levels of the search from the queue.

use core::mem;

use super::plane::{HeightSource, Plane, STEPS};
use super::spilled::Spilled;
use crate::arch::{run_levels, unrolled};
use crate::levels::{NextLevel, Search};
use crate::queue::QueueView;
use crate::ring::Ring;
use crate::{Cell, Progress, Size};

/// When to pause.
#[derive(Clone, Copy)]
pub struct Until {
    /// The index of the goal, or one past the grid.
    pub goal: usize,
    /// At most the budget.
    pub last_move: u32,
    pub budget: u32,
}

#[expect(clippy::too_many_arguments, reason = "as arguments, these are known not to alias")]
#[inline(never)]
pub fn expand<M: HeightSource>(
    size: Size,
    map: &M,
    bytes: &mut [u8],
    queue: &mut QueueView,
    spilled: &mut Spilled,
    moves: &mut u32,
    until: Until,
    discovered: impl FnMut(&mut Plane<'_, M>, Cell, u32),
) -> Progress {
    // If the caller's code panics, the next search must clear everything.
    let so_far = mem::replace(moves, u32::MAX);
    let (plane, waiting) = (Plane { size, map, bytes }, Spilled::NONE);
    let mut search = Expansion { plane, moves: so_far, until, spilled, waiting, discovered };
    run_levels(&mut search, queue);
    *moves = search.moves;
    if search.plane.is_seen(until.goal) {
        Progress::Found(search.moves)
    } else if search.moves == until.budget || queue.is_empty() && !search.has_spilled() {
        Progress::Unreachable
    } else {
        Progress::Searching
    }
}

struct Expansion<'a, M, F> {
    plane: Plane<'a, M>,
    moves: u32,
    until: Until,
    spilled: &'a mut Spilled,
    /// What the level before spilled.
    waiting: Spilled,
    discovered: F,
}

impl<M: HeightSource, F: FnMut(&mut Plane<'_, M>, Cell, u32)> Search for Expansion<'_, M, F> {
    const NARROW: u8 = NARROW;

    #[inline(always)]
    fn begin_level(&mut self, unspilled: usize) -> bool {
        if unspilled == 0 && !self.has_spilled()
            || self.moves >= self.until.last_move
            || self.plane.is_seen(self.until.goal)
        {
            return false;
        }
        self.moves += 1;
        if self.has_spilled() {
            self.waiting = mem::replace(self.spilled, Spilled::NONE);
        }
        true
    }

    #[inline(always)]
    fn run_narrow(&mut self, ring: &mut Ring<'_>) {
        let Plane { size, map, .. } = self.plane;
        self.moves = run_narrow(
            size,
            map,
            self.plane.bytes,
            ring,
            self.moves,
            self.until,
            &mut self.discovered,
        );
    }

    #[inline(always)]
    fn expand<const WIDE: bool>(&mut self, entry: u32, found: &mut impl NextLevel) {
        let strength = self.until.budget - (self.moves - 1);
        enter_around(&mut self.plane, entry, strength.into(), found, |plane, cell| {
            (self.discovered)(plane, cell, self.moves)
        });
    }

    #[inline(always)]
    fn has_spilled(&self) -> bool {
        !self.spilled.is_empty()
    }

    #[inline(always)]
    fn spill(&mut self, entry: u32) {
        self.spilled.add(&mut self.plane, Cell::unpack(entry), self.moves);
    }

    #[inline(always)]
    fn take_spilled(&mut self) -> Option<u32> {
        self.waiting.take(&mut self.plane, self.moves - 1).map(Cell::pack)
    }
}

const NARROW: u8 = Ring::narrow(STEPS.len() as u8);

/// Returns how far it came. Its own arguments and one counter let this loop stay in registers.
#[inline(never)]
fn run_narrow<M: HeightSource>(
    size: Size,
    map: &M,
    bytes: &mut [u8],
    ring: &mut Ring<'_>,
    moves: u32,
    Until { goal, last_move, budget }: Until,
    mut discovered: impl FnMut(&mut Plane<'_, M>, Cell, u32),
) -> u32 {
    // Neither fails, but a slice map's range checks can then merge with those of the bytes.
    let Some(bytes) = bytes.get_mut(..size.area()).filter(|_| map.has_size(size)) else {
        return moves;
    };
    // The strength of the level under way, which is one more than what is left after it.
    let strength = |moves: u32| i64::from(budget) + 1 - i64::from(moves);
    let moves_at = |strength: i64| (i64::from(budget) + 1 - strength) as u32;
    let (mut state, least) = ((Plane { size, map, bytes }, strength(moves)), strength(last_move));
    ring.run(
        NARROW,
        &mut state,
        |(plane, strength)| {
            (*strength > least && !plane.is_seen(goal)).then(|| *strength -= 1).is_some()
        },
        #[inline(always)]
        |(plane, strength), entry, ring| {
            enter_around(plane, entry, *strength, ring, |plane, cell| {
                discovered(plane, cell, moves_at(*strength))
            });
        },
    );
    moves_at(state.1)
}

#[inline(always)]
fn enter_around<M: HeightSource>(
    plane: &mut Plane<'_, M>,
    entry: u32,
    strength: i64,
    found: &mut impl NextLevel,
    mut entered: impl FnMut(&mut Plane<'_, M>, Cell),
) {
    let here = Cell::unpack(entry);
    let (index, Some(height)) = (plane.size.index(here), plane.height(here)) else { return };
    unrolled(
        &STEPS,
        #[inline(always)]
        |step| {
            if let Some(cell) = plane.enter(here, index, step, i64::from(height) + strength) {
                entered(plane, cell);
                // This is `cell.pack()`, in one addition.
                let packed =
                    entry.wrapping_add_signed((i32::from(step.0) << 16) + i32::from(step.1));
                debug_assert_eq!(packed, cell.pack());
                found.push_if(true, packed);
            }
        },
    );
}
