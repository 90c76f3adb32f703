//! The C library and its archive, built by their scripts and used from C: here, and in QEMU.
#![cfg(unix)]

mod arduino;
mod chips;
mod cmake;
mod docs;
mod header;
mod macros;
mod micromouse;
mod platformio;
mod same_as_rust;
mod sanitizers;
mod script;
mod trips;
mod user;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use gridhop_tests::cli::{Run, workspace};

const STRICT: &str = "-Wall -Wextra -Werror -pedantic -I core/c/include";

/// The test programs in this folder, and what each prints.
const C_TESTS: [(&str, &str); 7] = [
    ("agree.c", "agreed\n"),
    ("fields.c", "agreed\n"),
    ("games.c", "agreed\n"),
    ("layers.c", "agreed\n"),
    ("misuse.c", "refused\n"),
    ("misuse_layers.c", "refused\n"),
    ("robot.c", "agreed\n"),
];

/// The Rust targets of the archive's libraries.
const HOST: &str = "";
const THUMB_1: &str = "thumbv6m-none-eabi";
const THUMB_2: &str = "thumbv7m-none-eabi";
const RISCV: &str = "riscv32imc-unknown-none-elf";
const RISCV_FLOAT: &str = "riscv32imafc-unknown-none-elf";

const QEMU: &str = "qemu-system-arm -display none -monitor none -serial none -semihosting";
/// Links a program for [`QEMU`], with `startup.c` and the linker script `qemu.ld`.
const SEMIHOSTED: &str = "--specs=nano.specs --specs=rdimon.specs -nostartfiles -Wl,--gc-sections";

/// C and C++ that needs no C library.
const FREESTANDING: &str = r#"
    #include "gridhop.h"
    #include "gridhop.h"
    static gridhop_word memory[GRIDHOP_CHEAPEST_WORDS(9, 9, 5 * GRIDHOP_DIAGONAL, 8)];
    static gridhop_rules rules;
    int main(void) {
        gridhop_cheapest *solver;
        rules.moves = GRIDHOP_EIGHT;
        gridhop_status status = gridhop_cheapest_init(&solver, &rules, 8, memory, sizeof memory);
        return status == GRIDHOP_OK || *gridhop_status_name(status) != 'G';
    }
"#;

/// The words of `line`, as a command in the root of the workspace.
fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words).current_dir(workspace()).env("CARGO_TERM_QUIET", "true");
    command
}

#[track_caller]
fn output(command: &mut Command) -> String {
    Run::of(command, "").success()
}

/// Asserts a failure whose message has `words`, however its lines are broken, and returns that.
#[track_caller]
fn assert_fails(command: &mut Command, words: &str) -> String {
    let run = Run::of(command, "");
    let message = run.stderr.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(run.code != Some(0) && message.contains(words), "{run:?}");
    message
}

/// Packaged once for all tests.
fn archive() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        output(&mut command("core/c/package"));
        workspace().join(concat!("target/c/gridhop-", env!("CARGO_PKG_VERSION"), ".zip"))
    });
    &PATH
}

/// The library for a Rust target, built once for all tests.
fn library(target: &'static str) -> PathBuf {
    static BUILT: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    let mut built = BUILT.lock().expect("no library has failed to build");
    if !built.contains(&target) {
        output(&mut command(&format!("core/c/build {target}")));
        built.push(target);
    }
    workspace().join("target/c").join(target).join("libgridhop.a")
}
