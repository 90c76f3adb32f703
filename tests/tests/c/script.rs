//! What `core/c/build` makes of targets that the archive does not have.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use gridhop_tests::cli::{Folder, Run};

use crate::{command, output};

#[test]
fn a_target_that_cannot_work_is_refused_with_its_cause() {
    for (target, cause) in [
        ("cortex-m0", "no target 'cortex-m0'"),
        ("xtensa-esp32-none-elf", "only Espressif's fork of Rust"),
        ("xtensa-esp32s3-espidf", "only Espressif's fork of Rust"),
        ("avr-none", "32 bits or more"),
    ] {
        Run::of(&mut command(&format!("core/c/build {target}")), "").assert_refused(&[cause]);
    }
}

/// A copy of the script, to which a stand-in for cargo leaves `built`.
fn build(target: &str, built: &str, folder: &Folder) -> Command {
    folder.write("core/c/build", include_str!("../../../core/c/build"));
    folder.write("tests/toolchain.sh", "");
    folder.write("cargo", format!("#!/bin/sh\ncd target/{target}/firmware && {built}\n"));
    fs::set_permissions(folder.file("cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::create_dir_all(folder.file(&format!("target/{target}/firmware"))).unwrap();
    let path = format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap());
    let mut script = Command::new("bash");
    script.arg(folder.file("core/c/build")).arg(target).env("PATH", path);
    script
}

#[test]
fn msvc_and_webassembly_get_the_whole_of_what_rustc_writes() {
    for (target, built, delivered) in [
        ("x86_64-pc-windows-msvc", "gridhop_c.lib", "gridhop.lib"),
        ("wasm32-unknown-unknown", "libgridhop_c.a", "libgridhop.a"),
    ] {
        let folder = Folder::with(&[]);
        output(&mut build(target, &format!("echo whole >{built}"), &folder));
        assert_eq!(folder.read(&format!("target/c/{target}/{delivered}")), "whole\n");
    }
}

#[test]
fn a_library_that_ar_could_not_index_is_refused() {
    let foreign = "echo foreign >gridhop_c-0.o && ar rcS libgridhop_c.a gridhop_c-0.o";
    let folder = Folder::with(&[]);
    Run::of(&mut build("aarch64-apple-ios", foreign, &folder), "").assert_refused(&["set AR="]);
}
