//! The archive as an Arduino library, through arduino-builder and the platform in `arduino/`.

use std::fs;
use std::process::Command;

use gridhop_tests::cli::Folder;

use crate::user::{self, shell};
use crate::{QEMU, assert_fails, output};

const LIBRARY: &str = "libraries/gridhop";
const SKETCH: &str = "libraries/gridhop/examples/MazeRobot/MazeRobot.ino";

fn sketchbook() -> Folder {
    let folder = user::unpacked_in("libraries", &[]);
    user::install("arduino", &folder, "hardware/local/qemu");
    folder
}

fn build(folder: &Folder, mcu: &str, float_flags: &str, link_flags: &str) -> Command {
    let script = format!(
        "rm -rf out; mkdir out
         arduino-builder -hardware hardware -tools hardware -libraries libraries \
         -fqbn local:qemu:any -build-path \"$PWD/out\" -prefs build.mcu={mcu} \
         -prefs 'build.float_flags={float_flags}' -prefs 'compiler.libraries.ldflags={link_flags}' \
         {SKETCH}"
    );
    shell(&script, folder)
}

/// Asserts that the robot got from `S` back to `S` and then to `G`, through no wall of the picture in
/// the sketch.
fn assert_arrives(printed: &str, sketch: &str) {
    let lines = sketch.lines().filter_map(|line| line.trim().strip_prefix('"'));
    let maze: Vec<_> = lines.map(str::as_bytes).collect();
    let find = |mark| {
        let mut rows = maze.iter().enumerate();
        rows.find_map(|(y, row)| Some((y / 2, row.iter().position(|&x| x == mark)? / 2))).unwrap()
    };
    let parts = printed.strip_suffix("arrived\n").and_then(|it| it.split_once("speed run\n"));
    let ((exploring, run), home, mut facing) = (parts.expect(printed), find(b'S'), 0);
    for (legs, goal) in [(exploring, home), (run, find(b'G'))] {
        user::assert_walks(home, &user::driven(home, &mut facing, legs), goal, |from, to| {
            maze[from.0 + to.0 + 1][from.1 + to.1 + 1] == b' '
        });
    }
}

/// Debian's arduino-builder is older than `precompiled`, so this does what the specification says
/// of `full`: it compiles no source of the library, and links what is in `src/{build.mcu}`.
#[test]
#[ignore = "needs arduino-builder, the cross compiler and QEMU: run tests/run"]
fn the_sketch_drives_to_its_goal_on_each_cortex_m() {
    let folder = sketchbook();
    fs::remove_file(folder.file(LIBRARY).join("src/not_linked.cpp")).unwrap();
    for (mcu, float_flags, machine) in [
        ("cortex-m0plus", "", "microbit"),
        ("cortex-m3", "", "netduino2"),
        ("cortex-m4", "-mfpu=fpv4-sp-d16 -mfloat-abi=softfp", "netduinoplus2"),
        ("cortex-m4", "-mfpu=fpv4-sp-d16 -mfloat-abi=hard", "netduinoplus2"),
        ("cortex-m7", "-mfpu=fpv5-d16 -mfloat-abi=hard", "mps2-an500"),
        ("cortex-m33", "-mfpu=fpv5-sp-d16 -mfloat-abi=hard", "mps2-an505"),
    ] {
        // This machine starts from its secure flash.
        let flash = if machine == "mps2-an505" { "ORIGIN = 0x10000000," } else { "ORIGIN = 0," };
        folder.write("qemu.ld", include_str!("qemu.ld").replace("ORIGIN = 0,", flash));
        output(&mut build(&folder, mcu, float_flags, &format!("-L{LIBRARY}/src/{mcu} -lgridhop")));
        let run = format!("{QEMU} -machine {machine} -kernel out/sketch.elf");
        assert_arrives(&output(&mut shell(&run, &folder)), &folder.read(SKETCH));
    }
}

#[test]
#[ignore = "needs arduino-builder and the cross compiler: run tests/run"]
fn a_board_with_no_library_gets_one_error_before_the_link() {
    let folder = sketchbook();
    for (mcu, cause) in [
        ("cortex-a7", "#error \"gridhop has no library for this processor"),
        ("cortex-m23", "Arduino links no gridhop library for this board"),
    ] {
        let message = assert_fails(&mut build(&folder, mcu, "", ""), cause);
        assert_eq!(message.matches("error: ").count(), 1, "{message}");
    }
}

#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn the_properties_and_the_folders_are_those_that_arduino_looks_for() {
    let folder = sketchbook();
    let properties = folder.read(&format!("{LIBRARY}/library.properties"));
    let value = |key: &str| {
        let mut lines = properties.lines();
        lines.find_map(|line| line.strip_prefix(key)?.strip_prefix('=')).expect(key)
    };
    for key in ["author", "maintainer", "sentence", "paragraph", "category"] {
        assert_ne!(value(key), "", "{key}");
    }
    // The IDE needs this key, but only the Library Manager's index needs it to have a value.
    value("url");
    let expected = ["gridhop", env!("CARGO_PKG_VERSION"), "full"];
    assert_eq!(["name", "version", "precompiled"].map(value), expected);

    let read = |mcu| fs::read(folder.file(&format!("{LIBRARY}/src/{mcu}/libgridhop.a"))).unwrap();
    for (target, mcus) in [
        (crate::THUMB_2, "imxrt1062"),
        (crate::RISCV, "esp32c2 esp32c3 esp32c5 esp32c6 esp32c61 esp32h2 rv32imac"),
        (crate::RISCV_FLOAT, "esp32p4"),
    ] {
        let library = fs::read(crate::library(target)).unwrap();
        assert!(mcus.split(' ').all(|mcu| read(mcu) == library), "{mcus}");
    }
}
