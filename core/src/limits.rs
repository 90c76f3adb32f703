//! The limits that errors name. Each is exported beside what it limits.

/// The largest budget of jumps.
pub const MAX_JUMPS: u32 = 250;

/// The greatest height that a [`Packed`](crate::climb::Packed) grid holds.
pub const MAX_PACKED_HEIGHT: u32 = 63;

/// The most moves that [`Rules`](crate::rules::Rules) may have.
pub const MAX_MOVES: usize = 16;

/// The most that one move may cost.
pub const MAX_COST: u32 = 10_000_000;

/// The largest budget of cost.
pub const MAX_BUDGET: u32 = 250;
