//! The limits that errors name. Each is exported beside what it limits.

/// The largest budget of jumps.
pub const MAX_JUMPS: u32 = 250;

/// The greatest height that a [`Packed`](crate::climb::Packed) grid holds.
pub const MAX_PACKED_HEIGHT: u32 = 63;
