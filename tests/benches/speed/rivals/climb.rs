//! Other ways to solve climb.

use std::cell::RefCell;

use gridhop::map::{HeightGrid, cells};
use gridhop_core::map::Heights;
use gridhop_core::{Cell, Query};

/// Heights inside a border that cannot be climbed, and a flat queue that is allocated once.
pub struct Padded {
    stride: usize,
    heights: Vec<i32>,
    border: Vec<bool>,
    seen: Vec<bool>,
    queue: Vec<u32>,
}

impl Padded {
    pub fn new(map: &HeightGrid) -> Self {
        let size = map.size();
        let stride = usize::from(size.cols) + 2;
        let len = stride * (usize::from(size.rows) + 2);
        let mut padded = Self {
            stride,
            heights: vec![0; len],
            border: vec![true; len],
            seen: Vec::new(),
            queue: vec![0; len],
        };
        for cell in cells(size) {
            let index = padded.index(cell);
            (padded.heights[index], padded.border[index]) = (map.height(cell).unwrap(), false);
        }
        padded
    }

    fn index(&self, cell: Cell) -> usize {
        (usize::from(cell.row) + 1) * self.stride + usize::from(cell.col) + 1
    }

    pub fn bfs(&mut self, query: Query) -> Option<u32> {
        let (start, goal, stride) = (self.index(query.from), self.index(query.to), self.stride);
        self.seen.clone_from(&self.border);
        let (heights, seen, queue) = (&self.heights[..], &mut self.seen[..], &mut self.queue[..]);
        (seen[start], queue[0]) = (true, start as u32);
        let (mut head, mut tail, mut moves) = (0, 1, 0);
        while !seen[goal] {
            if head == tail || moves == query.budget {
                return None;
            }
            let (strength, level_end) = ((query.budget - moves) as i32, tail);
            while head < level_end {
                let here = queue[head] as usize;
                let ceiling = heights[here] + strength;
                head += 1;
                for next in [here + 1, here + stride, here - 1, here - stride] {
                    if !seen[next] && heights[next] <= ceiling {
                        (seen[next], queue[tail]) = (true, next as u32);
                        tail += 1;
                    }
                }
            }
            moves += 1;
        }
        Some(moves)
    }

    /// A move depends on the strength left, which the crate does not pass on. Making it part of
    /// the node would multiply the nodes, so each cell's first arrival is noted on the side.
    pub fn pathfinding_bfs(&self, query: Query) -> Option<u32> {
        let (start, goal, stride) = (self.index(query.from), self.index(query.to), self.stride);
        let arrivals = RefCell::new(vec![u32::MAX; self.heights.len()]);
        arrivals.borrow_mut()[start] = 0;
        let successors = |&here: &usize| {
            let (arrivals, moves) = (&arrivals, arrivals.borrow()[here]);
            let strength = (query.budget - moves) as i32;
            [here + 1, here + stride, here - 1, here - stride]
                .into_iter()
                .filter(move |&next| {
                    strength > 0
                        && !self.border[next]
                        && self.heights[next] - self.heights[here] <= strength
                })
                .inspect(move |&next| {
                    let first = &mut arrivals.borrow_mut()[next];
                    *first = (*first).min(moves + 1);
                })
        };
        pathfinding::prelude::bfs(&start, successors, |&cell| cell == goal)
            .map(|path| path.len() as u32 - 1)
    }
}
