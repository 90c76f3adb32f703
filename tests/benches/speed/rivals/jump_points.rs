//! A jump point search that scans a word at a time (Harabor and Grastien, 2014), and cuts no corner.
//!
//! A diagonal queues only what its straight scans hit. Each of the four straight ways has a bit map
//! of its own, laid out along that way, in which the cells that stop a scan are marked beforehand.
//! With four `WAYS`, a vertical line takes the diagonal's part.

use std::hint::black_box;

use gridhop::map::cells;
use gridhop_core::Cell;
use gridhop_core::rules::{DIAGONAL, STRAIGHT};

use super::a_star::{Frontier, Heap};
use super::padded::{MOVES, Padded, Place, Totals, bound, place};

/// In `MOVES`, diagonal `4 + way` lies between straight `way` and the next.
const fn diagonal_after(way: usize) -> u8 {
    16 << (way % 4)
}

/// The moves worth making after straight move `way`, out of the `open` ones. A turn is worth making
/// only where the cell before could not have cut across.
fn onward_moves(way: usize, open: u8) -> u8 {
    let turn = |side: usize, ahead: usize, behind: usize| {
        let is_forced = open >> (side % 4) & 1 == 1 && open & diagonal_after(behind) == 0;
        if is_forced { 1 << (side % 4) | diagonal_after(ahead) } else { 0 }
    };
    open & (1 << way | turn(way + 1, way, way + 1) | turn(way + 3, way + 3, way + 2))
}

/// The map as a scan along one way sees it.
struct Lines {
    /// A cell's bit is this, plus so many for each row and column.
    origin: i32,
    per_row: i32,
    per_col: i32,
    stops: Vec<u8>,
    walls: Vec<u8>,
}

impl Lines {
    fn new(map: &Padded, open_moves: &[u8], way: usize) -> Self {
        let (rows, cols) = (i32::from(map.size.rows) + 2, map.stride);
        let (origin, per_row, per_col) =
            [(0, cols, 1), (0, 1, rows), (cols - 1, cols, -1), (rows - 1, -1, rows)][way];
        let full = vec![u8::MAX; map.costs.len() / 8 + 16];
        let mut lines = Self { origin, per_row, per_col, stops: full.clone(), walls: full };
        for at in cells(map.size).map(place).filter(|&at| map.costs[map.index(at)] > 0) {
            let (bit, onward) = (lines.bit(at), onward_moves(way, open_moves[map.index(at)]));
            lines.walls[bit / 8] ^= 1 << (bit % 8);
            lines.stops[bit / 8] ^= u8::from(onward & !(1 << way) == 0) << (bit % 8);
        }
        lines
    }

    #[inline(always)]
    fn bit(&self, (row, col): Place) -> usize {
        (self.origin + row * self.per_row + col * self.per_col) as usize
    }

    /// The steps to the next jump point or to the goal, unless a wall comes first.
    #[inline(always)]
    fn scan(&self, from: usize, goal: usize) -> Option<i32> {
        let mut bit = from + 1;
        let stop = loop {
            let bytes = self.stops[bit / 8..bit / 8 + 8].try_into().unwrap();
            match u64::from_le_bytes(bytes) >> (bit % 8) {
                0 => bit += 56,
                word => break bit + word.trailing_zeros() as usize,
            }
        };
        if goal.wrapping_sub(from) < stop - from {
            return Some((goal - from) as i32);
        }
        (self.walls[stop / 8] >> (stop % 8) & 1 == 0).then_some((stop - from) as i32)
    }
}

pub struct JumpPoints<'a, const WAYS: usize> {
    map: &'a Padded,
    open_moves: Vec<u8>,
    /// [`onward_moves`], as a table.
    onward: [[u8; 256]; 4],
    lines: [Lines; 4],
    estimates: Totals,
    /// Each jump point's parent, and the straight way that it was entered by.
    parents: Vec<(u16, u16, u8)>,
    heap: Heap,
    /// The places whose estimate is the least skip the heap.
    level: Vec<Place>,
    route: Vec<u32>,
}

/// The expansion of one jump point.
struct Source {
    at: Place,
    estimate: u32,
    zero: u32,
    goal: Place,
    goal_bits: [usize; 4],
}

impl<'a, const WAYS: usize> JumpPoints<'a, WAYS> {
    const STEP: u32 = if WAYS == 4 { 1 } else { STRAIGHT };

    pub fn new(map: &'a Padded) -> Self {
        let open_moves = map.open_moves();
        Self {
            map,
            onward: [0, 1, 2, 3]
                .map(|way| std::array::from_fn(|open| onward_moves(way, open as u8))),
            lines: [0, 1, 2, 3].map(|way| Lines::new(map, &open_moves, way)),
            open_moves,
            estimates: Totals::new(map),
            parents: vec![(0, 0, 0); map.costs.len()],
            heap: Heap::default(),
            level: Vec::new(),
            route: Vec::new(),
        }
    }

