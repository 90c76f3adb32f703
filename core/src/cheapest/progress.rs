//! What the two ways of searching have in common.

use crate::Cell;

/// What a search is for. As a constant, it leaves each loop only its own work.
pub type Purpose = u8;
pub const ROUTE: Purpose = 0;
pub const RANGE: Purpose = 1;
/// A range from the goals, against the moves.
pub const FIELD: Purpose = 2;

/// The best move into a goal so far. Of equally cheap goals, the first row by row is the best.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub cost: u32,
    /// Packed, which keeps the order of cells.
    pub goal: u32,
    pub last_move: u8,
}

impl Arrival {
    /// Worse than any real one.
    pub const NONE: Self = Self { cost: u32::MAX, goal: u32::MAX, last_move: 0 };

    #[inline(always)]
    pub fn is_real(self) -> bool {
        self.goal != Self::NONE.goal
    }
}

#[derive(Clone, Copy)]
pub struct Progress {
    /// The caller's limit on cost.
    pub limit: u32,
    /// No cell is settled at this estimate or above.
    pub end: u32,
    pub has_one_goal: bool,
    pub arrival: Arrival,
}

impl Progress {
    #[inline(always)]
    pub fn new(limit: u32, overflow_end: u32, has_one_goal: bool) -> Self {
        let end = limit.saturating_add(1).min(overflow_end);
        Self { limit, end, has_one_goal, arrival: Arrival::NONE }
    }

    /// Whether this is the best arrival so far.
    #[inline]
    pub fn arrive(&mut self, cost: u32, goal: Cell, last_move: u8) -> bool {
        let is_best = (cost, goal.pack()) < (self.arrival.cost, self.arrival.goal);
        if is_best {
            self.arrival = Arrival { cost, goal: goal.pack(), last_move };
            // Another goal may be as cheap, so then all cells of this estimate are settled.
            self.end = self.end.min(cost.saturating_add(u32::from(!self.has_one_goal)));
        }
        is_best
    }

    /// For a search whose arrivals all cost the same.
    #[inline(always)]
    pub fn arrive_in_layer(&mut self, cost: u32, goal: Cell) {
        (self.arrival.cost, self.arrival.goal) = (cost, self.arrival.goal.min(goal.pack()));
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
