//! A round robot's rules: a radius that it must keep from walls, and a margin that it likes to.

mod backing_away;
mod robot;

use super::contract::{Offset, Rules, forward};
use super::links::Links;
use super::{BackingAway, DIAGONAL, Movement, STRAIGHT, Structure, Terrain, TerrainCosts};
use crate::map::{Clearance, Footprint, Room};
use crate::{Cell, Distance, Error, Size, arch};

/// What [`Clear`] multiplies a move's cost by, far from any wall.
pub const CLEAR_SCALE: u32 = Footprint::LEVELS as u32;

/// Other rules, kept clear of walls. Size the solver for twice [`CLEAR_SCALE`] times their greatest
/// cost. For the ready-made moves past plain walls, a `max_cost` of [`DIAGONAL`] is enough, which takes
/// 2 bytes a cell on a microcontroller.
///
/// - A cell is *shut* if the robot would overlap a wall there. No route enters it from outside, and as
///   the only goal it is [`Error::Blocked`]: [`nearest`](crate::cheapest::Solver::nearest) goes as
///   near as it can.
/// - Steps and diagonals keep the radius along their whole length, also under
///   [`CutCorners`](super::CutCorners). For [`King`](super::King) and [`Knight`](super::Knight), only
///   the cells count. Under [`Eight`](super::Eight), a shut cell has corners as a wall does.
/// - A move costs [`CLEAR_SCALE`] times as much, and up to twice that where it lands in the margin.
///   So a route keeps to the middle of a corridor, and still passes a narrow door. On ground that costs
///   0, the margin adds what it would on ground that costs 1.
/// - From a shut start, a route *backs away*: it never moves nearer to a wall, and comes to an open cell
///   within 2⌈R⌉ moves for a radius of R cells, and within 31. It may come out at any such cell, and takes the
///   fewest moves to each shut cell on its way. If there is none, or the start is a wall, the start is [`Error::Blocked`]. Working this out takes
///   1 KB of stack.
/// - A flow field has no start to count from, so it leads each shut cell to the nearest open one.
///
/// For turn costs too, search with `Turning::new(&clear, cost)`, and smooth with `&clear`.
///
/// ```
/// use gridhop_core::map::{Clearance, Footprint, Survey};
/// use gridhop_core::rules::{CLEAR_SCALE, Clear, Four};
/// use gridhop_core::{Cell, Queue, Size, cheapest};
///
/// const SIZE: Size = Size::new(5, 7);
/// const MAX_COST: u32 = 2 * CLEAR_SCALE;
/// let mut walls = [[false; 7]; 5];
/// walls[0] = [true; 7];
/// let (mut table, mut scratch) = ([0u8; SIZE.area()], [0; Survey::scratch_len(SIZE)]);
/// let clearance = Clearance::measure(&walls, &mut table, &mut scratch)?;
/// // A radius of 60 mm and a margin of 80 mm, on cells of 50 mm.
/// let rules = Clear::new(Four(&walls), clearance, Footprint::new(60, 80, 50))?;
///
/// let (mut storage, mut queue) = ([0; cheapest::storage_len(SIZE, MAX_COST)], Queue::<48>::new());
/// let mut solver = cheapest::Solver::new(SIZE, MAX_COST, &mut storage, &mut queue)?;
/// solver.search(&rules, Cell::new(1, 0), Cell::new(3, 6), None)?;
/// assert!(solver.route().unwrap().take(2).eq([Cell::new(2, 0), Cell::new(3, 0)]));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Clear<'a, R, T> {
    rules: R,
    clearance: Clearance<'a, T>,
    footprint: Footprint,
}

impl<'a, R: Rules, T: Distance> Clear<'a, R, T> {
    /// The measured walls count, whether the rules have them or not. The rules may have more walls, such as
    /// unknown space. Those are not entered, but nor are they kept clear of.
    ///
    /// # Errors
    ///
    /// [`Error::MapResized`] if the two differ in size, or [`Error::DistanceTooGreat`] if the
    /// footprint reaches further than a `T` can say.
    pub fn new(rules: R, clearance: Clearance<'a, T>, footprint: Footprint) -> Result<Self, Error> {
        if rules.size() != clearance.size() {
            return Err(Error::MapResized { size: clearance.size() });
        }
        clearance.check_reaches(footprint)?;
        Ok(Self { rules, clearance, footprint })
    }

    #[inline]
    fn is_shut(&self, cell: Cell) -> bool {
        self.clearance.half_cells_squared(cell) < self.footprint.least_open()
    }

    /// Whether a move keeps the radius or, from within it, comes no nearer to a wall.
    #[inline]
    fn keeps_away(&self, from: Cell, to: Cell) -> bool {
        let least = self.clearance.half_cells_squared(from).min(self.footprint.least_open()).max(1);
        let is_clear = |row, col| self.clearance.half_cells_squared(Cell::new(row, col)) >= least;
        // No point between two neighbours, or amid four, is nearer to a wall than all of them are.
        is_clear(to.row, to.col)
            && (!self.rules.has_long_diagonals()
                || from.gaps_to(to) != [1, 1]
                || is_clear(from.row, to.col) && is_clear(to.row, from.col)
                || self.may_cut_corner(from, to))
    }

    fn may_move_near_wall(&self, from: Cell, to: Cell) -> bool {
        self.keeps_away(from, to) && (!self.is_shut(to) || self.leads_to_nearest_open(from, to))
    }

    /// For a diagonal beside which a cell is too near to a wall.
    fn may_cut_corner(&self, from: Cell, to: Cell) -> bool {
        let fine = if self.is_shut(from) {
            u64::from(self.clearance.half_cells_squared(from)) * Footprint::FINE
        } else if self.rules.minds_corners() {
            return false;
        } else {
            self.footprint.fine_radius()
        };
        self.clearance.is_clear_between(from, to, fine)
    }

