//! The two walks from the goal back to the start: the probe before a search, and the backtrace after
//! one. Both go straight on if they can, or else by the first step in the table.

use super::tile::{self, Tile};
use super::{locate, parity, parts, tiling};
use crate::cheapest::query::Query;
use crate::cheapest::route::{StoredRoute, read_step, write_step};
use crate::rules::{Rules, STEPS, across};
use crate::storage::dirty_blocks::{DirtyBlocks, Flags};
use crate::storage::spend;
use crate::{Cell, Size};

pub struct Walk<'a> {
    size: Size,
    tiles: &'a mut [Tile],
    steps: &'a mut [u8],
    flags: Flags<'a>,
    start: Cell,
    goal: Cell,
}

impl<'a> Walk<'a> {
    #[inline]
    pub fn new(blocks: &'a mut DirtyBlocks<'_>, query: &Query) -> Self {
        let size = query.dimensions.size;
        let (tiles, steps, flags) = parts(size, blocks);
        Self { size, tiles, steps, flags, start: query.start, goal: query.heuristic.goal }
    }

    /// Looks depth first for a route with no detour, and marks each dead end in its tile's first set.
    /// It says whether the route is whole, or is `None` if there is none or the tries are spent.
    #[inline]
    pub fn probe(
        &mut self,
        rules: &(impl Rules + ?Sized),
        route: &mut StoredRoute,
        tries_left: &mut u32,
        work: &mut u32,
    ) -> Option<bool> {
        let (start, goal) = (self.start, self.goal);
        // The places in `STEPS` of the only two steps that such a route makes: sideways, and upright.
        let steps = [2 * u8::from(start.col > goal.col), 1 + 2 * u8::from(start.row > goal.row)];
        let (right, down) = (1 - i16::from(steps[0]), 2 - i16::from(steps[1]));
        let was_upright = |list: &[u8], made: u32| match made.checked_sub(1) {
            Some(left) => read_step(list, left) % 2 == 1,
            None => steps[1] < steps[0],
        };
        let (mut here, mut made, mut tries) =
            (route.found.from, route.found.moves, (*tries_left).min(*work));
        let mut is_upright = was_upright(self.steps, made);
        (*tries_left, *work) = (*tries_left - tries, *work - tries);
        while here != start && spend(&mut tries) {
            let (beside, behind) = (here.moved((0, -right)), here.moved((-down, 0)));
            let may_go_sideways = || here.col != start.col && self.is_untried(rules, beside);
            let may_go_upright = || here.row != start.row && self.is_untried(rules, behind);
            let goes_upright = match is_upright {
                true if may_go_upright() => Some(true),
                true => may_go_sideways().then_some(false),
                false if may_go_sideways() => Some(false),
                false => may_go_upright().then_some(true),
            };
            if let Some(goes_upright) = goes_upright {
                self.write_step(made, steps[usize::from(goes_upright)])?;
                here = if goes_upright { behind } else { beside };
                (made, is_upright) = (made + 1, goes_upright);
            } else {
                made = made.checked_sub(1)?;
                let (index, bit) = self.place(here);
                self.flags.note_write(index * size_of::<Tile>());
                tile::add(self.tiles.get_mut(index)?, 0, bit);
                here = here.moved(if is_upright { (down, 0) } else { (0, right) });
                is_upright = was_upright(self.steps, made);
            }
        }
        (route.found.from, route.found.moves) = (here, made);
        route.first_move = steps[usize::from(is_upright)].into();
        (here == start || *tries_left > 0).then_some(here == start)
    }

    /// Lengthens `route` by at most `work` steps. `None` if the rules are broken.
    #[inline]
    pub fn backtrace(&mut self, route: &mut StoredRoute, work: &mut u32) -> Option<()> {
        let (mut here, mut step, mut made) =
            (route.found.from, route.first_move as u8, route.found.moves);
        let g = route.found.cost - made;
        let (mut f_parity, last) = (parity(g + here.steps_to(self.goal)), made + g.min(*work));
        while made < last {
            (here, step, f_parity) = (self.predecessor(here, step, f_parity))
                .or_else(|| self.predecessor(here, 0, f_parity))
                .or_else(|| self.predecessor(here, 1, f_parity))
                .or_else(|| self.predecessor(here, 2, f_parity))
                .or_else(|| self.predecessor(here, 3, f_parity))?;
            self.write_step(made, step)?;
            made += 1;
        }
        (route.found.from, route.first_move, route.found.moves) = (here, step.into(), made);
        Some(())
    }

    /// The cell from which `step` leads `here`, if it does so on a shortest route; with `step` again,
    /// and the parity of that cell's f. Neighbours' f are at most 2 apart, so the parity tells enough.
    #[inline(always)]
    fn predecessor(&self, here: Cell, step: u8, f_parity: usize) -> Option<(Cell, u8, usize)> {
        let (cell, goal) = (across(here, STEPS[usize::from(step % 4)], true), self.goal);
        let is_away =
            [here.col > goal.col, here.row > goal.row, here.col < goal.col, here.row < goal.row];
        let f_parity = f_parity ^ usize::from(is_away[usize::from(step % 4)]);
        let (index, bit) = self.size.contains(cell).then(|| self.place(cell))?;
        let tile = self.tiles.get(index)?;
        // A wall is in both sets.
        (tile::get(tile, f_parity) & !tile::get(tile, f_parity ^ 1) & bit != 0)
            .then_some((cell, step, f_parity))
    }

    #[inline]
    fn write_step(&mut self, left: u32, step: u8) -> Option<()> {
        let byte = write_step(self.steps, left, step)?;
        self.flags.note_write(size_of_val(self.tiles) + byte);
        Some(())
    }

    /// The index of a cell's tile, and its bit there.
    #[inline]
    fn place(&self, cell: Cell) -> (usize, u64) {
        let (place, bit) = locate(cell);
        (tiling(self.size).index(place), bit)
    }

    #[inline]
    fn is_untried(&self, rules: &(impl Rules + ?Sized), cell: Cell) -> bool {
        let (index, bit) = self.place(cell);
        !rules.is_blocked(cell)
            && self.tiles.get(index).is_some_and(|it| tile::get(it, 0) & bit == 0)
    }
}
