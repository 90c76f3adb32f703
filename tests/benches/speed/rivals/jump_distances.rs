//! Other ways to find jump's distance. Each loads its map once, and then answers queries.

use std::collections::VecDeque;

use gridhop::map::{WallGrid, cells};
use gridhop_core::map::Walls;
use gridhop_core::{Cell, Query};

/// Rows down, columns right, and jumps spent.
#[rustfmt::skip]
const MOVES: [(i32, i32, u32); 12] = [
    (0, 1, 0), (1, 0, 0), (0, -1, 0), (-1, 0, 0),
    (1, 2, 1), (2, 1, 1), (2, -1, 1), (1, -2, 1), (-1, -2, 1), (-2, -1, 1), (-2, 1, 1), (-1, 2, 1),
];

/// A cell and the jumps left.
type State = (Cell, u32);

/// The memory of [`Plain::table_bfs`], which only its first query allocates.
#[derive(Default)]
pub struct Table {
    visited: Vec<bool>,
    queue: VecDeque<(State, u32)>,
}

/// A flag per cell, with range checks.
pub struct Plain {
    rows: i32,
    cols: i32,
    walls: Vec<bool>,
}

impl Plain {
    pub fn new(map: &WallGrid) -> Self {
        let size = map.size();
        Self {
            rows: size.rows.into(),
            cols: size.cols.into(),
            walls: cells(size).map(|c| map.is_wall(c)).collect(),
        }
    }

    fn successors(&self, (cell, left): State) -> impl Iterator<Item = State> + use<'_> {
        MOVES.iter().filter_map(move |&(down, right, cost)| {
            let (row, col) = (i32::from(cell.row) + down, i32::from(cell.col) + right);
            let on_map = (0..self.rows).contains(&row) && (0..self.cols).contains(&col);
            (cost <= left && on_map && !self.walls[(row * self.cols + col) as usize])
                .then(|| (Cell::new(row as u16, col as u16), left - cost))
        })
    }

    /// The textbook program: a visited flag per state, all cleared for each query, and a queue.
    pub fn table_bfs(&self, Table { visited, queue }: &mut Table, query: Query) -> Option<u32> {
        let layers = query.budget as usize + 1;
        let index = |(cell, left): State| {
            (usize::from(cell.row) * self.cols as usize + usize::from(cell.col)) * layers
                + left as usize
        };
        visited.clear();
        visited.resize(self.walls.len() * layers, false);
        queue.clear();
        queue.push_back(((query.from, query.budget), 0));
        visited[index((query.from, query.budget))] = true;
        while let Some((state, moves)) = queue.pop_front() {
            if state.0 == query.to {
                return Some(moves);
            }
            self.successors(state).for_each(|next| {
                if !visited[index(next)] {
                    visited[index(next)] = true;
                    queue.push_back((next, moves + 1));
                }
            });
        }
        None
    }

    pub fn pathfinding_bfs(&self, query: Query) -> Option<u32> {
        let start = (query.from, query.budget);
        let path = pathfinding::prelude::bfs(
            &start,
            |&state| self.successors(state),
            |state| state.0 == query.to,
        )?;
        Some(path.len() as u32 - 1)
    }

    pub fn pathfinding_astar(&self, query: Query) -> Option<u32> {
        let at_least = |&(cell, left): &State| {
            let [rows, cols] =
                [cell.row.abs_diff(query.to.row), cell.col.abs_diff(query.to.col)].map(u32::from);
            let (both, longer) = (rows + cols, rows.max(cols));
            let by_both = both.saturating_sub(2 * left).max(both.div_ceil(3));
            let bound = by_both.max(longer.saturating_sub(left)).max(longer.div_ceil(2));
            bound + (bound + both) % 2
        };
        let successors = |&state: &State| self.successors(state).map(|next| (next, 1));
        let start = (query.from, query.budget);
        pathfinding::prelude::astar(&start, successors, at_least, |state| state.0 == query.to)
            .map(|(_, moves)| moves)
    }
}

/// A byte per cell inside a border of walls, and flat queues that are allocated once.
pub struct Padded {
    stride: usize,
    /// 0 is free and 255 a wall.
    map: Vec<u8>,
    seen: Vec<u8>,
    queues: [Vec<u32>; 2],
}

impl Padded {
    pub fn new(walls: &WallGrid) -> Self {
        let size = walls.size();
        let stride = usize::from(size.cols) + 4;
        let map = vec![u8::MAX; stride * (usize::from(size.rows) + 4)];
        assert!(map.len() < 1 << 24, "a queue entry has 24 bits for the cell");
        let mut padded =
            Self { stride, map, seen: Vec::new(), queues: [vec![0; 1 << 20], vec![0; 1 << 20]] };
        for cell in cells(size).filter(|&cell| !walls.is_wall(cell)) {
            let index = padded.index(cell);
            padded.map[index] = 0;
        }
        padded
    }

    fn index(&self, cell: Cell) -> usize {
        (usize::from(cell.row) + 2) * self.stride + usize::from(cell.col) + 2
    }

    /// The most jumps left so far in each cell.
    pub fn pruned_bfs(&mut self, query: Query) -> Option<u32> {
        self.seen.clone_from(&self.map);
        let enter = |seen: &mut [u8], index: usize, left: u32| {
            let best = &mut seen[index];
            *best <= left as u8 && {
                *best = left as u8 + 1;
                true
            }
        };
        let (start, goal) = (self.index(query.from), self.index(query.to));
        let offsets =
            MOVES.map(|(down, right, _)| down as isize * self.stride as isize + right as isize);
        let [mut this, mut next] = self.queues.each_mut().map(Vec::as_mut_slice);
        let seen = self.seen.as_mut_slice();
        enter(seen, start, query.budget);
        this[0] = (start as u32) << 8 | query.budget;
        let (mut len, mut moves) = (1, 0);
        while len > 0 {
            let mut next_len = 0;
            for &entry in &this[..len] {
                let (here, left) = (entry as usize >> 8, entry & 0xff);
                if here == goal {
                    return Some(moves);
                }
                let mut try_moves = |offsets: &[isize], left: u32| {
                    for &offset in offsets {
                        let index = here.wrapping_add_signed(offset);
                        if enter(seen, index, left) {
                            next[next_len] = (index as u32) << 8 | left;
                            next_len += 1;
                        }
                    }
                };
                try_moves(&offsets[..4], left);
                if left > 0 {
                    try_moves(&offsets[4..], left - 1);
                }
            }
            (this, next, len, moves) = (next, this, next_len, moves + 1);
        }
        None
    }
}
