//! The committed header, and the archive's.

use std::{env, fs};

use gridhop_tests::cli::{Folder, workspace};

use crate::{FREESTANDING, STRICT, THUMB_1, assert_fails, command, library, output, user};

#[test]
fn it_is_what_cbindgen_writes() {
    let package = workspace().join("core/c");
    let config = cbindgen::Config::from_file(package.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(package.join("src/lib.rs"));
    let (mut fresh, path) = (Vec::new(), package.join("include/gridhop.h"));
    builder.generate().unwrap().write(&mut fresh);
    if env::var_os("GRIDHOP_WRITE_HEADER").is_some() {
        fs::write(&path, &fresh).unwrap();
    }
    assert!(fs::read(path).unwrap() == fresh, "it is stale: run this with GRIDHOP_WRITE_HEADER=1");
}

#[test]
#[ignore = "needs the cross compiler: run tests/run"]
fn it_serves_c_and_cpp_with_no_warning() {
    let (folder, library) = (Folder::with(&[("main", FREESTANDING)]), library(THUMB_1));
    for language in ["c -std=c99", "c -std=c2x", "c++ -std=c++11", "c++ -std=c++20"] {
        let mut gcc = command(&format!(
            "arm-none-eabi-gcc {STRICT} -Wconversion -mcpu=cortex-m0 -fno-exceptions -nostartfiles \
             -Wl,-e,main,--fatal-warnings -x {language}"
        ));
        gcc.arg(folder.file("main")).args(["-x", "none"]).arg(&library);
        output(gcc.arg("-o").arg(folder.file("program")));
    }
}

/// `core/c/build` tells Arm's linker that any float ABI will do, which a float would make untrue.
#[test]
fn no_function_takes_or_returns_a_float() {
    let lines = include_str!("../../../core/c/include/gridhop.h").lines();
    let code = lines.filter_map(|line| line.split("//").next());
    let mut words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    assert_eq!(words.find(|word| ["float", "double"].contains(word)), None);
}

#[test]
#[ignore = "needs the cross compilers: run tests/run"]
fn in_the_archive_it_gives_one_error_for_a_processor_with_no_library() {
    let folder = user::unpacked_in(".", &[("main.c", FREESTANDING)]);
    for compiler in [
        // No compiler for these two is at hand, so their own macros stand in.
        "cc -undef -D__AVR__ -E",
        "cc -undef -D__XTENSA__ -E",
        "arm-none-eabi-gcc -mcpu=cortex-r5",
        "arm-none-eabi-gcc -mcpu=cortex-m4 -mbig-endian",
        "riscv64-unknown-elf-gcc -march=rv32emc -mabi=ilp32e",
        "riscv64-unknown-elf-gcc -march=rv32ic -mabi=ilp32",
        "riscv64-unknown-elf-gcc -march=rv32gc -mabi=ilp32d",
    ] {
        let mut compile =
            user::shell(&format!("{compiler} -ffreestanding -I gridhop/src -c main.c"), &folder);
        let message = assert_fails(&mut compile, "#error \"gridhop has no library");
        assert_eq!(message.matches("error: ").count(), 1, "{compiler}: {message}");
    }
}
