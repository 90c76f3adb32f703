//! Other ways to answer `cheapest` and `fewest`. Each keeps its memory between queries, clears only
//! what the last one touched, writes out the route, and returns its total.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use gridhop::case::cells;
use gridhop_core::rules::{DIAGONAL, STRAIGHT};
use gridhop_core::{Cell, Size};

/// The four steps, then the diagonals.
const MOVES: [(i32, i32); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

/// The cost of entering each cell, or 0 for a wall, inside a border that saves range checks.
pub struct Padded {
    stride: i32,
    costs: Vec<u8>,
}

/// A row and a column of a [`Padded`].
type Place = (i32, i32);

fn place(cell: Cell) -> Place {
    (i32::from(cell.row) + 1, i32::from(cell.col) + 1)
}

impl Padded {
    pub fn new(size: Size, costs: &[u8]) -> Self {
        let stride = i32::from(size.cols) + 2;
        let mut map = Self { stride, costs: vec![0; stride as usize * (size.rows as usize + 2)] };
        for cell in cells(size) {
            let index = map.index(place(cell));
            map.costs[index] = costs[size.index(cell)];
        }
        map
    }

    #[inline(always)]
    fn index(&self, (row, col): Place) -> usize {
        (row * self.stride + col) as usize
    }

    #[inline(always)]
    fn shift(&self, nth: usize) -> isize {
        (MOVES[nth].0 * self.stride + MOVES[nth].1) as isize
    }

    /// The cost of move `nth` of `WAYS`, which cuts no corner.
    #[inline(always)]
    fn cost<const WAYS: usize>(&self, index: usize, nth: usize) -> Option<u32> {
        let at = |shift| u32::from(self.costs[index.wrapping_add_signed(shift)]);
        let (cost, (down, right)) = (at(self.shift(nth)), MOVES[nth]);
        match nth {
            _ if cost == 0 => None,
            0..4 => Some(if WAYS == 4 { cost } else { cost * STRAIGHT }),
            _ => (at(right as isize) > 0 && at((down * self.stride) as isize) > 0)
                .then_some(cost * DIAGONAL),
        }
    }

    /// Follows each cell's move back from `goal`.
    fn trace(&self, route: &mut Vec<u32>, start: usize, goal: usize, nth: impl Fn(usize) -> u8) {
        let (shifts, mut index): ([_; 8], _) = (std::array::from_fn(|nth| self.shift(nth)), goal);
        route.clear();
        while index != start {
            route.push(index as u32);
            index = index.wrapping_add_signed(-shifts[usize::from(nth(index) % 8)]);
        }
        black_box(route);
    }

    /// The `pathfinding` crate's A*.
    pub fn pathfinding<const WAYS: usize>(&self, from: Cell, to: Cell) -> Option<u32> {
        let successors = |&(row, col): &Place| {
            (0..WAYS).filter_map(move |nth| {
                let cost = self.cost::<WAYS>(self.index((row, col)), nth)?;
                Some(((row + MOVES[nth].0, col + MOVES[nth].1), cost))
            })
        };
        let (start, goal) = (place(from), place(to));
        let bound = |&at: &Place| bound::<WAYS>(at, goal);
        black_box(pathfinding::prelude::astar(&start, successors, bound, |&at| at == goal))
            .map(|(_, cost)| cost)
    }
}

#[inline(always)]
fn bound<const WAYS: usize>(from: Place, to: Place) -> u32 {
    let (rows, cols) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    match WAYS {
        4 => rows + cols,
        _ => rows.max(cols) * STRAIGHT + rows.min(cols) * (DIAGONAL - STRAIGHT),
    }
}

/// Four-way, with one byte for a cell: 0 until it is reached, and then the move that reached it.
pub struct Bfs<'a> {
    map: &'a Padded,
    marks: Vec<u8>,
    queue: Vec<u32>,
    route: Vec<u32>,
}

impl<'a> Bfs<'a> {
    pub fn new(map: &'a Padded) -> Self {
        let marks = map.costs.iter().map(|&cost| u8::from(cost == 0)).collect();
        Self { map, marks, queue: vec![0; map.costs.len()], route: Vec::new() }
    }

    pub fn cost(&mut self, from: Cell, to: Cell) -> Option<u32> {
        let (map, marks, queue) = (self.map, &mut self.marks[..], &mut self.queue[..]);
        let (start, goal) = (map.index(place(from)), map.index(place(to)));
        let (mut head, mut tail) = (0, 1);
        (marks[start], queue[0]) = (8, start as u32);
        while head < tail && marks[goal] == 0 {
            let index = queue[head] as usize;
            head += 1;
            for nth in 0..4 {
                let next = index.wrapping_add_signed(map.shift(nth));
                if marks[next] == 0 {
                    (marks[next], queue[tail]) = (8 + nth as u8, next as u32);
                    tail += 1;
                }
            }
        }
        let moves = (marks[goal] != 0).then(|| {
            map.trace(&mut self.route, start, goal, |index| marks[index]);
            self.route.len() as u32
        });
        queue[..tail].iter().for_each(|&index| marks[index as usize] = 0);
        moves
    }
}

/// A* over flat arrays.
pub struct AStar<'a> {
    map: &'a Padded,
    /// The least cost so far, plus the bound.
    estimates: Vec<u32>,
    moves: Vec<u8>,
    touched: Vec<u32>,
    route: Vec<u32>,
}

