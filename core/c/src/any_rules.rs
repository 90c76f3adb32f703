//! Any rules that C can describe, as one type, so that a program links each search only once.

use core::ffi::c_void;
use core::ops::RangeInclusive;
use core::ptr;

use gridhop_core::rules::{
    AnyMoves, Breakable, Costs, DIAGONAL, Ground, MAX_COST, MAX_MOVES, Movement, Offset, Opened,
    Rules, SeenMaze, Structure, Terrain, TerrainCosts, Unseen,
};
use gridhop_core::{Cell, Error, Size};

use crate::pointers;

use crate::map::gridhop_format::{GRIDHOP_BIT_ROWS, GRIDHOP_PREPARED};
use crate::map::{Map, gridhop_map};
use crate::rules::gridhop_ground::{self, *};
use crate::rules::gridhop_moves::{self, *};
use crate::rules::{GRIDHOP_NO_MOVE, gridhop_cost_fn, gridhop_rules};
use crate::status::Result;
use crate::status::gridhop_status::*;

/// Under an operating system, flash is no concern, so every fast search is linked.
pub const IS_HOSTED: bool = cfg!(not(target_os = "none"));

const FOR_WALLS_ONLY: RangeInclusive<u32> = GRIDHOP_BIT_ROWS as u32..=GRIDHOP_PREPARED as u32;

/// [`gridhop_rules`] that have been checked, and what the `set_` functions change in them.
#[derive(Clone, Copy)]
pub struct AnyRules {
    pub map: Map,
    /// With `GRIDHOP_OFFSETS` this is `Four`, and only `offsets` counts.
    pub movement: Movement,
    pub ground: gridhop_ground,
    pub unseen: Unseen,
    /// The most that it costs to enter a cell, before a move's length multiplies that.
    pub max_entry_cost: u32,
    cost: gridhop_cost_fn,
    pub heuristic: gridhop_cost_fn,
    context: *mut c_void,
    offsets: &'static [Offset],
    /// A pointer and not a reference, because C may edit these cells between two calls.
    pub opened: *const [Cell],
}

