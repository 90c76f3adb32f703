//! The textbook A*, with a choice of frontiers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridhop_core::Cell;

use super::padded::{MOVES, Padded, Place, bound, place};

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

/// Of equal estimates, the nearest to the goal comes first.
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
