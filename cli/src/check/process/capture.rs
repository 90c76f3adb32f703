//! Reading a pipe in the background, into bounded memory.

use std::convert::Infallible;
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{mem, thread};

use anyhow::{Context, Result};

use crate::system::interrupt::lock;

/// How long to wait for a pipe to close. Only a process that we could not kill holds it open.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when the reading ends.
    reading: Receiver<Infallible>,
}

impl Capture {
    /// Closes the pipe after `len` bytes.
    pub fn head(pipe: impl Read + Send + 'static, len: usize) -> Result<Self> {
        Self::tail(pipe.take(len as u64), len)
    }

    /// Reads the pipe to its end, and keeps the last `len` bytes.
    pub fn tail(mut pipe: impl Read + Send + 'static, len: usize) -> Result<Self> {
        let bytes = Arc::default();
        let mut tail = Tail { bytes: Arc::clone(&bytes), len };
        let (sender, reading) = mpsc::channel();
        let read = move || {
            // An error ends the output as its end does.
            let _ = io::copy(&mut pipe, &mut tail);
            drop(sender);
        };
        thread::Builder::new().spawn(read).context("cannot start a thread")?;
        Ok(Self { bytes, reading })
    }

    pub fn len(&self) -> usize {
        lock(&self.bytes).len()
    }

    pub fn finish(self) -> Vec<u8> {
        let Err(_) = self.reading.recv_timeout(PATIENCE);
        mem::take(&mut lock(&self.bytes))
    }
}

struct Tail {
    bytes: Arc<Mutex<Vec<u8>>>,
    len: usize,
}

impl Write for Tail {
    fn write(&mut self, chunk: &[u8]) -> io::Result<usize> {
        let mut bytes = lock(&self.bytes);
        bytes.extend_from_slice(chunk);
        let surplus = bytes.len().saturating_sub(self.len);
        bytes.drain(..surplus);
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
