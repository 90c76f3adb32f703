//! The archive as a CMake package.

use std::process::Command;

use gridhop_tests::cli::Folder;
use object::{Object, ObjectSection};

use crate::user::{self, shell};
use crate::{FREESTANDING, QEMU, SEMIHOSTED, assert_fails, output};

const ARM: &str = "arm-none-eabi-gcc";
const RISCV: &str = "riscv64-unknown-elf-gcc";

/// A project with lines of its own `before` it finds the package. It writes the chosen library's
/// path to `out/chosen`.
fn project(before: &str, sources: &str) -> Folder {
    let lists = format!(
        "cmake_minimum_required(VERSION 3.13)
         project(robot C)
         add_executable(program {sources})
         {before}
         find_package(gridhop REQUIRED)
         target_link_libraries(program PRIVATE gridhop::gridhop)
         file(GENERATE OUTPUT chosen CONTENT $<TARGET_FILE:gridhop::gridhop>)"
    );
    user::unpacked_in("third party", &[("CMakeLists.txt", &lists), ("main.c", FREESTANDING)])
}

/// Builds for a chip, with a toolchain file like a vendor's.
fn cross_build(folder: &Folder, compiler: &str, flags: &str, link_flags: &str) -> Command {
    let toolchain = format!(
        "set(CMAKE_SYSTEM_NAME Generic)
         set(CMAKE_C_COMPILER {compiler})
         set(CMAKE_C_FLAGS_INIT \"{flags}\")
         set(CMAKE_C_STANDARD_LIBRARIES \"{link_flags} -Wl,--fatal-warnings\")
         set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
         set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)"
    );
    folder.write("chip.cmake", toolchain);
    let script = "cmake -B out --toolchain chip.cmake -Dgridhop_DIR=\"$PWD/third party/gridhop\"
                  cmake --build out";
    shell(script, folder)
}

#[track_caller]
fn assert_chose(folder: &Folder, cpu: &str) {
    let chosen = folder.read("out/chosen");
    assert!(chosen.ends_with(&format!("/src/{cpu}/libgridhop.a")), "{chosen}");
}

#[test]
#[ignore = "needs CMake, the cross compiler and QEMU: run tests/run"]
fn a_project_for_a_cortex_m0_runs_in_qemu() {
    let folder = project("", "startup.c \"third party/gridhop/extras/route.c\"");
    output(&mut cross_build(
        &folder,
        ARM,
        "-mcpu=cortex-m0",
        &format!("{SEMIHOSTED} -T ../qemu.ld"),
    ));
    assert_chose(&folder, "cortex-m0");
    let run = format!("{QEMU} -machine microbit -kernel out/program");
    user::assert_is_the_route(&output(&mut shell(&run, &folder)));
}

#[test]
#[ignore = "needs CMake and the cross compilers: run tests/run"]
fn the_library_suits_the_processor_and_float_abi_wherever_the_flags_are_given() {
    const M4F: &str = "-mcpu=cortex-m4 -mfloat-abi=hard";
    let in_folder = format!("add_compile_options({M4F} $<$<CONFIG:Debug>:-g>)");
    let in_target = format!("target_compile_options(program PRIVATE {M4F})");
    let in_both = format!("{in_folder}\n{in_target}");
    let named = format!("{in_target}\nset(gridhop_CPU cortex-m3)");
    for (before, flags, cpu) in [
        ("", M4F, "cortex-m3"),
        (&in_both, "", "cortex-m3"),
        (&in_target, "", "cortex-m0"),
        (&named, "", "cortex-m3"),
    ] {
        let folder = project(before, "main.c");
        output(&mut cross_build(&folder, ARM, flags, &format!("{M4F} -nostartfiles -e main")));
        assert_chose(&folder, cpu);
    }

    // Debian's compiler for RISC-V comes with no C library.
    let no_libc = "-nostdlib -e main -Wl,--defsym=memcpy=main,--defsym=memset=main -lgcc";
    for (flags, cpu) in [("imc -mabi=ilp32", "rv32imc"), ("imafc -mabi=ilp32f", "rv32imafc")] {
        let folder = project("", "main.c");
        output(&mut cross_build(
            &folder,
            RISCV,
            &format!("-ffreestanding -march=rv32{flags}"),
            no_libc,
        ));
        assert_chose(&folder, cpu);
    }
}

#[test]
#[ignore = "needs CMake and the cross compilers: run tests/run"]
fn a_processor_with_no_library_or_the_wrong_one_is_refused() {
    let folder = project("", "main.c");
    let mut build = cross_build(&folder, RISCV, "-march=rv64gc", "");
    assert_fails(&mut build, "gridhop has no library for this processor");

    // The library of the first core would fault on the second.
    let folder = project("target_compile_options(program PRIVATE -mcpu=cortex-m0plus)", "main.c");
    let mut build = cross_build(&folder, ARM, "-mcpu=cortex-m4", "");
    assert_fails(&mut build, "chose a library for another processor");
}

#[test]
#[ignore = "needs CMake and the cross compiler: run tests/run"]
fn a_program_holds_only_what_it_calls_with_no_flag_of_its_own() {
    let folder = project("", "\"third party/gridhop/extras/route.c\"");
    let link_flags = "--specs=nano.specs --specs=rdimon.specs";
    output(&mut cross_build(&folder, ARM, "-mcpu=cortex-m4", link_flags));
    let bytes = std::fs::read(folder.file("out/program")).unwrap();
    let program = object::File::parse(&*bytes).unwrap();
    let flash = program.section_by_name(".text").unwrap().size();
    assert!(flash < 20 * 1024, "{flash}");
}

#[test]
#[ignore = "needs CMake and the cross compiler: run tests/run"]
fn a_quiet_request_that_cannot_be_met_is_no_error() {
    let no_library = format!(
        "-DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER={RISCV} \
         -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"
    );
    for (language, options) in [("NONE", ""), ("C", &no_library)] {
        let lists = format!(
            "cmake_minimum_required(VERSION 3.13)
             project(game {language})
             find_package(gridhop QUIET)
             file(WRITE found ${{gridhop_FOUND}})"
        );
        let folder = user::unpacked_in(".", &[("CMakeLists.txt", &lists)]);
        output(&mut shell(&format!("cmake -B out -Dgridhop_DIR=$PWD/gridhop {options}"), &folder));
        assert_eq!(folder.read("found"), "0");
    }
}

#[test]
#[ignore = "needs CMake: run tests/run"]
fn a_cpp_project_can_ask_for_a_version_and_more_than_once() {
    let this = env!("CARGO_PKG_VERSION");
    let asks = [
        (format!("{this} EXACT"), 1),
        (this.rsplit_once('.').unwrap().0.to_owned(), 1),
        (String::new(), 1),
        ("0.1".to_owned(), 0),
        (format!("0.1...{this}"), 1),
        (format!("0.1...<{this}"), 0),
        ("0.1...0.1.9".to_owned(), 0),
        ("99".to_owned(), 0),
    ];
    let mut lists = "cmake_minimum_required(VERSION 3.19)\nproject(game CXX)\n".to_owned();
    for (version, _) in &asks {
        lists += &format!("find_package(gridhop {version} QUIET)\n");
        lists += "file(APPEND found ${gridhop_FOUND})\n";
    }
    let folder = user::unpacked_in("deps", &[("CMakeLists.txt", &lists)]);
    output(&mut shell("cmake -B out -DCMAKE_PREFIX_PATH=\"$PWD/deps\"", &folder));
    assert_eq!(folder.read("found"), asks.map(|(_, found)| found.to_string()).concat());
}