impl AnyRules {
    /// For the `init` functions that take only a map.
    ///
    /// # Safety
    ///
    /// As for [`new`](Self::new).
    #[inline(always)]
    pub unsafe fn over(
        map: *const gridhop_map,
        moves: gridhop_moves,
        ground: gridhop_ground,
        max_cost: u32,
    ) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            Self::new(&gridhop_rules {
                map: *pointers::one(map)?,
                moves: moves as u32,
                ground: ground as u32,
                max_cost,
                cost: None,
                context: ptr::null_mut(),
                offsets: ptr::null(),
                offsets_len: 0,
            })
        }
    }

    /// # Safety
    ///
    /// As in [`pointers`]. The cells, the offsets and the callback stay valid while the result is used.
    #[inline(always)]
    pub unsafe fn new(rules: *const gridhop_rules) -> Result<Self> {
        // SAFETY: the caller's promise.
        let rules = unsafe { pointers::one(rules) }?;
        let all_moves = [
            GRIDHOP_FOUR,
            GRIDHOP_EIGHT,
            GRIDHOP_KING,
            GRIDHOP_KNIGHT,
            GRIDHOP_OFFSETS,
            GRIDHOP_CUT_CORNERS,
            GRIDHOP_HEX,
        ];
        let grounds =
            [GRIDHOP_WALLS, GRIDHOP_COSTS, GRIDHOP_BREAKABLE, GRIDHOP_MAZE, GRIDHOP_CALLBACK];
        let movement = match all_moves.get(rules.moves as usize).ok_or(GRIDHOP_UNKNOWN_ENUM)? {
            GRIDHOP_FOUR | GRIDHOP_OFFSETS => Movement::Four,
            GRIDHOP_EIGHT => Movement::Eight,
            GRIDHOP_KING => Movement::King,
            GRIDHOP_KNIGHT => Movement::Knight,
            GRIDHOP_CUT_CORNERS => Movement::CutCorners,
            GRIDHOP_HEX => Movement::Hex,
        };
        let ground = *grounds.get(rules.ground as usize).ok_or(GRIDHOP_UNKNOWN_ENUM)?;
        let map = if ground == GRIDHOP_CALLBACK {
            rules.cost.ok_or(GRIDHOP_NULL_POINTER)?;
            Map::without_cells(&rules.map)?
        } else if ground == GRIDHOP_MAZE && FOR_WALLS_ONLY.contains(&rules.map.format) {
            // Refusing these formats first keeps the code that checks them out of a maze's program.
            return Err(GRIDHOP_BAD_RULES);
        } else {
            // SAFETY: the caller's promise.
            unsafe { Map::new(&rules.map) }?
        };
        let has_offsets = rules.moves == GRIDHOP_OFFSETS as u32;
        let (fits, max_entry_cost) = match ground {
            GRIDHOP_CALLBACK => (!movement.has_long_diagonals(), rules.max_cost),
            _ if has_offsets => (false, 1),
            GRIDHOP_MAZE => (movement == Movement::Four && map.is_of_bytes(), 1),
            GRIDHOP_COSTS => (matches!(rules.max_cost, 1..=255), rules.max_cost),
            GRIDHOP_WALLS | GRIDHOP_BREAKABLE => (true, 1),
        };
        let offsets = if has_offsets {
            // SAFETY: the caller's promise, and the two types are laid out alike.
            unsafe { pointers::array(rules.offsets.cast(), rules.offsets_len) }?
        } else {
            movement.moves()
        };
        if !fits {
            return Err(GRIDHOP_BAD_RULES);
        } else if max_entry_cost > MAX_COST || offsets.len() > MAX_MOVES {
            return Err(GRIDHOP_TOO_GREAT);
        }
        Ok(Self {
            map,
            movement,
            ground,
            unseen: Unseen::Open,
            max_entry_cost,
            cost: rules.cost,
            heuristic: None,
            context: rules.context,
            offsets,
            opened: &[],
        })
    }

    #[inline(always)]
    pub fn maze(&self) -> core::result::Result<SeenMaze<'_>, Error> {
        SeenMaze::new(self.map.size, self.map.bytes(), self.unseen)
    }

    /// Whether a cell is a square that is free or a wall, as straight lines and distances need.
    #[inline(always)]
    pub fn has_square_walls(&self) -> bool {
        self.movement != Movement::Hex && self.ground != GRIDHOP_MAZE
    }

    /// The rules for any ground but a maze and a callback.
    #[inline(always)]
    fn over_ground(&self) -> AnyMoves<OpenedGround<'_>> {
        AnyMoves(self.movement, OpenedGround(self))
    }

    #[inline(always)]
    fn call(&self, callback: gridhop_cost_fn, from: Cell, to: Cell) -> Option<u32> {
        // SAFETY: the promise made to `new`.
        Some(unsafe { callback?(self.context, from.into(), to.into()) })
    }
}

/// A structure without its prepared map or its maze. The engines that read those are then not linked.
#[inline(always)]
pub fn unprepared(structure: Structure<'_>) -> Structure<'static> {
    match structure {
        Structure::PlainFour(_) => Structure::PlainFour(None),
        Structure::PlainEight(_) => Structure::PlainEight(None),
        Structure::PlainCutCorners(_) => Structure::PlainCutCorners(None),
        Structure::TwoWay(moves) => Structure::TwoWay(moves),
        Structure::Maze(_) => Structure::TwoWay(Structure::UNIT_STEPS),
        _ => Structure::Any,
    }
}

/// The map as ground of the kind that the rules name. A maze's cells cost 1, and a callback's 0.
#[derive(Clone, Copy)]
pub struct AnyGround<'a>(pub &'a AnyRules);

