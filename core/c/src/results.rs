//! Outcomes, routes and ranges, in the forms that C gets them in.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use gridhop_core::{Cell, Found, Outcome};

use crate::cell::gridhop_cell;
use crate::pointers;
use crate::status::Result;
use crate::status::gridhop_status::{self, *};

/// As a `limit`, no limit.
pub const GRIDHOP_NO_LIMIT: u32 = 0xffff_ffff;

/// The ends and the totals of a route.
#[repr(C)]
pub struct gridhop_found {
    /// The start that it leaves from.
    pub from: gridhop_cell,
    /// The goal that it ends at.
    pub to: gridhop_cell,
    pub cost: u32,
    pub moves: u32,
}

/// Gets a cell of a range, with the least cost or the fewest moves to it.
pub type gridhop_visit_fn =
    Option<unsafe extern "C" fn(context: *mut c_void, cell: gridhop_cell, distance: u32)>;

pub fn limit_of(limit: u32) -> Option<u32> {
    (limit != GRIDHOP_NO_LIMIT).then_some(limit)
}

/// # Safety
///
/// `visit` may be called with `context` for as long as the result is used.
pub unsafe fn visitor(visit: gridhop_visit_fn, context: *mut c_void) -> Result<impl Fn(Cell, u32)> {
    let visit = visit.ok_or(GRIDHOP_NULL_POINTER)?;
    // SAFETY: the caller's promise.
    Ok(move |cell: Cell, distance| unsafe { visit(context, cell.into(), distance) })
}

/// A place for a result, which C need not have initialised.
///
/// # Safety
///
/// As in [`pointers`].
#[inline(always)]
pub unsafe fn slot<'a, T>(pointer: *mut T) -> Result<&'a mut MaybeUninit<T>> {
    // SAFETY: the caller's promise.
    unsafe { pointers::one_mut(pointer.cast()) }
}

#[inline(always)]
pub fn write_outcome(outcome: Option<Outcome>, slot: &mut MaybeUninit<gridhop_found>) -> Result {
    match outcome {
        None => Err(GRIDHOP_SEARCHING),
        Some(Outcome::Unreachable) => Err(GRIDHOP_UNREACHABLE),
        Some(Outcome::OverLimit) => Err(GRIDHOP_OVER_LIMIT),
        Some(Outcome::Found(Found { from, to, cost, moves, .. })) => {
            slot.write(gridhop_found { from: from.into(), to: to.into(), cost, moves });
            Ok(())
        }
    }
}

/// The caller's array for the cells or the legs of a route, and its count of them.
pub struct OutputArray<'a, T> {
    items: &'a mut [MaybeUninit<T>],
    count: &'a mut MaybeUninit<u32>,
}

impl<T> OutputArray<'_, T> {
    /// # Safety
    ///
    /// As in [`pointers`].
    #[inline(always)]
    pub unsafe fn new(items: *mut T, capacity: usize, count: *mut u32) -> Result<Self> {
        // SAFETY: the caller's promise.
        let out = unsafe {
            Self { items: pointers::array_mut(items.cast(), capacity)?, count: slot(count)? }
        };
        out.count.write(0);
        Ok(out)
    }

    /// Writes as much of `route` as fits. Its length is known, so the rest is not read.
    #[inline(always)]
    pub fn write(&mut self, mut route: impl ExactSizeIterator<Item: Into<T>>) -> Result {
        let len = route.len();
        for item in self.items.iter_mut().take(len) {
            item.write(route.next().ok_or(GRIDHOP_BROKEN_RULES)?.into());
        }
        self.close(len)
    }

    /// Writes as much of `route` as fits, and reads the rest to count it.
    #[inline(always)]
    pub fn write_and_count(&mut self, route: impl Iterator<Item: Into<T>>) -> Result {
        let mut len = 0;
        for item in route {
            if let Some(place) = self.items.get_mut(len) {
                place.write(item.into());
            }
            len += 1;
        }
        self.close(len)
    }

    #[inline(always)]
    fn close(&mut self, len: usize) -> Result {
        self.count.write(len as u32);
        if len > self.items.len() { Err(GRIDHOP_ROUTE_TOO_LONG) } else { Ok(()) }
    }
}

/// Takes time slices until there is a result.
#[inline(always)]
pub fn finish(mut advance: impl FnMut() -> gridhop_status) -> gridhop_status {
    loop {
        match advance() {
            GRIDHOP_SEARCHING => {}
            result => return result,
        }
    }
}
