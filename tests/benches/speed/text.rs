//! Reading judge text, and the whole command.

use std::ffi::OsStr;

use gridhop::case::{Case, write_cases};
use gridhop::generate::{Recipe, Shape};
use gridhop_core::Size;
use gridhop_core::judge::{Event, Parser, Problem};
use gridhop_tests::{cli, oracle};

use crate::timing::{Bench, Row};

fn random_case(problem: Problem, side: u16, density: u32) -> (Case, String) {
    let size = Size { rows: side, cols: side };
    let case = Recipe { density, seed: 1, ..Recipe::new(problem, Shape::Random, size, 30) }.case();
    let mut text = Vec::new();
    write_cases(&mut text, std::slice::from_ref(&case)).unwrap();
    (case, String::from_utf8(text).unwrap())
}

/// Both readers fill the same kind of grid, a byte per cell.
fn read_by_pushing(problem: Problem, text: &str) -> Vec<u8> {
    let (mut parser, mut bytes) = (Parser::new(problem), text.as_bytes());
    let Ok(Some(Event::CaseStart(header))) = parser.push(&mut bytes) else { panic!("no header") };
    let mut grid = vec![0; header.size.area()];
    while let Some(event) = parser.push(&mut bytes).unwrap() {
        match event {
            Event::Cells(run) => run.walls().for_each(|cell| grid[header.size.index(cell)] = 1),
            Event::Obstacle { cell, height, .. } => grid[header.size.index(cell)] = height as u8,
            _ => {}
        }
    }
    grid
}

fn read_by_splitting(problem: Problem, text: &str) -> Vec<u8> {
    let mut words = text.split_ascii_whitespace();
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();
    if problem == Problem::Jump {
        let [_, cols, rows] = [(); 3].map(|()| next());
        return (0..rows * cols).map(|_| next() as u8).collect();
    }
    let [_, rows, cols, obstacles, ..] = [(); 9].map(|()| next());
    let mut grid = vec![0; rows * cols];
    for _ in 0..obstacles {
        let (row, col, height) = (next(), next(), next());
        grid[(row - 1) * cols + col - 1] = height as u8;
    }
    grid
}

pub fn parsing(bench: &mut Bench) {
    let rows =
        [(Problem::Jump, 200, 35), (Problem::Climb, 100, 100)].map(|(problem, side, density)| {
            let (name, (_, text)) = (problem.name(), random_case(problem, side, density));
            let grid = read_by_splitting(problem, &text);
            let mut ours = || read_by_pushing(problem, &text);
            let mut split = || read_by_splitting(problem, &text);
            let times =
                bench.time_in_turns(&format!("parse/{name}"), &grid, [&mut ours, &mut split]);
            Row::new(format!("{name}, {side}×{side}, {density}% filled"), times)
        });
    bench.table("Parsing", &["gridhop", "`split_ascii_whitespace` and `parse`"], &rows);
}

pub fn whole_process(bench: &mut Bench) {
    let mut time = |name: &str, args: &[&OsStr], start_of_output: &str| {
        let is_right =
            || cli::command(args).output().unwrap().stdout.starts_with(start_of_output.as_bytes());
        bench.time(&format!("process/{name}"), &true, is_right)
    };
    let version = time("version", &["--version".as_ref()], "gridhop");
    let rows = [20, 35, 50].map(|density| {
        let (case, text) = random_case(Problem::Jump, 200, density);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let name = format!("{density}% walls");
        let whole =
            time(&name, &["jump".as_ref(), file.path().as_ref()], &oracle::judge_line(&case));
        Row::new(name, [version, whole])
    });
    bench.table(
        "The whole process, 200×200, K = 30",
        &["`gridhop --version`", "`gridhop jump FILE`"],
        &rows,
    );
}
