//! One lent array, parted into a solver's state, its queue and its storage.

use core::ffi::c_void;
use core::ptr::NonNull;
use core::slice;

use crate::lent;
use crate::status::Result;
use crate::status::gridhop_status::{GRIDHOP_MEMORY_TOO_SMALL, GRIDHOP_NO_QUEUE};

/// The unit of lent memory. An array of these is aligned as the solvers need.
pub type gridhop_word = u64;

/// The bytes for a state of type `S`, a queue and some storage, or `usize::MAX` if that overflows.
pub const fn bytes_for<S>(queue_len: usize, storage_len: usize) -> usize {
    let queue_len = if queue_len > usize::MAX / 8 { return usize::MAX } else { queue_len };
    (size_of::<S>() + 4 * queue_len).saturating_add(storage_len)
}

pub struct Parts<'a, S> {
    pub state: NonNull<S>,
    pub queue: &'a mut [u32],
    pub storage: &'a mut [u8],
}

/// # Safety
///
/// As in [`lent`], and for as long as the parts are used.
#[inline(always)]
pub unsafe fn part<'a, S>(
    memory: *mut c_void,
    bytes: usize,
    queue_len: usize,
    storage_len: usize,
) -> Result<Parts<'a, S>> {
    const {
        assert!(align_of::<S>() <= align_of::<gridhop_word>());
        assert!(size_of::<S>().is_multiple_of(align_of::<u32>()));
    }
    let state = lent::checked(memory.cast::<gridhop_word>())?.cast::<S>();
    if queue_len == 0 {
        return Err(GRIDHOP_NO_QUEUE);
    }
    let needed = bytes_for::<S>(queue_len, storage_len);
    if needed > bytes.min(isize::MAX.cast_unsigned()) {
        return Err(GRIDHOP_MEMORY_TOO_SMALL);
    }
    // SAFETY: the three parts are aligned, apart, and within `needed` bytes.
    unsafe {
        let queue = slice::from_raw_parts_mut(state.add(1).cast().as_ptr(), queue_len);
        let storage = memory.cast::<u8>().add(needed - storage_len);
        Ok(Parts { state, queue, storage: slice::from_raw_parts_mut(storage, storage_len) })
    }
}

/// As [`part`], with all that is left as the storage.
///
/// # Safety
///
/// As for that.
#[inline(always)]
pub unsafe fn part_all<'a, S>(
    memory: *mut c_void,
    bytes: usize,
    queue_len: usize,
) -> Result<Parts<'a, S>> {
    let left = bytes.min(isize::MAX.cast_unsigned()).saturating_sub(bytes_for::<S>(queue_len, 0));
    // SAFETY: the caller's promise.
    unsafe { part(memory, bytes, queue_len, left) }
}
