//! The layers of a search by tiles.

use core::cmp::Ordering::{Equal, Greater, Less};
use core::hint::{cold_path, select_unpredictable};
use core::mem;

use super::tile::{self, Goalward, LEFT_EDGE, RIGHT_EDGE, SEEDS, Tile};
use super::{locate, parity, parts, tiling};
use crate::cheapest::errand::{Errand, Finish, Stop};
use crate::map::{Walls, free_square};
use crate::miss::NeverMisses;
use crate::rules::{Rules, Shape};
use crate::storage::blocks::{BLOCK, Flags};
use crate::storage::stacks::{Refill, Stacks, StacksState};
use crate::storage::{Memory, spend};
use crate::{Cell, Size};

/// For this layer and the next.
const STACKS: u32 = 2;
const TILES_PER_BLOCK: usize = BLOCK / size_of::<Tile>();

/// Seeds the start.
#[inline(always)]
pub fn begin(size: Size, memory: &mut Memory<'_>, errand: &Errand) -> StacksState {
    let ((place, bit), mut state) = (locate(errand.start), StacksState::new(memory.queue, STACKS));
    let index = tiling(size).index(place);
    memory.blocks.claim(index * size_of::<Tile>());
    let (tiles, _, mut flags) = parts(size, &mut memory.blocks);
    if let Some(tile) = tiles.get_mut(index).never_misses() {
        tile::seed(tile, parity(errand.floor), bit);
    }
    let mut stacks = Stacks::new(memory.queue, STACKS, &mut state);
    stacks.push_start(place.pack(), &mut flags, index / TILES_PER_BLOCK);
    state
}

/// It completes the goal's layer, so that the walk back has nothing to try out.
#[inline(never)]
pub fn settle(
    (rules, size): (&(impl Rules + ?Sized), Size),
    tiles: &mut [Tile],
    flags: Flags<'_>,
    queue: &mut [u32],
    state: &mut StacksState,
    errand: &mut Errand,
    work: &mut u32,
) -> Stop {
    let stacks = Stacks::new(queue, STACKS, state);
    let mut flood = Flood { tiling: tiling(size), tiles, flags, stacks };
    let (goal, (goal_place, goal_bit)) = (errand.bound.goal, locate(errand.bound.goal));
    while spend(work) {
        let now = parity(errand.floor);
        let Some(place) = flood.stacks.pop().map(Cell::unpack) else {
            match flood.stacks.refill(&mut flood.flags) {
                Refill::Block(block) => flood.unspill(block, now),
                Refill::Again => {}
                Refill::NextLayer => errand.floor += 2,
                Refill::Exhausted => return Stop::OutOfNodes,
            }
            continue;
        };
        let seeds = flood.take_seeds(rules, size, place, now);
        if seeds == 0 {
            continue;
        } else if errand.floor >= errand.ceiling {
            return Stop::AtTheEnd;
        }
        flood.stacks.note_progress();
        // Most tiles lie in one of four quarters round the goal, where half of the shifts fold away.
        let (forth, back) = (Goalward::FORTH, Goalward::BACK);
        let cells = match (place.col.cmp(&goal_place.col), place.row.cmp(&goal_place.row)) {
            (Less, Less) => flood.spread(place, seeds, now, [forth, forth]),
            (Less, Greater) => flood.spread(place, seeds, now, [forth, back]),
            (Greater, Less) => flood.spread(place, seeds, now, [back, forth]),
            (Greater, Greater) => flood.spread(place, seeds, now, [back, back]),
            (by_col, by_row) => {
                let pick = |order, within| match order {
                    Less => forth,
                    Equal => within,
                    Greater => back,
                };
                let sideways = pick(by_col, Goalward::to_col(goal.col));
                flood.spread(
                    place,
                    seeds,
                    now,
                    [sideways, pick(by_row, Goalward::to_row(goal.row))],
                )
            }
        };
        if place == goal_place && cells & goal_bit != 0 {
            (errand.finish, errand.ceiling) = (Finish::at(errand.floor, goal), errand.floor + 1);
        }
    }
    Stop::OutOfWork
}

/// In its methods, `place` is a tile's among the tiles, and `now` the parity of the layer in hand.
struct Flood<'a, 'f> {
    tiling: Size,
    tiles: &'a mut [Tile],
    flags: Flags<'f>,
    stacks: Stacks<'a>,
}

