//! C programs on this machine, with both sides checked: C by ASan and UBSan, and Rust by ASan, its
//! checks of what `unsafe` code promises, and its debug assertions. Miri needs a nightly compiler.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use gridhop_tests::cli::Folder;

use crate::{C_TESTS, HOST, STRICT, assert_fails, command, docs, library, output};

fn instrumented_library() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("c-sanitized");
        // With std, a failed check prints its message and aborts.
        let mut cargo = command(
            "cargo rustc --locked --package gridhop-c --crate-type staticlib --target host-tuple \
             --config profile.dev.package.gridhop-core.opt-level=0 \
             -- -Zunstable-options --extern force:std",
        );
        cargo.env("RUSTC_BOOTSTRAP", "1").env("RUSTFLAGS", "-Zsanitizer=address");
        output(cargo.env("CARGO_TARGET_DIR", &folder));
        let host = output(&mut command("rustc --print host-tuple"));
        folder.join(host.trim()).join("debug/libgridhop_c.a")
    });
    &PATH
}

const SANITIZE: &str = "-fsanitize=address,undefined -fno-sanitize-recover=all";

fn link(source: &Path, flags: &str, library: &Path, folder: &Folder) -> Command {
    let mut cc = command(&format!("cc -std=c99 {STRICT} -g -O1 {flags}"));
    output(cc.arg(source).arg(library).arg("-o").arg(folder.file("program")));
    Command::new(folder.file("program"))
}

/// What `source` prints, which must be the same with the library that users get.
pub fn run(source: &str) -> String {
    let (source, folder) = (Path::new(source), Folder::with(&[]));
    let printed = output(&mut link(source, SANITIZE, instrumented_library(), &folder));
    assert_eq!(output(&mut link(source, "", &library(HOST), &folder)), printed);
    printed
}

#[test]
#[ignore = "builds the libraries: run tests/run"]
fn every_call_agrees_with_a_naive_one_and_every_misuse_gets_its_error() {
    for (name, printed) in C_TESTS {
        assert_eq!(run(&format!("tests/tests/c/{name}")), printed, "{name}");
    }
}

/// The example lies about an array, so that the fault happens in Rust.
#[test]
#[ignore = "builds the libraries: run tests/run"]
fn a_planted_fault_is_caught_on_the_rust_side() {
    for (right, wrong, report) in [
        ("&from, 1,", "&from, 2,", "AddressSanitizer: stack-buffer-overflow"),
        ("&from, 1,", "&from, SIZE_MAX,", "unsafe precondition(s) violated"),
    ] {
        let source = docs::EXAMPLE.replace(right, wrong);
        let folder = Folder::with(&[("planted.c", &source)]);
        let mut program =
            link(&folder.file("planted.c"), SANITIZE, instrumented_library(), &folder);
        let message = assert_fails(&mut program, report);
        assert!(message.contains("core/c/src/"), "{message}");
    }
}
