//! The files that get flashed.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::{env, fs};

use gridhop_tests::cli::{Run, workspace};
use gridhop_tests::qemu::board_script;
use ihex::Record;
use object::LittleEndian;
use object::read::elf::{ElfFile32, ProgramHeader};

/// Each board, and its chip's name in probe-rs.
const BOARDS: [(&str, &str); 3] = [
    ("microbit-v1", "nRF51822_xxAA"),
    ("microbit-v2", "nRF52833_xxAA"),
    ("stm32f405", "STM32F405RG"),
];

pub fn build(board: &str, extension: &str) -> Vec<u8> {
    Run::of(&mut board_script("build", board), "").success();
    fs::read(workspace().join(format!("target/firmware/{board}.{extension}"))).unwrap()
}

fn flash_of_elf(bytes: &[u8]) -> BTreeMap<u32, u8> {
    let elf = ElfFile32::<LittleEndian>::parse(bytes).unwrap();
    let headers = elf.elf_program_headers().iter();
    let loaded = headers.filter(|header| header.p_type(LittleEndian) == object::elf::PT_LOAD);
    let placed = loaded.flat_map(|header| {
        (header.p_paddr(LittleEndian)..).zip(header.data(LittleEndian, bytes).unwrap().to_vec())
    });
    placed.collect()
}

fn flash_of_hex(text: &str) -> BTreeMap<u32, u8> {
    let (mut flash, mut base) = (BTreeMap::new(), 0);
    for record in ihex::Reader::new(text) {
        match record.unwrap() {
            Record::Data { offset, value } => flash.extend((base + u32::from(offset)..).zip(value)),
            Record::ExtendedLinearAddress(high) => base = u32::from(high) << 16,
            _ => {}
        }
    }
    flash
}

#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn each_image_fits_32_kb_and_its_hex_file_holds_the_same() {
    for (board, _) in BOARDS {
        let flash = flash_of_elf(&build(board, "elf"));
        let len = flash.keys().last().unwrap() - flash.keys().next().unwrap() + 1;
        println!("{board}: {len} bytes of flash");
        assert!(len <= 32 * 1024, "{board} takes {len} bytes");
        assert!(flash == flash_of_hex(str::from_utf8(&build(board, "hex")).unwrap()), "{board}");
    }
}

#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn flashing_hands_the_image_and_the_chip_to_probe_rs() {
    let folder = tempfile::tempdir().unwrap();
    let mock = folder.path().join("probe-rs");
    fs::write(&mock, "#!/bin/sh\necho \"$@\"\n").unwrap();
    fs::set_permissions(&mock, fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.path().display(), env::var("PATH").unwrap());
    for (board, chip) in BOARDS {
        assert_eq!(
            Run::of(board_script("flash", board).env("PATH", &path), "").success(),
            format!("download --chip {chip} target/firmware/{board}.elf\nreset --chip {chip}\n")
        );
    }
    let extra = "--verify --probe 0d28:0204 --allow-erase-all --speed=400 --flash-layout a.svg \
                 --connect-under-reset";
    let mut flash = board_script("flash", "microbit-v2");
    assert_eq!(
        Run::of(flash.args(extra.split(' ')).env("PATH", &path), "").success(),
        format!(
            "download --chip nRF52833_xxAA {extra} target/firmware/microbit-v2.elf\n\
             reset --chip nRF52833_xxAA --probe 0d28:0204 --speed=400 --connect-under-reset\n"
        )
    );
}

#[test]
fn the_script_names_what_it_cannot_do() {
    for (action, board, cause) in [
        ("build", "uno", "no board 'uno'"),
        ("burn", "stm32f405", "no action 'burn'"),
        ("emulate", "microbit-v2", "QEMU has no microbit-v2"),
    ] {
        Run::of(&mut board_script(action, board), "").assert_refused(&[cause]);
    }
}
