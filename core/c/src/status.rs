//! What every function returns, and how the core's errors map to that.

use core::ffi::c_char;

use gridhop_core::Error;

use self::gridhop_status::*;

// A new status would be a warning in each C++ `switch` that lists them all.
/// What every function returns. Errors are below 0, and the results other than success above it.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum gridhop_status {
    /// Done. After a search: there is a route.
    GRIDHOP_OK = 0,
    /// The search needs another time slice.
    GRIDHOP_SEARCHING = 1,
    /// There is no route.
    GRIDHOP_UNREACHABLE = 2,
    /// There is no route within the limit. A higher one may find one.
    GRIDHOP_OVER_LIMIT = 3,
    /// The array holds only the first part of the route. The count says how much there is in all.
    GRIDHOP_ROUTE_TOO_LONG = 4,
    /// A pointer is null. Only a `context`, an array of length 0, and those said to, may be.
    GRIDHOP_NULL_POINTER = -1,
    /// A pointer is not aligned for its type, or lent memory for a `gridhop_word`.
    GRIDHOP_MISALIGNED = -2,
    /// The memory or the scratch is shorter than its macro says, or a table than its map.
    GRIDHOP_MEMORY_TOO_SMALL = -3,
    /// The map has fewer bytes than its rows and columns call for.
    GRIDHOP_MAP_TOO_SMALL = -4,
    /// A field or an argument holds none of its enum's values, or a map was not made by
    /// `gridhop_prepare` where it must be.
    GRIDHOP_UNKNOWN_ENUM = -5,
    /// The rules' ground does not go with their moves, their map's format or their `max_cost`, or
    /// the call does not go with the rules.
    GRIDHOP_BAD_RULES = -6,
    /// The rows or the columns are not from 1 to 8192, or a table has other rows, columns or
    /// `item_bytes` than it must.
    GRIDHOP_BAD_SIZE = -7,
    /// `queue_len` is 0.
    GRIDHOP_NO_QUEUE = -8,
    /// A cell is outside the map.
    GRIDHOP_OFF_MAP = -9,
    /// A start is a wall or too near to one to back away, or every goal is a wall or shut.
    GRIDHOP_BLOCKED = -10,
    /// A budget, the cost of a move, `offsets_len` or the number of states is above its limit.
    GRIDHOP_TOO_GREAT = -11,
    /// There is no search to go on with, or the last one has found no route to give.
    GRIDHOP_NO_SEARCH = -12,
    /// The total cost does not fit 32 bits, or a cost or a distance does not fit a table's items.
    GRIDHOP_OVERFLOW = -13,
    /// A callback gave a cost above `max_cost`, a bad estimate or a bad state, or the map or a
    /// setting changed during a search.
    GRIDHOP_BROKEN_RULES = -14,
}

/// Anything but success ends a call early.
pub type Result<T = ()> = core::result::Result<T, gridhop_status>;

#[inline(always)]
pub fn status_of(call: impl FnOnce() -> Result) -> gridhop_status {
    call().err().unwrap_or(GRIDHOP_OK)
}

impl From<Error> for gridhop_status {
    #[inline(always)]
    fn from(error: Error) -> Self {
        match error {
            Error::BadSize { .. } | Error::MapResized { .. } => GRIDHOP_BAD_SIZE,
            Error::StorageTooSmall { .. } | Error::RulesNeedMore { .. } => GRIDHOP_MEMORY_TOO_SMALL,
            Error::WrongMapLength { .. } => GRIDHOP_MAP_TOO_SMALL,
            Error::OffMap { .. } => GRIDHOP_OFF_MAP,
            Error::Blocked { .. } => GRIDHOP_BLOCKED,
            Error::TooManyJumps
            | Error::TooManyMoves
            | Error::TooManyStates
            | Error::CostTooGreat
            | Error::CostTooGreatForStates { .. }
            | Error::BudgetTooGreat => GRIDHOP_TOO_GREAT,
            Error::NoSearch => GRIDHOP_NO_SEARCH,
            Error::HasStates | Error::NoSuchHeading | Error::OddTurnCost => GRIDHOP_BAD_RULES,
            Error::Overflow | Error::DistanceTooGreat { .. } => GRIDHOP_OVERFLOW,
            // The others come from calls that are not made here.
            _ => GRIDHOP_BROKEN_RULES,
        }
    }
}

/// The name of a status, such as "GRIDHOP_OFF_MAP". Any other number is "unknown status".
#[unsafe(no_mangle)]
pub extern "C" fn gridhop_status_name(status: i32) -> *const c_char {
    macro_rules! name_among {
        ($($name:ident)*) => {{
            // Fails to compile if a status is left out.
            let ($($name)|*) = GRIDHOP_OK;
            $(if status == $name as i32 { concat!(stringify!($name), "\0") } else)* { "unknown status\0" }
        }};
    }
    let name = name_among!(
        GRIDHOP_OK GRIDHOP_SEARCHING GRIDHOP_UNREACHABLE GRIDHOP_OVER_LIMIT GRIDHOP_ROUTE_TOO_LONG
        GRIDHOP_NULL_POINTER GRIDHOP_MISALIGNED GRIDHOP_MEMORY_TOO_SMALL GRIDHOP_MAP_TOO_SMALL
        GRIDHOP_UNKNOWN_ENUM GRIDHOP_BAD_RULES GRIDHOP_BAD_SIZE GRIDHOP_NO_QUEUE GRIDHOP_OFF_MAP
        GRIDHOP_BLOCKED GRIDHOP_TOO_GREAT GRIDHOP_NO_SEARCH GRIDHOP_OVERFLOW GRIDHOP_BROKEN_RULES
    );
    name.as_ptr().cast()
}
