//! The file that `--svg` names: written whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::maps::Format;

/// `--svg a.map b.map` is a forgotten name, and must not cost the user a map.
pub fn check_name<'a>(path: &Path, mut inputs: impl Iterator<Item = &'a Path>) -> Result<()> {
    let name = path.display();
    ensure!(path != Path::new("-"), "--svg needs a file: standard output has the answer");
    ensure!(Format::of(path) == Format::Judge, "--svg writes SVG, but {name} is named as a map");
    let Ok(target) = path.canonicalize() else { return Ok(()) };
    let is_input = inputs.any(|input| input.canonicalize().is_ok_and(|input| input == target));
    ensure!(!is_input, "--svg would overwrite the input {name}");
    Ok(())
}

pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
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
