//! Why a program did not start, and what to type instead.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use anyhow::anyhow;

/// The endings of source files in the compiled languages that the judge takes most.
const COMPILED: [&str; 15] = [
    "c", "c++", "cc", "cpp", "cs", "cxx", "d", "go", "hs", "java", "kt", "pas", "rs", "scala",
    "swift",
];

pub fn cannot_run(path: &Path, error: &io::Error) -> anyhow::Error {
    let name = path.display().to_string();
    let ending = path.extension().unwrap_or_default();
    let is_source = COMPILED.iter().any(|known| ending.eq_ignore_ascii_case(known));
    let hint = match error.kind() {
        ErrorKind::NotFound if !path.is_file() && name.contains(' ') => {
            "; there is no shell, so give the program and its arguments unquoted".into()
        }
        _ if !path.is_file() => String::new(),
        _ if is_source => "; this is source code: compile it, and give the compiled program".into(),
        _ if !could_run(path) => {
            "; if this is a script, put its interpreter before it, such as python3".into()
        }
        ErrorKind::NotFound if path.components().count() == 1 => {
            format!("; for the file in this directory, write ./{name}")
        }
        ErrorKind::PermissionDenied => "; try chmod +x on it".into(),
        ErrorKind::NotFound => "; the interpreter that it names may be missing".into(),
        _ => String::new(),
    };
    anyhow!("cannot run {name}: {error}{hint}")
}

/// Whether it starts as a script that names its interpreter does, or an ELF, Mach-O or Windows
/// program.
fn could_run(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && matches!(&start, [b'#', b'!', ..] | [b'M', b'Z', ..] | b"\x7fELF" | b"\xcf\xfa\xed\xfe")
}
