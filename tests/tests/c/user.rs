//! Someone who has the archive, and neither the repository nor Rust.

use std::process::Command;
use std::{env, fs};

use gridhop_tests::cli::{Folder, workspace};

use crate::{archive, output};

/// A folder with these files, start-up code for QEMU, and the archive as `gridhop.zip`.
pub fn project(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.write("startup.c", include_str!("startup.c"));
    folder.write("qemu.ld", include_str!("qemu.ld"));
    fs::copy(archive(), folder.file("gridhop.zip")).unwrap();
    folder
}

/// The same, with the archive unpacked in the folder `parent`.
pub fn unpacked_in(parent: &str, files: &[(&str, &str)]) -> Folder {
    let folder = project(files);
    fs::create_dir_all(folder.file(parent)).unwrap();
    let mut unzip = Command::new("cmake");
    unzip.args(["-E", "tar", "xf"]).arg(folder.file("gridhop.zip"));
    output(unzip.current_dir(folder.file(parent)));
    folder
}

/// Copies a stand-in for a vendor's platform from beside these tests.
pub fn install(platform: &str, folder: &Folder, path: &str) {
    fs::create_dir_all(folder.file(path).parent().unwrap()).unwrap();
    let source = workspace().join("tests/tests/c").join(platform);
    output(Command::new("cp").arg("-R").arg(source).arg(folder.file(path)));
}

pub fn shell(script: &str, folder: &Folder) -> Command {
    let path = env::var_os("PATH").unwrap();
    let has_no_rust = env::split_paths(&path)
        .filter(|bin| !bin.join("rustc").exists() && !bin.join("cargo").exists());
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).current_dir(folder.path()).env_clear();
    shell.env("PATH", env::join_paths(has_no_rust).unwrap()).env("HOME", folder.path());
    shell
}

/// Asserts that `route.c` printed a shortest route, whichever it is.
#[track_caller]
pub fn assert_is_the_route(printed: &str) {
    let route = cells(printed.strip_prefix("GRIDHOP_OK:").expect(printed));
    let is_open =
        |(row, col)| row < 3 && col < 4 && ![(0, 1), (1, 1), (1, 3)].contains(&(row, col));
    assert_walks((0, 0), &route, (0, 3), |_, to| is_open(to));
    assert_eq!(route.len(), 7);
}

pub type Cell = (usize, usize);

fn cells(text: &str) -> Vec<Cell> {
    let pairs = text.split_whitespace().map(|cell| cell.split_once(',').expect(text));
    pairs.map(|(row, col)| (row.parse().unwrap(), col.parse().unwrap())).collect()
}

/// The cells that lines such as `turn -90, forward 3` lead through. `facing` is in degrees.
pub fn driven(mut at: Cell, facing: &mut i32, legs: &str) -> Vec<Cell> {
    let mut cells = Vec::new();
    for line in legs.lines() {
        let leg = line.strip_prefix("turn ").and_then(|it| it.split_once(", forward "));
        let (turn, moves) = leg.expect(line);
        *facing = (*facing + turn.parse::<i32>().unwrap()).rem_euclid(360);
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][*facing as usize / 90];
        for _ in 0..moves.parse().unwrap() {
            at = (at.0.strict_add_signed(down), at.1.strict_add_signed(right));
            cells.push(at);
        }
    }
    cells
}

#[track_caller]
pub fn assert_walks(
    start: Cell,
    route: &[Cell],
    goal: Cell,
    may_step: impl Fn(Cell, Cell) -> bool,
) {
    let mut at = start;
    for &next in route {
        let is_beside = at.0.abs_diff(next.0) + at.1.abs_diff(next.1) == 1;
        assert!(is_beside && may_step(at, next), "{at:?} to {next:?} in {route:?}");
        at = next;
    }
    assert_eq!(at, goal);
}
