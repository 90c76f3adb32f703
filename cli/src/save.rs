//! The files that `--svg` and `--save` name: written whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::mem;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail};
use tempfile::TempPath;

use crate::interrupt::{self, Then, lock};

pub fn refuse_to_overwrite<'a>(
    flag: &str,
    path: &Path,
    mut inputs: impl Iterator<Item = &'a Path>,
) -> Result<()> {
    let Ok(target) = path.canonicalize() else { return Ok(()) };
    match inputs.find(|input| input.canonicalize().is_ok_and(|input| input == target)) {
        Some(input) => bail!("{flag} would overwrite the input {}", input.display()),
        None => Ok(()),
    }
}

pub fn write(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    replace(path, write).with_context(|| format!("cannot write {}", path.display()))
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
