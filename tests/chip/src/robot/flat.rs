//! The flat that the robot drives through, and what its sensor shows of that.

use fastrand::Rng;
use gridhop_core::map::Walls;
use gridhop_core::{Cell, Size};

pub const SIDE: u16 = 256;
pub const SIZE: Size = Size::new(SIDE, SIDE);
/// In cells, of 5 cm each.
pub const SENSOR_RANGE: u16 = 30;

const ROOM: u16 = 64;
const DOOR: u16 = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Seen {
    Unknown,
    Free,
    Wall,
}

pub struct Grid(pub [Seen; SIZE.area()]);

impl Grid {
    /// Sixteen rooms, with a door in each inner wall and three pieces of furniture in each room.
    pub fn flat(seed: u64) -> Self {
        let (mut flat, mut rng) = (Self([Seen::Free; SIZE.area()]), Rng::with_seed(seed));
        for line in [0, ROOM, 2 * ROOM, 3 * ROOM, SIDE - 1] {
            flat.fill((line, 0), (1, SIDE), Seen::Wall);
            flat.fill((0, line), (SIDE, 1), Seen::Wall);
        }
        for (top, left) in (0..16).map(|nth| (nth / 4 * ROOM, nth % 4 * ROOM)) {
            if top > 0 {
                flat.fill((top, left + rng.u16(4..ROOM - DOOR - 4)), (1, DOOR), Seen::Free);
            }
            if left > 0 {
                flat.fill((top + rng.u16(4..ROOM - DOOR - 4), left), (DOOR, 1), Seen::Free);
            }
            for _ in 0..3 {
                let corner = (top + rng.u16(14..40), left + rng.u16(14..40));
                flat.fill(corner, (rng.u16(2..12), rng.u16(2..12)), Seen::Wall);
            }
        }
        flat
    }

    fn fill(&mut self, (top, left): (u16, u16), (rows, cols): (u16, u16), seen: Seen) {
        for row in top..top + rows {
            self.0[SIZE.index(Cell::new(row, left))..][..cols.into()].fill(seen);
        }
    }

    pub fn at(&self, cell: Cell) -> Seen {
        self.0[SIZE.index(cell)]
    }

    /// Casts a ray from `at` to each cell on the rim of a square, and notes in `known` what it meets.
    /// `hit` gets the wall at which each ray ends.
    pub fn scan(&self, at: Cell, known: &mut Self, mut hit: impl FnMut(Cell)) {
        let range = i32::from(SENSOR_RANGE);
        let rim =
            (-range..range).flat_map(|n| [(-range, n), (n, range), (range, -n), (-n, -range)]);
        for (down, right) in rim {
            let along = |from: u16, by: i32, step: i32| {
                (i32::from(from) + (2 * by * step + range).div_euclid(2 * range)) as u16
            };
            for step in 0..=range {
                let cell = Cell::new(along(at.row, down, step), along(at.col, right, step));
                known.0[SIZE.index(cell)] = self.at(cell);
                if self.at(cell) == Seen::Wall {
                    hit(cell);
                    break;
                }
            }
        }
    }
}

impl Walls for Grid {
    fn size(&self) -> Size {
        SIZE
    }

    fn is_wall(&self, cell: Cell) -> bool {
        self.at(cell) == Seen::Wall
    }
}
