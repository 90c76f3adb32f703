use core::fmt;

use crate::grid::{Cell, MAX_SIDE, Size};
use crate::limits::{MAX_BUDGET, MAX_COST, MAX_JUMPS, MAX_MOVES, MAX_PACKED_HEIGHT, MAX_STATES};

/// Why a call was refused. An unreachable goal is a result, not an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// A side is 0 or above [`MAX_SIDE`].
    BadSize {
        /// The size asked for.
        size: Size,
    },
    /// A lent slice is too short.
    StorageTooSmall {
        /// The length that it needs.
        needed: usize,
        /// The length that it has.
        given: usize,
    },
    /// A map's slice does not match its size.
    WrongMapLength {
        /// The length that it needs.
        needed: usize,
        /// The length that it has.
        given: usize,
    },
    /// A cell is outside the grid.
    OffMap {
        /// The cell.
        cell: Cell,
        /// The grid's size.
        size: Size,
    },
    /// The start or the goal is a wall, or has no height. For a robot, it may also be a goal that is too near
    /// to a wall, or a start from which there is no backing away.
    Blocked {
        /// The cell.
        cell: Cell,
    },
    /// The budget is above [`MAX_JUMPS`].
    TooManyJumps,
    /// A height is above [`MAX_PACKED_HEIGHT`].
    HeightTooGreat,
    /// The call continues a search or reads its result, and the last search was not of that kind.
    NoSearch,
    /// A cell is further away than the table's type can say.
    DistanceTooGreat {
        /// The most that it can say.
        limit: u32,
    },
    /// A [`TextMap`](crate::map::TextMap) holds a character that stands for no cell.
    BadSymbol {
        /// Where it is.
        cell: Cell,
    },
    /// A row of a [`TextMap`](crate::map::TextMap) is not as long as the first.
    RaggedRow {
        /// The row, counted from 0.
        row: u16,
        /// The length of the first.
        cols: u16,
    },
    /// An edit changed the size of a solver's map, or a table is of another map.
    MapResized {
        /// The size that the solver or the table was made for.
        size: Size,
    },
    /// The rules have more than [`MAX_MOVES`] moves.
    TooManyMoves,
    /// The rules' greatest cost is above [`MAX_COST`].
    CostTooGreat,
    /// The rules' greatest cost is above what rules with so many states may have, which is less than
    /// [`MAX_COST`].
    CostTooGreatForStates {
        /// The most that a move may cost.
        limit: u32,
        /// The number of the rules' states.
        states: u16,
    },
    /// The budget is above [`MAX_BUDGET`].
    BudgetTooGreat,
    /// The search came to totals too near `u32::MAX` to add another move to.
    Overflow,
    /// The rules have more states than [`MAX_STATES`] allows, or none.
    TooManyStates,
    /// The rules have states, and this kind of search cannot follow them.
    HasStates,
    /// The map fits the solver's storage, but not under these rules. Size it for what they need.
    RulesNeedMore {
        /// The rules' greatest cost.
        max_cost: u32,
        /// The number of their states.
        states: u16,
    },
    /// A heading is not one of the rules' moves, or those are not the four or eight of a compass.
    NoSuchHeading,
    /// With diagonal moves, the cost of a quarter turn must be even.
    OddTurnCost,
    /// [`Landmarks`](crate::cheapest::Landmarks) need two-way moves, and this one has no way back.
    OneWayMove {
        /// The cell that it leaves.
        from: Cell,
        /// The cell that it lands on.
        to: Cell,
    },
    /// The rules broke the contract of [`Rules`](crate::rules::Rules), as when their map is edited
    /// between the time slices of a search.
    BrokenRules,
    /// The rules have [links](crate::rules::Linked), and this call cannot take such rules.
    HasLinks,
    /// A move of the rules can lead from one of the [`Regions`](crate::map::Regions) to another.
    MovesLeaveRegions,
    /// A side is above [`MAX_SIDE`].
    #[cfg(feature = "alloc")]
    SideTooLong {
        /// The length asked for.
        side: usize,
    },
    /// A row or a column is negative, or too great for a [`Cell`].
    #[cfg(feature = "alloc")]
    NoSuchCell {
        /// The row, or the nearest `isize`.
        row: isize,
        /// The column, or the nearest `isize`.
        col: isize,
    },
    /// A [`Grid`](crate::Grid) was not told of a unit of this size.
    #[cfg(feature = "alloc")]
    NoSuchUnit {
        /// The unit's size.
        size: Size,
    },
    /// The allocator refused a buffer.
    #[cfg(feature = "alloc")]
    OutOfMemory {
        /// The buffer's length.
        bytes: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadSize { size } => {
                write!(f, "the grid is {size}, but each side must be from 1 to {MAX_SIDE}")
            }
            Self::StorageTooSmall { needed, given } => {
                write!(f, "the storage has length {given}, but needs {needed}")
            }
            Self::WrongMapLength { needed, given } => {
                write!(f, "the map has length {given}, but its size calls for {needed}")
            }
            Self::OffMap { cell, size } => write!(f, "cell {cell} is off the map of {size}"),
            Self::Blocked { cell } => write!(f, "cell {cell} cannot be entered"),
            Self::TooManyJumps => write!(f, "the limit is {MAX_JUMPS} jumps"),
            Self::HeightTooGreat => write!(f, "the limit on heights is {MAX_PACKED_HEIGHT}"),
            Self::NoSearch => f.write_str("no search is under way"),
            Self::DistanceTooGreat { limit } => {
                write!(f, "the table's type holds distances up to {limit}, and a greater one is needed")
            }
            Self::BadSymbol { cell } => write!(f, "cell {cell} is none of '.', '#', 'S' and 'G'"),
            Self::RaggedRow { row, cols } => {
                write!(f, "row {row} differs in length from row 0, whose length is {cols}")
            }
            Self::MapResized { size } => write!(f, "the map must have {size}, as the solver or the table was made for that"),
            Self::TooManyMoves => write!(f, "the limit is {MAX_MOVES} kinds of move"),
            Self::CostTooGreat => write!(f, "the limit on a move's cost is {MAX_COST}"),
            Self::CostTooGreatForStates { limit, states } => {
                write!(f, "with {states} states, the limit on a move's cost is {limit}")
            }
            Self::BudgetTooGreat => write!(f, "the limit on a budget is {MAX_BUDGET}"),
            Self::Overflow => f.write_str("the total cost is too great for 32 bits"),
            Self::TooManyStates => {
                write!(f, "the limit is {MAX_STATES} states, or fewer on a large map")
            }
            Self::HasStates => f.write_str("this search cannot follow rules with states"),
            Self::RulesNeedMore { max_cost, states } => write!(
                f,
                "the storage is too small: the rules need a max_cost of {max_cost} and {states} state{}",
                if *states == 1 { "" } else { "s" }
            ),
            Self::NoSuchHeading => f.write_str("the rules have no move with that heading"),
            Self::HasLinks => f.write_str("this call cannot take rules with links"),
            Self::MovesLeaveRegions => f.write_str("the rules have moves that the regions lack"),
            #[cfg(feature = "alloc")]
            Self::SideTooLong { side } => write!(f, "a side is {side}, but the limit is {MAX_SIDE}"),
            #[cfg(feature = "alloc")]
            Self::NoSuchCell { row, col } => write!(f, "cell {row},{col} is off the map"),
            #[cfg(feature = "alloc")]
            Self::NoSuchUnit { size } => write!(f, "the grid has no unit of {size}: call add_unit"),
            #[cfg(feature = "alloc")]
            Self::OutOfMemory { bytes } => {
                write!(f, "out of memory: {} MB more are needed", bytes.div_ceil(1_000_000))
            }
            Self::OddTurnCost => f.write_str("with diagonals, a quarter turn's cost must be even"),
            Self::OneWayMove { from, to } => {
                write!(f, "landmarks need two-way moves, but the move from {from} to {to} is one-way")
            }
            Self::BrokenRules => f.write_str(
                "the map changed during a search, or the rules broke their maximum cost or lower bound",
            ),
        }
    }
}

impl core::error::Error for Error {}

impl Size {
    pub(crate) fn check(self) -> Result<(), Error> {
        if self.is_valid() { Ok(()) } else { Err(Error::BadSize { size: self }) }
    }

    pub(crate) fn check_contains(self, cell: Cell) -> Result<(), Error> {
        if self.contains(cell) { Ok(()) } else { Err(Error::OffMap { cell, size: self }) }
    }
}

/// The first `needed` items of a lent slice.
pub(crate) fn borrow<T>(storage: &mut [T], needed: usize) -> Result<&mut [T], Error> {
    let given = storage.len();
    storage.get_mut(..needed).ok_or(Error::StorageTooSmall { needed, given })
}
