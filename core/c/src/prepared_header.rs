//! What `gridhop_prepare` writes at the start of a prepared map's memory.

use core::ffi::c_void;

use gridhop_core::map::{Prepared, Walls};
use gridhop_core::{Cell, Size};

use crate::dispatch::SearchFns;
use crate::status::Result;
use crate::status::gridhop_status::GRIDHOP_UNKNOWN_ENUM;

/// The code that reads a prepared map is reached only through the pointers here. So a program that
/// never calls `gridhop_prepare` does not link it.
pub struct PreparedHeader {
    /// Its own address, which tells a true header from other bytes, and from a copy.
    pub address: usize,
    pub is_wall: fn(&Prepared<'static>, Cell) -> bool,
    pub eight_way: &'static SearchFns<Prepared<'static>>,
    pub prepared: Prepared<'static>,
}

impl PreparedHeader {
    /// Refuses `memory` unless `gridhop_prepare` has filled it for a map of `size`.
    ///
    /// # Safety
    ///
    /// `memory` is valid for `bytes`.
    #[inline(always)]
    pub unsafe fn check(memory: *const c_void, bytes: usize, size: Size) -> Result {
        let header = memory.cast::<Self>();
        // SAFETY: the caller's promise, and only `gridhop_prepare` writes that address.
        let is_prepared = unsafe {
            header.is_aligned()
                && bytes >= size_of::<Self>()
                && (*header).address == header.addr()
                && (*header).prepared.size() == size
        };
        if is_prepared { Ok(()) } else { Err(GRIDHOP_UNKNOWN_ENUM) }
    }
}
