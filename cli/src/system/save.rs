//! The files that options name: written whole or not at all, and never over other work.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::mem;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tempfile::TempPath;

use super::interrupt::{self, Then, lock};

/// A file that may be written.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    flag: &'static str,
    path: &'a Path,
}

impl<'a> Target<'a> {
    /// Refuses a file that is one of the `inputs`, or holds anything but the `kind` that `flag`
    /// writes. `is_of_kind` is asked about a file that exists and is not empty.
    pub fn new<'i>(
        flag: &'static str,
        path: &'a Path,
        inputs: impl IntoIterator<Item = &'i Path>,
        kind: &str,
        is_of_kind: impl FnOnce(File) -> bool,
    ) -> Result<Self> {
        let target = Self { flag, path };
        inputs.into_iter().try_for_each(|input| target.spare(input))?;
        let has_content = fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0);
        ensure!(
            !has_content || File::open(path).is_ok_and(is_of_kind),
            "{flag} would overwrite {}, which is not {kind}: remove it, or choose another name",
            path.display()
        );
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
        replace(self.path, write).with_context(|| format!("cannot write {}", self.path.display()))
    }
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
    let target = if old.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
    let draft = Draft::beside(&target)?;
    fill(&draft.file)?;
    if let Some(old) = old {
        draft.file.set_permissions(old.permissions())?;
    }
    draft.rename_to(&target)
}

/// A temporary file that neither an error nor a signal leaves behind.
struct Draft {
    file: File,
    path: Arc<Mutex<Option<TempPath>>>,
}

impl Draft {
    fn beside(target: &Path) -> io::Result<Self> {
        let path = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&path);
        interrupt::on_signal(move || {
            let mut path = lock(&shared);
            *path = None;
            // The lock stays taken, so that no draft is made or renamed before the process ends.
            mem::forget(path);
            Then::Stop
        })?;
        let mut slot = lock(&path);
        // Made as any new file is, since tempfile's own are private to their owner.
        let (file, made) = tempfile::Builder::new()
            .prefix(".gridhop-")
            .make_in(target.parent().unwrap_or(target), |path| File::create_new(path))?
            .into_parts();
        *slot = Some(made);
        drop(slot);
        Ok(Self { file, path })
    }

    fn rename_to(self, target: &Path) -> io::Result<()> {
        let mut slot = lock(&self.path);
        Ok(slot.take().expect("only a signal removes it, and keeps the lock").persist(target)?)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        *lock(&self.path) = None;
    }
}
