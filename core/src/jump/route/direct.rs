//! Legs that are nearly as short as with no walls. The lower bound leaves their routes so little
//! room that a depth-first search, which stops at the first one, is far quicker than a flood.
//!
//! The search is exhaustive, so "no" is as sure as "yes". It gives up once a flood looks cheaper.

use super::leg::{Leg, Midpoint, TRIES_PER_MOVE};
use crate::Cell;
use crate::chessboard::WALL;
use crate::jump::bound::{Heading, fewest_jumps, lower_bound, within_reach};
use crate::jump::plane::Plane;
use crate::miss::NeverMisses;

/// The most moves over the lower bound that are worth a try.
const MAX_DETOUR: u32 = 2;
/// A leg of no more moves is worth a try with any detour.
const SHORT: u32 = 8;

/// The whole route as a leg. `None` shows nothing.
pub fn whole(
    plane: &Plane<'_>,
    scratch: &mut [u8],
    from: Cell,
    to: Cell,
    budget: u8,
) -> Option<Leg> {
    let bound = lower_bound(from, to, budget);
    let mut search = Search::new(plane, scratch, bound + MAX_DETOUR)?;
    for moves in (bound..=bound + MAX_DETOUR).step_by(2) {
        for jumps in fewest_jumps(from, to, moves)..=moves.min(budget.into()) {
            let leg = Leg { from, to, moves, jumps: jumps as u8 };
            if search.has_route(leg, End::Goal)? {
                return Some(leg);
            }
        }
    }
    None
}

/// Tries the cells that the bound allows, row by row. `None` shows nothing.
pub fn midpoint(plane: &Plane<'_>, scratch: &mut [u8], leg: Leg) -> Option<Midpoint> {
    let Leg { from, to, moves, jumps } = leg;
    if moves > SHORT && within_reach(from, to, moves - MAX_DETOUR - 2, jumps) {
        return None;
    }
    let mut search = Search::new(plane, scratch, moves)?;
    let (before, after) = leg.halves();
    // How far each half can go along one axis, and along both.
    let [one_axis, both] = [1, 2]
        .map(|gain| [before, after].map(|moves| (moves + gain * moves.min(jumps.into())) as i32));
    let [rows, cols] = [[from.row, to.row], [from.col, to.col]].map(|ends| ends.map(i32::from));
    let spare = (moves + 2 * u32::from(jumps) - from.steps_to(to)) as i32 / 2;
    let last = plane.layout.size.last_cell();
    for row in between(rows, one_axis, spare, last.row) {
        let across = |one_axis: i32, both: i32, end: i32| one_axis.min(both - (row - end).abs());
        let reach = [across(one_axis[0], both[0], rows[0]), across(one_axis[1], both[1], rows[1])];
        let cols = between(cols, reach, spare, last.col);
        let is_other_colour = (cols.start + row + (from.row + from.col) as i32 + before as i32) & 1;
        search.tries = search.tries.checked_sub(1 + cols.len() as u32 / 8)?;
        for col in (cols.start + is_other_colour..cols.end).step_by(2) {
            let cell = Cell::new(row as u16, col as u16);
            let (least, rest) = (fewest_jumps(from, cell, before), fewest_jumps(cell, to, after));
            if least + rest > jumps.into() || plane.value(cell) == WALL {
                continue;
            }
            for spent in least as u8..=(jumps - rest as u8).min(before.min(255) as u8) {
                let back = Leg { from: cell, to: from, moves: before, jumps: spent };
                let on = Leg { from: cell, to, moves: after, jumps: jumps - spent };
                if within_reach(cell, to, after, on.jumps)
                    && search.has_route(back, End::Start)?
                    && search.has_route(on, End::Goal)?
                {
                    return Some(Midpoint { cell, jumps: spent });
                }
            }
        }
    }
    None
}

/// The rows, or columns, up to `last` that are in reach of both ends and at most `spare` beyond them.
fn between(ends: [i32; 2], reach: [i32; 2], spare: i32, last: u16) -> core::ops::Range<i32> {
    let low = (ends[0] - reach[0]).max(ends[1] - reach[1]).max(ends[0].min(ends[1]) - spare);
    let high = (ends[0] + reach[0]).min(ends[1] + reach[1]).min(ends[0].max(ends[1]) + spare);
    low.max(0)..high.min(last.into()) + 1
}

