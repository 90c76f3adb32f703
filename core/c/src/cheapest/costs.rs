//! A distance field in an array of the caller's, whose items have 16 bits or 32.

use gridhop_core::cheapest::Table;
use gridhop_core::{Cell, Size};

use crate::pointers;
use crate::status::Result;
use crate::table::{gridhop_table, with_items};

/// All visitors have this one type, so that a program links a range or a field only once.
pub type Visit<'a> = &'a mut dyn FnMut(Cell, u32);

pub enum CostTable<'a> {
    U16(Table<'a, u16>),
    U32(Table<'a, u32>),
}

impl<'a> From<Table<'a, u16>> for CostTable<'a> {
    fn from(table: Table<'a, u16>) -> Self {
        Self::U16(table)
    }
}

impl<'a> From<Table<'a, u32>> for CostTable<'a> {
    fn from(table: Table<'a, u32>) -> Self {
        Self::U32(table)
    }
}

/// Evaluates `$body` with the core's `$table`.
macro_rules! with_table {
    ($costs:expr, |$table:ident| $body:expr) => {
        match $costs {
            CostTable::U16($table) => $body,
            CostTable::U32($table) => $body,
        }
    };
}
pub(super) use with_table;

impl CostTable<'_> {
    /// # Safety
    ///
    /// As in [`pointers`].
    pub unsafe fn new(table: *const gridhop_table, size: Size) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            let table = pointers::one(table)?;
            with_items!(table, size, [u16, u32], |items| Ok(
                Table::keeping(size, &mut *items)?.into()
            ))
        }
    }

    pub fn clear(&mut self) {
        with_table!(self, |table| table.clear());
    }

    /// Sets the cost of each cell that `search` visits.
    #[inline(always)]
    pub fn fill_from<T>(&mut self, search: impl FnOnce(Visit<'_>) -> Result<T>) -> Result<T> {
        let mut written = Ok(());
        let result = search(&mut |cell, cost| {
            if let Err(error) = with_table!(self, |table| table.set(cell, cost)) {
                written = Err(error.into());
            }
        })?;
        written.map(|()| result)
    }
}