impl Flood<'_, '_> {
    /// Empties a tile's seeds for this layer, and returns those still open. The first visit reads the map.
    #[inline(always)]
    fn take_seeds(
        &mut self,
        rules: &(impl Rules + ?Sized),
        size: Size,
        place: Cell,
        now: usize,
    ) -> u64 {
        let index = self.tiling.index(place);
        let Some(tile) = self.tiles.get_mut(index).never_misses() else { return 0 };
        if tile::open(tile) == u64::MAX {
            let corner = Cell::new(8 * place.row, 8 * place.col);
            let free = match rules.shape() {
                Shape::PlainFour(Some(map)) if map.size() == size => map.square(corner),
                _ => free_square(size, corner, |cell| rules.is_blocked(cell)),
            };
            tile::add(tile, 0, !free);
            tile::add(tile, 1, !free);
            // It may go on to seed the four around it.
            let gaps = [1, self.tiling.cols.into()].map(|tiles| tiles * size_of::<Tile>());
            self.flags.note_writes_around(index * size_of::<Tile>(), gaps);
        }
        u64::from_ne_bytes(mem::take(&mut tile[SEEDS + now % 2])) & tile::open(tile)
    }

    /// Settles and returns what `seeds` lead to in this layer, and seeds what lies beside that.
    #[inline(always)]
    fn spread(&mut self, place: Cell, seeds: u64, now: usize, goalward: [Goalward; 2]) -> u64 {
        let (index, cols) = (self.tiling.index(place), self.tiling.cols);
        let Some(tile) = self.tiles.get_mut(index).never_misses() else { return 0 };
        let cells = tile::flood(seeds, tile::open(tile), goalward);
        tile::add(tile, now, cells);
        let is_own_new = tile::seed(tile, now ^ 1, tile::beside(cells));

        // Seeds another tile. Says whether to queue it for this layer, and whether for the next.
        let mut cross = |index: usize, edge: u64, is_away: bool| {
            let tile = self.tiles.get_mut(index);
            let is_new =
                tile.is_some_and(|tile| tile::seed(tile, now ^ usize::from(is_away), edge));
            (is_new & !is_away, is_new & is_away)
        };
        // A step past the top or the bottom leaves the tiles, but one past a side would wrap.
        let right_edge = select_unpredictable(place.col + 1 < cols, cells & RIGHT_EDGE, 0);
        let left_edge = select_unpredictable(place.col > 0, cells & LEFT_EDGE, 0);
        let [sideways, upright] = goalward.map(Goalward::leaves_away);
        let right = cross(index + 1, right_edge >> 7, sideways[0]);
        let left = cross(index.wrapping_sub(1), left_edge << 7, sideways[1]);
        let down = cross(index + usize::from(cols), cells >> 56, upright[0]);
        let up = cross(index.wrapping_sub(cols.into()), cells << 56, upright[1]);
        self.push_around(place, [false, right.0, left.0, down.0, up.0], 0);
        self.push_around(place, [is_own_new, right.1, left.1, down.1, up.1], 1);
        cells
    }

    /// Queues those that are `wanted` of a tile and the ones to its right, left, bottom and top.
    #[inline(always)]
    fn push_around(&mut self, place: Cell, wanted: [bool; 5], ahead: u32) {
        let names = [0, 1, -1, 1 << 16, -1 << 16].map(|gap| place.pack().wrapping_add_signed(gap));
        if !self.stacks.push_some(names, wanted, ahead) {
            cold_path();
            for (name, _) in names.into_iter().zip(wanted).filter(|&(_, is_wanted)| is_wanted) {
                let block = self.tiling.index(Cell::unpack(name)) / TILES_PER_BLOCK;
                self.stacks.push(name, ahead, &mut self.flags, block);
            }
        }
    }

    #[inline(always)]
    fn unspill(&mut self, block: usize, now: usize) {
        let indices = block * TILES_PER_BLOCK..(block + 1) * TILES_PER_BLOCK;
        for (index, place) in self.tiling.cells(indices) {
            for ahead in 0..STACKS {
                let (tile, set) = (self.tiles.get(index), SEEDS + (now + ahead as usize) % 2);
                if tile.never_misses().is_some_and(|tile| tile::get(tile, set) != 0) {
                    self.stacks.push(place.pack(), ahead, &mut self.flags, block);
                }
            }
        }
    }
}
