//! Walks back from the goal over tiles. Both choose as `descent` does: straight on, or else the
//! first step in the table.

use super::tile::{self, Tile};
use super::{locate, parity, parts, tiling};
use crate::cheapest::errand::{Errand, Finish};
use crate::cheapest::plan::Plan;
use crate::cheapest::trail::Trail;
use crate::rules::{Rules, STEPS, across};
use crate::storage::blocks::{Blocks, Flags};
use crate::storage::spend;
use crate::{Cell, Size};

/// The steps, forth or back, that a probe may make for each move of its route.
const TRIES_PER_MOVE: u32 = 4;

/// The trail of a route with no detour, for [`Walks::probe`] to try.
#[inline(always)]
pub fn direct_trail(plan: Plan, errand: &Errand) -> Trail {
    let mut trail = Trail::new(Finish::at(errand.floor, errand.bound.goal), plan);
    trail.steps_left =
        if errand.floor < errand.ceiling { TRIES_PER_MOVE * errand.floor + 8 } else { 0 };
    trail
}

/// The move after which so many are `left`.
#[inline(always)]
pub fn read_move(moves: &[u8], left: u32) -> u8 {
    moves.get(left as usize / 4).map_or(0, |byte| byte >> (left % 4 * 2) & 3)
}

pub struct Walks<'a> {
    size: Size,
    tiles: &'a mut [Tile],
    moves: &'a mut [u8],
    flags: Flags<'a>,
    start: Cell,
    goal: Cell,
}

impl<'a> Walks<'a> {
    #[inline(always)]
    pub fn new(size: Size, blocks: &'a mut Blocks<'_>, errand: &Errand) -> Self {
        let (tiles, moves, flags) = parts(size, blocks);
        Self { size, tiles, moves, flags, start: errand.start, goal: errand.bound.goal }
    }

    #[inline(always)]
    fn write_move(&mut self, left: u32, nth: u8) -> Option<()> {
        let (index, shift) = (left as usize / 4, left % 4 * 2);
        let byte = self.moves.get_mut(index)?;
        *byte = *byte & !(3 << shift) | nth << shift;
        self.flags.note_write(size_of_val(self.tiles) + index);
        Some(())
    }

    /// Before any search: looks depth first for a route with no detour. A dead end goes into its
    /// tile's first set. `None` once the tries are spent, or there is no such route.
    #[inline(always)]
    pub fn probe(
        &mut self,
        rules: &(impl Rules + ?Sized),
        trail: &mut Trail,
        work: &mut u32,
    ) -> Option<()> {
        let (start, goal) = (self.start, self.goal);
        // The places in `STEPS` of the only two moves: along a row, and upright.
        let ways = [2 * u8::from(start.col > goal.col), 1 + 2 * u8::from(start.row > goal.row)];
        let (right, down) = (1 - i16::from(ways[0]), 2 - i16::from(ways[1]));
        let was_upright = |moves: &[u8], made: u32| match made.checked_sub(1) {
            Some(left) => read_move(moves, left) % 2 == 1,
            None => ways[1] < ways[0],
        };
        let (mut here, mut made, mut tries) =
            (trail.found.from, trail.found.moves, trail.steps_left.min(*work));
        let mut is_upright = was_upright(self.moves, made);
        (trail.steps_left, *work) = (trail.steps_left - tries, *work - tries);
        while here != start && spend(&mut tries) {
            let (beside, behind) = (here.moved((0, -right)), here.moved((-down, 0)));
            let along_row = || here.col != start.col && self.is_untried(rules, beside);
            let upright = || here.row != start.row && self.is_untried(rules, behind);
            let way = match is_upright {
                true if upright() => Some(true),
                true => along_row().then_some(false),
                false if along_row() => Some(false),
                false => upright().then_some(true),
            };
            if let Some(way) = way {
                self.write_move(made, ways[usize::from(way)])?;
                (here, made, is_upright) = (if way { behind } else { beside }, made + 1, way);
            } else {
                made = made.checked_sub(1)?;
                let (index, bit) = self.place(here);
                self.flags.note_write(index * size_of::<Tile>());
                tile::add(self.tiles.get_mut(index)?, 0, bit);
                here = here.moved(if is_upright { (down, 0) } else { (0, right) });
                is_upright = was_upright(self.moves, made);
            }
        }
        (trail.found.from, trail.found.moves) = (here, made);
        (trail.onward, trail.is_done) = (ways[usize::from(is_upright)].into(), here == start);
        (trail.is_done || trail.steps_left > 0).then_some(())
    }

    #[inline(always)]
    fn place(&self, cell: Cell) -> (usize, u64) {
        let (place, bit) = locate(cell);
        (tiling(self.size).index(place), bit)
    }

    #[inline(always)]
    fn is_untried(&self, rules: &(impl Rules + ?Sized), cell: Cell) -> bool {
        let (index, bit) = self.place(cell);
        !rules.is_blocked(cell)
            && self.tiles.get(index).is_some_and(|it| tile::get(it, 0) & bit == 0)
    }

    /// After a search: goes back at most `work` moves. `None` if the rules are broken.
    #[inline(always)]
    pub fn walk_back(&mut self, trail: &mut Trail, work: &mut u32) -> Option<()> {
        if trail.is_done {
            return Some(());
        }
        let (mut here, mut nth, mut made) =
            (trail.found.from, trail.onward as u8, trail.found.moves);
        let left = trail.found.cost - made;
        let (mut layer, last) = (parity(left + here.steps_to(self.goal)), made + left.min(*work));
        while made < last {
            (here, nth, layer) = (self.came_by(here, nth, layer))
                .or_else(|| self.came_by(here, 0, layer))
                .or_else(|| self.came_by(here, 1, layer))
                .or_else(|| self.came_by(here, 2, layer))
                .or_else(|| self.came_by(here, 3, layer))?;
            self.write_move(made, nth)?;
            made += 1;
        }
        (trail.found.from, trail.onward, trail.found.moves) = (here, nth.into(), made);
        trail.is_done = made == trail.found.cost;
        Some(())
    }

    /// The cell from which step `nth` leads `here` on a shortest route, with `nth` and its layer.
    /// Neighbours are at most one layer apart, so the parity tells which came first.
    #[inline(always)]
    fn came_by(&self, here: Cell, nth: u8, layer: usize) -> Option<(Cell, u8, usize)> {
        let (cell, goal) = (across(here, STEPS[usize::from(nth % 4)], true), self.goal);
        let is_away =
            [here.col > goal.col, here.row > goal.row, here.col < goal.col, here.row < goal.row];
        let layer = layer ^ usize::from(is_away[usize::from(nth % 4)]);
        let (index, bit) = self.size.contains(cell).then(|| self.place(cell))?;
        let tile = self.tiles.get(index)?;
        (tile::get(tile, layer) & !tile::get(tile, layer ^ 1) & bit != 0)
            .then_some((cell, nth, layer))
    }
}