impl Ground for AnyGround<'_> {
    #[inline(always)]
    fn extent(&self) -> Size {
        self.0.map.size
    }

    #[inline]
    fn entry_cost(&self, cell: Cell) -> Option<u16> {
        let AnyRules { map, ground, max_entry_cost, .. } = self.0;
        // The core's grounds decide, each over a map of this one cell. That way the code that reads
        // any format of map is linked once, and not once for each ground.
        let (one, only) = (|| [[map.value(cell)]], Cell::new(0, 0));
        match ground {
            GRIDHOP_WALLS => one().entry_cost(only),
            GRIDHOP_COSTS => Costs::new(one(), 1..=*max_entry_cost as u16).entry_cost(only),
            GRIDHOP_BREAKABLE => Breakable(one()).entry_cost(only),
            GRIDHOP_MAZE | GRIDHOP_CALLBACK => Some(1),
        }
    }

    #[inline(always)]
    fn entry_costs(&self) -> RangeInclusive<u16> {
        let may_be_free = matches!(self.0.ground, GRIDHOP_BREAKABLE | GRIDHOP_CALLBACK);
        u16::from(!may_be_free)..=self.0.max_entry_cost as u16
    }
}

/// [`AnyGround`] with the cells that `gridhop_cheapest_set_opened` has opened.
#[derive(Clone, Copy)]
struct OpenedGround<'a>(&'a AnyRules);

impl Ground for OpenedGround<'_> {
    #[inline(always)]
    fn extent(&self) -> Size {
        self.0.map.size
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn entry_cost(&self, cell: Cell) -> Option<u16> {
        // SAFETY: `gridhop_cheapest_set_opened` has checked them.
        Opened(AnyGround(self.0), unsafe { &*self.0.opened }).entry_cost(cell)
    }

    #[inline(always)]
    fn entry_costs(&self) -> RangeInclusive<u16> {
        AnyGround(self.0).entry_costs()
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
        match self.ground {
            GRIDHOP_MAZE => self.maze().ok()?.cost(from, to),
            GRIDHOP_CALLBACK => {
                self.call(self.cost, from, to).filter(|&cost| cost != GRIDHOP_NO_MOVE)
            }
            _ => self.over_ground().cost(from, to),
        }
    }

    #[inline(always)]
    fn max_cost(&self) -> u32 {
        if self.has_long_diagonals() { self.max_entry_cost * DIAGONAL } else { self.max_entry_cost }
    }

    #[inline(never)]
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        if self.ground == GRIDHOP_CALLBACK {
            return self.call(self.heuristic, from, to).unwrap_or(0);
        }
        self.over_ground().lower_bound(from, to)
    }

    #[inline]
    fn is_blocked(&self, cell: Cell) -> bool {
        OpenedGround(self).entry_cost(cell).is_none()
    }

    /// It is that of the core's own rules, so that the same route is found.
    fn structure(&self) -> Structure<'_> {
        match self.ground {
            GRIDHOP_MAZE => self.maze().map_or(Structure::Any, |maze| unprepared(maze.structure())),
            GRIDHOP_WALLS
                if IS_HOSTED
                    && self.movement == Movement::CutCorners
                    && self.opened.is_empty()
                    && let Some(header) = self.map.header() =>
            {
                Structure::PlainCutCorners(Some(&header.prepared))
            }
            _ => unprepared(self.over_ground().structure()),
        }
    }

    fn terrain(&self) -> Option<Terrain> {
        let has_cell_costs = matches!(self.ground, GRIDHOP_WALLS | GRIDHOP_COSTS);
        self.over_ground().terrain().filter(|_| IS_HOSTED && has_cell_costs)
    }

    fn terrain_costs(&self, corner: Cell) -> TerrainCosts {
        if IS_HOSTED { self.over_ground().terrain_costs(corner) } else { TerrainCosts::default() }
    }

    fn has_long_diagonals(&self) -> bool {
        self.over_ground().has_long_diagonals()
    }

    fn minds_corners(&self) -> bool {
        self.over_ground().minds_corners()
    }
}
