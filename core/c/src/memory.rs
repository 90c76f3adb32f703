//! One lent array, parted into a solver's state, its queue and its storage.

use core::ffi::c_void;
use core::ptr::{self, NonNull};
use core::slice;

use heapless::Deque;
use heapless::deque::DequeView;

use crate::lent;
use crate::status::Result;
use crate::status::gridhop_status::{GRIDHOP_MEMORY_TOO_SMALL, GRIDHOP_NO_QUEUE};

/// The unit of lent memory. An array of these is aligned as the solvers need.
pub type gridhop_word = u64;

type Shortest = Deque<u32, 1>;

/// The bytes for a state of type `S`, a queue and some storage, or `usize::MAX` if that overflows.
pub const fn bytes_for<S>(queue_len: usize, storage_len: usize) -> usize {
    // Whatever padding the shortest queue has, a longer one may have too.
    let fixed = size_of::<S>() + size_of::<Shortest>() + align_of::<Shortest>();
    let queue_len = if queue_len > usize::MAX / 8 { return usize::MAX } else { queue_len };
    fixed + 4 * queue_len + storage_len
}

pub struct Parts<'a, S> {
    pub state: NonNull<S>,
    pub queue: &'a mut DequeView<u32>,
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
        assert!(align_of::<Shortest>() <= align_of::<gridhop_word>());
        assert!(size_of::<S>().is_multiple_of(align_of::<Shortest>()));
    }
    let state = lent::checked(memory.cast::<gridhop_word>())?.cast::<S>();
    if queue_len == 0 {
        return Err(GRIDHOP_NO_QUEUE);
    }
    let needed = bytes_for::<S>(queue_len, storage_len);
    if needed > bytes.min(isize::MAX.cast_unsigned()) {
        return Err(GRIDHOP_MEMORY_TOO_SMALL);
    }
    // SAFETY: the three parts are aligned, apart, and within `needed` bytes. A `Deque` of any
    // capacity unsizes to a `DequeView`, so all begin alike, and an empty one holds only zeros there
    // and no entries. So it may be seen with as many entries as there is room for.
    unsafe {
        let queue = state.add(1).cast::<Shortest>();
        queue.write(Shortest::new());
        let queue = ptr::slice_from_raw_parts_mut(queue.as_ptr().cast::<u32>(), queue_len);
        let storage = memory.cast::<u8>().add(needed - storage_len);
        let storage = slice::from_raw_parts_mut(storage, storage_len);
        Ok(Parts { state, queue: &mut *(queue as *mut DequeView<u32>), storage })
    }
}

/// For a solver that lasts for one call: its queue and its storage.
///
/// # Safety
///
/// As for [`part`].
#[inline(always)]
pub unsafe fn words_and_bytes<'a>(
    memory: *mut c_void,
    bytes: usize,
    queue_len: usize,
    storage_len: usize,
) -> Result<(&'a mut [u32], &'a mut [u8])> {
    // SAFETY: `part` has checked the alignment, and left room for the words before the storage.
    unsafe {
        let Parts { state, storage, .. } = part::<()>(memory, bytes, queue_len, storage_len)?;
        Ok((slice::from_raw_parts_mut(state.cast().as_ptr(), queue_len), storage))
    }
}
