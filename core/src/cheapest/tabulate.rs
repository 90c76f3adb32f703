//! The solver's calls that fill a [`Table`].

use super::errand::Watcher;
use super::plan::{FIELD, Needs, Purpose, RANGE};
use super::{Solver, Table};
use crate::rules::Rules;
use crate::{Cell, Distance, Error};

/// Writes each settled cost down, and remembers one that did not fit.
struct Scribe<'t, 'a, T> {
    table: &'t mut Table<'a, T>,
    written: Result<(), Error>,
}

impl<T: Distance> Watcher for Scribe<'_, '_, T> {
    #[inline(always)]
    fn settled(&mut self, cell: Cell, cost: u32) {
        if let Err(error) = self.table.set(cell, cost) {
            self.written = Err(error);
        }
    }

    fn begun(&mut self) {
        self.table.clear();
    }

    #[inline(always)]
    fn start_cost(&self, cell: Cell) -> u32 {
        self.table.cost(cell).unwrap_or(0)
    }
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
        self.fill::<RANGE, T>(rules, from.as_ref(), limit, table)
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
        self.fill::<FIELD, T>(rules, goals.as_ref(), limit, table)
    }

    /// As [`field_costs`](Self::field_costs), but the goals are the cells that have a cost in `table`,
    /// and ending on one costs that much. A wall, or a cell over the limit, loses its cost.
    pub fn relax<T: Distance>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        limit: Option<u32>,
        table: &mut Table<'_, T>,
    ) -> Result<(), Error> {
        self.start_relax(rules, limit)?;
        while !self.advance_relax(rules, u32::MAX, table)? {}
        Ok(())
    }

    /// Begins a [`relax`](Self::relax) that [`advance_relax`](Self::advance_relax) carries out in time
    /// slices.
    pub fn start_relax(
        &mut self,
        rules: &(impl Rules + ?Sized),
        limit: Option<u32>,
    ) -> Result<(), Error> {
        self.begin::<FIELD>(rules, Needs::StartCosts, [&[], &[]], limit)
    }

    /// As [`advance`](Self::advance), for [`start_relax`](Self::start_relax). True once that is
    /// finished. Leave the table alone until then.
    pub fn advance_relax<T: Distance>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        work: u32,
        table: &mut Table<'_, T>,
    ) -> Result<bool, Error> {
        check_size(rules, table)?;
        let ((job, memory), scribe) = (self.parts()?, &mut Scribe { table, written: Ok(()) });
        let is_start = |Scribe { table, .. }: &mut Scribe<T>, cell, limit| {
            let cost = table.cost(cell).filter(|&cost| cost <= limit && !rules.is_blocked(cell));
            table.set(cell, cost).is_ok() && cost.is_some()
        };
        let (plan, work) = (job.resume::<FIELD>(rules, Needs::StartCosts)?, &mut work.max(1));
        let is_over = job.gather_starts(memory, rules, plan, work, scribe, is_start)
            && job.run::<FIELD>(memory, rules, plan, *work, scribe)?;
        scribe.written.inspect_err(|_| self.job = None).map(|()| is_over)
    }

    #[inline(always)]
    fn fill<const PURPOSE: Purpose, T: Distance>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        starts: &[Cell],
        limit: Option<u32>,
        table: &mut Table<'_, T>,
    ) -> Result<(), Error> {
        check_size(rules, table)?;
        let scribe = &mut Scribe { table, written: Ok(()) };
        self.explore::<PURPOSE>(rules, Needs::Costs, starts, limit, scribe)?;
        scribe.written
    }
}

fn check_size<T: Distance>(rules: &(impl Rules + ?Sized), table: &Table<T>) -> Result<(), Error> {
    let size = table.size();
    if rules.size() == size { Ok(()) } else { Err(Error::MapResized { size }) }
}
