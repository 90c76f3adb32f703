//! Any segment of a route as two halves, by a flood from each end.

use crate::jump::flood::Flood;
use crate::jump::heuristic::Segment;
use crate::jump::records::{BLOCK, NO_JUMPS_LEFT, UNSEEN, WALL};
use crate::miss::NeverMisses;

/// A block's number and its cells. One colour's blocks fit `scratch`, which is as long as both.
type Saved = [u8; size_of::<u32>() + BLOCK];

/// Of the cells that some way along the segment is on after half its moves, the halves meet in the
/// first, row by row. The segment has at least two moves, and no move or jump to spare.
pub fn halve(flood: &mut Flood<'_>, scratch: &mut [u8], whole: Segment) -> Option<[Segment; 2]> {
    let (before, after) = (whole.moves / 2, whole.moves.div_ceil(2));
    flood.run_along(whole, before);
    let (saved, mut len): (&mut [Saved], _) = (scratch.as_chunks_mut().0, 0);
    for block in flood.records.written_blocks(flood.records.colour_after(before)) {
        let (number, values) = saved.get_mut(len).never_misses()?.split_first_chunk_mut()?;
        *number = (block as u32).to_ne_bytes();
        *values.first_chunk_mut()? = *flood.records.written_block(block)?;
        len += 1;
    }

    flood.run_along(whole.reversed(), after);
    let meets = |(&forward, &backward): (&u8, &u8)| {
        let both_reach = (forward != WALL) & (forward.min(backward) != UNSEEN);
        both_reach & (forward.saturating_add(backward) >= whole.jumps + 2 * NO_JUMPS_LEFT)
    };
    saved.get(..len)?.iter().find_map(|saved| {
        let (&number, forward) = saved.split_first_chunk()?;
        let block = u32::from_ne_bytes(number) as usize;
        let nth = forward.iter().zip(flood.records.written_block(block)?).position(meets)?;
        let (middle, left) =
            (flood.records.layout.cell(block * BLOCK + nth), forward.get(nth)? - NO_JUMPS_LEFT);
        Some([
            Segment { to: middle, moves: before, jumps: whole.jumps - left, ..whole },
            Segment { from: middle, moves: after, jumps: left, ..whole },
        ])
    })
}
