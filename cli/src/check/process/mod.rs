//! Running a program that may hang, flood its output, ignore its input or fork.

mod advice;
mod capture;
mod family;
#[cfg(target_os = "linux")]
mod strays;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use self::capture::Capture;
use self::family::Family;
pub use self::family::kill_all_then;

/// More standard output than this is a flood. A right output has at most 230 bytes.
pub const MAX_OUTPUT: usize = 1 << 20;
const KEPT_STDERR: usize = 1 << 13;

pub struct Program<'a> {
    path: &'a Path,
    args: &'a [OsString],
}

pub struct Run {
    pub end: End,
    pub stdout: Vec<u8>,
    /// The last part of standard error.
    pub stderr: Vec<u8>,
}

pub enum End {
    Exited(ExitStatus),
    TimedOut(Duration),
    Flooded,
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [OsString]) -> Result<Self> {
        let (path, args) = command.split_first().context("no program is given")?;
        #[cfg(target_os = "linux")]
        strays::adopt();
        Ok(Self { path: Path::new(path), args })
    }

    /// Gives up with `None` as soon as the run `is_needless`.
    pub fn run(
        &self,
        input: &[u8],
        timeout: Duration,
        is_needless: impl Fn() -> bool,
    ) -> Result<Option<Run>> {
        let mut command = Command::new(self.path);
        let stdin = file_of(input).context("cannot write the input to a temporary file")?;
        command.args(self.args).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (family, stdout, stderr) =
            Family::spawn(command).map_err(|error| advice::cannot_run(self.path, &error))?;
        let stdout = Capture::head(stdout, MAX_OUTPUT + 1)?;
        let stderr = Capture::tail(stderr, KEPT_STDERR)?;
        let start = Instant::now();
        let end = loop {
            if let Some(status) = family.try_wait().context("cannot wait for the program")? {
                break End::Exited(status);
            } else if stdout.len() > MAX_OUTPUT {
                break End::Flooded;
            } else if start.elapsed() > timeout {
                break End::TimedOut(timeout);
            } else if is_needless() {
                return Ok(None);
            }
            let (shortest, longest) = (Duration::from_micros(300), Duration::from_millis(20));
            thread::sleep((start.elapsed() / 16).clamp(shortest, longest));
        };
        drop(family);
        let (stdout, stderr) = (stdout.finish(), stderr.finish());
        // A flood may first show as a crash, of writing to the pipe that we closed.
        let end = if stdout.len() > MAX_OUTPUT { End::Flooded } else { end };
        Ok(Some(Run { end, stdout, stderr }))
    }
}

/// A file, as a judge gives. Unlike a pipe, it does not need the program to read it.
fn file_of(input: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(file)
}
