//! Tells the linker and the board's code where the chosen board's memory is.

use std::path::PathBuf;
use std::{env, fs, io};

/// A board's feature, where its flash starts, and its KiB of flash and of RAM.
const BOARDS: [(&str, u32, usize, usize); 4] = [
    ("microbit-v1", 0, 256, 16),
    ("microbit-v2", 0, 512, 128),
    ("pico", 0x1000_0000, 2048, 256),
    ("stm32f405", 0x0800_0000, 1024, 128),
];

const STACK_LEN: usize = 3392;
/// The Pico also runs USB on its stack.
const PICO_STACK_LEN: usize = 8192;

/// The RP2040's boot ROM runs the first 256 bytes of flash, which set up the flash chip and then
/// start the program that follows them.
const PICO_BOOT_LOADER_LEN: u32 = 256;
const PICO_BOOT_LOADER: &str = "
    MEMORY { BOOT2 : ORIGIN = 0x10000000, LENGTH = 256 }
    SECTIONS { .boot2 : { KEEP(*(.boot2)) } > BOOT2 } INSERT BEFORE .text;";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
    let chosen = BOARDS.iter().find(|(name, ..)| features.split(',').any(|on| on == *name));
    let Some((name, flash_start, flash_kib, ram_kib)) = chosen else { return Ok(()) };

    let (stack_len, loader_len, loader) = match *name {
        "pico" => (PICO_STACK_LEN, PICO_BOOT_LOADER_LEN, PICO_BOOT_LOADER),
        _ => (STACK_LEN, 0, ""),
    };

    // The stack lies below all data, so that an overflow faults and cannot change an answer.
    let data_len = ram_kib * 1024 - stack_len;
    let memory = format!(
        "MEMORY {{
            FLASH : ORIGIN = {flash_start} + {loader_len}, LENGTH = {flash_kib}K - {loader_len}
            RAM : ORIGIN = 0x20000000 + {stack_len}, LENGTH = {data_len}
        }}
        _stack_start = ORIGIN(RAM);
        _stack_end = 0x20000000;{loader}"
    );
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("memory.x"), memory)?;
    fs::write(out.join("data_len.rs"), data_len.to_string())?;
    println!("cargo::rustc-env=GRIDHOP_BOARD={name}");
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rustc-link-arg-examples=-Tlink.x");
    Ok(())
}
