//! The nRF52833's access port protection. From build code B on, the debug port is locked at every
//! reset, unless a word in the UICR and then the firmware both open it.
//!
//! The register crate predates this, hence the addresses. No emulator has it, hence the trait.

/// Each value is an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    /// FICR.INFO.VARIANT: four letters, of which the third is the build code.
    Variant = 0x1000_0104,
    /// UICR.APPROTECT, a word of flash that is read at reset.
    Stored = 0x1000_1208,
    /// APPROTECT.DISABLE.
    Disable = 0x4000_0558,
    /// NVMC.READY.
    FlashReady = 0x4001_e400,
    /// NVMC.CONFIG.
    FlashWritable = 0x4001_e504,
}

pub trait Chip {
    fn read(&mut self, register: Register) -> u32;
    fn write(&mut self, register: Register, value: u32);
    fn reset(&mut self);
}

const OPEN: u32 = 0x5a;
const ERASED: u32 = u32::MAX;

/// Resets the chip once, on the first start after an erase. A lock that someone has set stays.
pub fn keep_debug_port_open(chip: &mut impl Chip) {
    let [_, _, build_code, _] = chip.read(Register::Variant).to_be_bytes();
    // Older chips are open while the word is erased.
    if !(b'B'..=b'Z').contains(&build_code) {
        return;
    }
    if chip.read(Register::Stored) == ERASED {
        for (register, value) in
            [(Register::FlashWritable, 1), (Register::Stored, OPEN), (Register::FlashWritable, 0)]
        {
            chip.write(register, value);
            while chip.read(Register::FlashReady) == 0 {}
        }
        // If the write failed, a reset would only lead here again.
        if chip.read(Register::Stored) == OPEN {
            return chip.reset();
        }
    }
    let stored = chip.read(Register::Stored);
    chip.write(Register::Disable, stored);
}
