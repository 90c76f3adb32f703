//! The expansion of tiles, one f at a time.

use core::cmp::Ordering::{Equal, Greater, Less};
use core::hint::{cold_path, select_unpredictable};
use core::mem;

use super::tile::{self, Goalward, LEFT_EDGE, RIGHT_EDGE, SEEDS, Tile};
use super::{locate, parity, parts, tiling};
use crate::cheapest::engine::Status;
use crate::cheapest::query::{Incumbent, Query};
use crate::map::{Walls, free_square};
use crate::miss::NeverMisses;
use crate::rules::{Rules, Structure};
use crate::storage::bucket_queue::{BucketQueue, BucketQueueState, Refill};
use crate::storage::dirty_blocks::{BLOCK, Flags};
use crate::storage::{Memory, spend};
use crate::{Cell, Size};

/// For this f and the next.
const BUCKETS: u32 = 2;
const TILES_PER_BLOCK: usize = BLOCK / size_of::<Tile>();

pub struct FloodState {
    buckets: BucketQueueState,
    f_min: u32,
}

impl FloodState {
    /// Seeds the start.
    #[inline]
    pub fn new(memory: &mut Memory<'_>, query: &Query) -> Self {
        let (size, (place, bit)) = (query.dimensions.size, locate(query.start));
        let (index, f_min) =
            (tiling(size).index(place), query.start.steps_to(query.heuristic.goal));
        memory.blocks.claim(index * size_of::<Tile>());
        let (tiles, _, mut flags) = parts(size, &mut memory.blocks);
        if let Some(tile) = tiles.get_mut(index).never_misses() {
            tile::seed(tile, parity(f_min), bit);
        }
        let mut buckets = BucketQueueState::new(memory.queue, BUCKETS);
        BucketQueue::new(memory.queue, BUCKETS, &mut buckets).spill(
            place.pack(),
            0,
            &mut flags,
            index / TILES_PER_BLOCK,
        );
        Self { buckets, f_min }
    }

    /// Expands at most `work` tiles.
    #[inline(never)]
    pub fn run(
        &mut self,
        rules: &(impl Rules + ?Sized),
        tiles: &mut [Tile],
        flags: Flags<'_>,
        queue: &mut [u32],
        query: &mut Query,
        work: &mut u32,
    ) -> Status {
        let (size, goal) = (query.dimensions.size, query.heuristic.goal);
        let buckets = BucketQueue::new(queue, BUCKETS, &mut self.buckets);
        let mut flood = Flood { tiling: tiling(size), tiles, flags, buckets };
        let (goal_place, goal_bit) = locate(goal);
        while spend(work) {
            let now = parity(self.f_min);
            let Some(place) = flood.buckets.pop().map(Cell::unpack) else {
                match flood.buckets.refill(&mut flood.flags) {
                    Refill::Block(block) => flood.push_spilled(block, now),
                    Refill::Again => {}
                    Refill::NextBucket => self.f_min += 2,
                    Refill::Exhausted => return Status::Exhausted,
                }
                continue;
            };
            let seeds = flood.take_seeds(rules, size, place, now);
            if seeds == 0 {
                continue;
            } else if self.f_min >= query.f_limit && self.f_min != query.incumbent.cost {
                return Status::ReachedLimit;
            }
            flood.buckets.note_progress();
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
                    let upright = pick(by_row, Goalward::to_row(goal.row));
                    flood.spread(place, seeds, now, [sideways, upright])
                }
            };
            if place == goal_place && cells & goal_bit != 0 {
                query.offer_incumbent(Incumbent::new(self.f_min, goal));
            }
        }
        Status::Paused
    }
}

/// In its methods, `place` is a tile's among the tiles, and `now` the parity of the least f.
struct Flood<'a, 'f> {
    tiling: Size,
    tiles: &'a mut [Tile],
    flags: Flags<'f>,
    buckets: BucketQueue<'a>,
}

impl Flood<'_, '_> {
    /// Empties a tile's seeds for this f, and returns those not yet closed. The first visit reads the map.
    #[inline]
    fn take_seeds(
        &mut self,
        rules: &(impl Rules + ?Sized),
        size: Size,
        place: Cell,
        now: usize,
    ) -> u64 {
        let index = self.tiling.index(place);
        let Some(tile) = self.tiles.get_mut(index).never_misses() else { return 0 };
        if tile::unclosed(tile) == u64::MAX {
            let corner = Cell::new(8 * place.row, 8 * place.col);
            let free = match rules.structure() {
                Structure::PlainFour(Some(map)) if map.size() == size => map.square(corner),
                _ => free_square(size, corner, |cell| rules.is_blocked(cell)),
            };
            tile::add(tile, 0, !free);
            tile::add(tile, 1, !free);
            // It may go on to seed the four around it.
            let gaps = [1, self.tiling.cols.into()].map(|tiles| tiles * size_of::<Tile>());
            self.flags.note_writes_around(index * size_of::<Tile>(), gaps);
        }
        u64::from_ne_bytes(mem::take(&mut tile[SEEDS + now % 2])) & tile::unclosed(tile)
    }

    /// Closes and returns the cells that `seeds` lead to at this f, and seeds what lies beside them.
    #[inline(always)]
    fn spread(&mut self, place: Cell, seeds: u64, now: usize, goalward: [Goalward; 2]) -> u64 {
        let (index, cols) = (self.tiling.index(place), self.tiling.cols);
        let Some(tile) = self.tiles.get_mut(index).never_misses() else { return 0 };
        let cells = tile::flood(seeds, tile::unclosed(tile), goalward);
        tile::add(tile, now, cells);
        let is_own_new = tile::seed(tile, now ^ 1, tile::beside(cells));

        // Seeds another tile. Says whether to queue it for this f, and whether for the next.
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
        let entries =
            [0, 1, -1, 1 << 16, -1 << 16].map(|gap| place.pack().wrapping_add_signed(gap));
        if !self.buckets.push_some(entries, wanted, ahead) {
            cold_path();
            for (entry, _) in entries.into_iter().zip(wanted).filter(|&(_, is_wanted)| is_wanted) {
                let block = self.tiling.index(Cell::unpack(entry)) / TILES_PER_BLOCK;
                self.buckets.push(entry, ahead, &mut self.flags, block);
            }
        }
    }

    #[inline]
    fn push_spilled(&mut self, block: usize, now: usize) {
        let indices = block * TILES_PER_BLOCK..(block + 1) * TILES_PER_BLOCK;
        for (index, place) in self.tiling.cells(indices) {
            for ahead in 0..BUCKETS {
                let (tile, set) = (self.tiles.get(index), SEEDS + (now + ahead as usize) % 2);
                if tile.never_misses().is_some_and(|tile| tile::get(tile, set) != 0) {
                    self.buckets.push(place.pack(), ahead, &mut self.flags, block);
                }
            }
        }
    }
}