/// Where a search is bound.
#[derive(Clone, Copy)]
enum End {
    Start,
    Goal,
}

struct Search<'a> {
    plane: &'a Plane<'a>,
    /// The states of the walk so far, each with a bit for each move still to try.
    trail: &'a mut [[u8; 8]],
    /// States with no route, by hash. One that is overwritten is merely searched again.
    dead_ends: &'a mut [[u8; 8]],
    tries: u32,
}

impl<'a> Search<'a> {
    fn new(plane: &'a Plane<'a>, scratch: &'a mut [u8], moves: u32) -> Option<Self> {
        if moves > 1 << 14 {
            return None;
        }
        // A flood grows with the square of the moves.
        let tries = TRIES_PER_MOVE * moves + moves * moves / 64;
        let (trail, slots) = scratch.as_chunks_mut().0.split_at_mut_checked(moves as usize)?;
        let dead_ends = slots.get_mut(..slots.len().min(tries as usize / 2).min(1 << 16))?;
        dead_ends.as_flattened_mut().fill(0);
        Some(Self { plane, trail, dead_ends, tries })
    }

    /// Whether a walk has just the leg's moves, and at most its jumps. The leg must be within the
    /// bound. `None` once out of tries.
    fn has_route(&mut self, leg: Leg, end: End) -> Option<bool> {
        let heading =
            |state: State| Heading::new(state.cell, leg.to, state.moves.into(), state.jumps);
        let mut state = State { cell: leg.from, moves: leg.moves as u16, jumps: leg.jumps };
        // The bound is exact for a single move.
        while state.moves > 1 {
            self.tries = self.tries.checked_sub(1)?;
            let mut untried = heading(state).promising();
            state = loop {
                let depth = usize::from(leg.moves as u16 - state.moves);
                if let Some(next) = self.next_move(state, &heading(state), &mut untried, end) {
                    *self.trail.get_mut(depth).never_misses()? = state.pack(untried);
                    break next;
                }
                *self.dead_ends.get_mut(state.slot(self.dead_ends.len()))? = state.pack(end as u16);
                let Some(depth) = depth.checked_sub(1) else { return Some(false) };
                (state, untried) = State::unpack(*self.trail.get(depth).never_misses()?);
            };
        }
        Some(true)
    }

    /// Takes moves off `untried` until one is worth making.
    #[inline]
    fn next_move(
        &self,
        state: State,
        heading: &Heading,
        untried: &mut u16,
        end: End,
    ) -> Option<State> {
        while *untried != 0 {
            let (cell, spent) = heading.nth(untried.trailing_zeros() as usize);
            *untried &= *untried - 1;
            let next = State { cell, moves: state.moves - 1, jumps: state.jumps - spent };
            if self.plane.layout.size.contains(cell)
                && self.plane.value(cell) != WALL
                && self.dead_ends.get(next.slot(self.dead_ends.len()))
                    != Some(&next.pack(end as u16))
            {
                return Some(next);
            }
        }
        None
    }
}

/// A cell, and what is left to spend from there.
#[derive(Clone, Copy)]
struct State {
    cell: Cell,
    moves: u16,
    jumps: u8,
}

impl State {
    /// With 12 bits of the caller's. Only a state with no moves left can be all zeros.
    fn pack(self, tag: u16) -> [u8; 8] {
        // A row has 13 bits, so the top of a packed cell is free.
        let (cell, rest) = (self.cell.pack(), u32::from(self.moves) << 8 | u32::from(self.jumps));
        (u64::from(cell) << 35 | u64::from(rest) << 12 | u64::from(tag)).to_ne_bytes()
    }

    fn unpack(bytes: [u8; 8]) -> (Self, u16) {
        let word = u64::from_ne_bytes(bytes);
        let (cell, moves) = (Cell::unpack((word >> 35) as u32), (word >> 20) as u16 & 0x7fff);
        (Self { cell, moves, jumps: (word >> 12) as u8 }, word as u16 & 0xfff)
    }

    /// One of at most 2¹⁶ slots.
    fn slot(self, slots: usize) -> usize {
        let mixed = self.cell.pack() ^ u32::from(self.jumps) << 11 ^ u32::from(self.moves) << 26;
        let hash = (mixed ^ mixed >> 9).wrapping_mul(0x9e37_79b1) >> 16;
        (hash as usize * slots) >> 16
    }
}
