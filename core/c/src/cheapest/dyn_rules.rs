//! Rules behind `dyn`, and how a layer wraps them.

use gridhop_core::rules::{
    BackingAway, Links, Offset, Rules, Structure, Terrain, TerrainCosts, forward,
};
use gridhop_core::{Cell, Size};

use crate::any_rules::{IS_HOSTED, unprepared};
use crate::status::Result;

/// Gets the wrapped rules. They cannot be returned, as their type is not known and they borrow.
pub type Continuation<'a> = &'a mut dyn FnMut(&dyn Rules) -> Result;

/// The settings of a layer, such as turn costs, which makes new rules from those inside it.
pub trait Wrap: Copy {
    fn wrap(&self, rules: &dyn Rules, then: Continuation<'_>) -> Result;
}

/// Any rules as one type. It copies the replies that never change, which saves most indirect calls.
///
/// Without `HAS_STRUCTURE` it hides the rules' structure, so that only A* from a heap is linked. Without
/// `HAS_LINKS`, the rules must have no links.
#[derive(Clone, Copy)]
pub struct DynRules<'a, const HAS_STRUCTURE: bool = false, const HAS_LINKS: bool = false> {
    rules: &'a dyn Rules,
    size: Size,
    moves: &'a [Offset],
    max_cost: u32,
    states: u16,
    structure: Structure<'a>,
}

impl<'a, const HAS_STRUCTURE: bool, const HAS_LINKS: bool> DynRules<'a, HAS_STRUCTURE, HAS_LINKS> {
    #[inline(never)]
    pub fn new(rules: &'a dyn Rules) -> Self {
        Self {
            rules,
            size: rules.size(),
            moves: rules.moves(),
            max_cost: rules.max_cost(),
            states: rules.states(),
            structure: if HAS_STRUCTURE { rules.structure() } else { Structure::Any },
        }
    }
}

impl<const HAS_STRUCTURE: bool, const HAS_LINKS: bool> Rules
    for DynRules<'_, HAS_STRUCTURE, HAS_LINKS>
{
    forward! { |self| self.rules;
        cost(from: Cell, to: Cell) -> Option<u32>;
        lower_bound(from: Cell, to: Cell) -> u32;
        is_blocked(cell: Cell) -> bool;
        minds_corners() -> bool;
        has_long_diagonals() -> bool;
        may_start(cell: Cell, state: u8) -> bool;
        may_end(state: u8) -> bool;
        terrain_costs(corner: Cell) -> TerrainCosts;
        backing_away() -> Option<&dyn BackingAway>;
        step_backing_away(from: Cell, to: Cell, state: u8) -> Option<(u32, u8)>;
    }

    #[inline(always)]
    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn moves(&self) -> &[Offset] {
        self.moves
    }

    #[inline(always)]
    fn max_cost(&self) -> u32 {
        self.max_cost
    }

    #[inline(always)]
    fn states(&self) -> u16 {
        self.states
    }

    #[inline(always)]
    fn structure(&self) -> Structure<'_> {
        match (HAS_STRUCTURE, IS_HOSTED) {
            (false, _) => Structure::Any,
            (true, true) => self.structure,
            // The compiler cannot see through `dyn`. This shows it that no prepared map or maze can come.
            (true, false) => unprepared(self.structure),
        }
    }

    #[inline]
    fn links(&self) -> Option<&Links<'_>> {
        if HAS_LINKS { self.rules.links() } else { None }
    }

    #[inline]
    fn terrain(&self) -> Option<Terrain> {
        if HAS_STRUCTURE { self.rules.terrain() } else { None }
    }

    #[inline(always)]
    fn step(&self, from: Cell, to: Cell, state: u8) -> Option<(u32, u8)> {
        if self.states == 1 {
            Some((self.rules.cost(from, to)?, state))
        } else {
            self.rules.step(from, to, state)
        }
    }
}
