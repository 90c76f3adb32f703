//! Running out of memory is an error like any other, and not an abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::{self, Write};

use super::{TROUBLE, save};

thread_local! {
    /// Whether the caller of the allocator can go on without the memory.
    static MAY_FAIL: Cell<bool> = const { Cell::new(false) };
}

/// The system's allocator, which ends the process with a message when it has no more to give.
///
/// Libraries and growing vectors would abort instead, and stable Rust has no hook for that.
pub struct Allocator;

// SAFETY: each call goes to `System` unchanged, and so does its result. `checked` never unwinds.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        checked(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        checked(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract, and `block` came from `System`.
        checked(unsafe { System.realloc(block, layout, size) }, size.saturating_sub(layout.size()))
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

fn checked(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() && !MAY_FAIL.get() {
        give_up(bytes);
    }
    block
}

#[cold]
fn give_up(bytes: usize) -> ! {
    save::discard_draft();
    let mebibytes = bytes.div_ceil(1 << 20);
    let _ = writeln!(
        io::stderr(),
        "error: out of memory while asking for another {mebibytes} MiB: try a smaller map"
    );
    // An ordinary exit flushes standard output, which may be the very thing that wanted memory.
    #[cfg(unix)]
    signal_hook::low_level::exit(TROUBLE.into());
    #[cfg(not(unix))]
    std::process::exit(TROUBLE.into());
}

/// As `vec![value; len]`, for a caller that can go on if there is no memory.
pub fn try_vec<T: Clone>(value: T, len: usize) -> Option<Vec<T>> {
    // Only `vec!` can ask the system for zeros that take no memory until they are written.
    let mut probe = Vec::<T>::new();
    MAY_FAIL.set(true);
    let fits = probe.try_reserve_exact(len).is_ok();
    drop(std::hint::black_box(probe));
    MAY_FAIL.set(false);
    fits.then(|| vec![value; len])
}
