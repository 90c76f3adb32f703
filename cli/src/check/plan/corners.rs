//! Small cases that each need one rule, so that the usual mistakes are caught whatever the seed.
//!
//! A sketch is its rows, with spaces between. `.` is level ground, `#` a wall, a digit a height, and
//! `S` and `G` are the start and goal, if they are not in their usual corners.

use gridhop_core::judge::Problem;
use gridhop_core::{Cell, Query, Size};

use crate::generate::{self, JUDGE_HEIGHT};
use crate::judge::Case;
use crate::map::cells;

type Sketch = (u32, &'static str);

/// Each is also tried with rows and columns exchanged.
const JUMP: &[Sketch] = &[
    (0, "."),
    (30, "."),
    (0, ".."),
    (1, ".. .."),
    (1, ".#."),
    // One jump too few, just enough, and too many.
    (0, "... ..."),
    (1, "... ..."),
    (2, "... ..."),
    (1, "..... ..... ....."),
    (2, "..... ..... ....."),
    // Jumps over walls.
    (0, ".## ##."),
    (1, ".## ##."),
    // The jump must be saved for the end, though an early one gets everywhere sooner.
    (1, ".....# ....#."),
    (1, "..... ..... ..... ...## ...#."),
    // The best route steps or jumps away from the goal.
    (0, ".#... ...#."),
    (4, ".##. ..#."),
    (3, ".#.. #### ..#."),
    (5, "..#.##.. .#.##.#. ..##.#.."),
    (30, ".... .### .### .##."),
];

/// The cases of one run each.
const CLIMB: &[&[Sketch]] = &[
    // Strength to spare, just enough, too little and none.
    &[(3, ".. ..")],
    &[(2, ".. ..")],
    &[(1, ".. ..")],
    &[(0, "SG ..")],
    &[(1, "SG ..")],
    &[(10_000, ".# #.")],
    // A climb needs its height in strength, but costs 1.
    &[(5, ".4 4.")],
    &[(4, ".4 4.")],
    &[(3, ".4 4.")],
    &[(50, ".# #.")],
    &[(49, ".# #.")],
    // Only the difference counts, and any drop is allowed.
    &[(5, ".48G .48.")],
    &[(4, ".48G .48.")],
    &[(2, ".2G .2.")],
    // A walk that takes the long way first arrives too weak, whichever way it prefers.
    &[(2, "S.G ...")],
    &[(2, "S. .. G.")],
    &[(2, "... G.S")],
    &[(2, ".G .. .S")],
    // The only route leads away from the goal.
    &[(4, "S#G ...")],
    &[(4, "... G#S")],
    // Heights, visited cells, a queue or a verdict that outlives its case.
    &[(2, ".# #."), (2, ".. ..")],
    &[(2, ".. .."), (2, ".. ..")],
    &[(2, ".. .."), (2, ".# #.")],
    &[(9, "SG. ..."), (1, "..G S.."), (2, ".. ..")],
    &[(3, ".## ##."), (2, ".. .."), (3, "... ...")],
];

pub fn inputs(problem: Problem) -> Vec<Vec<Case>> {
    let mut inputs: Vec<Vec<_>> = match problem {
        Problem::Jump => JUMP
            .iter()
            .flat_map(|&sketch| [false, true].map(|flip| vec![draw(problem, sketch, flip)]))
            .collect(),
        Problem::Climb => CLIMB
            .iter()
            .map(|run| run.iter().map(|&sketch| draw(problem, sketch, false)).collect())
            .collect(),
    };
    inputs.dedup();
    inputs
}

/// Climb with the start on the goal, with and without strength.
pub fn disputed(problem: Problem) -> Vec<Vec<Case>> {
    let budgets: &[_] = if problem == Problem::Climb { &[5, 0] } else { &[] };
    budgets.iter().map(|&budget| vec![draw(problem, (budget, "G. .."), false)]).collect()
}

fn draw(problem: Problem, (budget, sketch): Sketch, flip: bool) -> Case {
    let lines: Vec<_> = sketch.split(' ').map(str::as_bytes).collect();
    let flipped = |row, col| if flip { (col, row) } else { (row, col) };
    let (rows, cols) = flipped(lines.len(), lines[0].len());
    let size = Size { rows: rows as u16, cols: cols as u16 };
    let mark = |cell: Cell| {
        let (row, col) = flipped(cell.row.into(), cell.col.into());
        lines[row][col]
    };
    let find = |wanted| cells(size).find(|&cell| mark(cell) == wanted);
    let (from, to) = (find(b'S').unwrap_or_default(), find(b'G').unwrap_or(size.last_cell()));
    generate::build(problem, size, Query { from, to, budget }, |cell| match mark(cell) {
        b'#' => JUDGE_HEIGHT,
        mark => char::from(mark).to_digit(10).unwrap_or(0),
    })
}
