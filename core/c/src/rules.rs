//! All the core's ready rules behind one type, so that a program holds each search only once.

use core::ffi::c_void;
use core::mem::offset_of;
use core::ops::RangeInclusive;
use core::ptr;

use gridhop_core::rules::{
    self, Breakable, Costs, Eight, Four, Ground, King, Knight, MAX_COST, MAX_MOVES, Maze, Offset,
    Rules,
};
use gridhop_core::{Cell, Error, Size};

use self::gridhop_ground::*;
use self::gridhop_moves::*;
use crate::lent;
use crate::map::{Map, gridhop_cell, gridhop_map};
use crate::status::Result;
use crate::status::gridhop_status::*;

/// What `GRIDHOP_EIGHT` multiplies the cost of a step by.
pub const GRIDHOP_STRAIGHT: u32 = 70;
/// What `GRIDHOP_EIGHT` multiplies the cost of a diagonal by: the above times the root of 2.
pub const GRIDHOP_DIAGONAL: u32 = 99;
/// In a cell of a `GRIDHOP_MAZE`, a wall towards the row above, which has the lower number.
pub const GRIDHOP_NORTH: u8 = 1;
/// A wall on the right.
pub const GRIDHOP_EAST: u8 = 2;
/// A wall towards the row below.
pub const GRIDHOP_SOUTH: u8 = 4;
/// A wall on the left.
pub const GRIDHOP_WEST: u8 = 8;
/// What a cost callback returns for a move that is not allowed.
pub const GRIDHOP_NO_MOVE: u32 = 0xffff_ffff;

// cbindgen cannot see into the core.
const _: () = {
    assert!(GRIDHOP_STRAIGHT == rules::STRAIGHT && GRIDHOP_DIAGONAL == rules::DIAGONAL);
    assert!(GRIDHOP_NORTH == Maze::NORTH && GRIDHOP_EAST == Maze::EAST);
    assert!(GRIDHOP_SOUTH == Maze::SOUTH && GRIDHOP_WEST == Maze::WEST);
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
    /// whichever of its two cells has it, and the upper four bits are yours. A step costs 1. Only
    /// with `GRIDHOP_FOUR` and `GRIDHOP_BYTES`.
    GRIDHOP_MAZE = 3,
    /// `cost` decides, and only the map's rows and columns are used. Not with `GRIDHOP_EIGHT`: take
    /// `GRIDHOP_KING`, which has the same moves.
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

/// Moves and their costs. Leave unused fields 0: with only a map, it is four steps past walls.
#[repr(C)]
pub struct gridhop_rules {
    pub map: gridhop_map,
    /// A `gridhop_moves`.
    pub moves: u32,
    /// A `gridhop_ground`.
    pub ground: u32,
    /// The greatest cost: 1 to 255 for `GRIDHOP_COSTS`, and up to 10,000,000 for `GRIDHOP_CALLBACK`.
    pub max_cost: u32,
    pub cost: gridhop_cost_fn,
    /// Handed to `cost`.
    pub context: *mut c_void,
    pub offsets: *const gridhop_offset,
    /// At most 16.
    pub offsets_len: usize,
}

/// [`gridhop_rules`] that have been checked.
pub struct AnyRules {
    pub map: Map,
    moves: gridhop_moves,
    ground: gridhop_ground,
    /// Before `GRIDHOP_EIGHT` multiplies it.
    max_cost: u32,
    cost: gridhop_cost_fn,
    context: *mut c_void,
    offsets: &'static [Offset],
}

impl AnyRules {
    /// Four steps over `GRIDHOP_WALLS` or a `GRIDHOP_MAZE`.
    ///
    /// # Safety
    ///
    /// As for [`new`](Self::new).
    #[inline(always)]
    pub unsafe fn steps(map: *const gridhop_map, ground: gridhop_ground) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            Self::new(&gridhop_rules {
                map: *lent::one(map)?,
                moves: GRIDHOP_FOUR as u32,
                ground: ground as u32,
                max_cost: 0,
                cost: None,
                context: ptr::null_mut(),
                offsets: ptr::null(),
                offsets_len: 0,
            })
        }
    }

    #[inline(always)]
    pub fn maze(&self) -> core::result::Result<Maze<'_>, Error> {
        Maze::new(self.map.size, self.map.bytes())
    }

    /// # Safety
    ///
    /// As in [`lent`]. The cells, the offsets and the callback stay valid while the result is used.
    #[inline(always)]
    pub unsafe fn new(rules: *const gridhop_rules) -> Result<Self> {
        // SAFETY: the caller's promise.
        let rules = unsafe { lent::one(rules) }?;
        let moves = [GRIDHOP_FOUR, GRIDHOP_EIGHT, GRIDHOP_KING, GRIDHOP_KNIGHT, GRIDHOP_OFFSETS];
        let grounds =
            [GRIDHOP_WALLS, GRIDHOP_COSTS, GRIDHOP_BREAKABLE, GRIDHOP_MAZE, GRIDHOP_CALLBACK];
        let moves = *moves.get(rules.moves as usize).ok_or(GRIDHOP_UNKNOWN_ENUM)?;
        let ground = *grounds.get(rules.ground as usize).ok_or(GRIDHOP_UNKNOWN_ENUM)?;
        let map = if ground == GRIDHOP_CALLBACK {
            rules.cost.ok_or(GRIDHOP_NULL_POINTER)?;
            Map::without_cells(&rules.map)?
        } else {
            // SAFETY: the caller's promise.
            unsafe { Map::new(&rules.map) }?
        };
        let (fits, max_cost) = match ground {
            GRIDHOP_CALLBACK => (moves != GRIDHOP_EIGHT, rules.max_cost),
            GRIDHOP_MAZE => (moves == GRIDHOP_FOUR && !map.is_bits, 1),
            GRIDHOP_COSTS => {
                (moves != GRIDHOP_OFFSETS && matches!(rules.max_cost, 1..=255), rules.max_cost)
            }
            _ => (moves != GRIDHOP_OFFSETS, 1),
        };
        let offsets = match moves {
            GRIDHOP_FOUR => &rules::STEPS[..],
            GRIDHOP_EIGHT | GRIDHOP_KING => King(&[[false]]).moves(),
            GRIDHOP_KNIGHT => &rules::KNIGHT_MOVES,
            // SAFETY: the caller's promise, and the two types are laid out alike.
            GRIDHOP_OFFSETS => unsafe { lent::array(rules.offsets.cast(), rules.offsets_len) }?,
        };
        if !fits {
            return Err(GRIDHOP_BAD_RULES);
        } else if max_cost > MAX_COST || offsets.len() > MAX_MOVES {
            return Err(GRIDHOP_TOO_GREAT);
        }
        Ok(Self { map, moves, ground, max_cost, cost: rules.cost, context: rules.context, offsets })
    }
}

