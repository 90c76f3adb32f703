//! The rules as C states them.

use core::ffi::c_void;
use core::mem::offset_of;

use gridhop_core::rules::{self, Maze, Offset, SeenMaze};

use crate::cell::gridhop_cell;
use crate::map::gridhop_map;

/// What `GRIDHOP_EIGHT` multiplies the cost of a step by.
pub const GRIDHOP_STRAIGHT: u32 = 70;
/// What `GRIDHOP_EIGHT` multiplies the cost of a diagonal by: the above times the root of 2.
pub const GRIDHOP_DIAGONAL: u32 = 99;
/// In a cell of a `GRIDHOP_MAZE`, a wall towards the row above, which has the lower number.
pub const GRIDHOP_NORTH: u8 = 1;
/// A wall towards the next column.
pub const GRIDHOP_EAST: u8 = 2;
/// A wall towards the row below.
pub const GRIDHOP_SOUTH: u8 = 4;
/// A wall towards the column before.
pub const GRIDHOP_WEST: u8 = 8;
/// In a cell of a `GRIDHOP_MAZE`, all four sides have been seen: see `gridhop_cheapest_set_unseen`.
pub const GRIDHOP_ALL_SEEN: u8 = 0xf0;
/// The most that a move may cost. With more than two states or headings, it must also be below
/// 33,554,432 divided by their number, rounded up to a power of two.
pub const GRIDHOP_MAX_COST: u32 = 10_000_000;
/// What a cost callback returns for a move that is not allowed.
pub const GRIDHOP_NO_MOVE: u32 = 0xffff_ffff;

// cbindgen cannot see into the core.
const _: () = {
    assert!(GRIDHOP_STRAIGHT == rules::STRAIGHT && GRIDHOP_DIAGONAL == rules::DIAGONAL);
    assert!(GRIDHOP_NORTH == Maze::NORTH && GRIDHOP_EAST == Maze::EAST);
    assert!(GRIDHOP_SOUTH == Maze::SOUTH && GRIDHOP_WEST == Maze::WEST);
    assert!(GRIDHOP_ALL_SEEN == SeenMaze::ALL_SEEN && GRIDHOP_MAX_COST == rules::MAX_COST);
    assert!(size_of::<Offset>() == 2 && offset_of!(Offset, 0) == 0 && offset_of!(Offset, 1) == 1);
};

/// The moves that can be tried from a cell.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum gridhop_moves {
    /// Up, down, left and right.
    GRIDHOP_FOUR = 0,
    /// Diagonals too, which cut no corner. Costs are times `GRIDHOP_STRAIGHT` or `GRIDHOP_DIAGONAL`.
    GRIDHOP_EIGHT = 1,
    /// Steps and diagonals at the same cost. Only the landing cell counts.
    GRIDHOP_KING = 2,
    /// A chess knight's jumps. Only the landing cell counts.
    GRIDHOP_KNIGHT = 3,
    /// Those in `offsets`. Only with `GRIDHOP_CALLBACK`.
    GRIDHOP_OFFSETS = 4,
    /// As `GRIDHOP_EIGHT`, but a diagonal needs only its landing cell to be free.
    GRIDHOP_CUT_CORNERS = 5,
    /// Hexagons in axial coordinates, where each row lies half a cell further right than the one
    /// above: the four steps, down and left, and up and right.
    GRIDHOP_HEX = 6,
}

/// What a move costs, given the number of the cell that it lands on.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum gridhop_ground {
    /// 0 is free and costs 1. Any other number is a wall.
    GRIDHOP_WALLS = 0,
    /// The number is the cost. 0 is a wall, and so is a number above `max_cost`.
    GRIDHOP_COSTS = 1,
    /// 0 costs nothing. Any other number is a wall that costs 1 to break.
    GRIDHOP_BREAKABLE = 2,
    /// Each byte holds the walls around its cell, as `GRIDHOP_NORTH` and so on. A wall counts
    /// whichever of its two cells has it, and the outer edge needs none. The upper four bits are yours,
    /// or for `gridhop_cheapest_set_unseen`. A step costs 1. Only with `GRIDHOP_FOUR` and `GRIDHOP_BYTES`.
    GRIDHOP_MAZE = 3,
    /// `cost` decides, and only the map's rows and columns are used. For `GRIDHOP_EIGHT` or
    /// `GRIDHOP_CUT_CORNERS` take `GRIDHOP_KING`, which has the same moves.
    GRIDHOP_CALLBACK = 4,
}

/// A move, as rows down and columns right.
#[repr(C)]
pub struct gridhop_offset {
    pub down: i8,
    pub right: i8,
}

/// The cost of a move between two cells of the map, or `GRIDHOP_NO_MOVE`. 0 is a cost like any other.
pub type gridhop_cost_fn =
    Option<unsafe extern "C" fn(context: *mut c_void, from: gridhop_cell, to: gridhop_cell) -> u32>;

// A new field would break the programs that fill this in by position, or field by field.
/// Moves and their costs. Leave unused fields 0: with only a map, it is four steps past walls.
#[repr(C)]
pub struct gridhop_rules {
    pub map: gridhop_map,
    /// A `gridhop_moves`.
    pub moves: u32,
    /// A `gridhop_ground`.
    pub ground: u32,
    /// The greatest cost: 1 to 255 for `GRIDHOP_COSTS`, and up to `GRIDHOP_MAX_COST` for a callback.
    pub max_cost: u32,
    pub cost: gridhop_cost_fn,
    /// Handed to `cost`.
    pub context: *mut c_void,
    pub offsets: *const gridhop_offset,
    /// At most 16.
    pub offsets_len: usize,
}