/// The waiting places of an [`AStar`].
pub trait Frontier {
    fn reset(&mut self, estimate: u32);
    fn push(&mut self, place: Place, estimate: u32, bound: u32);
    fn pop(&mut self) -> Option<(Place, u32)>;
}

/// Of equal estimates, the nearest to the goal comes first. Sides are at most 2,046.
#[derive(Default)]
pub struct Heap(BinaryHeap<Reverse<u64>>);

impl Frontier for Heap {
    fn reset(&mut self, _: u32) {
        self.0.clear();
    }

    #[inline(always)]
    fn push(&mut self, (row, col): Place, estimate: u32, bound: u32) {
        let key = u64::from(estimate) << 40 | u64::from(bound) << 22 | (row << 11 | col) as u64;
        self.0.push(Reverse(key));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(Place, u32)> {
        let Reverse(key) = self.0.pop()?;
        Some(((key as i32 >> 11 & 2047, key as i32 & 2047), (key >> 40) as u32))
    }
}

/// A ring of stacks, for moves that raise the estimate by less than 16.
#[derive(Default)]
pub struct Buckets {
    stacks: [Vec<(u16, u16)>; 16],
    floor: u32,
}

impl Frontier for Buckets {
    fn reset(&mut self, estimate: u32) {
        self.stacks.iter_mut().for_each(Vec::clear);
        self.floor = estimate;
    }

    #[inline(always)]
    fn push(&mut self, (row, col): Place, estimate: u32, _: u32) {
        self.stacks[estimate as usize % 16].push((row as u16, col as u16));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(Place, u32)> {
        for _ in 0..16 {
            if let Some((row, col)) = self.stacks[self.floor as usize % 16].pop() {
                return Some(((row.into(), col.into()), self.floor));
            }
            self.floor += 1;
        }
        None
    }
}

/// Buckets for steps of cost 1, which keep the estimate or raise it by 2.
#[derive(Default)]
pub struct TwoBuckets {
    now: Vec<(u16, u16)>,
    next: Vec<(u16, u16)>,
    floor: u32,
}

impl Frontier for TwoBuckets {
    fn reset(&mut self, estimate: u32) {
        self.now.clear();
        self.next.clear();
        self.floor = estimate;
    }

    #[inline(always)]
    fn push(&mut self, (row, col): Place, estimate: u32, _: u32) {
        let stack = if estimate == self.floor { &mut self.now } else { &mut self.next };
        stack.push((row as u16, col as u16));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(Place, u32)> {
        if self.now.is_empty() {
            std::mem::swap(&mut self.now, &mut self.next);
            self.floor += 2;
        }
        self.now.pop().map(|(row, col)| ((row.into(), col.into()), self.floor))
    }
}

impl<'a> AStar<'a> {
    pub fn new(map: &'a Padded) -> Self {
        let (estimates, moves) = (vec![u32::MAX; map.costs.len()], vec![0; map.costs.len()]);
        Self { map, estimates, moves, touched: Vec::new(), route: Vec::new() }
    }

    pub fn cost<const WAYS: usize>(
        &mut self,
        frontier: &mut impl Frontier,
        from: Cell,
        to: Cell,
    ) -> Option<u32> {
        let (map, estimates, moves) = (self.map, &mut self.estimates[..], &mut self.moves[..]);
        self.touched.drain(..).for_each(|index| estimates[index as usize] = u32::MAX);
        let (start, goal) = (place(from), place(to));
        let least = bound::<WAYS>(start, goal);
        frontier.reset(least);
        frontier.push(start, least, least);
        estimates[map.index(start)] = least;
        self.touched.push(map.index(start) as u32);
        while let Some((at, estimate)) = frontier.pop() {
            let index = map.index(at);
            if estimate > estimates[index] {
                continue;
            } else if at == goal {
                map.trace(&mut self.route, map.index(start), index, |index| moves[index]);
                return Some(estimate);
            }
            let so_far = estimate - bound::<WAYS>(at, goal);
            for (nth, (down, right)) in MOVES.into_iter().enumerate().take(WAYS) {
                let Some(cost) = map.cost::<WAYS>(index, nth) else { continue };
                let (at, index) =
                    ((at.0 + down, at.1 + right), index.wrapping_add_signed(map.shift(nth)));
                let bound = bound::<WAYS>(at, goal);
                if so_far + cost + bound < estimates[index] {
                    (estimates[index], moves[index]) = (so_far + cost + bound, nth as u8);
                    self.touched.push(index as u32);
                    frontier.push(at, so_far + cost + bound, bound);
                }
            }
        }
        None
    }
}

/// Breadth-first through walls, with a byte per cell for the most breaks left. The queue is the
/// table of parents.
pub struct Breaker<'a> {
    map: &'a Padded,
    /// 0 is unseen, 255 the border, and anything else one more than the breaks left.
    best: Vec<u8>,
    /// A cell, its parent, and its value of `best`.
    queue: Vec<(u32, u32, u8)>,
    route: Vec<u32>,
}

impl<'a> Breaker<'a> {
    pub fn new(map: &'a Padded, size: Size) -> Self {
        let mut best = vec![u8::MAX; map.costs.len()];
        cells(size).for_each(|cell| best[map.index(place(cell))] = 0);
        Self { map, best, queue: Vec::new(), route: Vec::new() }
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
