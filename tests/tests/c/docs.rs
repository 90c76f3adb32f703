//! Follows docs/c.md as a reader would.

use std::os::unix::fs::symlink;
use std::process::Command;

use gridhop_tests::cli::{Folder, workspace};

use crate::output;

const PAGE: &str = include_str!("../../../docs/c.md");
const EXAMPLE: &str = include_str!("../../../core/c/examples/route.c");

fn blocks(language: &str) -> Vec<&'static str> {
    let blocks = PAGE.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// A user's project, with the repository in `gridhop`.
fn project(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.write("route.c", EXAMPLE);
    symlink(workspace(), folder.file("gridhop")).unwrap();
    folder
}

fn shell(script: &str, folder: &Folder) -> String {
    output(Command::new("sh").args(["-ec", script]).current_dir(folder.path()))
}

#[test]
fn the_page_shows_the_example_as_it_is() {
    assert_eq!(blocks("c")[0], EXAMPLE);
}

#[test]
#[ignore = "needs the cross compiler: run tests/run"]
fn the_commands_work() {
    // The commands are for the root of the repository, and must leave nothing there.
    let root = Folder::with(&[]);
    for name in ["core", "target"] {
        symlink(workspace().join(name), root.file(name)).unwrap();
    }
    assert_eq!(shell(&blocks("sh").concat(), &root), blocks("text")[0]);
}

#[test]
#[ignore = "needs make and CMake: run tests/run"]
fn the_makefile_and_the_cmake_file_work() {
    for (name, language, script) in [
        ("Makefile", "make", "make >&2; ./route"),
        ("CMakeLists.txt", "cmake", "cmake -B out >&2; cmake --build out >&2; out/route"),
    ] {
        assert_eq!(shell(script, &project(&[(name, blocks(language)[0])])), blocks("text")[0]);
    }
}
