//! The program of docs/micromouse.md, against another search of its maze.

use std::os::unix::fs::symlink;
use std::process::Command;

use gridhop_tests::cli::{Folder, workspace};
use gridhop_tests::manual::blocks;
use pathfinding::prelude::dijkstra;

use crate::user::{Cell, assert_walks, driven};
use crate::{output, sanitizers};

pub const SOURCE: &str = "core/c/examples/robot.c";
const PAGE: &str = include_str!("../../../docs/micromouse.md");
const HOME: Cell = (15, 0);
const TURN: i32 = 3;

/// Asserts that the mouse meets no wall, and ends with the best run, which the page shows.
#[track_caller]
pub fn assert_is_a_good_mouse(printed: &str) {
    let source = include_str!("../../../core/c/examples/robot.c");
    let maze = Vec::from_iter(source.lines().filter_map(|line| line.strip_prefix("    \"")));
    let is_open = |a: Cell, b: Cell| maze[a.0 + b.0 + 1].as_bytes()[a.1 + b.1 + 1] == b' ';
    let (exploring, ending) = printed.split_once("speed run\n").unwrap();
    let (legs, goal) = ending.split_once("reached ").unwrap();
    assert_eq!(blocks(PAGE, "text"), [format!("speed run\n{ending}")]);

    let mut facing = 0;
    assert_walks(HOME, &driven(HOME, &mut facing, exploring), HOME, is_open);
    let moves = |&(from, facing): &(Cell, i32)| {
        [-90, 0, 90, 180].into_iter().filter_map(move |turn: i32| {
            let heading = (facing + turn).rem_euclid(360);
            let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][heading as usize / 90];
            let to = (from.0.checked_add_signed(down)?, from.1.checked_add_signed(right)?);
            is_open(from, to).then_some(((to, heading), 1 + TURN * turn.abs() / 90))
        })
    };
    let (best, _) = dijkstra(&(HOME, facing), moves, |it| matches!(it.0, (7 | 8, 7 | 8))).unwrap();
    // This maze has only one best run.
    let best = Vec::from_iter(best[1..].iter().map(|&(cell, _)| cell));
    assert_eq!(driven(HOME, &mut facing, legs), best);
    let (row, col) = best.last().unwrap();
    assert_eq!(goal, format!("{row},{col}\n"));
}

#[test]
#[ignore = "builds the libraries: run tests/run"]
fn it_explores_its_maze_and_drives_the_best_run() {
    let root = Folder::with(&[]);
    for name in ["core", "target"] {
        symlink(workspace().join(name), root.file(name)).unwrap();
    }
    let mut commands = Command::new("sh");
    let printed = output(commands.args(["-ec", blocks(PAGE, "sh")[0]]).current_dir(root.path()));
    assert_is_a_good_mouse(&printed);
    assert_eq!(sanitizers::run(SOURCE), printed);
}
