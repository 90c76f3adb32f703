//! The fewest four-way moves, when some walls may be broken. Unlike `fewest`, neither search looks
//! for the fewest breaks among those routes.

use std::hint::black_box;

use gridhop::map::cells;
use gridhop_core::Cell;

use super::padded::{MOVES, Padded, Place, bound, place};

/// A byte per cell: 0 is unseen, 255 the border, and anything else one more than the breaks left.
fn unseen(map: &Padded) -> Vec<u8> {
    let mut best = vec![u8::MAX; map.costs.len()];
    cells(map.size).for_each(|cell| best[map.index(place(cell))] = 0);
    best
}

/// Breadth-first through walls, with a byte per cell for the most breaks left. The queue is the
/// table of parents.
pub struct Bfs<'a> {
    map: &'a Padded,
    best: Vec<u8>,
    /// A cell, its parent, and its value of `best`.
    queue: Vec<(u32, u32, u8)>,
    route: Vec<u32>,
}

impl<'a> Bfs<'a> {
    pub fn new(map: &'a Padded) -> Self {
        Self { map, best: unseen(map), queue: Vec::new(), route: Vec::new() }
    }

    pub fn moves(&mut self, from: Cell, to: Cell, breaks: u8) -> Option<u32> {
        let (map, best, queue) = (self.map, &mut self.best[..], &mut self.queue);
        queue.drain(..).for_each(|(index, ..)| best[index as usize] = 0);
        let (start, goal) = (map.index(place(from)), map.index(place(to)) as u32);
        best[start] = breaks + 1;
        queue.push((start as u32, 0, breaks + 1));
        let mut parent = 0;
        while let Some(&(index, _, value)) = queue.get(parent as usize) {
            if index == goal {
                self.route.clear();
                while parent > 0 {
                    self.route.push(queue[parent as usize].0);
                    parent = queue[parent as usize].1;
                }
                return Some(black_box(&self.route).len() as u32);
            }
            for nth in 0..4 {
                let next = (index as usize).wrapping_add_signed(map.shift(nth));
                let value = value - u8::from(map.costs[next] == 0);
                if best[next] < value {
                    best[next] = value;
                    queue.push((next as u32, parent, value));
                }
            }
            parent += 1;
        }
        None
    }
}

#[derive(Clone, Copy)]
struct Arrival {
    at: (u16, u16),
    parent: u32,
    value: u8,
}

impl Arrival {
    fn place(self) -> Place {
        (self.at.0.into(), self.at.1.into())
    }
}

/// A* on two stacks. The bound depends on the cell alone, so a cell's arrivals leave the stacks in
/// order of their moves, and a byte per cell still rules out the useless ones.
pub struct AStar<'a> {
    map: &'a Padded,
    best: Vec<u8>,
    settled: Vec<Arrival>,
    stacks: [Vec<Arrival>; 2],
    route: Vec<(u16, u16)>,
}

impl<'a> AStar<'a> {
    pub fn new(map: &'a Padded) -> Self {
        let (settled, stacks, route) = Default::default();
        Self { map, best: unseen(map), settled, stacks, route }
    }

    pub fn moves(&mut self, from: Cell, to: Cell, breaks: u8) -> Option<u32> {
        let (map, best, settled) = (self.map, &mut self.best[..], &mut self.settled);
        settled.drain(..).for_each(|arrival| best[map.index(arrival.place())] = 0);
        self.stacks.iter_mut().for_each(Vec::clear);
        let ([mut now, mut later], goal) = (self.stacks.each_mut(), place(to));
        now.push(Arrival { at: (from.row + 1, from.col + 1), parent: 0, value: breaks + 1 });
        loop {
            if now.is_empty() {
                (now, later) = (later, now);
            }
            let arrival = now.pop()?;
            let (here, parent) = (arrival.place(), settled.len() as u32);
            let index = map.index(here);
            if best[index] >= arrival.value {
                continue;
            }
            best[index] = arrival.value;
            settled.push(arrival);
            if here == goal {
                return Some(self.write_route());
            }
            let first = now.len();
            for (nth, (down, right)) in MOVES.into_iter().enumerate().take(4) {
                let next = index.wrapping_add_signed(map.shift(nth));
                let value = arrival.value - u8::from(map.costs[next] == 0);
                if best[next] < value {
                    let at = (here.0 + down, here.1 + right);
                    let is_nearer = bound::<4>(at, goal) < bound::<4>(here, goal);
                    let stack = if is_nearer { &mut *now } else { &mut *later };
                    stack.push(Arrival { at: (at.0 as u16, at.1 as u16), parent, value });
                }
            }
            // With the free step on top, fewer cells are entered again with more breaks left.
            if let [under, top] = &mut now[first..]
                && under.value > top.value
            {
                std::mem::swap(under, top);
            }
        }
    }

    fn write_route(&mut self) -> u32 {
        let mut nth = self.settled.len() - 1;
        self.route.clear();
        while nth > 0 {
            self.route.push(self.settled[nth].at);
            nth = self.settled[nth].parent as usize;
        }
        black_box(&self.route).len() as u32
    }
}
