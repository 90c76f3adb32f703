//! The library beside newlib and libgcc: its symbols, its size, and programs that run in QEMU.

use std::fs;
use std::path::PathBuf;

use gridhop_tests::cli::Folder;
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSection, ObjectSymbol, SectionKind};

use crate::{
    C_TESTS, HOST, QEMU, RISCV, RISCV_FLOAT, STRICT, THUMB_1, THUMB_2, command, library,
    micromouse, output,
};

struct Chip {
    target: &'static str,
    flags: &'static str,
    machine: &'static str,
}

const M0: Chip = Chip { target: THUMB_1, flags: "-mcpu=cortex-m0", machine: "microbit" };
const M4F: Chip =
    Chip { target: THUMB_2, flags: "-mcpu=cortex-m4 -mfloat-abi=hard", machine: "netduinoplus2" };

impl Chip {
    fn link(&self, arguments: &str, folder: &Folder) -> PathBuf {
        let mut gcc = command(&format!(
            "arm-none-eabi-gcc -std=c99 {STRICT} -Os {} --specs=nano.specs -nostartfiles \
             -Wl,--gc-sections,--fatal-warnings {arguments}",
            self.flags
        ));
        output(gcc.arg(library(self.target)).arg("-o").arg(folder.file("program")));
        folder.file("program")
    }

    fn run(&self, source: &str) -> String {
        let folder = Folder::with(&[]);
        let startup = "--specs=rdimon.specs -T tests/tests/c/qemu.ld tests/tests/c/startup.c";
        let program = self.link(&format!("{source} {startup}"), &folder);
        output(command(QEMU).args(["-machine", self.machine, "-kernel"]).arg(program))
    }

    /// A program that makes every kind of call does not fit a micro:bit. A Cortex-M4 runs its code too.
    fn run_with_more_flash(&self, source: &str) -> String {
        Self { machine: M4F.machine, ..*self }.run(&format!("-Wl,--defsym=flash_bytes=1M {source}"))
    }

    /// The flash for these functions, with all that they take from newlib and libgcc.
    fn flash(&self, functions: &[&str]) -> u64 {
        let roots: String = functions.iter().map(|name| format!(",-u,gridhop_{name}")).collect();
        let folder = Folder::with(&[]);
        let program = self.link(&format!("-Wl,-e,gridhop_{}{roots}", functions[0]), &folder);
        let bytes = fs::read(program).unwrap();
        let program = object::File::parse(&*bytes).unwrap();
        let placed = program.sections().filter(|section| section.address() != 0);
        placed.map(|section| section.size()).sum()
    }
}

#[test]
#[ignore = "needs the cross compiler and QEMU: run tests/run"]
fn the_micromouse_drives_the_best_run() {
    micromouse::assert_is_a_good_mouse(&M0.run(micromouse::SOURCE));
}

#[test]
#[ignore = "needs the cross compiler and QEMU: run tests/run"]
fn the_c_tests_pass_on_chips_too() {
    for chip in [M0, M4F] {
        for (name, printed) in C_TESTS {
            let run = if name == "misuse_layers.c" { Chip::run_with_more_flash } else { Chip::run };
            assert_eq!(
                run(&chip, &format!("-DROUNDS=200 tests/tests/c/{name}")),
                printed,
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "needs the cross compiler and QEMU: run tests/run"]
fn each_kind_of_call_keeps_within_the_stack_that_the_header_gives() {
    for chip in [M0, M4F] {
        let printed = chip.run_with_more_flash("tests/tests/c/stack.c");
        assert_eq!(printed.lines().count(), 5);
        println!("{}:\n{printed}", chip.flags);
    }
}

#[test]
#[ignore = "needs the cross compiler: run tests/run"]
fn a_program_pays_only_for_what_it_calls() {
    let cheapest = |names: &str| {
        let names: Vec<_> = names.split(' ').map(|name| format!("cheapest_{name}")).collect();
        M0.flash(&names.iter().map(String::as_str).collect::<Vec<_>>())
    };
    let (four_way, maze) = (cheapest("init_four search route"), cheapest("init_maze search route"));
    let mouse =
        cheapest("init_maze set_maze_turns set_heading set_unseen search route legs unseen_cells");
    for (calls, bytes) in [
        ("init_four", four_way),
        ("init_maze", maze),
        ("init_callback", cheapest("init_callback search route")),
        ("init_eight", cheapest("init_eight search route")),
        ("init_costs", cheapest("init_costs search route")),
        ("init", cheapest("init search route")),
        ("a micromouse", mouse),
        ("init_four with a range", cheapest("init_four search route range")),
        ("init_four with a field", cheapest("init_four search route field")),
        ("a robot", M0.flash(&["robot_init", "robot_set_wall", "robot_search", "robot_route"])),
        ("fewest", M0.flash(&["fewest_init", "fewest_search", "fewest_route"])),
        ("jump", M0.flash(&["jump_route"])),
        ("climb", M0.flash(&["climb_route"])),
    ] {
        println!("{calls}: {bytes} bytes");
    }
    // The budgets are round, and leave room for another compiler.
    assert!((2000..=8 * 1024).contains(&four_way) && maze <= 14 * 1024 && mouse <= 34 * 1024);
    assert!(M0.flash(&["status_name"]) < 1024);
}

#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn a_library_defines_only_its_own_names_and_has_no_variable_and_no_panic() {
    assert_self_contained(&[THUMB_1, THUMB_2, HOST]);
}

#[test]
#[ignore = "needs the cross targets: run tests/run"]
fn the_same_holds_for_the_archives_risc_v_libraries() {
    assert_self_contained(&[RISCV, RISCV_FLOAT]);
}

fn assert_self_contained(targets: &[&'static str]) {
    for &target in targets {
        let bytes = fs::read(library(target)).unwrap();
        let members = ArchiveFile::parse(&*bytes).unwrap().members();
        let [member] = members.map(Result::unwrap).collect::<Vec<_>>().try_into().unwrap();
        let object = object::File::parse(member.data(&*bytes).unwrap()).unwrap();
        let mut functions = 0;
        for symbol in object.symbols() {
            let name = symbol.name().unwrap().trim_start_matches('_');
            assert!(!name.contains("panic"), "{target}: {name}");
            if symbol.is_undefined() && symbol.is_global() {
                let from_libc =
                    ["mem", "bzero", "aeabi_", "clz", "ctz", "udivdi3", "GLOBAL_OFFSET_TABLE"];
                assert!(from_libc.iter().any(|start| name.starts_with(start)), "{target}: {name}");
            } else if symbol.is_global() {
                assert!(name.starts_with("gridhop_"), "{target}: {name}");
                functions += 1;
            }
        }
        let header = include_str!("../../../core/c/include/gridhop.h");
        // All but `gridhop_status_name` return a status.
        assert_eq!(functions, header.matches("\ngridhop_status gridhop_").count() + 1, "{target}");
        // On a desktop, constants that hold addresses count as data.
        for section in object.sections().filter(|_| target != HOST) {
            let is_ram =
                matches!(section.kind(), SectionKind::Data | SectionKind::UninitializedData);
            assert!(!is_ram || section.size() == 0, "{target}: {:?}", section.name());
        }
    }
}