    pub fn cost(&mut self, from: Cell, to: Cell) -> Option<u32> {
        let (start, goal, zero) = (place(from), place(to), self.estimates.restart());
        let goal_bits = self.lines.each_ref().map(|lines| lines.bit(goal));
        let mut source =
            Source { at: start, estimate: bound::<WAYS>(start, goal), zero, goal, goal_bits };
        self.heap.reset(0);
        self.level.clear();
        self.estimates.cells[self.map.index(start)] = zero;
        let mut moves = self.open_moves[self.map.index(start)];
        while source.at != goal {
            let total = source.estimate - bound::<WAYS>(source.at, goal);
            self.leave::<0>(&source, total, moves);
            self.leave::<1>(&source, total, moves);
            self.leave::<2>(&source, total, moves);
            self.leave::<3>(&source, total, moves);
            moves = loop {
                (source.at, source.estimate) = match self.level.pop() {
                    Some(at) => (at, source.estimate),
                    None => self.heap.pop()?,
                };
                let index = self.map.index(source.at);
                if self.estimates.cells[index] == zero + source.estimate {
                    let way = usize::from(self.parents[index].2 % 4);
                    break self.onward[way][usize::from(self.open_moves[index])];
                }
            };
        }
        self.write_route(start, goal);
        Some(source.estimate)
    }

    /// Follows straight `WAY` and the diagonal after it, if they are among `moves`.
    #[inline(always)]
    fn leave<const WAY: usize>(&mut self, source: &Source, mut total: u32, moves: u8) {
        if WAYS == 4 {
            return self.leave_straight::<WAY>(source, total, moves);
        }
        if moves >> WAY & 1 == 1 {
            self.scan(source, source.at, total, WAY);
        }
        let (mut at, mut open, (down, right)) = (source.at, moves, MOVES[4 + WAY]);
        while open & diagonal_after(WAY) != 0 {
            (at, total) = ((at.0 + down, at.1 + right), total + DIAGONAL);
            if at == source.goal {
                return self.offer(source, at, total, WAY);
            }
            self.scan(source, at, total, WAY);
            self.scan(source, at, total, (WAY + 1) % 4);
            open = self.open_moves[self.map.index(at)];
        }
    }

    #[inline(always)]
    fn leave_straight<const WAY: usize>(&mut self, source: &Source, mut total: u32, moves: u8) {
        let (mut at, mut open, (down, _)) = (source.at, moves, MOVES[WAY]);
        while open >> WAY & 1 == 1 {
            if down == 0 {
                return self.scan(source, at, total, WAY);
            }
            (at, total) = ((at.0 + down, at.1), total + 1);
            if at == source.goal {
                return self.offer(source, at, total, WAY);
            }
            self.scan(source, at, total, 0);
            self.scan(source, at, total, 2);
            open = self.open_moves[self.map.index(at)];
        }
    }

    #[inline(always)]
    fn scan(&mut self, source: &Source, from: Place, total: u32, way: usize) {
        let lines = &self.lines[way];
        if let Some(steps) = lines.scan(lines.bit(from), source.goal_bits[way]) {
            let at = (from.0 + steps * MOVES[way].0, from.1 + steps * MOVES[way].1);
            self.offer(source, at, total + steps as u32 * Self::STEP, way);
        }
    }

    #[inline(always)]
    fn offer(&mut self, source: &Source, at: Place, total: u32, way: usize) {
        let (index, bound) = (self.map.index(at), bound::<WAYS>(at, source.goal));
        if source.zero + total + bound < self.estimates.cells[index] {
            self.estimates.cells[index] = source.zero + total + bound;
            self.parents[index] = (source.at.0 as u16, source.at.1 as u16, way as u8);
            if total + bound == source.estimate {
                self.level.push(at);
            } else {
                self.heap.push(at, total + bound, bound);
            }
        }
    }

    /// Seen from the goal, each leg is a straight line and then a diagonal, or a vertical line.
    fn write_route(&mut self, start: Place, mut at: Place) {
        self.route.clear();
        while at != start {
            let mut index = self.map.index(at) as i32;
            let (row, col, _) = self.parents[index as usize];
            let (down, right) = (i32::from(row) - at.0, i32::from(col) - at.1);
            let (by_row, by_col) = (down.signum() * self.map.stride, right.signum());
            let straight = if down.abs() > right.abs() { by_row } else { by_col };
            let diagonals = down.abs().min(right.abs());
            let straights = down.abs().max(right.abs()) - diagonals;
            let legs = match WAYS {
                4 => [(right.abs(), by_col), (down.abs(), by_row)],
                _ => [(straights, straight), (diagonals, by_row + by_col)],
            };
            for (count, shift) in legs {
                self.route.extend((0..count).map(|nth| (index + nth * shift) as u32));
                index += count * shift;
            }
            at = (row.into(), col.into());
        }
        black_box(&self.route);
    }
}
