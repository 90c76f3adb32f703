//! What linking the core into a bare-metal program proves: no allocator, no panic, little flash.

use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use gridhop_tests::cli::{Run, workspace};
use object::{Object, ObjectSegment};

const THUMB: &str = "thumbv6m-none-eabi";
const RISCV: &str = "riscv32imac-unknown-none-elf";
const OPT_LEVELS: [&str; 3] = ["s", "z", "3"];

/// Links `tests/bare-metal` with one feature, and returns the program or the compiler's complaint.
fn link(target: &str, feature: &str, opt_level: &str) -> Result<Vec<u8>, String> {
    // The programs of a level share a folder, so that the core is built once. Each replaces the one before.
    static TURNS: [Mutex<()>; OPT_LEVELS.len()] = [const { Mutex::new(()) }; OPT_LEVELS.len()];
    let level = OPT_LEVELS.iter().position(|&it| it == opt_level).unwrap();
    let _turn = TURNS[level].lock().unwrap_or_else(PoisonError::into_inner);
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("link-{opt_level}"));
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(workspace().join("tests/bare-metal"));
    cargo.args(["build", "--release", "--locked", "--target", target, "--features", feature]);
    cargo.env("CARGO_TARGET_DIR", &folder).env("CARGO_PROFILE_RELEASE_OPT_LEVEL", opt_level);
    match Run::of(&mut cargo, "") {
        Run { code: Some(0), .. } => {
            Ok(std::fs::read(folder.join(target).join("release/gridhop-bare-metal")).unwrap())
        }
        failed => Err(failed.stderr),
    }
}

fn flash(target: &str, feature: &str, opt_level: &str) -> u64 {
    let program =
        link(target, feature, opt_level).unwrap_or_else(|complaint| panic!("{complaint}"));
    object::File::parse(&*program).unwrap().segments().map(|segment| segment.file_range().1).sum()
}

#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn nothing_in_the_core_can_panic_or_allocate() {
    let check = |target, opt_level| {
        let bytes = flash(target, "everything", opt_level);
        println!("everything, on {target} at opt-level {opt_level}: {bytes} bytes");
        assert!(bytes > 8 * 1024, "the calls were optimised away, so the link proves nothing");
    };
    std::thread::scope(|scope| {
        for level in OPT_LEVELS {
            scope.spawn(move || [THUMB, RISCV].map(|target| check(target, level)));
        }
    });
}

#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn a_planted_panic_breaks_the_link() {
    for target in [THUMB, RISCV] {
        let complaint = link(target, "planted-panic", "s").map(drop).unwrap_err();
        assert!(complaint.contains("undefined symbol: a_panic_is_reachable"), "{complaint}");
    }
}

/// The budgets are round, and leave room for another compiler.
#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn each_use_keeps_to_its_flash_budget_on_a_cortex_m0() {
    let empty = flash(THUMB, "", "s");
    let budgets = [
        ("four-way cheapest with its route", "four-way", 5),
        ("the same on a map of any size", "any-size", 5),
        ("four-way with costs", "four-way-costs", 8),
        ("eight-way", "eight-way", 11),
        ("a maze with turn costs", "speed-run", 9),
        ("jump and climb", "searches", 7),
    ];
    let fits = budgets.map(|(name, feature, kilobytes)| {
        let added = flash(THUMB, feature, "s") - empty;
        println!("{name}: {added} bytes, of {kilobytes} KB");
        // With less, the calls were optimised away.
        (1000..=kilobytes * 1024).contains(&added)
    });
    assert!(!fits.contains(&false));
}
