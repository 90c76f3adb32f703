//! The files that `--svg` and `--save` name: written whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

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
    // Made as any new file is, since tempfile's own are private to their owner.
    let draft = tempfile::Builder::new()
        .prefix(".gridhop-")
        .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
    fill(draft.as_file())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(target)?;
    Ok(())
}
