//! The C library, built by its script and used from C: here, and on chips in QEMU.
#![cfg(unix)]

mod chips;
mod docs;
mod header;
mod macros;

use std::path::PathBuf;
use std::process::Command;

use gridhop_tests::cli::{Folder, Run, workspace};

const STRICT: &str = "-Wall -Wextra -Werror -pedantic -I core/c/include";
const CHIPS: [&str; 3] =
    ["thumbv6m-none-eabi", "thumbv7em-none-eabihf", "riscv32imac-unknown-none-elf"];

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

/// Builds the library for `target`, which is empty for this machine.
fn library(target: &str) -> PathBuf {
    output(&mut command(&format!("core/c/build {target}")));
    workspace().join("target/c").join(target).join("libgridhop.a")
}

fn run_sanitized(source: &str) -> String {
    let folder = Folder::with(&[]);
    let mut cc = command(&format!("cc -std=c99 {STRICT} -g -O1 {source}"));
    cc.args(["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]);
    output(cc.arg(library("")).arg("-o").arg(folder.file("program")));
    output(&mut Command::new(folder.file("program")))
}

#[test]
#[ignore = "makes an optimised build: run tests/run"]
fn every_search_agrees_with_a_naive_one() {
    assert_eq!(run_sanitized("tests/tests/c/agree.c"), "agreed\n");
}

#[test]
#[ignore = "makes an optimised build: run tests/run"]
fn every_misuse_gets_its_error() {
    assert_eq!(run_sanitized("tests/tests/c/misuse.c"), "refused\n");
}

#[test]
fn the_script_names_a_target_that_does_not_exist() {
    Run::of(&mut command("core/c/build cortex-m0"), "").assert_refused(&["no target 'cortex-m0'"]);
}
