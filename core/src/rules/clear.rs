use super::contract::{Offset, Rules, forward};
use super::walk::for_each_move;
use crate::map::{Clearance, Footprint, Room};
use crate::{Cell, Distance, Error, Size};

/// What [`Clear`] multiplies a move's cost by, far from any wall.
pub const CLEAR_SCALE: u32 = Footprint::LEVELS as u32;

/// How many times as much a move onto a shut cell costs.
const DRIVING_OUT: u32 = 1000;
/// That is less where a move would come to more than this, which leaves room for eight headings.
const DEAREST: u32 = 2_000_000;

/// Other rules, kept clear of walls. Size the solver for [`MAX_COST`](super::MAX_COST).
///
/// - A cell within the radius is *shut*. No route enters it from outside, and as the only goal it is
///   [`Error::Blocked`]: [`nearest`](crate::cheapest::Solver::nearest) goes as near as it can.
/// - A move costs [`CLEAR_SCALE`] times as much, and up to twice that where it lands in the margin.
///   So a route keeps to the middle of a corridor, and still passes a narrow door.
/// - A route that starts on a shut cell drives out: never nearer to a wall, and along one only where
///   it cannot back away. Each move onto a shut cell counts up to a thousand times, so it leaves as
///   soon as it can.
///
/// For turn costs too, search with `Turning::new(&clear, cost)`, and smooth with `&clear`.
///
/// ```
/// use gridhop_core::map::{Clearance, Footprint, Survey};
/// use gridhop_core::rules::{Clear, Four, MAX_COST};
/// use gridhop_core::{Cell, Queue, Size, cheapest};
///
/// const SIZE: Size = Size::new(5, 7);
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
    shut_factor: u32,
}

impl<'a, R: Rules, T: Distance> Clear<'a, R, T> {
    /// The rules may have more walls than were measured, such as unknown space. Those are not
    /// entered, but nor are they kept clear of.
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
        let most = DEAREST / rules.max_cost().max(1);
        let shut_factor = most.clamp(3 * CLEAR_SCALE, DRIVING_OUT * CLEAR_SCALE);
        Ok(Self { rules, clearance, footprint, shut_factor })
    }

    /// Whether a move stays clear of the radius or, from within it, comes no nearer to a wall.
    #[inline(always)]
    fn keeps_away(&self, from: Cell, to: Cell) -> bool {
        let least = self.clearance.squared(from).min(self.footprint.least_free());
        let is_clear = |row, col| self.clearance.squared(Cell::new(row, col)) >= least;
        let passes_corners = self.rules.minds_corners() && from.row != to.row && from.col != to.col;
        is_clear(to.row, to.col)
            && (!passes_corners || is_clear(from.row, to.col) && is_clear(to.row, from.col))
    }

    /// Whether the moves that gain the most clearance lead from a shut cell to one that is not.
    #[cold]
    fn can_back_away(&self, mut cell: Cell) -> bool {
        while self.clearance.squared(cell) < self.footprint.least_free() {
            let (from, size) = (cell, self.clearance.size());
            for_each_move(&self.rules, size, from, false, |_, from, to| {
                if self.clearance.squared(to) > self.clearance.squared(cell)
                    && self.keeps_away(from, to)
                    && self.rules.step(from, to, 0).is_some()
                {
                    cell = to;
                }
            });
            if cell == from {
                return false;
            }
        }
        true
    }

    /// What a move that costs `cost` under the inner rules costs here.
    #[inline(always)]
    fn reprice(&self, from: Cell, to: Cell, cost: u32) -> Option<u32> {
        let squared = self.clearance.squared(to);
        if !self.keeps_away(from, to) {
            None
        } else if squared >= self.footprint.least_free() {
            Some(cost.wrapping_mul(CLEAR_SCALE + self.footprint.depth_in_margin(squared)))
        } else if squared == self.clearance.squared(from) && self.can_back_away(from) {
            None
        } else {
            Some(cost.max(1).wrapping_mul(self.shut_factor))
        }
    }
}

impl<R: Rules, T: Distance> Rules for Clear<'_, R, T> {
    forward! { |self| self.rules;
        size() -> Size;
        moves() -> &[Offset];
        minds_corners() -> bool;
        states() -> u16;
        may_start(cell: Cell, state: u8) -> bool;
        may_end(state: u8) -> bool;
    }

    #[inline(always)]
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        self.reprice(from, to, self.rules.cost(from, to)?)
    }

    #[inline(always)]
    fn step(&self, from: Cell, to: Cell, state: u8) -> Option<(u32, u8)> {
        let (cost, state) = self.rules.step(from, to, state)?;
        Some((self.reprice(from, to, cost)?, state))
    }

    #[inline(always)]
    fn max_cost(&self) -> u32 {
        self.rules.max_cost().max(1).saturating_mul(self.shut_factor)
    }

    #[inline(always)]
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        self.rules.lower_bound(from, to).saturating_mul(CLEAR_SCALE)
    }

    #[inline(always)]
    fn is_blocked(&self, cell: Cell) -> bool {
        self.clearance.squared(cell) < self.footprint.least_free() || self.rules.is_blocked(cell)
    }
}

/// A smoothed line then touches no shut cell, and keeps about as much of the margin as the route did.
impl<R: Rules, T: Distance> Room for Clear<'_, R, T> {
    fn room(&self, cell: Cell) -> u32 {
        if !self.size().contains(cell) || self.is_blocked(cell) {
            return 0;
        }
        self.clearance.squared(cell).min(self.footprint.least_ample())
    }
}
