//! A round robot explores a flat that it does not know until it sees its dock, and then drives in. It
//! keeps clear of the walls that it has seen, and plans again only when it must.
//!
//! An argument seeds the slips of its wheels.

use std::collections::VecDeque;

use gridhop_core::cheapest::{self, Solver};
use gridhop_core::map::{Footprint, RobotMap, Walls};
use gridhop_core::rules::{DIAGONAL, Eight};
use gridhop_core::{Cell, Error, Queue, Size, route};

const SIZE: Size = Size::new(26, 60);
const START: Cell = Cell::new(21, 5);
/// It is against a wall, and so within the robot's radius.
const DOCK: Cell = Cell::new(24, 54);
/// In millimetres: the radius, the margin, and a cell's side.
const FOOTPRINT: Footprint = Footprint::new(200, 300, 100);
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

struct Robot<'a> {
    solver: Solver<'a>,
    /// Cells that have not been seen are free on this map.
    map: RobotMap<'a, u8>,
    seen: [bool; SIZE.area()],
    at: Cell,
    /// The cells of its route that are still to be driven.
    ahead: VecDeque<Cell>,
    plans: u32,
}

impl Robot<'_> {
    /// Each new wall updates the clearance around itself.
    fn sense(&mut self) -> Result<(), Error> {
        let around = |middle: u16| middle.saturating_sub(SENSOR_RANGE)..=middle + SENSOR_RANGE;
        for row in around(self.at.row) {
            for cell in around(self.at.col).map(|col| Cell::new(row, col)) {
                if SIZE.contains(cell) {
                    self.seen[SIZE.index(cell)] = true;
                    self.map.set_wall(cell, is_wall(cell))?;
                }
            }
        }
        Ok(())
    }

    /// Whether it can go on along its route. A new wall can cut it, and so can a slip.
    fn has_route(&self, goal: Option<Cell>) -> bool {
        let Some(&end) = self.ahead.back() else { return false };
        goal.is_none_or(|goal| goal == end)
            && route::is_clear(&self.map.rules_from(self.at), self.at, self.ahead.iter().copied())
    }

    /// To `goal`, or with none to the nearest cell that it has not seen. If it has slipped to within its
    /// radius of a wall, the route begins by backing away.
    fn plan(&mut self, goal: Option<Cell>) -> Result<(), Error> {
        let rules = self.map.rules_from(self.at);
        match goal {
            Some(goal) => self.solver.search(&rules, self.at, goal, None)?,
            None => self.solver.find(&rules, self.at, None, |cell| !self.seen[SIZE.index(cell)])?,
        };
        self.ahead = self.solver.route().expect("the doors are wide enough").collect();
        self.plans += 1;
        Ok(())
    }

    /// The cells from the dock to the nearest one where the robot is clear of all walls. Driven
    /// backwards, they are the way in.
    fn way_out_of_dock(&mut self) -> Result<Vec<Cell>, Error> {
        let inflated = self.map.inflated();
        self.solver.find(&Eight(&self.map), DOCK, None, |cell| !inflated.is_wall(cell))?;
        Ok([DOCK].into_iter().chain(self.solver.route().expect("the dock has a way out")).collect())
    }
}

/// One step in ten ends a cell to one side of where it should.
fn slip(Cell { row, col }: Cell, seed: &mut u32) -> Option<Cell> {
    *seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    let beside = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
    beside.get((*seed >> 16) as usize % 40).map(|&cell| cell.into())
}

fn main() -> Result<(), Error> {
    let mut seed = std::env::args().nth(1).map_or(1, |seed| seed.parse().expect("a seed"));
    let (mut storage, mut queue) =
        ([0; cheapest::storage_len(SIZE, DIAGONAL)], Queue::<344>::new());
    let mut table = [0; SIZE.area()];
    let mut robot = Robot {
        solver: Solver::new(SIZE, DIAGONAL, &mut storage, &mut queue)?,
        map: RobotMap::new(SIZE, FOOTPRINT, &mut table)?,
        seen: [false; SIZE.area()],
        at: START,
        ahead: VecDeque::new(),
        plans: 0,
    };

    let (mut track, mut slips) = (Vec::new(), 0);
    let docking = loop {
        robot.sense()?;
        let way_out = if robot.seen[SIZE.index(DOCK)] { robot.way_out_of_dock()? } else { vec![] };
        let goal = way_out.last().copied();
        if goal == Some(robot.at) {
            break way_out;
        } else if !robot.has_route(goal) {
            robot.plan(goal)?;
        }
        let next = robot.ahead.pop_front().expect("it is not there yet");
        robot.at = slip(next, &mut seed).unwrap_or(next);
        assert!(!is_wall(robot.at), "it has hit a wall");
        slips += u32::from(robot.at != next);
        track.push(robot.at);
    };

    println!("Docked after {} steps, {slips} slips and {} plans.\n", track.len(), robot.plans);
    for row in 0..SIZE.rows {
        let symbol = |col| match Cell::new(row, col) {
            START => 'S',
            DOCK => 'D',
            cell if docking.contains(&cell) => '+',
            cell if track.contains(&cell) => '*',
            cell if is_wall(cell) => '#',
            _ => ' ',
        };
        println!("{}", String::from_iter((0..SIZE.cols).map(symbol)));
    }
    Ok(())
}
