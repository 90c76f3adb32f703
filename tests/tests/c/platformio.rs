//! The archive as a PlatformIO library, through PlatformIO itself and the platform in `platformio/`.

use std::process::Command;

use gridhop_tests::cli::{Folder, workspace};

use crate::user::{self, shell};
use crate::{QEMU, SEMIHOSTED, assert_fails, docs, output};

fn project(compiler: &str, link_flags: &str) -> Folder {
    let ini = format!(
        "[env:board]\nplatform = local\ncustom_compiler = {compiler}\ncustom_link = {link_flags}\n{}",
        docs::blocks("ini")[0].replace("VERSION", env!("CARGO_PKG_VERSION"))
    );
    let folder = user::project(&[("platformio.ini", &ini), ("src/route.c", docs::EXAMPLE)]);
    std::fs::rename(
        folder.file("gridhop.zip"),
        folder.path().join(crate::archive().file_name().unwrap()),
    )
    .unwrap();
    user::install("platformio", &folder, ".platformio/platforms/local");

    // PlatformIO would download SCons. The one that tests/toolchain.sh has installed stands in.
    let scons = ".platformio/packages/tool-scons";
    let about = r#""name": "tool-scons", "version": "4.41101.0""#;
    let spec = r#"{"owner": "platformio", "name": "tool-scons"}"#;
    folder.write(&format!("{scons}/package.json"), format!("{{{about}}}"));
    folder.write(
        &format!("{scons}/.piopm"),
        format!(r#"{{"type": "tool", {about}, "spec": {spec}}}"#),
    );
    folder.write(&format!("{scons}/scons.py"), "import SCons.Script\nSCons.Script.main()\n");
    folder
}

/// Builds, with nothing sent or fetched, and then runs `next`.
fn build(folder: &Folder, next: &str) -> Command {
    let mut shell = shell(&format!("\"$PIO\" run >&2; {next}"), folder);
    shell.env("PIO", workspace().join("target/toolchain/python/bin/pio"));
    shell.env("PLATFORMIO_SETTING_ENABLE_TELEMETRY", "no");
    shell.env("PLATFORMIO_DISABLE_UPGRADE_CHECK", "true");
    shell
}

#[test]
#[ignore = "needs PlatformIO: run tests/run"]
fn a_project_for_this_machine_runs() {
    user::assert_is_the_route(&output(&mut build(&project("cc", ""), ".pio/build/board/program")));
}

#[test]
#[ignore = "needs PlatformIO, the cross compiler and QEMU: run tests/run"]
fn a_project_for_a_chip_gets_its_library_and_runs_in_qemu() {
    for (flags, cpu, machine) in [
        ("-mcpu=cortex-m0", "cortex-m0", "microbit"),
        ("-mcpu=cortex-m4 -mfloat-abi=hard", "cortex-m3", "netduinoplus2"),
    ] {
        let link_flags = format!("{SEMIHOSTED} -T qemu.ld startup.c -Wl,-Map=map");
        let folder = project(&format!("arm-none-eabi-gcc {flags}"), &link_flags);
        let run = format!("{QEMU} -machine {machine} -kernel .pio/build/board/program");
        user::assert_is_the_route(&output(&mut build(&folder, &run)));
        assert!(folder.read("map").contains(&format!("/src/{cpu}/libgridhop.a")), "{flags}");
    }
}

#[test]
#[ignore = "needs PlatformIO and the cross compiler: run tests/run"]
fn a_board_with_no_library_gets_the_error_of_the_header() {
    let folder = project("arm-none-eabi-gcc -mcpu=cortex-a7", "");
    assert_fails(&mut build(&folder, ""), "#error \"gridhop has no library for this processor");
}
