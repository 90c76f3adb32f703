//! Dijkstra's search that stops at the first cell to pass the caller's test.

use super::Solver;
use super::mode::Find;
use super::query::Ends;
use crate::rules::Rules;
use crate::{Cell, Error, Outcome};

impl Solver<'_> {
    /// The cheapest route from any start to any cell that `is_goal`, such as the nearest unknown cell
    /// or the nearest dock. [`route`](Self::route) then gives its cells.
    ///
    /// It explores outwards with no heuristic, and only as far as that cell. If the goals can be listed
    /// and are far away, [`search`](Self::search) is faster. A goal must be a cell that the rules let a
    /// route enter, and may be a start. `is_goal` is asked about each cell at most once.
    ///
    /// ```
    /// # use gridhop_core::{Cell, Queue, Size, cheapest, rules::Four};
    /// # const SIZE: Size = Size::new(2, 4);
    /// # let (mut storage, mut queue) = ([0; cheapest::storage_len(SIZE, 1)], Queue::<16>::new());
    /// # let mut solver = cheapest::Solver::new(SIZE, 1, &mut storage, &mut queue)?;
    /// let walls = [[0, 1, 0, 0],
    ///              [0, 0, 0, 0]];
    /// let outcome = solver.find(&Four(&walls), Cell::new(0, 0), None, |cell| cell.col >= 2)?;
    /// assert_eq!(outcome.found().map(|found| found.to), Some(Cell::new(1, 2)));
    /// # Ok::<(), gridhop_core::Error>(())
    /// ```
    #[inline]
    pub fn find(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl AsRef<[Cell]>,
        limit: Option<u32>,
        mut is_goal: impl FnMut(Cell) -> bool,
    ) -> Result<Outcome, Error> {
        self.run_whole(rules, &mut Find(&mut is_goal), Ends::without_goals(from.as_ref()), limit)?;
        Ok(self.parts()?.0.outcome())
    }

    /// Begins a [`find`](Self::find) that [`advance_find`](Self::advance_find) carries out in time
    /// slices.
    #[inline]
    pub fn start_find(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl AsRef<[Cell]>,
        limit: Option<u32>,
    ) -> Result<(), Error> {
        let ends = Ends::without_goals(from.as_ref());
        self.begin_sliced(rules, &mut Find(&mut |_| false), ends, limit)
    }

    /// As [`advance`](Self::advance), for [`start_find`](Self::start_find). Give each slice the same
    /// `is_goal`.
    #[inline]
    pub fn advance_find(
        &mut self,
        rules: &(impl Rules + ?Sized),
        work: u32,
        mut is_goal: impl FnMut(Cell) -> bool,
    ) -> Result<Option<Outcome>, Error> {
        self.advance_route(rules, &mut Find(&mut is_goal), work)
    }
}
