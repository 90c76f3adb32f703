//! Reading judge text, and the whole command.

use std::ffi::OsStr;

use gridhop::generate::{Recipe, Shape};
use gridhop::judge::{Case, write_cases};
use gridhop_core::Size;
use gridhop_core::judge::{Event, Parser, Problem};
use gridhop_tests::{cli, oracle};

use crate::table::{self, Column::*, Row};
use crate::timing::race;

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

pub fn reading() {
    let rows =
        [(Problem::Jump, 200, 35), (Problem::Climb, 100, 100)].map(|(problem, side, density)| {
            let name = format!("{}, {side}×{side}, {density}% filled", problem.name());
            let (case, text) = random_case(problem, side, density);
            let [ours, split] = race(
                &name,
                [&mut || read_by_pushing(problem, &text), &mut || {
                    read_by_splitting(problem, &text)
                }],
            );
            let [whole, version] = whole_process(&case, &text);
            Row::new(name, [ours, split, whole, version])
        });
    let columns = [
        Time("reading"),
        Ratio("`split_ascii_whitespace` and `parse`"),
        Time("the whole command"),
        Ratio("`gridhop --version`"),
    ];
    table::print(&columns, &rows);
}

fn whole_process(case: &Case, text: &str) -> [f64; 2] {
    let run = |args: &[&OsStr], start_of_output: &str| {
        let output = cli::command(args).output().unwrap();
        assert!(output.stdout.starts_with(start_of_output.as_bytes()), "{output:?}");
    };
    let (file, answer) = (tempfile::NamedTempFile::new().unwrap(), oracle::judge_line(case));
    std::fs::write(&file, text).unwrap();
    let mut solve = || run(&[case.grid.problem().name().as_ref(), file.path().as_ref()], &answer);
    race("the whole command", [&mut solve, &mut || run(&["--version".as_ref()], "gridhop")])
}
