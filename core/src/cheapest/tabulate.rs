//! The solver's calls that fill a [`Table`].

use super::mode::{Field, Kind, Mode, Range, Visitor};
use super::query::Ends;
use super::{Solver, Table};
use crate::rules::Rules;
use crate::{Cell, Distance, Error, Size};

/// Writes each cell's g into a table, and remembers the error of one that did not fit.
struct IntoTable<'t, 'a, T> {
    table: &'t mut Table<'a, T>,
    written: Result<(), Error>,
}

impl<'t, 'a, T: Distance> IntoTable<'t, 'a, T> {
    fn new(table: &'t mut Table<'a, T>, size: Size) -> Result<Self, Error> {
        if table.size() != size {
            return Err(Error::MapResized { size: table.size() });
        }
        Ok(Self { table, written: Ok(()) })
    }

    #[inline]
    fn write(&mut self, cell: Cell, g: Option<u32>) {
        if let Err(error) = self.table.set(cell, g) {
            self.written = Err(error);
        }
    }
}

impl<T: Distance> Visitor for IntoTable<'_, '_, T> {
    const NEEDS_ORDER: bool = false;

    #[inline]
    fn visit(&mut self, cell: Cell, g: u32) {
        self.write(cell, Some(g));
    }

    #[inline]
    fn visit_row(&mut self, first: Cell, g: &[u32]) {
        if let Err(error) = self.table.set_row(first, g) {
            self.written = Err(error);
        }
    }
}

/// The table gives the starts, and then takes the result.
struct Relax<'t, 'a, T>(IntoTable<'t, 'a, T>);

impl<T: Distance> Mode for Relax<'_, '_, T> {
    const KIND: Kind = Kind::Relax;

    #[inline]
    fn visit(&mut self, cell: Cell, g: u32) {
        self.0.write(cell, Some(g));
    }

    #[inline]
    fn start_cost(&self, cell: Cell) -> Option<u32> {
        self.0.table.cost(cell)
    }

    #[inline]
    fn drop_start(&mut self, cell: Cell) {
        self.0.write(cell, None);
    }
}

/// The same query as it begins, when the caller has not given the table yet.
struct RelaxWithNoTable;

impl Mode for RelaxWithNoTable {
    const KIND: Kind = Kind::Relax;
}

/// Each of these is [`Error::MapResized`] if the table and the rules differ in size, and
/// [`Error::DistanceTooGreat`] if a cost within the limit does not fit the table's type.
impl Solver<'_> {
    /// A [`range`](Self::range) that replaces what `table` holds with the cost of reaching each cell.
    pub fn range_costs<T: Distance>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        from: impl AsRef<[Cell]>,
        limit: Option<u32>,
        table: &mut Table<'_, T>,
    ) -> Result<(), Error> {
        let mut mode = Range(IntoTable::new(table, rules.size())?);
        let driver = self.begin(rules, &mut mode, Ends::without_goals(from.as_ref()), limit)?;
        mode.0.table.clear();
        self.finish(driver, rules, &mut mode)?;
        mode.0.written
    }

    /// A [`field`](Self::field) that replaces what `table` holds with the cost from each cell to a
    /// goal. Where [`next_move`](Self::next_move) is then `None`, a cell with a cost has arrived.
    pub fn field_costs<T: Distance>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        goals: impl AsRef<[Cell]>,
        limit: Option<u32>,
        table: &mut Table<'_, T>,
    ) -> Result<(), Error> {
        let mut mode = Field(IntoTable::new(table, rules.size())?);
        let driver = self.begin(rules, &mut mode, Ends::without_goals(goals.as_ref()), limit)?;
        mode.0.table.clear();
        self.finish(driver, rules, &mut mode)?;
        mode.0.written
    }

    /// As [`field_costs`](Self::field_costs), but the goals are the cells that have a cost in `table`,
    /// and ending on one costs that much. A wall, or a cell over the limit, loses its cost.
    pub fn relax<T: Distance>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        limit: Option<u32>,
        table: &mut Table<'_, T>,
    ) -> Result<(), Error> {
        let mut mode = Relax(IntoTable::new(table, rules.size())?);
        self.run_whole(rules, &mut mode, Ends::without_goals(&[]), limit)?;
        mode.0.written.inspect_err(|_| self.search = None)
    }

    /// Begins a [`relax`](Self::relax) that [`advance_relax`](Self::advance_relax) carries out in time
    /// slices.
    pub fn start_relax(
        &mut self,
        rules: &(impl Rules + ?Sized),
        limit: Option<u32>,
    ) -> Result<(), Error> {
        self.begin_sliced(rules, &mut RelaxWithNoTable, Ends::without_goals(&[]), limit)
    }

    /// As [`advance`](Self::advance), for [`start_relax`](Self::start_relax). True once that is
    /// finished. Leave the table alone until then.
    pub fn advance_relax<T: Distance>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        work: u32,
        table: &mut Table<'_, T>,
    ) -> Result<bool, Error> {
        let mut mode = Relax(IntoTable::new(table, rules.size())?);
        let is_over = self.run_slice(rules, &mut mode, work)?;
        mode.0.written.inspect_err(|_| self.search = None).map(|()| is_over)
    }
}
