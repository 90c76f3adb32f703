//! Follows docs/c.md as a reader would.

use std::os::unix::fs::symlink;
use std::process::Command;

use gridhop_tests::cli::{Folder, workspace};
use gridhop_tests::manual;

use crate::{output, user};

const PAGE: &str = include_str!("../../../docs/c.md");
pub const EXAMPLE: &str = include_str!("../../../core/c/examples/route.c");

pub fn blocks(language: &str) -> Vec<&'static str> {
    manual::blocks(PAGE, language)
}

#[test]
fn the_page_shows_the_example_as_it_is_and_what_it_prints() {
    assert_eq!(blocks("c")[0], EXAMPLE);
    user::assert_is_the_route(PAGE.split_once("prints `").unwrap().1.split_once('`').unwrap().0);
}

#[test]
#[ignore = "needs CMake: run tests/run"]
fn the_cmake_project_runs() {
    let files = [("CMakeLists.txt", blocks("cmake")[0]), ("route.c", EXAMPLE)];
    let folder = user::unpacked_in(".", &files);
    let script = "cmake -B out >&2; cmake --build out >&2; out/route";
    user::assert_is_the_route(&output(&mut user::shell(script, &folder)));
}

#[test]
#[ignore = "needs the cross compiler: run tests/run"]
fn the_commands_for_the_repository_work() {
    // They are for its root, and must leave nothing there.
    let root = Folder::with(&[]);
    for name in ["core", "target"] {
        symlink(workspace().join(name), root.file(name)).unwrap();
    }
    output(Command::new("sh").args(["-ec", blocks("sh")[0]]).current_dir(root.path()));
    assert_eq!(root.names(), ["core", "robot.elf", "target"]);
}
