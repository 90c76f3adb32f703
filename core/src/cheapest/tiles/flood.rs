//! The layers of a search by tiles.

use super::{SEEDS, Tile, Tiles, locate, parity, tiling};
use crate::cheapest::errand::{Errand, Finish, Stop};
use crate::map::{Walls, free_square};
use crate::rules::{Rules, Shape};
use crate::storage::blocks::BLOCK;
use crate::storage::stacks::{Refill, Stacks, StacksState};
use crate::storage::{Memory, spend};
use crate::{Cell, Size};

/// For this layer and the next.
const STACKS: u32 = 2;

const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
const RIGHT_EDGE: u64 = LEFT_EDGE << 7;

/// By the goal's column or row in a tile, from -1 to 8: the cells that a goalward step can land on,
/// going right, left, down and up.
const LANDINGS: [[u64; 4]; 10] = {
    let (mut table, mut place) = ([[0; 4]; 10], 0);
    while place < 64 {
        let (row, col, mut goal) = (place / 8 + 1, place % 8 + 1, 0);
        while goal < 10 {
            table[goal][0] |= ((col > 1 && col <= goal) as u64) << place;
            table[goal][1] |= ((col < 8 && col >= goal) as u64) << place;
            table[goal][2] |= ((row <= goal) as u64) << place;
            table[goal][3] |= ((row >= goal) as u64) << place;
            goal += 1;
        }
        place += 1;
    }
    table
};

impl<R: Rules + ?Sized> Tiles<'_, R> {
    /// Seeds the start.
    #[inline(always)]
    pub fn begin(
        rules: &R,
        size: Size,
        memory: &mut Memory<'_>,
        errand: &mut Errand,
    ) -> StacksState {
        let ((tile, bit), mut state) =
            (locate(errand.start), StacksState::new(memory.queue, STACKS));
        let (index, stacks) =
            (tiling(size).index(tile), &mut Stacks::new(memory.queue, STACKS, &mut state));
        memory.blocks.claim(index * size_of::<Tile>());
        Tiles::new(rules, size, &mut memory.blocks, errand).seed(stacks, tile, index, bit, 0);
        state
    }

    /// It completes the goal's layer, which is quick, so that the walk back has nothing to try out.
    #[inline(always)]
    pub fn settle(&mut self, queue: &mut [u32], state: &mut StacksState, work: &mut u32) -> Stop {
        let stacks = &mut Stacks::new(queue, STACKS, state);
        while spend(work) {
            let Some(tile) = stacks.pop().map(Cell::unpack) else {
                match stacks.refill(&mut self.flags) {
                    Refill::Block(block) => self.unspill(stacks, block),
                    Refill::Again => {}
                    Refill::NextLayer => self.errand.floor += 2,
                    Refill::Exhausted => return Stop::OutOfNodes,
                }
                continue;
            };
            let (index, now) = (self.tiling.index(tile), parity(self.errand.floor));
            let open = self.open_cells(tile, index);
            let seeds = self.get(index, SEEDS + now) & open;
            self.set(index, SEEDS + now, 0);
            if seeds == 0 {
                continue;
            } else if self.errand.floor >= self.errand.ceiling {
                return Stop::AtTheEnd;
            }
            stacks.note_progress();
            self.flood(stacks, tile, index, seeds, open);
        }
        Stop::OutOfWork
    }

    /// The free cells that are not settled. The map is read when the search first comes to a tile.
    #[inline(always)]
    fn open_cells(&mut self, tile: Cell, index: usize) -> u64 {
        let shut = self.get(index, 0) | self.get(index, 1);
        if shut != 0 {
            return !shut;
        }
        let corner = Cell::new(8 * tile.row, 8 * tile.col);
        let free = match self.rules.shape() {
            Shape::PlainFour(Some(map)) if map.size() == self.size => map.square(corner),
            _ => free_square(self.size, corner, |cell| self.rules.is_blocked(cell)),
        };
        self.set(index, 0, !free);
        self.set(index, 1, !free);
        free
    }

    /// Settles what a tile's seeds lead to in this layer, and seeds what lies beside that.
    #[inline(always)]
    fn flood(
        &mut self,
        stacks: &mut Stacks<'_>,
        tile: Cell,
        index: usize,
        mut cells: u64,
        open: u64,
    ) {
        let (floor, goal) = (self.errand.floor, self.errand.bound.goal);
        // The goal's row and column, as seen from the tile's corner.
        let [rows, cols] = [(goal.row, tile.row), (goal.col, tile.col)]
            .map(|(goal, tile)| i32::from(goal) - 8 * i32::from(tile));
        let landings =
            |place: i32| LANDINGS[(place.clamp(-1, 8) + 1) as usize].map(|cells| cells & open);
        let ([by_right, by_left, ..], [.., by_down, by_up]) = (landings(cols), landings(rows));
        loop {
            let before = cells;
            for _ in 0..2 {
                cells |= cells << 1 & by_right | cells >> 1 & by_left;
                cells |= cells << 8 & by_down | cells >> 8 & by_up;
            }
            if cells == before {
                break;
            }
        }
        self.set(index, parity(floor), self.get(index, parity(floor)) | cells);
        if (0..8).contains(&(rows | cols)) && cells >> (8 * rows + cols) & 1 == 1 {
            (self.errand.finish, self.errand.ceiling) = (Finish::at(floor, goal), floor + 1);
        }

        let beside = (cells & !RIGHT_EDGE) << 1 | (cells & !LEFT_EDGE) >> 1;
        self.seed(stacks, tile, index, beside | cells << 8 | cells >> 8, 1);
        self.cross(stacks, tile, (0, 1), (cells & RIGHT_EDGE) >> 7, cols > 7);
        self.cross(stacks, tile, (0, -1), (cells & LEFT_EDGE) << 7, cols < 0);
        self.cross(stacks, tile, (1, 0), cells >> 56, rows > 7);
        self.cross(stacks, tile, (-1, 0), cells << 56, rows < 0);
    }

    /// Seeds the `edge` of the next tile.
    #[inline(always)]
    fn cross(
        &mut self,
        stacks: &mut Stacks<'_>,
        tile: Cell,
        offset: (i16, i16),
        edge: u64,
        is_goalward: bool,
    ) {
        let other = tile.moved(offset);
        if edge != 0 && self.tiling.contains(other) {
            self.seed(stacks, other, self.tiling.index(other), edge, u32::from(!is_goalward));
        }
    }

    /// Offers `cells` to this layer, or to the one `ahead`.
    #[inline(always)]
    fn seed(&mut self, stacks: &mut Stacks<'_>, tile: Cell, index: usize, cells: u64, ahead: u32) {
        let set = SEEDS + parity(self.errand.floor + 2 * ahead);
        let (before, news) =
            (self.get(index, set), cells & !(self.get(index, 0) | self.get(index, 1)));
        self.set(index, set, before | news);
        if (news != 0) & (before == 0) {
            self.flags.note_write(index * size_of::<Tile>());
            stacks.push(tile.pack(), ahead, &mut self.flags, index * size_of::<Tile>() / BLOCK);
        }
    }

    #[inline(always)]
    fn unspill(&mut self, stacks: &mut Stacks<'_>, block: usize) {
        let per_block = BLOCK / size_of::<Tile>();
        for (index, tile) in self.tiling.cells(block * per_block..(block + 1) * per_block) {
            for ahead in 0..STACKS {
                if self.get(index, SEEDS + parity(self.errand.floor + 2 * ahead)) != 0 {
                    stacks.push(tile.pack(), ahead, &mut self.flags, block);
                }
            }
        }
    }
}
