//! Stands in for the robot's sensors and motors, in a simulated flat. Only this file uses `std`.

extern crate std;

use std::string::String;
use std::vec::Vec;
use std::{env, println};

use gridhop_core::Cell;

use crate::{DOCK, SIZE};

const START: Cell = Cell::new(21, 5);
/// How many cells away the robot notices a wall.
const SENSOR_RANGE: u16 = 8;

/// Three rooms, two doors and a table.
fn is_wall(Cell { row, col }: Cell) -> bool {
    match (row, col) {
        (3..=9, 18) | (16..=22, 42) => false,
        (0 | 25, _) | (_, 0 | 18 | 42 | 59) | (9..=15, 28..=32) => true,
        _ => false,
    }
}

pub struct Hardware {
    at: Cell,
    seed: u32,
    slips: u32,
    driven: Vec<Cell>,
    crept: Vec<Cell>,
}

impl Hardware {
    pub fn new() -> Self {
        let seed = env::args().nth(1).map_or(1, |seed| seed.parse().expect("a seed"));
        Self { at: START, seed, slips: 0, driven: Vec::new(), crept: Vec::new() }
    }

    pub fn position(&self) -> Cell {
        self.at
    }

    /// Each cell in range, and whether it is a wall.
    pub fn scan(&self) -> impl Iterator<Item = (Cell, bool)> {
        let around = |middle: u16| middle.saturating_sub(SENSOR_RANGE)..=middle + SENSOR_RANGE;
        let row_of_cells = move |row| around(self.at.col).map(move |col| Cell::new(row, col));
        let cells = around(self.at.row).flat_map(row_of_cells);
        cells.filter(|&cell| SIZE.contains(cell)).map(|cell| (cell, is_wall(cell)))
    }

    /// One move in ten slips, and ends a cell to one side of where it should.
    pub fn drive_to(&mut self, cell: Cell) {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let Cell { row, col } = cell;
        let beside = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
        self.at = beside.get((self.seed >> 16) as usize % 40).map_or(cell, |&slip| slip.into());
        assert!(!is_wall(self.at), "it has hit a wall");
        self.slips += u32::from(self.at != cell);
        self.driven.push(self.at);
    }

    /// A slow move, which never slips.
    pub fn creep_to(&mut self, cell: Cell) {
        self.at = cell;
        self.crept.push(cell);
    }

    /// Draws the flat and the robot's track.
    pub fn report(&self, plans: u32) {
        assert_eq!(self.at, DOCK);
        let (steps, slips) = (self.driven.len(), self.slips);
        println!("Docked after {steps} steps, {slips} slips and {plans} plans.\n");
        for row in 0..SIZE.rows {
            let symbol = |col| match Cell::new(row, col) {
                START => 'S',
                DOCK => 'D',
                cell if self.crept.contains(&cell) => '+',
                cell if self.driven.contains(&cell) => '*',
                cell if is_wall(cell) => '#',
                _ => ' ',
            };
            println!("{}", String::from_iter((0..SIZE.cols).map(symbol)));
        }
    }
}
