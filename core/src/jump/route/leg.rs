use crate::Cell;

/// The cells that a depth-first search may try for each move of a leg, before a flood takes over.
pub const TRIES_PER_MOVE: u32 = 30;

/// A part of the route. No way between its ends has fewer moves within these jumps, nor fewer jumps
/// within these moves.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from: Cell,
    pub to: Cell,
    pub moves: u32,
    pub jumps: u8,
}

impl Leg {
    /// The moves before the midpoint, and those after it.
    pub fn halves(self) -> (u32, u32) {
        (self.moves / 2, self.moves - self.moves / 2)
    }
}

/// Of the cells that some route of a leg is on after half its moves, the first row by row.
#[derive(Clone, Copy)]
pub struct Midpoint {
    pub cell: Cell,
    /// Those spent on the way to it.
    pub jumps: u8,
}
