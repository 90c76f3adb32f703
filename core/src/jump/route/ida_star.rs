//! IDA* with a transposition table, for routes that are nearly as short as with no walls.
//!
//! It raises the limit on f = g + h, and for each limit the number of jumps, so the first route that it
//! finds has the fewest moves and then the fewest jumps. The scratch bytes hold the path and the table.
//! The table skips only nodes that have failed before, so a failed iteration proves that there is no
//! route within its limit. The search gives up once a flood looks cheaper.

use core::mem;

use crate::jump::depth_first::{Choice, walk};
use crate::jump::heuristic::Segment;
use crate::jump::records::{Records, WALL};
use crate::miss::NeverMisses;

/// The most moves over the lower bound that are worth a try.
pub const MAX_DETOUR: u32 = 2;
const TRIES_PER_MOVE: u32 = 12;

/// Puts the best route at the front of `scratch`, and returns its moves. `None` means that it gave up.
pub fn search(records: &Records<'_>, scratch: &mut [u8], lower_bound: Segment) -> Option<u32> {
    from_one_end(records, scratch, lower_bound).or_else(|| {
        // A dead end that traps a walk one way is seldom in its path the other way.
        let moves = from_one_end(records, scratch, lower_bound.reversed())?;
        let path = scratch.get_mut(..moves as usize).never_misses()?;
        path.iter_mut().for_each(|choice| *choice = Choice(*choice).reversed().0);
        // `reverse` keeps a range check, and so a panic, at opt-level z.
        let mut ends = path.iter_mut();
        while let (Some(first), Some(last)) = (ends.next(), ends.next_back()) {
            mem::swap(first, last);
        }
        Some(moves)
    })
}

/// Tries more and more moves, and for each more and more jumps.
#[inline(never)]
fn from_one_end(records: &Records<'_>, scratch: &mut [u8], lower_bound: Segment) -> Option<u32> {
    let most = lower_bound.moves + MAX_DETOUR;
    // A flood grows with the square of the moves.
    let mut tries = TRIES_PER_MOVE * most + most * most / 128;
    let (path, rest) = scratch.split_at_mut_checked((most as usize).next_power_of_two())?;
    let slots: &mut [Visit] = rest.as_chunks_mut().0;
    let tried = slots.get_mut(..slots.len().min(tries as usize / 2).min(1 << 16))?;
    tried.as_flattened_mut().fill(0);
    let mut segment = lower_bound;
    while segment.moves <= most {
        for jumps in segment.fewest_jumps()..segment.moves.min(lower_bound.budget.into()) + 1 {
            let enter = |rest: Segment| records.value(rest.from) != WALL && is_new(tried, rest);
            if walk(Segment { budget: jumps as u8, ..segment }, path, &mut tries, enter)? {
                return Some(segment.moves);
            }
        }
        segment.moves += 2;
    }
    None
}

/// A cell with the moves and the jumps that were left there, or zeros.
type Visit = [u8; 8];

/// Notes `rest` in a hash table of up to 2¹⁶ slots. What that overwrites is merely tried again.
#[inline]
fn is_new(tried: &mut [Visit], rest: Segment) -> bool {
    let (cell, left) = (rest.from.pack(), 1 << 31 | rest.moves << 8 | u32::from(rest.budget));
    let hash = (cell.wrapping_mul(0x9e37_79b1) ^ left).wrapping_mul(0x85eb_ca6b) >> 16;
    let key = (u64::from(cell) << 32 | u64::from(left)).to_ne_bytes();
    let slot = tried.get_mut((hash as usize * tried.len()) >> 16);
    slot.is_none_or(|slot| mem::replace(slot, key) != key)
}
