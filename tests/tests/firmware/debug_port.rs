//! What lets a probe flash a board again: the micro:bit v2's part against a model of the nRF52833,
//! and the STM32F405's in QEMU.

#[path = "../../../embedded-demo/boards/drivers/approtect.rs"]
mod approtect;

use approtect::{Chip, Register, keep_debug_port_open};

const ERASED: u32 = u32::MAX;

#[derive(Default)]
struct Model {
    variant: u32,
    stored: u32,
    stored_at_reset: u32,
    disable: Option<u32>,
    is_worn_out: bool,
    is_writable: bool,
    is_busy: bool,
    resets: u32,
}

impl Model {
    fn new(variant: &[u8; 4], stored: u32) -> Self {
        let variant = u32::from_be_bytes(*variant);
        Self { variant, stored, stored_at_reset: stored, ..Self::default() }
    }

    /// Starts the firmware until it stops resetting.
    fn booted(mut self) -> Self {
        for boots in 1..=2 {
            keep_debug_port_open(&mut self);
            if self.resets < boots {
                assert!(!self.is_writable);
                return self;
            }
        }
        panic!("the chip resets for ever");
    }

    fn is_open(&self) -> bool {
        self.stored_at_reset == 0x5a && self.disable == Some(0x5a)
    }
}

impl Chip for Model {
    fn read(&mut self, register: Register) -> u32 {
        match register {
            Register::Variant => self.variant,
            Register::Stored => self.stored,
            Register::FlashReady => (!std::mem::take(&mut self.is_busy)).into(),
            _ => panic!("{register:?} is read"),
        }
    }

    fn write(&mut self, register: Register, value: u32) {
        assert!(!self.is_busy);
        match register {
            Register::FlashWritable => self.is_writable = value == 1,
            Register::Stored if self.is_writable => {
                self.stored &= if self.is_worn_out { ERASED } else { value };
                self.is_busy = true;
            }
            Register::Disable => self.disable = Some(value),
            _ => panic!("{register:?} is written"),
        }
    }

    fn reset(&mut self) {
        (self.stored_at_reset, self.disable) = (self.stored, None);
        self.resets += 1;
    }
}

#[test]
fn a_new_chip_is_opened_with_one_reset_after_an_erase_and_none_later() {
    for (stored, resets) in [(ERASED, 1), (0x5a, 0)] {
        let chip = Model::new(b"AAB0", stored).booted();
        assert_eq!((chip.is_open(), chip.resets), (true, resets));
    }
}

#[test]
fn an_old_chip_is_left_alone() {
    for variant in [b"AAA0", b"AAA1", &[0xff; 4]] {
        let chip = Model::new(variant, ERASED).booted();
        assert_eq!((chip.stored, chip.disable, chip.resets), (ERASED, None, 0));
    }
}

#[test]
fn a_chip_that_was_locked_on_purpose_or_cannot_be_written_still_starts() {
    let locked = Model::new(b"AAB0", 0xffff_ff00);
    let worn_out = Model { is_worn_out: true, ..Model::new(b"AAB0", ERASED) };
    for chip in [locked, worn_out].map(Model::booted) {
        assert_eq!((chip.is_open(), chip.resets), (false, 0));
    }
}

/// QEMU has no DBGMCU, but traces the writes to its address.
#[test]
#[cfg(unix)]
#[ignore = "needs the cross targets and QEMU: run tests/run"]
fn the_stm32_sets_dbg_sleep_at_start_and_again_while_it_idles() {
    let folder = gridhop_tests::cli::Folder::with(&[]);
    let log = folder.file("log");
    let tracing = ["-trace", "memory_region_ops_write", "-D", log.to_str().unwrap()];
    let emulator = gridhop_tests::qemu::Emulator::start("stm32f405", &tracing);
    let mut terminal = emulator.terminal();
    // The board counts ticks before it gives this note.
    terminal.send(b"jump\r1");
    terminal.line("note: waiting");

    let log = folder.read("log");
    let (start, rest) = log.split_once("usart").unwrap();
    let sets_it = |part: &str| part.contains("addr 0xe0042004 value 0x1 size 4");
    assert!(sets_it(start) && sets_it(rest), "{log}");
}

#[test]
#[cfg(unix)]
#[ignore = "needs the cross targets: run tests/run"]
fn the_stm32_pads_its_sleep_as_the_errata_sheet_says() {
    let [wfi, nop] = [0xbf30_u16, 0xbf00].map(u16::to_le_bytes);
    let padded = [wfi, nop, nop, nop].concat();
    assert!(crate::images::build("stm32f405", "elf").windows(8).any(|code| code == padded));
}
