//! A round robot crosses a flat that it does not know. It keeps clear of the walls that it has seen,
//! drives straight to smoothed waypoints, and plans again when it sees more or its wheels slip.
//!
//! An argument seeds the slips.

use gridhop_core::cheapest::{self, Solver};
use gridhop_core::map::{Clearance, FnMap, Footprint, SliceMap, Survey, in_sight};
use gridhop_core::rules::{CLEAR_SCALE, Clear, DIAGONAL, Eight};
use gridhop_core::{Cell, Error, Queue, Size, route};

const SIZE: Size = Size::new(26, 60);
const START: Cell = Cell::new(21, 5);
const GOAL: Cell = Cell::new(20, 54);
/// In millimetres: the radius, the margin, and a cell's side.
const FOOTPRINT: Footprint = Footprint::new(200, 300, 100);
/// A diagonal, deep in the margin.
const MAX_COST: u32 = 2 * CLEAR_SCALE * DIAGONAL;
/// How many cells away the robot notices a wall.
const SENSOR_RANGE: u16 = 8;

/// Three rooms, two doors and a table. A real robot has only its sensors.
fn is_wall(Cell { row, col }: Cell) -> bool {
    match (row, col) {
        (3..=9, 18) | (16..=22, 42) => false,
        (0 | 25, _) | (_, 0 | 18 | 42 | 59) | (9..=15, 28..=32) => true,
        _ => false,
    }
}

/// Adds the walls in range to `known`, and says whether any was new.
fn sense(at: Cell, known: &mut [bool]) -> bool {
    let around = |middle: u16| middle.saturating_sub(SENSOR_RANGE)..=middle + SENSOR_RANGE;
    let mut is_new = false;
    for cell in around(at.row).flat_map(|row| around(at.col).map(move |col| Cell::new(row, col))) {
        if SIZE.contains(cell) && is_wall(cell) {
            is_new |= !std::mem::replace(&mut known[SIZE.index(cell)], true);
        }
    }
    is_new
}

/// The next waypoint from `at`, which may have slipped to within the radius of a wall.
fn plan(solver: &mut Solver, known: &[bool], at: Cell) -> Result<Cell, Error> {
    let walls = SliceMap::new(SIZE, known)?;
    let (mut table, mut scratch) = ([0u8; SIZE.area()], [0; Survey::scratch_len(SIZE)]);
    let clearance = Clearance::measure(&walls, &mut table, &mut scratch)?;
    let rules = Clear::new(Eight(walls), clearance, FOOTPRINT)?;
    solver.search(&rules, at, GOAL, None)?;
    let cells = solver.route().expect("the doors are wide enough");
    Ok(route::smoothed(&rules, at, cells).next().unwrap_or(GOAL))
}

/// The cells on the way along a straight line. A real robot has wheels for this.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from.row.abs_diff(to.row).max(from.col.abs_diff(to.col));
    (1..=steps).map(move |step| {
        let between = |from: u16, to: u16| (from * (steps - step) + to * step + steps / 2) / steps;
        Cell::new(between(from.row, to.row), between(from.col, to.col))
    })
}

/// One step in ten ends a cell to one side of where it should.
fn slip(Cell { row, col }: Cell, seed: &mut u32) -> Option<Cell> {
    *seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    let beside = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
    beside.get((*seed >> 16) as usize % 40).map(|&cell| cell.into())
}

fn main() -> Result<(), Error> {
    let mut seed = std::env::args().nth(1).map_or(1, |seed| seed.parse().expect("a seed"));
    let mut storage = [0; cheapest::storage_len(SIZE, MAX_COST)];
    let mut queue = Queue::<344>::new();
    let mut solver = Solver::new(SIZE, MAX_COST, &mut storage, &mut queue)?;

    let (mut known, mut track) = ([false; SIZE.area()], vec![START]);
    let (mut at, mut plans, mut slips) = (START, 0, 0);
    sense(at, &mut known);
    while at != GOAL {
        plans += 1;
        for cell in line(at, plan(&mut solver, &known, at)?) {
            let next = slip(cell, &mut seed).unwrap_or(cell);
            assert!(in_sight(&FnMap::new(SIZE, is_wall), at, next), "it has hit a wall");
            (at, slips) = (next, slips + u32::from(next != cell));
            track.push(at);
            if sense(at, &mut known) || next != cell {
                break;
            }
        }
    }

    println!("Arrived after {} steps, {slips} slips and {plans} plans.\n", track.len() - 1);
    for row in 0..SIZE.rows {
        let symbol = |col| match Cell::new(row, col) {
            START => 'S',
            GOAL => 'G',
            cell if track.contains(&cell) => '*',
            cell if is_wall(cell) => '#',
            _ => ' ',
        };
        println!("{}", String::from_iter((0..SIZE.cols).map(symbol)));
    }
    Ok(())
}
