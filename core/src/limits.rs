//! The limits that errors name. Each is exported beside what it limits.

/// The largest budget of jumps.
pub const MAX_JUMPS: u32 = 250;

/// The greatest height that a [`Packed`](crate::climb::Packed) grid holds.
pub const MAX_PACKED_HEIGHT: u32 = 63;

/// The most moves that [`Rules`](crate::rules::Rules) may have.
pub const MAX_MOVES: usize = 16;

/// The most states that [`Rules`](crate::rules::Rules) may have. Rounded up to a power of two, and
/// times the map's rows plus columns, they are also at most 131,072.
pub const MAX_STATES: u16 = 256;

/// The most that one move may cost. With more than two states, it is also below 2²⁵ divided by
/// their number, rounded up to a power of two.
pub const MAX_COST: u32 = 10_000_000;

/// The largest budget of cost.
pub const MAX_BUDGET: u32 = 250;
