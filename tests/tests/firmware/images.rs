//! The files that get flashed.

use std::collections::BTreeMap;
use std::ops::Range;
use std::os::unix::fs::PermissionsExt;
use std::{env, fs};

use gridhop_tests::cli::{Run, workspace};
use gridhop_tests::qemu::board_script;
use ihex::Record;
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian, Object, ObjectSymbol};

/// Each board, its chip's name in probe-rs, and the addresses of that chip's flash.
const BOARDS: [(&str, &str, Range<u32>); 3] = [
    ("microbit-v1", "nRF51822_xxAA", 0..0x4_0000),
    ("microbit-v2", "nRF52833_xxAA", 0..0x8_0000),
    ("stm32f405", "STM32F405RG", 0x800_0000..0x810_0000),
];

pub fn build(board: &str, extension: &str) -> Vec<u8> {
    Run::of(&mut board_script("build", board), "").success();
    fs::read(workspace().join(format!("target/firmware/{board}.{extension}"))).unwrap()
}

pub fn flash_of_elf(bytes: &[u8]) -> BTreeMap<u32, u8> {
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
fn each_image_fits_its_chip_and_its_hex_file_holds_the_same() {
    for (board, _, room) in BOARDS {
        let elf = build(board, "elf");
        let flash = flash_of_elf(&elf);
        let parsed = object::File::parse(&*elf).unwrap();
        let grid = parsed.symbols().find(|symbol| symbol.name().unwrap().contains("STORAGE"));
        println!("{board}: {} bytes of RAM for the grid", grid.unwrap().size());
        let (first, last) = (*flash.keys().next().unwrap(), *flash.keys().last().unwrap());
        println!("{board}: {} of {} bytes of flash", last - first + 1, room.len());
        assert!(first == room.start && room.contains(&last), "{board}: {first:#x} to {last:#x}");
        assert!(flash == flash_of_hex(str::from_utf8(&build(board, "hex")).unwrap()), "{board}");
    }
}

/// The facts are those of the Pico SDK: its `uf2.h`, `pico.h` and `pad_checksum`.
#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn the_picos_boot_rom_would_take_its_uf2_file_and_start_it() {
    let (uf2, mut flash) = (build("pico", "uf2"), Vec::<u8>::new());
    let word = |bytes: &[u8], at: usize| u32::from_le_bytes(bytes[at..][..4].try_into().unwrap());
    let (has_family, rp2040, count) = (0x2000, 0xe48b_ff56, uf2.len() as u32 / 512);
    for (nth, block) in (0..).zip(uf2.chunks(512)) {
        let address = 0x1000_0000 + 256 * nth;
        let header = [0x0a32_4655, 0x9e5d_5157, has_family, address, 256, nth, count, rp2040];
        assert_eq!(std::array::from_fn(|nth| word(block, 4 * nth)), header);
        assert_eq!(word(block, 508), 0x0ab1_6f30);
        flash.extend(&block[32..][..256]);
    }
    let of_elf = flash_of_elf(&build("pico", "elf"));
    println!("pico: {} bytes of flash", of_elf.keys().last().unwrap() - 0x1000_0000 + 1);
    assert!(flash.len() <= 2 << 20);
    assert!(of_elf.iter().all(|(at, byte)| flash[*at as usize - 0x1000_0000] == *byte));

    let loader_crc = crc::Crc::<u32>::new(&crc::CRC_32_MPEG_2).checksum(&flash[..252]);
    assert_eq!(word(&flash, 252), loader_crc);
    let (stack, reset) = (word(&flash, 256), word(&flash, 260));
    assert!((0x2000_0001..=0x2004_0000).contains(&stack), "{stack:#x}");
    assert!(reset % 2 == 1 && of_elf.contains_key(&reset), "{reset:#x}");
}

/// The arguments of each call that `board flash` makes to probe-rs.
fn probe_rs_calls(board: &str, options: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let mock = folder.path().join("probe-rs");
    fs::write(&mock, "#!/bin/sh\necho \"$@\"\n").unwrap();
    fs::set_permissions(&mock, fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.path().display(), env::var("PATH").unwrap());
    let mut flash = board_script("flash", board);
    let printed = Run::of(flash.args(options.split_whitespace()).env("PATH", path), "").success();
    printed.lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn flashing_hands_the_image_and_the_chip_to_probe_rs() {
    for (board, chip, _) in BOARDS {
        let download = format!("download --chip {chip} target/firmware/{board}.elf");
        assert_eq!(probe_rs_calls(board, ""), [download, format!("reset --chip {chip}")]);
    }
}

#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn an_option_that_takes_a_list_does_not_take_the_image() {
    assert_eq!(
        probe_rs_calls("stm32f405", "--prefer-flash-algorithm a b")[0],
        "download --chip STM32F405RG target/firmware/stm32f405.elf --prefer-flash-algorithm a b"
    );
}

#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn the_reset_gets_only_the_options_that_reach_the_chip() {
    for reach in [
        "--probe 0d28:0204 --speed=400 --attach-timeout 5",
        "--attach-timeout=5 --connect-under-reset",
    ] {
        let options = format!("--verify --flash-layout a.svg {reach} --allow-erase-all");
        let calls = probe_rs_calls("microbit-v2", &options);
        assert!(calls[0].ends_with(&options), "{calls:?}");
        assert_eq!(calls[1], format!("reset --chip nRF52833_xxAA {reach}"));
    }
}

#[test]
fn the_script_names_what_it_cannot_do() {
    for (action, board, cause) in [
        ("build", "uno", "no board 'uno'"),
        ("burn", "stm32f405", "no action 'burn'"),
        ("pty", "pico", "QEMU has no pico"),
        ("emulate", "microbit-v2", "QEMU has no microbit-v2"),
    ] {
        Run::of(&mut board_script(action, board), "").assert_refused(&[cause]);
    }
}
