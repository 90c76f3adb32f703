//! Both problems solved the most obvious way, sharing no logic with the core.

use std::collections::VecDeque;

use gridhop_core::map::{Heights, Walls};
use gridhop_core::{Cell, Size};

use crate::case::{Case, Grid};

const STEPS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
const JUMPS: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

fn moved(size: Size, cell: Cell, (down, right): (i32, i32)) -> Option<Cell> {
    let row = u16::try_from(i32::from(cell.row) + down).ok()?;
    let col = u16::try_from(i32::from(cell.col) + right).ok()?;
    (row < size.rows && col < size.cols).then_some(Cell { row, col })
}

/// For each cell, row by row: the fewest moves, and the fewest jumps among those moves.
pub fn jump_table(walls: &impl Walls, from: Cell, budget: u32) -> Vec<Option<(u32, u32)>> {
    let size = walls.size();
    let mut seen = vec![vec![false; size.area()]; budget as usize + 1];
    let mut best = vec![None; size.area()];
    let mut queue = VecDeque::from([(from, 0, 0)]);
    while let Some((cell, moves, jumps)) = queue.pop_front() {
        let slot = &mut best[size.index(cell)];
        *slot = Some(slot.map_or((moves, jumps), |known: (u32, u32)| known.min((moves, jumps))));
        let options =
            STEPS.iter().map(|&by| (by, jumps)).chain(JUMPS.iter().map(|&by| (by, jumps + 1)));
        for (by, jumps) in options.filter(|&(_, jumps)| jumps <= budget) {
            if let Some(next) = moved(size, cell, by)
                && !walls.is_wall(next)
                && !std::mem::replace(&mut seen[jumps as usize][size.index(next)], true)
            {
                queue.push_back((next, moves + 1, jumps));
            }
        }
    }
    best
}

/// For each cell, row by row: the fewest moves.
pub fn climb_table(heights: &impl Heights, from: Cell, strength: u32) -> Vec<Option<u32>> {
    let size = heights.size();
    let mut best = vec![None; size.area()];
    best[size.index(from)] = Some(0);
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((cell, moves)) = queue.pop_front() {
        let left = i64::from(strength - moves);
        for next in STEPS.iter().filter_map(|&by| moved(size, cell, by)) {
            if let (Some(here), Some(there)) = (heights.height(cell), heights.height(next))
                && left >= 1
                && left >= i64::from(there) - i64::from(here)
                && best[size.index(next)].is_none()
            {
                best[size.index(next)] = Some(moves + 1);
                queue.push_back((next, moves + 1));
            }
        }
    }
    best
}

/// For each cell, row by row: the fewest moves from the case's start.
pub fn table(Case { grid, query }: &Case) -> Vec<Option<u32>> {
    match grid {
        Grid::Walls(walls) => jump_table(walls, query.from, query.budget)
            .into_iter()
            .map(|best| Some(best?.0))
            .collect(),
        Grid::Heights(heights) => climb_table(heights, query.from, query.budget),
    }
}
