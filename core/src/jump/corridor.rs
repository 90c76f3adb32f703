//! Narrow levels with no jumps, in a loop lean enough to stay in registers.

use core::ops::Range;

use super::plane::{is_seen, note_unspilled_write};
use crate::arch::unrolled;
use crate::chessboard::{Layout, NO_JUMPS_LEFT, UNSEEN};
use crate::miss::NeverMisses;
use crate::ring::Ring;

/// Goes on from `moves.start` moves, to the goal or `moves.end` at most. Returns how far it came.
#[inline(never)]
pub fn run(
    layout: Layout,
    cells: &mut [u8],
    flags: &mut [u8],
    ring: &mut Ring<'_>,
    moves: Range<u32>,
    goal: usize,
    mut discovered: impl FnMut(usize, u32),
) -> u32 {
    // From the cell above to the one below. In terms of one number, these need no range checks.
    let left = usize::from(layout.size.cols / 2) + 1;
    let (steps, span) = ([left + 1, 2 * left + 1, left, 0], 2 * left + 2);
    let to_above = |index| (layout.first_neighbour(index) + left + 1).wrapping_sub(index) as u32;
    // A level has one colour, so two offsets take turns. Each level begins by swapping them.
    let colour = usize::from(ring.front() as usize >= layout.half);
    let offsets = [1 - colour, colour].map(|colour| to_above(layout.first_of(colour)));
    let mut state = (cells, moves.start, offsets);
    ring.run(
        Ring::narrow(4),
        &mut state,
        |(cells, so_far, offsets)| {
            if *so_far >= moves.end || is_seen(cells, goal) {
                return false;
            }
            (*so_far, *offsets) = (*so_far + 1, [offsets[1], offsets[0]]);
            true
        },
        #[inline(always)]
        |(cells, so_far, [to_above, _]), index, ring| {
            note_unspilled_write(flags, index as usize);
            let above = index.wrapping_add(*to_above);
            let around = cells.get_mut(above as usize..above as usize + span);
            let Some(around) = around.never_misses() else { return };
            unrolled(
                &steps,
                #[inline(always)]
                |offset| {
                    if let Some(value @ &mut UNSEEN) = around.get_mut(offset).never_misses() {
                        *value = NO_JUMPS_LEFT;
                        discovered(above as usize + offset, *so_far);
                        ring.push_if(true, above + offset as u32);
                    }
                },
            );
        },
    );
    state.1
}
