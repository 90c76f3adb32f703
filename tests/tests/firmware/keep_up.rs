//! The firmware must take in each byte before the next arrives, or its receive buffer overflows.
//! At 115,200 baud, the 16 MHz of a micro:bit v1 give it about 1,400 cycles for each.

use gridhop_tests::instructions::{Chip, MICROBIT_PATHS, STM32_PATHS};

fn paced_microbit() -> Chip {
    let mut chip = Chip::start("microbit-v1");
    chip.is_paced = true;
    chip
}

fn assert_keeps_up_with_paths(mut chip: Chip, kinds: &[(&str, u16)]) {
    for &(words, side) in kinds {
        for cost in chip.measure_paths(words, side) {
            assert!(cost.per_byte <= 550.0, "path {words}: {} instructions a byte", cost.per_byte);
        }
    }
}

#[test]
#[ignore = "needs QEMU and the cross targets: run tests/run"]
fn the_microbit_v1_keeps_up_with_typed_grids() {
    assert_keeps_up_with_paths(paced_microbit(), MICROBIT_PATHS);
}

#[test]
#[ignore = "needs QEMU and the cross targets: run tests/run"]
fn the_stm32f405_keeps_up_with_typed_grids() {
    assert_keeps_up_with_paths(Chip::start("stm32f405"), STM32_PATHS);
}

#[test]
#[ignore = "needs QEMU and the cross targets: run tests/run"]
fn the_microbit_v1_keeps_up_with_judge_text() {
    for (name, per_byte) in paced_microbit().measure_reception() {
        assert!(per_byte <= 400.0, "{name}: {per_byte} instructions a byte");
    }
}
