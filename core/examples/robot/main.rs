//! A round robot explores a flat until it sees its dock, and then drives in. It keeps clear of the walls
//! that it has seen, and plans again only when it must. docs/robots.md builds it up in steps.
//!
//! An argument seeds the slips of its wheels.

#![no_std]

mod hardware;

use gridhop_core::cheapest::{self, Solver};
use gridhop_core::map::{Footprint, RobotMap};
use gridhop_core::rules::DIAGONAL;
use gridhop_core::{Cell, Error, Queue, Size, route};
use hardware::Hardware;
use heapless::{Deque, Vec};

const SIZE: Size = Size::new(26, 60);
const DOCK: Cell = Cell::new(24, 54);
/// In millimetres: the radius, the margin, and a cell's side.
const FOOTPRINT: Footprint = Footprint::new(200, 300, 100);

struct Robot<'a> {
    hardware: Hardware,
    solver: Solver<'a>,
    map: RobotMap<'a, u8>,
    seen: [bool; SIZE.area()],
    /// The cells of its route that are still to be driven.
    ahead: Deque<Cell, 128>,
    /// Where that route ends.
    goal: Option<Cell>,
    plans: u32,
}

fn main() -> Result<(), Error> {
    let mut storage = [0; cheapest::storage_len(SIZE, DIAGONAL)];
    let mut queue = Queue::<688>::new(); // 8 * (rows + cols)
    let mut table = [0; SIZE.area()];
    let mut robot = Robot {
        hardware: Hardware::new(),
        solver: Solver::new(SIZE, DIAGONAL, &mut storage, &mut queue)?,
        map: RobotMap::new(SIZE, FOOTPRINT, &mut table)?,
        seen: [false; SIZE.area()],
        ahead: Deque::new(),
        goal: None,
        plans: 0,
    };
    robot.sense()?;
    robot.explore()?;
    robot.dock()?;
    robot.hardware.report(robot.plans);
    Ok(())
}

impl Robot<'_> {
    fn sense(&mut self) -> Result<(), Error> {
        for (cell, is_wall) in self.hardware.scan() {
            self.seen[SIZE.index(cell)] = true;
            self.map.set_wall(cell, is_wall)?;
        }
        Ok(())
    }
}

impl Robot<'_> {
    fn step_towards(&mut self, goal: Cell) -> Result<(), Error> {
        if self.goal != Some(goal) || !self.has_clear_route() {
            let at = self.hardware.position();
            self.solver.search(&self.map.rules_from(at), at, goal, None)?;
            self.keep_route();
        }
        self.step()
    }

    fn has_clear_route(&self) -> bool {
        let (at, cells) = (self.hardware.position(), self.ahead.iter().copied());
        !self.ahead.is_empty() && route::is_clear(&self.map.rules_from(at), at, cells)
    }

    /// Copies as much of the solver's route as there is room for.
    fn keep_route(&mut self) {
        let route = self.solver.route().expect("the doors are wide enough");
        self.goal = route.clone().last();
        self.ahead.clear();
        self.ahead.extend(route.take(self.ahead.capacity()));
        self.plans += 1;
    }

    fn step(&mut self) -> Result<(), Error> {
        if let Some(next) = self.ahead.pop_front() {
            self.hardware.drive_to(next);
        }
        self.sense()
    }
}

impl Robot<'_> {
    fn explore(&mut self) -> Result<(), Error> {
        while !self.seen[SIZE.index(DOCK)] {
            if !self.has_clear_route() {
                let at = self.hardware.position();
                let is_unseen = |cell| !self.seen[SIZE.index(cell)];
                self.solver.find(&self.map.rules_from(at), at, None, is_unseen)?;
                self.keep_route();
            }
            self.step()?;
        }
        Ok(())
    }
}

impl Robot<'_> {
    fn dock(&mut self) -> Result<(), Error> {
        loop {
            self.solver.find(&self.map.rules_from(DOCK), DOCK, None, |_| true)?;
            let route = self.solver.route().expect("the dock has a way out");
            // Backing away takes at most 31 moves.
            let mut way_out: Vec<Cell, 32> = [DOCK].into_iter().chain(route).collect();
            let entrance = way_out.pop().unwrap_or(DOCK);
            if self.hardware.position() == entrance {
                way_out.iter().rev().for_each(|&cell| self.hardware.creep_to(cell));
                return Ok(());
            }
            self.step_towards(entrance)?;
        }
    }
}
