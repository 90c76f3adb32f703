//! The steps of each tutorial add up to one example, which `examples` or `c` builds once and runs.
//!
//! A step in Rust is marked `rs` and not `rust`, so that rustdoc does not take it for a whole program.

use gridhop_tests::manual::blocks;

/// Without the comment at the head, indentation and empty lines.
fn code(source: &str) -> Vec<&str> {
    let lines = source.lines().skip_while(|line| line.starts_with("//"));
    lines.map(str::trim).filter(|line| !line.is_empty()).collect()
}

#[test]
fn the_game_is_the_example_tactics() {
    let steps = blocks(include_str!("../../../docs/games.md"), "rs");
    // The page says to put each later step at the end of `main`.
    let (first, end) = steps[0].rsplit_once("Ok(())").unwrap();
    let program = format!("{first}{}Ok(()){end}", steps[1..].concat());
    assert_eq!(code(&program), code(include_str!("../../../core/examples/tactics.rs")));
}

#[test]
fn the_floor_robot_is_the_example_robot() {
    let program = blocks(include_str!("../../../docs/robots.md"), "rs").concat();
    assert_eq!(code(&program), code(include_str!("../../../core/examples/robot/main.rs")));
}

#[test]
fn the_micromouse_is_the_c_example_up_to_its_hardware() {
    let program = blocks(include_str!("../../../docs/micromouse.md"), "c").concat();
    let example = include_str!("../../../core/c/examples/robot.c");
    assert_eq!(code(&program), code(example.split_once("// The rest stands in").unwrap().0));
}
