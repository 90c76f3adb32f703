//! The bytes on their way from the UART's interrupt to the console.
//!
//! Each end writes only its own count, so neither needs a critical section. With one, the buffer
//! would cost a 16 MHz chip as much as the parser does.

use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};

use embedded_hal_nb::nb;
use embedded_hal_nb::serial::{ErrorKind, ErrorType, Read, Write};

const LEN: usize = 256;

/// An overrun or a framing error.
#[derive(Debug, PartialEq, Eq)]
pub struct Lost;

/// Holds up to 256 bytes that a UART receives while the console searches or writes.
///
/// Put it in a `static`. One interrupt handler fills it, and one console reads it. A loss is reported
/// in its place among the bytes.
#[derive(Debug)]
#[repr(C)] // A Cortex-M0 reaches the first bytes of a struct in fewer instructions.
pub struct ReceiveBuffer {
    pushed: AtomicUsize,
    popped: AtomicUsize,
    /// A loss that follows the bytes.
    is_lost: AtomicBool,
    bytes: [AtomicU8; LEN],
}

impl Default for ReceiveBuffer {
    fn default() -> Self {
        Self::new()
    }
}

impl ReceiveBuffer {
    /// An empty buffer.
    pub const fn new() -> Self {
        Self {
            pushed: AtomicUsize::new(0),
            popped: AtomicUsize::new(0),
            is_lost: AtomicBool::new(false),
            bytes: [const { AtomicU8::new(0) }; LEN],
        }
    }

    /// Takes all that `rx` has. Call it from the UART's interrupt handler. Bytes that do not fit are
    /// dropped, and reported as lost.
    pub fn fill(&self, rx: &mut impl Read) {
        loop {
            let received = match rx.read() {
                Ok(byte) => Ok(byte),
                Err(nb::Error::Other(_)) => Err(Lost),
                Err(nb::Error::WouldBlock) => return,
            };
            if !self.try_push(|| Some(received)) {
                self.is_lost.store(true, Release);
            }
        }
    }

    /// A port that reads from this buffer, and writes to `tx`.
    pub fn with<W: Write>(&self, tx: W) -> impl Read + Write {
        Buffered { buffer: self, tx }
    }

    /// Stores what `receive` gives, for a driver that would rather leave a byte in the UART than drop
    /// it. Returns false with no call of `receive` if the buffer is full, or a loss has yet to be read.
    #[inline]
    pub fn try_push(&self, receive: impl FnOnce() -> Option<Result<u8, Lost>>) -> bool {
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

    /// The oldest byte or loss, if there is one.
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

struct Buffered<'a, W> {
    buffer: &'a ReceiveBuffer,
    tx: W,
}

impl<W> ErrorType for Buffered<'_, W> {
    type Error = ErrorKind;
}

impl<W> Read for Buffered<'_, W> {
    fn read(&mut self) -> nb::Result<u8, ErrorKind> {
        Ok(self.buffer.pop().ok_or(nb::Error::WouldBlock)?.or(Err(ErrorKind::Overrun))?)
    }
}

impl<W: Write> Write for Buffered<'_, W> {
    fn write(&mut self, byte: u8) -> nb::Result<(), ErrorKind> {
        self.tx.write(byte).map_err(|error| error.map(|_| ErrorKind::Other))
    }

    fn flush(&mut self) -> nb::Result<(), ErrorKind> {
        self.tx.flush().map_err(|error| error.map(|_| ErrorKind::Other))
    }
}