/// The map as ground of the kind that the rules name. A maze's cells cost 1, and a callback's 0.
#[derive(Clone, Copy)]
struct AnyGround<'a>(&'a AnyRules);

impl Ground for AnyGround<'_> {
    #[inline(always)]
    fn extent(&self) -> Size {
        self.0.map.size
    }

    #[inline]
    fn entry_cost(&self, cell: Cell) -> Option<u16> {
        let AnyRules { map, ground, max_cost, .. } = self.0;
        // The number is read once, and each kind of ground is asked about a map of that one cell.
        let (one, only) = ([[map.number(cell)]], Cell::new(0, 0));
        match ground {
            GRIDHOP_WALLS => one.entry_cost(only),
            GRIDHOP_COSTS => Costs::new(one, 1..=*max_cost as u16).entry_cost(only),
            GRIDHOP_BREAKABLE => Breakable(one).entry_cost(only),
            GRIDHOP_MAZE | GRIDHOP_CALLBACK => Some(1),
        }
    }

    #[inline(always)]
    fn entry_costs(&self) -> RangeInclusive<u16> {
        let may_be_free = matches!(self.0.ground, GRIDHOP_BREAKABLE | GRIDHOP_CALLBACK);
        u16::from(!may_be_free)..=self.0.max_cost as u16
    }
}

impl Rules for AnyRules {
    #[inline(always)]
    fn size(&self) -> Size {
        self.map.size
    }

    #[inline(always)]
    fn moves(&self) -> &[Offset] {
        self.offsets
    }

    #[inline(never)]
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        match (self.ground, self.moves) {
            (GRIDHOP_CALLBACK, _) => {
                // SAFETY: the promise made to `new`.
                let cost = unsafe { self.cost?(self.context, from.into(), to.into()) };
                (cost != GRIDHOP_NO_MOVE).then_some(cost)
            }
            (GRIDHOP_MAZE, _) => self.maze().ok()?.cost(from, to),
            (_, GRIDHOP_EIGHT) => Eight(AnyGround(self)).cost(from, to),
            _ => Four(AnyGround(self)).cost(from, to),
        }
    }

    #[inline]
    fn max_cost(&self) -> u32 {
        if self.moves == GRIDHOP_EIGHT { self.max_cost * GRIDHOP_DIAGONAL } else { self.max_cost }
    }

    #[inline(never)]
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        match self.moves {
            GRIDHOP_FOUR => Four(AnyGround(self)).lower_bound(from, to),
            GRIDHOP_EIGHT => Eight(AnyGround(self)).lower_bound(from, to),
            GRIDHOP_KING => King(AnyGround(self)).lower_bound(from, to),
            GRIDHOP_KNIGHT => Knight(AnyGround(self)).lower_bound(from, to),
            GRIDHOP_OFFSETS => 0,
        }
    }

    #[inline]
    fn is_blocked(&self, cell: Cell) -> bool {
        AnyGround(self).entry_cost(cell).is_none()
    }
}
