//! What linking the core into a bare-metal program proves: no allocator, no panic, little flash.

use std::path::PathBuf;
use std::process::Command;

use gridhop_tests::cli::{Run, workspace};
use object::{Object, ObjectSegment};

const THUMB: &str = "thumbv6m-none-eabi";
const RISCV: &str = "riscv32imac-unknown-none-elf";

/// Links `tests/bare-metal` with one feature, and returns the program or the compiler's complaint.
fn link(target: &str, feature: &str, opt_level: &str) -> Result<Vec<u8>, String> {
    let folder =
        PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("link-{feature}-{opt_level}"));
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
    for (target, opt_level) in
        [THUMB, RISCV].into_iter().flat_map(|target| ["s", "z", "3"].map(|level| (target, level)))
    {
        let bytes = flash(target, "everything", opt_level);
        println!("everything, on {target} at opt-level {opt_level}: {bytes} bytes");
        assert!(bytes > 8 * 1024, "the calls were optimised away, so the link proves nothing");
    }
}

#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn a_planted_panic_breaks_the_link() {
    for target in [THUMB, RISCV] {
        let complaint = link(target, "planted-panic", "s").map(drop).unwrap_err();
        assert!(complaint.contains("undefined symbol: a_panic_is_reachable"), "{complaint}");
    }
}

#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn both_searches_add_at_most_6_kb_of_flash() {
    let added = flash(THUMB, "searches", "s") - flash(THUMB, "", "s");
    println!("both searches add {added} bytes on {THUMB}");
    assert!((1000..=6000).contains(&added), "{added}");
}

#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn four_way_cheapest_with_its_route_adds_about_4_kb_of_flash() {
    let empty = flash(THUMB, "", "s");
    let [fixed, any] = ["four-way", "any-size"].map(|feature| flash(THUMB, feature, "s") - empty);
    println!("four-way cheapest adds {fixed} bytes on {THUMB}, or {any} for a map of any size");
    assert!((1000..=4120).contains(&fixed) && (fixed..=4292).contains(&any), "{fixed}, {any}");
}

#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn a_speed_run_with_turn_costs_adds_at_most_8_kb_of_flash() {
    let bytes = flash(THUMB, "speed-run", "s") - flash(THUMB, "", "s");
    println!("a speed run adds {bytes} bytes on {THUMB}");
    assert!((1000..=8192).contains(&bytes), "{bytes}");
}
