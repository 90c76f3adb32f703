//! The heuristic: what steps and jumps could do if there were no walls. A segment's budget is its jumps.

use crate::Cell;
pub use crate::breadth_first::halving::Segment;

impl Segment {
    /// The segment whose moves are h, a lower bound on the distance.
    pub(super) fn shortest(from: Cell, to: Cell, jumps: u8) -> Self {
        // Every move changes the colour of the square, so the moves go up in twos.
        let steps = from.steps_to(to);
        let moves = steps - 2 * u32::from(jumps).min(steps / 2);
        let mut segment = Self { from, to, moves, budget: jumps };
        while !segment.is_feasible() {
            segment.moves += 2;
        }
        segment
    }

    /// False only if no route fits the segment, even with no walls.
    #[inline]
    pub(super) fn is_feasible(self) -> bool {
        self.fewest_jumps() <= self.moves.min(self.budget.into())
    }

    /// No walk of these moves has fewer jumps. Over a step, a jump gains at most 2 on both axes
    /// together, and at most 1 on either.
    #[inline]
    pub(super) fn fewest_jumps(self) -> u32 {
        let rows = u32::from(self.from.row).abs_diff(self.to.row.into());
        let cols = u32::from(self.from.col).abs_diff(self.to.col.into());
        let short_by = |gap: u32| gap.saturating_sub(self.moves);
        short_by(rows + cols).div_ceil(2).max(short_by(rows.max(cols)))
    }
}
