//! Standard output.

use std::fmt;
use std::io::{self, BufWriter, Write};

/// A failed write to standard output.
#[derive(Debug)]
pub struct OutputError(pub io::Error);

impl OutputError {
    pub fn is_closed_pipe(&self) -> bool {
        self.0.kind() == io::ErrorKind::BrokenPipe
    }
}

impl fmt::Display for OutputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot write to standard output: {}", self.0)
    }
}

impl std::error::Error for OutputError {}

/// Runs `write` on standard output and flushes, so that each answer shows at once.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), OutputError> {
    print_to(io::stdout().lock(), write)
}

/// As [`print()`], through a wrapper of standard output.
pub fn print_to(
    stdout: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), OutputError> {
    let mut out = BufWriter::new(stdout);
    write(&mut out).and_then(|()| out.flush()).map_err(OutputError)
}
