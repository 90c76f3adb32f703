//! Breadth-first search past walls.

use gridhop_core::Cell;

use super::padded::{Padded, place};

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
