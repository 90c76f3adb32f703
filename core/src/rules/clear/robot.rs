//! The rules over a [`RobotMap`].

use super::{CLEAR_SCALE, Clear};
use crate::map::{RobotMap, Room, Walls};
use crate::rules::contract::forward;
use crate::rules::{BackingAway, DIAGONAL, Eight, Offset, Rules, Structure, Terrain, TerrainCosts};
use crate::{Cell, Distance, Error, Size};

impl<T: Distance> RobotMap<'_, T> {
    /// Eight-way rules for a route that begins on `start`. They are those of [`Clear`] over
    /// [`Eight`], so they keep the radius, pay for the margin, and back away from a shut start. Size the
    /// solver for a `max_cost` of [`DIAGONAL`].
    ///
    /// With no margin, costs are not multiplied by [`CLEAR_SCALE`], and a search from an open start runs
    /// by jump points. That is why the rules must know the start.
    #[inline]
    pub fn rules_from(&self, start: Cell) -> impl Rules + Room {
        let clear = self.around(Eight(self));
        let has_margin = self.footprint().has_margin();
        let is_plain = !has_margin && !clear.is_shut(start);
        RobotRules {
            map: self,
            clear,
            scale_bits: if has_margin { 0 } else { CLEAR_SCALE.ilog2() },
            is_plain,
        }
    }

    /// Any other rules, kept [`Clear`] of this map's walls. They need not have those walls themselves. Costs
    /// are always multiplied by [`CLEAR_SCALE`], so these are the rules to give turn costs.
    ///
    /// # Errors
    ///
    /// [`Error::MapResized`] if the two differ in size.
    pub fn keep_clear<R: Rules>(&self, rules: R) -> Result<Clear<'_, R, T>, Error> {
        if rules.size() != self.size() {
            return Err(Error::MapResized { size: self.size() });
        }
        Ok(self.around(rules))
    }

    #[inline]
    fn around<R>(&self, rules: R) -> Clear<'_, R, T> {
        Clear { rules, clearance: self.clearance(), footprint: *self.footprint() }
    }
}

struct RobotRules<'m, 'a, T> {
    map: &'m RobotMap<'a, T>,
    clear: Clear<'m, Eight<&'m RobotMap<'a, T>>, T>,
    /// Shifting a cost of `clear` right by this gives the cost here.
    scale_bits: u32,
    /// Whether these are just the rules of `Eight` past the inflated walls.
    is_plain: bool,
}

impl<T: Distance> Rules for RobotRules<'_, '_, T> {
    forward! { |self| self.clear;
        size() -> Size;
        moves() -> &[Offset];
        is_blocked(cell: Cell) -> bool;
        minds_corners() -> bool;
        backing_away() -> Option<&dyn BackingAway>;
        terrain_costs(corner: Cell) -> TerrainCosts;
    }

    #[inline]
    fn terrain(&self) -> Option<Terrain> {
        self.clear.terrain().filter(|_| self.scale_bits == 0)
    }

    #[inline]
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        Some(self.clear.cost(from, to)? >> self.scale_bits)
    }

    fn step_backing_away(&self, from: Cell, to: Cell, state: u8) -> Option<(u32, u8)> {
        let (cost, state) = self.clear.step_backing_away(from, to, state)?;
        Some((cost >> self.scale_bits, state))
    }

    #[inline]
    fn max_cost(&self) -> u32 {
        // Going by what decides the structure lets the compiler leave out the engines for other costs.
        if self.is_plain { DIAGONAL } else { 2 * CLEAR_SCALE * DIAGONAL }
    }

    #[inline]
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        self.clear.rules.lower_bound(from, to).wrapping_mul(CLEAR_SCALE) >> self.scale_bits
    }

    #[inline]
    fn may_start(&self, cell: Cell, state: u8) -> bool {
        !(self.is_plain && self.is_blocked(cell)) && self.clear.may_start(cell, state)
    }

    #[inline]
    fn structure(&self) -> Structure<'_> {
        if self.is_plain {
            Structure::PlainEight(self.map.inflated_prepared())
        } else {
            self.clear.structure()
        }
    }
}

impl<T: Distance> Room for RobotRules<'_, '_, T> {
    forward! { |self| self.clear;
        room(cell: Cell) -> u32;
        fits_between(from: Cell, to: Cell) -> bool;
    }
}
