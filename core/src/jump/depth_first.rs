//! Depth-first search with a limit on f = g + h: one iteration of IDA*.
//!
//! It is for routes that are nearly as short as with no walls. The limit leaves those so little room that
//! one is found long before a flood would reach the goal. It stores only the moves of the present path,
//! and every node on that path has an f within the limit.

use super::heuristic::Segment;

/// Looks for a walk of just the segment's moves and at most its jumps, and says whether there is
/// one. It gives up, with `None`, when it has made `tries` moves.
///
/// `enter` is asked about each cell on the grid or beside it that is within the limit, as the start of
/// what would remain. It must refuse walls, and should refuse what it has seen before.
///
/// `path` gets a [`Choice`] for each move. Its length is a power of two, and if that is less than
/// the moves, the walk can back up only so far.
#[inline]
pub fn walk(
    whole: Segment,
    path: &mut [u8],
    tries: &mut u32,
    mut enter: impl FnMut(Segment) -> bool,
) -> Option<bool> {
    let (mut rest, mut choice) = (whole, Choice::first(whole));
    let (mut depth, mut deepest, mut is_open_ground) = (0_usize, 0, true);
    let wrap = path.len().wrapping_sub(1);
    while rest.moves > 0 {
        if choice.is_past_the_last(rest) {
            if depth == 0 {
                return Some(false);
            } else if deepest - depth > wrap {
                return None;
            }
            depth -= 1;
            choice = Choice(*path.get(depth & wrap)?);
            rest = choice.undo(rest);
        } else if let Some(next) = choice.make(rest) {
            if enter(next) {
                *tries = tries.checked_sub(1)?;
                *path.get_mut(depth & wrap)? = choice.0;
                (rest, depth, deepest) = (next, depth + 1, deepest.max(depth + 1));
                choice =
                    if is_open_ground { choice.straight_on(rest) } else { Choice::first(rest) };
                continue;
            }
            is_open_ground = false;
        }
        choice.0 += 1;
    }
    Some(true)
}

/// The two orders in which moves are tried: steps first, or jumps first. A move is given as cells
/// towards the goal along one axis and along the other. Only the first four move away on neither.
#[rustfmt::skip]
const ORDERS: [[(i8, i8); 12]; 2] = [
    [(1, 0), (0, 1), (2, 1), (1, 2), (2, -1), (-1, 2), (0, -1), (-1, 0), (1, -2), (-2, 1), (-1, -2), (-2, -1)],
    [(2, 1), (1, 2), (1, 0), (0, 1), (2, -1), (-1, 2), (0, -1), (-1, 0), (1, -2), (-2, 1), (-1, -2), (-2, -1)],
];

/// One of the twelve moves. The low four bits are its place in one of [`ORDERS`]. The high four say
/// which order that is, which axis comes first, and which way the goal lies on each.
#[derive(Clone, Copy)]
pub struct Choice(pub u8);

impl Choice {
    const PLACE: u8 = 15;
    const JUMPS_FIRST: u8 = 16;
    const ROWS_FIRST: u8 = 32;
    const UP: u8 = 64;
    const LEFT: u8 = 128;

    /// The four steps: right, down, left and up.
    pub const STEPS: [Self; 4] = [Self(0), Self(1), Self(7), Self(6)];

    /// Among walls, it pays to close the longer gap first, which leaves two ways on from each cell.
    #[inline]
    fn first(Segment { from, to, moves, budget: jumps }: Segment) -> Self {
        let bit = |bit: u8, is_set: bool| if is_set { bit } else { 0 };
        // Keep jumps for the walls ahead, but not so long that the end must be all jumps.
        Self(
            bit(Self::JUMPS_FIRST, 3 * u32::from(jumps) > moves)
                | bit(Self::ROWS_FIRST, from.row.abs_diff(to.row) > from.col.abs_diff(to.col))
                | bit(Self::UP, to.row < from.row)
                | bit(Self::LEFT, to.col < from.col),
        )
    }

    /// As [`first`](Self::first), but in this move's order, so that the route keeps straight.
    #[inline]
    fn straight_on(self, rest: Segment) -> Self {
        let order = Self::JUMPS_FIRST | Self::ROWS_FIRST;
        Self(Self::first(rest).0 & !order | self.0 & order)
    }

    #[inline]
    fn is_past_the_last(self, Segment { from, to, moves, budget: jumps }: Segment) -> bool {
        let has_no_slack = || from.steps_to(to) == moves + 2 * u32::from(jumps);
        self.0 & Self::PLACE == 12 || self.0 & Self::PLACE == 4 && has_no_slack()
    }

    /// The same move, backwards.
    pub fn reversed(self) -> Self {
        Self(self.0 ^ (Self::UP | Self::LEFT))
    }

    /// Rows down and columns right, and the jumps that it spends.
    #[inline]
    pub fn offset(self) -> ((i16, i16), u8) {
        let order = &ORDERS[usize::from(self.0 & Self::JUMPS_FIRST != 0)];
        let (one, other) =
            order.get(usize::from(self.0 & Self::PLACE)).copied().unwrap_or_default();
        let (down, right) =
            if self.0 & Self::ROWS_FIRST != 0 { (one, other) } else { (other, one) };
        let mirrored = |bit, by: i8| i16::from(if self.0 & bit != 0 { -by } else { by });
        ((mirrored(Self::UP, down), mirrored(Self::LEFT, right)), u8::from(one != 0 && other != 0))
    }

    /// What remains after this move, if that is within the limit on f.
    #[inline]
    fn make(self, Segment { from, to, moves, budget: jumps }: Segment) -> Option<Segment> {
        let (offset, spent) = self.offset();
        let (from, jumps) = (from.moved(offset), jumps.checked_sub(spent)?);
        // Past the top or the left, a cell wraps round to far out of reach.
        Some(Segment { from, to, moves: moves - 1, budget: jumps })
            .filter(|rest| rest.is_feasible())
    }

    #[inline]
    fn undo(self, Segment { from, to, moves, budget: jumps }: Segment) -> Segment {
        let ((down, right), spent) = self.offset();
        Segment { from: from.moved((-down, -right)), to, moves: moves + 1, budget: jumps + spent }
    }
}
