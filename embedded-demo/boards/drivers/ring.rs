//! The bytes on their way from the UART's interrupt to the console.
//!
//! Each end writes only its own count, so neither needs a critical section. With one, the ring
//! would cost a 16 MHz chip as much as the parser does.

use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};

const LEN: usize = 256;

/// An overrun or a framing error.
#[derive(Debug, PartialEq, Eq)]
pub struct Lost;

/// For one writer and one reader.
#[repr(C)] // A Cortex-M0 reaches the first bytes of a struct in fewer instructions.
pub struct Ring {
    pushed: AtomicUsize,
    popped: AtomicUsize,
    /// A loss that follows the bytes.
    is_lost: AtomicBool,
    bytes: [AtomicU8; LEN],
}

impl Ring {
    pub const fn new() -> Self {
        Self {
            pushed: AtomicUsize::new(0),
            popped: AtomicUsize::new(0),
            is_lost: AtomicBool::new(false),
            bytes: [const { AtomicU8::new(0) }; LEN],
        }
    }

    /// Calls `receive` and returns true, unless the ring is full or a loss has yet to be read.
    pub fn fill(&self, receive: impl FnOnce() -> Option<Result<u8, Lost>>) -> bool {
        let pushed = self.pushed.load(Relaxed);
        if pushed.wrapping_sub(self.popped.load(Acquire)) == LEN || self.is_lost.load(Acquire) {
            return false;
        }
        match receive() {
            Some(Ok(byte)) => {
                self.bytes[pushed % LEN].store(byte, Relaxed);
                self.pushed.store(pushed.wrapping_add(1), Release);
            }
            Some(Err(Lost)) => self.is_lost.store(true, Release),
            None => {}
        }
        true
    }

    #[inline(always)]
    pub fn pop(&self) -> Option<Result<u8, Lost>> {
        // Read first, so that every byte from before the loss has been counted.
        let is_lost = self.is_lost.load(Acquire);
        let popped = self.popped.load(Relaxed);
        if popped != self.pushed.load(Acquire) {
            let byte = self.bytes[popped % LEN].load(Relaxed);
            self.popped.store(popped.wrapping_add(1), Release);
            return Some(Ok(byte));
        }
        is_lost.then(|| {
            self.is_lost.store(false, Release);
            Err(Lost)
        })
    }
}