    /// The greatest depth in the margin.
    #[inline]
    fn deepest(&self) -> u32 {
        if self.footprint.has_margin() { CLEAR_SCALE } else { 0 }
    }

    /// What a move costs under the inner rules on ground that costs 1.
    #[inline]
    fn length(&self, is_diagonal: bool) -> u32 {
        match (self.rules.has_long_diagonals(), is_diagonal) {
            (false, _) => 1,
            (true, false) => STRAIGHT,
            (true, true) => DIAGONAL,
        }
    }

    /// What a move that costs `cost` under the inner rules costs here.
    #[inline]
    fn reprice(&self, from: Cell, to: Cell, cost: u32) -> Option<u32> {
        let squared = self.clearance.half_cells_squared(to);
        if squared < self.footprint.least_roomy() && !self.may_move_near_wall(from, to) {
            return None;
        }
        Some(self.with_margin(from, to, cost, squared))
    }

    /// `squared` is the clearance of `to`.
    #[inline]
    fn with_margin(&self, from: Cell, to: Cell, cost: u32, squared: u32) -> u32 {
        let depth = self.footprint.depth_in_margin(squared);
        let weight = if cost == 0 { self.length(from.gaps_to(to) == [1, 1]) } else { cost };
        cost.wrapping_mul(CLEAR_SCALE).wrapping_add(weight.wrapping_mul(depth))
    }
}

impl<R: Rules, T: Distance> Rules for Clear<'_, R, T> {
    forward! { |self| self.rules;
        size() -> Size;
        moves() -> &[Offset];
        region(cell: Cell) -> u32;
        edits() -> u32;
        links() -> Option<&Links<'_>>;
        minds_corners() -> bool;
        has_long_diagonals() -> bool;
        states() -> u16;
        may_end(state: u8) -> bool;
    }

    #[inline]
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        self.reprice(from, to, self.rules.cost(from, to)?)
    }

    #[inline]
    fn step(&self, from: Cell, to: Cell, state: u8) -> Option<(u32, u8)> {
        let (cost, state) = self.rules.step(from, to, state)?;
        Some((self.reprice(from, to, cost)?, state))
    }

    #[inline]
    fn backing_away(&self) -> Option<&dyn BackingAway> {
        Some(self)
    }

    fn step_backing_away(&self, from: Cell, to: Cell, state: u8) -> Option<(u32, u8)> {
        let (cost, state) =
            self.rules.step(from, to, state).filter(|_| self.keeps_away(from, to))?;
        Some((self.with_margin(from, to, cost, self.clearance.half_cells_squared(to)), state))
    }

    #[inline]
    fn max_cost(&self) -> u32 {
        self.rules.max_cost().max(self.length(true)).saturating_mul(CLEAR_SCALE + self.deepest())
    }

    #[inline]
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        self.rules.lower_bound(from, to).saturating_mul(CLEAR_SCALE)
    }

    #[inline]
    fn is_blocked(&self, cell: Cell) -> bool {
        self.is_shut(cell) || self.rules.is_blocked(cell)
    }

    /// Backing away is one-way, so of the inner rules' structure only this is left.
    #[inline]
    fn structure(&self) -> Structure<'_> {
        if self.rules.structure().two_way().is_some() {
            Structure::NoFreeMoves
        } else {
            Structure::Any
        }
    }

    /// From an open start, a shut cell is as a wall, unless a diagonal may cut its corner.
    #[inline]
    fn terrain(&self) -> Option<Terrain> {
        let inner = self.rules.terrain().filter(|it| it.movement != Movement::CutCorners)?;
        let (scale, deepest) = (CLEAR_SCALE as u16, self.deepest() as u16);
        let most_cost = inner.most_cost.checked_mul(scale + deepest)?;
        Some(Terrain { least_cost: inner.least_cost.checked_mul(scale)?, most_cost, ..inner })
    }

    fn terrain_costs(&self, corner: Cell) -> TerrainCosts {
        let inner = self.rules.terrain().filter(|_| arch::IS_DESKTOP);
        let Some(Terrain { least_cost, most_cost, .. }) = inner else {
            return TerrainCosts::default();
        };
        let mut costs = self.rules.terrain_costs(corner);
        for (row, costs) in (corner.row..).zip(&mut costs) {
            for (col, cost) in (corner.col..).zip(costs) {
                let squared = self.clearance.half_cells_squared(Cell::new(row, col));
                let is_open = squared >= self.footprint.least_open()
                    && (least_cost..=most_cost).contains(cost);
                let factor = CLEAR_SCALE + self.footprint.depth_in_margin(squared);
                *cost = if is_open { cost.wrapping_mul(factor as u16) } else { 0 };
            }
        }
        costs
    }

    #[inline]
    fn may_start(&self, cell: Cell, state: u8) -> bool {
        self.rules.may_start(cell, state)
            && self.clearance.half_cells_squared(cell) > 0
            && (!self.is_shut(cell) || self.moves_to_open(cell, self.max_moves()).is_some())
    }
}

/// A smoothed line then keeps the radius, and about as much of the margin as the route did.
impl<R: Rules, T: Distance> Room for Clear<'_, R, T> {
    fn room(&self, cell: Cell) -> u32 {
        if !self.size().contains(cell) || self.is_blocked(cell) {
            return 0;
        }
        self.clearance.half_cells_squared(cell).min(self.footprint.least_ample())
    }

    fn fits_between(&self, from: Cell, to: Cell) -> bool {
        self.clearance.is_clear_between(from, to, self.footprint.fine_radius())
    }
}
