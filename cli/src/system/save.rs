//! The files that options name: written whole or not at all, and never over other work.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;
use tempfile::TempPath;

use super::interrupt::{self, Then, lock};

/// Which existing files an output may replace. An input is never among them.
#[derive(Clone, Copy)]
pub enum Replaceable {
    /// Only an empty one, since the format has no room for a mark that shows who wrote it.
    Empty,
    /// Also one that begins with this mark of gridhop's own.
    Marked(&'static str),
    /// Any, as `--force` asks.
    Any,
}

impl Replaceable {
    pub fn or_any_if(self, is_forced: bool) -> Self {
        if is_forced { Self::Any } else { self }
    }

    /// Why what is at `path` must stay, if it must.
    fn objection(self, path: &Path) -> Option<&'static str> {
        if matches!(self, Self::Any) {
            return None;
        }
        let Ok(old) = fs::metadata(path) else {
            return path.is_symlink().then_some("is a link to a missing file");
        };
        if !old.is_file() {
            return None;
        }
        // Replacing a file takes only the right to write its folder, so its own is asked for here.
        if old.permissions().readonly() || File::options().write(true).open(path).is_err() {
            return Some("is read-only");
        }
        match self {
            _ if old.len() == 0 => None,
            Self::Marked(mark) if begins_with(path, mark) => None,
            Self::Marked(_) => Some("does not look like a file that gridhop wrote"),
            _ => Some("exists already"),
        }
    }
}

fn begins_with(path: &Path, mark: &str) -> bool {
    let mut head = vec![0; mark.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
        && head == mark.as_bytes()
}

/// A file that may be written.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    flag: &'static str,
    path: &'a Path,
}

impl<'a> Target<'a> {
    /// Refuses a place that cannot be written, a file that is one of the `inputs`, and a file that
    /// is not `replaceable`.
    pub fn new(
        flag: &'static str,
        path: &'a Path,
        inputs: &[&Path],
        replaceable: Replaceable,
    ) -> Result<Self> {
        ensure!(path != Path::new("-"), "{flag} needs a file: standard output has the answer");
        let target = Self { flag, path };
        inputs.iter().try_for_each(|input| target.spare(input))?;
        probe(path).with_context(|| target.failure())?;
        if let Some(objection) = replaceable.objection(path) {
            bail!(
                "{flag} would overwrite {}, which {objection}: choose another name, or add --force",
                path.display()
            );
        }
        Ok(target)
    }

    /// Refuses to be the file `input` by any name. `-` is standard input.
    pub fn spare(self, input: &Path) -> Result<()> {
        // Opening a pipe would wait for its other end.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let (read, name) = match input == Path::new("-") {
            true => (Handle::stdin().ok(), self.path),
            false => (open(input), input),
        };
        let is_same = read.is_some() && read == open(self.path);
        ensure!(!is_same, "{} would overwrite the input {}", self.flag, name.display());
        Ok(())
    }

    pub fn write(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        replace(self.path, write).with_context(|| self.failure())
    }

    fn failure(self) -> String {
        format!("cannot write {}", self.path.display())
    }
}

/// Fails now where [`replace`] would fail after a long search.
fn probe(path: &Path) -> io::Result<()> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(ErrorKind::IsADirectory.into());
    }
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Ok(()),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => tempfile::tempfile_in(resolved(path)?.parent().unwrap_or(path)).map(drop),
    }
}

/// The file that `path` leads to through any links.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    if path.exists() { path.canonicalize() } else { std::path::absolute(path) }
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe is written to, not replaced.
        return fill(&File::create(path)?);
    }
    let target = resolved(path)?;
    let draft = Draft::beside(&target)?;
    fill(&draft.file)?;
    if let Some(old) = old {
        draft.file.set_permissions(old.permissions())?;
    }
    draft.rename_to(&target)
}

/// The path of the one [`Draft`] that exists at a time. Dropping it removes the file.
static DRAFT_PATH: Mutex<Option<TempPath>> = Mutex::new(None);

/// Removes the file that is being written, for a process that ends without unwinding.
pub fn discard_draft() {
    // This very thread may hold the lock.
    if let Ok(mut path) = DRAFT_PATH.try_lock() {
        *path = None;
    }
}

/// A temporary file that neither an error nor a signal leaves behind.
struct Draft {
    file: File,
}

impl Draft {
    fn beside(target: &Path) -> io::Result<Self> {
        static IS_WATCHED: AtomicBool = AtomicBool::new(false);
        if !IS_WATCHED.swap(true, Ordering::Relaxed) {
            interrupt::on_signal(|| {
                let mut path = lock(&DRAFT_PATH);
                *path = None;
                // The lock stays taken, so that no draft is made or renamed before the process ends.
                mem::forget(path);
                Then::Stop
            })
            .map_err(|error| {
                io::Error::other(format!("no thread could watch for Ctrl-C: {error}"))
            })?;
        }
        let mut slot = lock(&DRAFT_PATH);
        // Made as any new file is, since tempfile's own are private to their owner.
        let (file, made) = tempfile::Builder::new()
            .prefix(".gridhop-")
            .make_in(target.parent().unwrap_or(target), |path| File::create_new(path))?
            .into_parts();
        *slot = Some(made);
        Ok(Self { file })
    }

    fn rename_to(self, target: &Path) -> io::Result<()> {
        let mut slot = lock(&DRAFT_PATH);
        Ok(slot.take().expect("only a signal removes it, and keeps the lock").persist(target)?)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        *lock(&DRAFT_PATH) = None;
    }
}
