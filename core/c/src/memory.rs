//! One lent array, split into a solver's state, its queue and its storage.

use core::ffi::c_void;
use core::ptr::NonNull;
use core::slice;

use crate::pointers;
use crate::status::Result;
use crate::status::gridhop_status::{GRIDHOP_MEMORY_TOO_SMALL, GRIDHOP_NO_QUEUE};

/// The unit of lent memory. An array of these is aligned as the solvers need.
pub type gridhop_word = u64;

/// The bytes for a state of type `S`, a queue and some storage.
pub const fn bytes_for<S>(queue_len: usize, storage_len: usize) -> usize {
    size_of::<S>() + 4 * queue_len + storage_len
}

pub struct Parts<'a, S> {
    pub state: NonNull<S>,
    pub queue: &'a mut [u32],
    pub storage: &'a mut [u8],
}

/// The state comes first and then the queue. The rest is storage, which must be at least `storage_len`.
///
/// # Safety
///
/// As in [`pointers`], and for as long as the parts are used.
#[inline(always)]
pub unsafe fn split<'a, S>(
    memory: *mut c_void,
    bytes: usize,
    queue_len: usize,
    storage_len: usize,
) -> Result<Parts<'a, S>> {
    const {
        assert!(align_of::<S>() <= align_of::<gridhop_word>());
        assert!(size_of::<S>().is_multiple_of(align_of::<u32>()));
    }
    let state = pointers::checked(memory.cast::<gridhop_word>())?.cast::<S>();
    if queue_len == 0 {
        return Err(GRIDHOP_NO_QUEUE);
    }
    let rest = bytes.saturating_sub(size_of::<S>());
    if queue_len > rest / 4 || rest - 4 * queue_len < storage_len {
        return Err(GRIDHOP_MEMORY_TOO_SMALL);
    }
    // SAFETY: the three parts are aligned, apart, and within `bytes`.
    unsafe {
        let queue = state.add(1).cast::<u32>().as_ptr();
        let storage = slice::from_raw_parts_mut(queue.add(queue_len).cast(), rest - 4 * queue_len);
        Ok(Parts { state, queue: slice::from_raw_parts_mut(queue, queue_len), storage })
    }
}
