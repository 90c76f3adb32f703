//! A better heuristic from the costs to a few far cells (Goldberg and Harrelson, 2005).

use core::fmt;

use super::Solver;
use super::mode::{Field, Visitor};
use super::query::Ends;
use crate::error::borrow;
use crate::rules::{
    Links, Offset, Rules, Structure, Terrain, TerrainCosts, TwoWayMoves, for_each_move, forward,
};
use crate::{Cell, Error, Size};

/// Other rules with an index, which makes many searches of one map faster. The costs that they find
/// are the same.
///
/// The index holds each cell's cost to `N` landmarks, which lie far apart. No route from one cell to
/// another costs less than it gains on a landmark, and that bound knows of walls and dear ground.
/// Eight landmarks serve best on a desktop, and each takes four bytes a cell.
///
/// ```
/// use gridhop_core::cheapest::{self, Landmarks};
/// use gridhop_core::rules::{Four, Rules};
/// use gridhop_core::{Cell, Queue, Size};
///
/// const SIZE: Size = Size::new(3, 3);
/// let (mut storage, mut queue) = ([0; cheapest::storage_len(SIZE, 1)], Queue::<16>::new());
/// let mut solver = cheapest::Solver::new(SIZE, 1, &mut storage, &mut queue)?;
/// let walls = [[0, 1, 0],
///              [0, 1, 0],
///              [0, 0, 0]];
/// let (from, to) = (Cell::new(0, 0), Cell::new(0, 2));
///
/// let mut index = [[0; 4]; SIZE.area()];
/// let rules = Landmarks::new(Four(&walls), from, &mut solver, &mut index)?;
/// assert_eq!((Four(&walls).lower_bound(from, to), rules.lower_bound(from, to)), (2, 6));
/// assert_eq!(solver.search(&rules, from, to, None)?.found().map(|found| found.cost), Some(6));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
///
/// An edit can make the index wrong. So it holds the rules, which borrow the map, and this does not
/// compile:
///
/// ```compile_fail,E0506
/// # use gridhop_core::cheapest::{self, Landmarks};
/// # use gridhop_core::{Cell, Queue, Size, rules::Four};
/// # const SIZE: Size = Size::new(3, 3);
/// # let (mut storage, mut queue) = ([0; cheapest::storage_len(SIZE, 1)], Queue::<16>::new());
/// # let mut solver = cheapest::Solver::new(SIZE, 1, &mut storage, &mut queue)?;
/// # let (mut walls, mut index) = ([[0; 3]; 3], [[0; 4]; SIZE.area()]);
/// # let (from, to) = (Cell::new(0, 0), Cell::new(0, 2));
/// let rules = Landmarks::new(Four(&walls), from, &mut solver, &mut index)?;
/// walls[0][1] = 0;
/// solver.search(&rules, from, to, None)?;
/// # Ok::<(), gridhop_core::Error>(())
/// ```
///
/// Rules that read a `RefCell` or the like must give the same replies for as long as the index is used.
///
/// Put [`Turning`](crate::rules::Turning) and [`Clear`](crate::rules::Clear) round the landmarks, and
/// not inside them. One index then serves every turn cost and every radius.
#[derive(Clone, Copy)]
pub struct Landmarks<'a, R, const N: usize> {
    rules: R,
    size: Size,
    /// For each cell, its cost to each landmark, or 0 if it has no route there. None is above `i32::MAX`.
    costs: &'a [[u32; N]],
    /// Whether each move costs the same both ways.
    is_symmetric: bool,
}

impl<'a, R: Rules, const N: usize> Landmarks<'a, R, N> {
    /// Fills `index`, which needs an item for each cell. That takes as long as `N + 1`
    /// [fields](Solver::field_costs), and replaces the solver's last search.
    ///
    /// The landmarks are among the cells that have a route to `within`. Searches in other parts of the
    /// map are right, but no faster.
    ///
    /// # Errors
    ///
    /// Those of a field to `within`, and [`Error::StorageTooSmall`] for a short `index`. Each move must
    /// be allowed the other way too, at any cost. One that is not gets [`Error::OneWayMove`], unless it
    /// does the index no harm.
    pub fn new(
        rules: R,
        within: Cell,
        solver: &mut Solver<'_>,
        index: &'a mut [[u32; N]],
    ) -> Result<Self, Error> {
        let size = rules.size();
        size.check()?;
        let costs = borrow(index, size.area())?;
        costs.fill([0; N]);

        // The first landmark is the cell that is furthest from `within`, whose costs it then replaces.
        let mut landmark = within;
        for nth in [0].into_iter().chain(0..N) {
            let mut mode = Field(IntoIndex { costs, size, nth, furthest: (0, landmark) });
            solver.run_whole(&rules, &mut mode, Ends::without_goals(&[landmark]), None)?;
            // A cell that a route only backs away from cannot be the goal of a field.
            landmark =
                Some(mode.0.furthest.1).filter(|&it| !rules.is_blocked(it)).unwrap_or(within);
        }
        solver.search = None;

        let is_symmetric = rules.links().is_none()
            && rules.structure().two_way().is_some()
            && !matches!(rules.structure(), Structure::TwoWay(_));
        let landmarks = Self { rules, size, costs, is_symmetric };
        if landmarks.rules.structure().two_way().is_none() {
            landmarks.check_consistent()?;
        }
        Ok(landmarks)
    }

