//! Dijkstra's search from a goal to every cell, over costs up to 9.
//!
//! A bucket is as wide as the cheapest move (Dinitz, 1978), so its cells need no order.

use std::mem;

use gridhop_core::Cell;
use gridhop_core::rules::{DIAGONAL, STRAIGHT};

use super::padded::{Padded, place};

const BUCKETS: usize = 16;
const _: () = assert!(9 * DIAGONAL < (BUCKETS as u32 - 1) * STRAIGHT);

pub struct Dijkstra<'a> {
    map: &'a Padded,
    open_moves: Vec<u8>,
    totals: Vec<u32>,
    /// Each cell's first move towards the goal, which gridhop's field also gives.
    moves: Vec<u8>,
    /// Indices, each with the total that it was queued for.
    buckets: [Vec<(u32, u32)>; BUCKETS],
}

impl<'a> Dijkstra<'a> {
    pub fn new(map: &'a Padded) -> Self {
        let (totals, moves) = (vec![0; map.costs.len()], vec![0; map.costs.len()]);
        Self { map, open_moves: map.open_moves(), totals, moves, buckets: Default::default() }
    }

    /// Fills the whole field, and gives its cost at `from`.
    pub fn field<const WAYS: usize>(&mut self, from: Cell, goal: Cell) -> Option<u32> {
        let (map, goal) = (self.map, self.map.index(place(goal)));
        let straight = if WAYS == 4 { 1 } else { STRAIGHT };
        self.totals.fill(u32::MAX);
        self.totals[goal] = 0;
        self.buckets[0].push((goal as u32, 0));
        let mut bucket = 0;
        while self.buckets.iter().any(|entries| !entries.is_empty()) {
            let mut batch = mem::take(&mut self.buckets[bucket]);
            for (index, total) in batch.drain(..) {
                let index = index as usize;
                if self.totals[index] != total {
                    continue;
                }
                let (cost, open) = (u32::from(map.costs[index]), self.open_moves[index]);
                for nth in (0..WAYS).filter(|nth| open >> nth & 1 == 1) {
                    let next = index.wrapping_add_signed(map.shift(nth));
                    let offer = total + cost * if nth < 4 { straight } else { DIAGONAL };
                    if offer < self.totals[next] {
                        (self.totals[next], self.moves[next]) = (offer, nth as u8);
                        self.buckets[(offer / straight) as usize % BUCKETS]
                            .push((next as u32, offer));
                    }
                }
            }
            self.buckets[bucket] = batch;
            bucket = (bucket + 1) % BUCKETS;
        }
        Some(self.totals[map.index(place(from))]).filter(|&total| total < u32::MAX)
    }
}
