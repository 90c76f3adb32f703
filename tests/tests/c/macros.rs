//! The header's sizes against what the Rust side needs, on each target. No chip has to run for
//! that: a C compiler works out the macros, and rustc compares them at compile time.

use std::fs;
use std::path::Path;

use gridhop_tests::cli::{Folder, workspace};
use object::{Object, ObjectSection, ObjectSymbol};

use crate::{RISCV, STRICT, THUMB_1, command, output};

/// A macro's call, and the bytes that it must cover.
fn claims() -> Vec<(String, String)> {
    let sides = [1, 2, 7, 8, 16, 30, 31, 33, 62, 63, 100, 255, 1023, 8191, 8192];
    let sizes = sides.into_iter().flat_map(|rows| sides.map(|cols| (rows, cols)));
    let mut claims = Vec::new();
    for ((rows, cols), queue) in sizes.zip([1, 2, 7, 1000].into_iter().cycle()) {
        let size = format!("Size::new({rows}, {cols})");
        let mut claim = |name, rest: String, needed| {
            claims.push((format!("GRIDHOP_{name}_WORDS({rows}, {cols}{rest})"), needed));
        };
        for cost in [0, 1, 2, 511, 512, 10_000_000] {
            let rest = format!(", {cost}, {queue}");
            claim("CHEAPEST", rest, format!("cheapest_bytes({size}, {cost}, 1, {queue})"));
        }
        let with_states = [(1, 2), (127, 4), (128, 4), (63, 5), (64, 5), (1, 256), (2, 256)];
        for (cost, states) in with_states.into_iter().filter(|_| rows * cols < 1 << 20) {
            let rest = format!(", {cost}, {states}, {queue}");
            claim("CHEAPEST_STATES", rest.clone(), format!("cheapest_bytes({size}{rest})"));
        }
        for margin in [0, 1] {
            let rest = format!(", {margin}, {queue}");
            claim("ROBOT", rest.clone(), format!("robot_bytes({size}{rest})"));
        }
        for states in [1, 8].into_iter().filter(|_| rows * cols < 1 << 20) {
            let rest = format!(", {states}, {queue}");
            claim("CHEAPEST_LINKS", rest.clone(), format!("cheapest_links_bytes({size}{rest})"));
        }
        claim("REGIONS", String::new(), format!("regions_bytes({size})"));
        claim("PREPARED", String::new(), format!("prepared_bytes({size})"));
        let rest = || format!(", {queue}");
        let jump = format!("jump_bytes({size}, {queue})");
        claim("FEWEST", rest(), format!("fewest_bytes({size}, {queue})"));
        claim("FEWEST_SCRATCH", String::new(), format!("fewest::scratch_len({size})"));
        claim("JUMP_ROUTE", rest(), format!("{jump} + jump::scratch_len({size})"));
        claim("JUMP", rest(), jump);
        claim("CLIMB", rest(), format!("climb_bytes({size}, {queue})"));
        let scratch = format!("2 * map::Survey::scratch_len({size})");
        claims.push((format!("GRIDHOP_CLEARANCE_SCRATCH_WORDS({cols})"), scratch));
    }
    claims
}

/// The bytes that `compiler` makes of each macro.
fn evaluate(compiler: &str, claims: &[(String, String)]) -> Vec<u32> {
    let items: String =
        claims.iter().map(|(call, _)| format!("{call} * sizeof(gridhop_word),\n")).collect();
    let source = format!("#include \"gridhop.h\"\nconst uint32_t table[] = {{{items}}};\n");
    let folder = Folder::with(&[("table.c", &source)]);
    let mut cc = command(&format!("{compiler} -std=c99 {STRICT} -c"));
    output(cc.arg(folder.file("table.c")).arg("-o").arg(folder.file("table.o")));
    let bytes = fs::read(folder.file("table.o")).unwrap();
    let object = object::File::parse(&*bytes).unwrap();
    let table = object.symbols().find(|symbol| symbol.name().unwrap().ends_with("table")).unwrap();
    let section = object.section_by_index(table.section_index().unwrap()).unwrap();
    let table = section.data_range(table.address(), 4 * claims.len() as u64).unwrap().unwrap();
    table.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

#[test]
#[ignore = "needs the cross compiler and targets: run tests/run"]
fn each_is_enough_and_wastes_little() {
    let claims = claims();
    let mut source =
        "#![no_std]\nuse gridhop_c::*;\nuse gridhop_core::{Size, fewest, jump, map};\n\
        const fn fits(given: usize, needed: usize, slack: usize, is_jump: bool) -> bool {
            // One macro serves a desktop's jump and a chip's, and only the first has tiles.
            needed <= given && given - needed <= slack + if is_jump { needed / 2 } else { 0 }
        }\n"
        .to_owned();
    // The macros depend only on the kind of system and the size of a pointer, which the chips share.
    for (compiler, cfg) in [("cc", "unix"), ("arm-none-eabi-gcc", "not(unix)")] {
        for ((call, needed), given) in claims.iter().zip(evaluate(compiler, &claims)) {
            let is_jump = call.contains("JUMP");
            // A robot's macro adds up others, and with them their states.
            let slack = if call.contains("ROBOT") { 512 } else { 128 };
            source += &format!(
                "#[cfg({cfg})] const _: () = assert!(fits({given}, {needed}, {slack}, {is_jump}), \"{call}\");\n"
            );
        }
    }
    let (package, core) =
        (Path::new(env!("CARGO_TARGET_TMPDIR")).join("c-macros"), workspace().join("core"));
    let manifest = format!(
        "[package]\nname = 'macros'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]\n\
         [dependencies]\ngridhop-core.path = {core:?}\ngridhop-c.path = {:?}\n",
        core.join("c")
    );
    fs::create_dir_all(&package).unwrap();
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::write(package.join("lib.rs"), source).unwrap();
    fs::copy(workspace().join("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    let mut cargo = command("cargo check --offline --message-format short --target-dir target");
    cargo.args([THUMB_1, RISCV, "host-tuple"].map(|target| format!("--target={target}")));
    output(cargo.current_dir(package));
}