    /// Holds the index to the contract of [`Rules::lower_bound`], for rules that promise nothing.
    fn check_consistent(&self) -> Result<(), Error> {
        let (rules, max_cost, mut checked) = (&self.rules, self.rules.max_cost(), Ok(()));
        for (_, cell) in self.size.cells(0..self.size.area()) {
            if rules.is_blocked(cell) && !rules.may_start(cell, 0) {
                continue;
            }
            for_each_move(rules, self.size, cell, false, |_, from, to| {
                if let Some(cost) = rules.cost(from, to)
                    && (self.gain(from, to) > cost || self.gain(to, from) > max_cost)
                {
                    checked = Err(Error::OneWayMove { from, to });
                }
            });
            checked?;
        }
        Ok(())
    }

    /// The most by which `to` is nearer to a landmark than `from` is, or under symmetric rules further.
    #[inline]
    fn gain(&self, from: Cell, to: Cell) -> u32 {
        let costs = |cell| self.costs.get(self.size.index(cell));
        let (Some(from), Some(to)) = (costs(from), costs(to)) else { return 0 };
        // More processors have vector instructions for signed numbers.
        let gains = from.iter().zip(to).map(|(from, &to)| from.wrapping_sub(to).cast_signed());
        let gains = gains.map(|gain| if self.is_symmetric { gain.wrapping_abs() } else { gain });
        gains.fold(0, i32::max).cast_unsigned()
    }
}

/// Writes the costs to one landmark, and looks for the next.
struct IntoIndex<'a, const N: usize> {
    costs: &'a mut [[u32; N]],
    size: Size,
    nth: usize,
    /// The cell that is furthest from the landmarks so far, after how far that is.
    furthest: (u64, Cell),
}

impl<const N: usize> Visitor for IntoIndex<'_, N> {
    const NEEDS_ORDER: bool = false;

    #[inline]
    fn visit(&mut self, cell: Cell, g: u32) {
        let Some(costs) = self.costs.get_mut(self.size.index(cell)) else { return };
        if let Some(cost) = costs.get_mut(self.nth) {
            *cost = g.min(i32::MAX.cast_unsigned());
        }
        // The greatest product of the costs spreads landmarks round the rim, where they lie beyond most
        // goals. The bits of a float are near enough to its logarithm.
        let distance = costs.iter().map(|&cost| u64::from((cost as f32).to_bits())).sum();
        self.furthest = self.furthest.max((distance, cell));
    }
}

impl<R: Rules, const N: usize> Rules for Landmarks<'_, R, N> {
    forward! { |self| self.rules;
        size() -> Size;
        moves() -> &[Offset];
        cost(from: Cell, to: Cell) -> Option<u32>;
        max_cost() -> u32;
        is_blocked(cell: Cell) -> bool;
        region(cell: Cell) -> u32;
        links() -> Option<&Links<'_>>;
        terrain() -> Option<Terrain>;
        terrain_costs(corner: Cell) -> TerrainCosts;
        minds_corners() -> bool;
        has_long_diagonals() -> bool;
        may_start(cell: Cell, state: u8) -> bool;
        may_end(state: u8) -> bool;
    }

    #[inline]
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        self.gain(from, to).max(self.rules.lower_bound(from, to))
    }

    /// A move can now add as much to h as the opposite move costs.
    #[inline]
    fn structure(&self) -> Structure<'_> {
        match self.rules.structure() {
            Structure::TwoWay(moves) => {
                Structure::TwoWay(TwoWayMoves { max_delta_h: self.max_cost(), ..moves })
            }
            structure => structure,
        }
    }

    #[inline]
    fn has_own_heuristic(&self) -> bool {
        true
    }
}

impl<R, const N: usize> fmt::Debug for Landmarks<'_, R, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Landmarks").field("size", &self.size).finish_non_exhaustive()
    }
}
