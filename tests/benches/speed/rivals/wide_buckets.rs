//! A* for eight-way moves over costs up to 9, with no heap.
//!
//! A bucket holds 64 estimates in no order. So a cell may be expanded again, and the goal's cost is
//! sure only once its bucket is empty.

use std::mem;

use gridhop_core::Cell;
use gridhop_core::rules::{DIAGONAL, STRAIGHT};

use super::padded::{MOVES, Padded, Totals, bound, place};

const WIDTH: u32 = 64;
/// A move raises an estimate by at most ten diagonals.
const BUCKETS: usize = 32;
const _: () = assert!(10 * DIAGONAL < (BUCKETS as u32 - 1) * WIDTH);

const LENGTHS: [u32; 8] =
    [STRAIGHT, STRAIGHT, STRAIGHT, STRAIGHT, DIAGONAL, DIAGONAL, DIAGONAL, DIAGONAL];

#[derive(Clone, Copy)]
struct Entry {
    row: u16,
    col: u16,
    total: u32,
}

pub struct WideBuckets<'a> {
    map: &'a Padded,
    open_moves: Vec<u8>,
    totals: Totals,
    came_by: Vec<u8>,
    buckets: [Vec<Entry>; BUCKETS],
    batch: Vec<Entry>,
    route: Vec<u32>,
}

impl<'a> WideBuckets<'a> {
    pub fn new(map: &'a Padded) -> Self {
        let (open_moves, came_by) = (map.open_moves(), vec![0; map.costs.len()]);
        let (buckets, batch, route) = Default::default();
        Self { map, open_moves, totals: Totals::new(map), came_by, buckets, batch, route }
    }

    pub fn cost(&mut self, from: Cell, to: Cell) -> Option<u32> {
        let (map, zero) = (self.map, self.totals.restart());
        let (start, goal) = (map.index(place(from)), map.index(place(to)));
        self.buckets.iter_mut().for_each(Vec::clear);
        self.totals.cells[start] = zero;
        let (mut bucket, mut idle) = ((zero + bound::<8>(place(from), place(to))) / WIDTH, 0);
        let first = Entry { row: from.row + 1, col: from.col + 1, total: zero };
        self.buckets[bucket as usize % BUCKETS].push(first);
        while self.totals.cells[goal] > bucket * WIDTH && idle < BUCKETS {
            let entries = &mut self.buckets[bucket as usize % BUCKETS];
            if entries.is_empty() {
                (bucket, idle) = (bucket + 1, idle + 1);
            } else {
                mem::swap(entries, &mut self.batch);
                self.expand_batch(to);
                idle = 0;
            }
        }
        let cost = Some(self.totals.cells[goal] - zero).filter(|&cost| cost < Totals::SPAN)?;
        map.trace(&mut self.route, start, goal, |index| self.came_by[index]);
        Some(cost)
    }

    /// Which entries are stale, and which moves improve a cell, are too random to branch on.
    fn expand_batch(&mut self, to: Cell) {
        let (map, goal, batch) = (self.map, place(to), &mut self.batch[..]);
        let costs = &map.costs[..];
        let (totals, came_by) =
            (&mut self.totals.cells[..costs.len()], &mut self.came_by[..costs.len()]);
        let index = |entry: Entry| map.index((entry.row.into(), entry.col.into()));
        let shifts: [_; 8] = std::array::from_fn(|nth| map.shift(nth));
        let mut fresh = 0;
        for nth in 0..batch.len() {
            let entry = batch[nth];
            batch[fresh] = entry;
            fresh += usize::from(totals[index(entry)] == entry.total);
        }
        for &entry in &batch[..fresh] {
            let (here, mut offers, mut better) = (index(entry), [0; 8], 0);
            for nth in 0..8 {
                let next = here.wrapping_add_signed(shifts[nth]);
                offers[nth] = entry.total + u32::from(costs[next]) * LENGTHS[nth];
                better |= u8::from(offers[nth] < totals[next]) << nth;
            }
            better &= self.open_moves[here];
            while better != 0 {
                let nth = better.trailing_zeros() as usize;
                better &= better - 1;
                let (next, total) = (here.wrapping_add_signed(shifts[nth]), offers[nth]);
                (totals[next], came_by[next]) = (total, nth as u8);
                let at = (i32::from(entry.row) + MOVES[nth].0, i32::from(entry.col) + MOVES[nth].1);
                let bucket = (total + bound::<8>(at, goal)) / WIDTH;
                let entry = Entry { row: at.0 as u16, col: at.1 as u16, total };
                self.buckets[bucket as usize % BUCKETS].push(entry);
            }
        }
        self.batch.clear();
    }
}
