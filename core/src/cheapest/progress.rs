//! What the two ways of searching have in common.

use crate::Cell;

/// What a search is for. As a constant, it leaves each loop only its own work.
pub type Purpose = u8;
pub const ROUTE: Purpose = 0;
pub const RANGE: Purpose = 1;
/// A range from the goals, against the moves.
pub const FIELD: Purpose = 2;

/// The best move into a goal so far. Of equally cheap goals, the first row by row is the best.
#[derive(Clone, Copy, Default)]
pub struct Arrival {
    pub cost: u32,
    pub goal: Cell,
    pub last_move: u8,
}

#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// The caller's limit on cost.
    pub limit: u32,
    /// No cell is settled at this estimate or above.
    pub end: u32,
    pub has_one_goal: bool,
    pub arrival: Option<Arrival>,
}

impl Progress {
    /// Whether this is the best arrival so far.
    #[inline]
    pub fn arrive(&mut self, cost: u32, goal: Cell, last_move: u8) -> bool {
        let is_best =
            self.arrival.is_none_or(|best| (cost, goal.pack()) < (best.cost, best.goal.pack()));
        if is_best {
            self.arrival = Some(Arrival { cost, goal, last_move });
            // Another goal may be as cheap, so then all cells of this estimate are settled.
            self.end = self.end.min(cost.saturating_add(u32::from(!self.has_one_goal)));
        }
        is_best
    }
}

/// Why settling stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    OutOfWork,
    OutOfCells,
    AtTheEnd,
    BrokenRules,
}
