//! The midpoint of any leg, by a flood from each end.

use super::leg::{Leg, Midpoint};
use crate::arch::short_cut;
use crate::chessboard::{NO_JUMPS_LEFT, UNSEEN, WALL};
use crate::jump::bound::lower_bound;
use crate::jump::engine::Jump;
use crate::jump::flood::Aim;
use crate::jump::plane::{BLOCK, NOTED};
use crate::miss::NeverMisses;
use crate::{Cell, Progress};

/// The whole route as a leg, or `None` if there is no route.
pub fn whole(engine: &mut Jump<'_>, from: Cell, to: Cell, budget: u8) -> Option<Leg> {
    let flood_within = |engine: &mut Jump<'_>, moves| {
        engine.flood.start(&mut engine.plane, from, budget);
        engine.flood.aim(Aim { to, moves, jumps: budget });
        engine.flood.run(&mut engine.plane, Some(to), moves).moves()
    };
    let moves = short_cut(|| {
        let bound = lower_bound(from, to, budget);
        // A flood from the start would be the last to find that the goal is sealed off.
        engine.flood.start(&mut engine.plane, to, budget);
        if engine.flood.run(&mut engine.plane, Some(from), bound / 64 + 1) == Progress::Unreachable
        {
            return Some(None);
        }
        // Most long routes make a small detour, and a flood aimed at that covers far less ground.
        (bound > 32).then(|| flood_within(engine, bound + bound / 4))?.map(Some)
    })
    .unwrap_or_else(|| flood_within(engine, u32::MAX))?;
    Some(Leg { from, to, moves, jumps: budget + NO_JUMPS_LEFT - engine.plane.value(to) })
}

/// A block's number and its cells. One colour's blocks fit `scratch`, which is as long as both.
type Saved = [u8; size_of::<u32>() + NOTED];

pub fn midpoint(
    Jump { plane, flood }: &mut Jump<'_>,
    scratch: &mut [u8],
    leg: Leg,
) -> Option<Midpoint> {
    let (before, after) = leg.halves();
    flood.start(plane, leg.from, leg.jumps);
    flood.aim(Aim { to: leg.to, moves: leg.moves, jumps: leg.jumps });
    flood.run(plane, None, before);
    let (saved, mut len): (&mut [Saved], _) = (scratch.as_chunks_mut().0, 0);
    for block in plane.written_blocks() {
        let (number, values) = saved.get_mut(len).never_misses()?.split_first_chunk_mut()?;
        *number = (block as u32).to_ne_bytes();
        *values.first_chunk_mut()? = *plane.block(block)?;
        len += 1;
    }

    flood.start(plane, leg.to, leg.jumps);
    flood.aim(Aim { to: leg.from, moves: leg.moves, jumps: leg.jumps });
    flood.run(plane, None, after);
    let meets = |(&forward, &backward): (&u8, &u8)| {
        let both_reach = (forward != WALL) & (forward.min(backward) != UNSEEN);
        both_reach & (forward.saturating_add(backward) >= leg.jumps + 2 * NO_JUMPS_LEFT)
    };
    saved.get(..len)?.iter().find_map(|saved| {
        let (&number, forward) = saved.split_first_chunk()?;
        let block = u32::from_ne_bytes(number) as usize;
        if !plane.may_have_written(block) {
            return None;
        }
        let mut pairs = forward.iter().zip(plane.block(block)?);
        // Unlike `any`, a fold with no early exit vectorises.
        if !pairs.clone().fold(false, |any, pair| any | meets(pair)) {
            return None;
        }
        let nth = pairs.position(meets)?;
        let jumps = leg.jumps + NO_JUMPS_LEFT - forward.get(nth)?;
        Some(Midpoint { cell: plane.layout.cell(block * BLOCK + nth), jumps })
    })
}
