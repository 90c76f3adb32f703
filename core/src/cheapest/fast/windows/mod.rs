//! A* whose nodes are 8×8 windows of the map, for moves that cost what their landing cell does. It is
//! block relaxation, as in the fast iterative method (Jeong and Whitaker, 2008), on vectors.
//!
//! Neighbouring windows share their border cells, so every move lies within some window. Expanding a
//! window [relaxes](sweep) all its moves until nothing changes, and opens each neighbour with which it
//! shares a cell that has improved. A window may be expanded more than once, but seldom is more than
//! twice.
//!
//! **It stores** [each cell's g](g_plane) in four bytes, and no parents: the backtrace goes by g, and a
//! table's parents are [worked out at the end](parents). The [open list](open_windows) has room for
//! every window, so it needs no queue and cannot overflow. It follows [links] too.
//!
//! **Invariant.** A cell that has improved since a window of it was last expanded has that window open,
//! with a key no greater than the cell's f. So a g is final once no open window's key is below the cell's f.

mod g_plane;
mod headroom;
mod links;
mod open_windows;
mod parents;
mod sweep;

use self::g_plane::{GPlane, NEXT_MOVES};
use self::open_windows::{Keys, OpenWindows, Ring, STRIDE};
use self::parents::PATCH;
use self::sweep::{Gains, NEIGHBOURS, SIDE};
use crate::cheapest::dimensions::Dimensions;
use crate::cheapest::engine::{Engine, Status};
use crate::cheapest::far_ends::{self, LINK_MOVE, Way};
use crate::cheapest::link_heuristic::LinkHeuristic;
use crate::cheapest::mode::{Kind, Mode};
use crate::cheapest::query::{Ends, Incumbent, Query};
use crate::cheapest::route::StoredRoute;
use crate::rules::{DIAGONAL, Rules, Terrain, across};
use crate::storage::records::Layout;
use crate::storage::{Memory, spend};
use crate::{Cell, Error};

/// The dearest move must fit a 16-bit lane, with room to spare.
#[inline]
fn is_within_lanes(terrain: Terrain) -> bool {
    terrain.least_cost <= terrain.most_cost && terrain.max_move_cost() <= 255 * DIAGONAL
}

pub struct Windows;

impl Windows {
    /// A cell's g is not known to be final until the end, so no mode can have it sooner.
    pub const fn serves<M: Mode>() -> bool {
        matches!(M::KIND, Kind::Route | Kind::Range | Kind::Field) && !M::NEEDS_ORDER
    }

    #[inline]
    pub fn fits<M: Mode>(
        rules: &(impl Rules + ?Sized),
        dimensions: Dimensions,
        memory: &Memory<'_>,
        is_one_to_one: bool,
    ) -> bool {
        // Where all cells cost the same, the engines for plain two-way moves touch few of them.
        let is_plain = rules.structure().two_way().is_some() && !dimensions.has_links;
        let is_easy = |it: Terrain| M::HAS_GOAL && is_plain && it.least_cost == it.most_cost;
        rules.terrain().is_some_and(|it| is_within_lanes(it) && !is_easy(it))
            // A table has a place for the cells that one backs away from, and a terrain does not.
            && if M::HAS_GOAL { is_one_to_one } else { rules.backing_away().is_none() }
            && dimensions.max_cost > 1
            && dimensions.has_wide_records(memory)
            && dimensions.scratch_bytes() <= memory.scratch.len()
    }
}

pub struct State {
    terrain: Terrain,
    ring: Ring,
    /// For a route under rules with links.
    link_heuristic: Option<LinkHeuristic>,
    /// Whether a window was dropped because its f had reached the limit.
    has_reached_limit: bool,
    /// The first and the last cell of the rectangle in which windows were expanded.
    explored: [Cell; 2],
    /// For a table: why expanding stopped, and the next cells to give their parents.
    finishing: Option<(Status, Cell)>,
}

impl Engine for Windows {
    type State = State;

    fn begin<M: Mode>(
        rules: &(impl Rules + ?Sized),
        _: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        ends: Ends<'_>,
    ) -> Result<State, Error> {
        let (size, terrain) = (
            query.dimensions.size,
            rules.terrain().filter(|&it| is_within_lanes(it)).ok_or(Error::BrokenRules)?,
        );
        let explored = [size.last_cell(), Cell::new(0, 0)];
        let link_heuristic = (M::HAS_GOAL && query.dimensions.has_links)
            .then(|| LinkHeuristic::new(rules, query, ends));
        if let Some(heuristic) = &link_heuristic {
            query.f_start = heuristic.at(rules, query.start);
        }
        let mut state = State {
            terrain,
            link_heuristic,
            ring: Ring::new(memory.scratch, terrain.min_move_cost(), query.f_start),
            has_reached_limit: false,
            explored,
            finishing: None,
        };
        let mut open =
            OpenWindows::new(memory.scratch, size, &mut state.ring).ok_or(Error::BrokenRules)?;
        for &start in ends.starts.iter().filter(|&&cell| !M::IS_BACKWARD || !rules.is_blocked(cell))
        {
            GPlane::set(&mut memory.blocks, size, start, 0);
            open.push_around(start, Keys { f: query.f_start, g: 0 });
            if query.dimensions.has_links {
                links::mark_start(&mut memory.blocks, &query.dimensions, start);
            }
        }
        Ok(state)
    }

    fn step<M: Mode>(
        state: &mut State,
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        work: &mut u32,
    ) -> Result<Status, Error> {
        if state.finishing.is_none() {
            let status = expand_windows::<M>(state, rules, memory, query, work);
            if M::HAS_GOAL || status == Status::Paused {
                return Ok(status);
            }
            state.finishing = Some((status, state.explored[0]));
        }
        let Some((status, next)) = &mut state.finishing else { return Ok(Status::Paused) };
        let mut plane = GPlane::new(&mut memory.blocks, query.dimensions.size);
        let [first, last] = state.explored;
        while next.row <= last.row {
            if *work == 0 {
                return Ok(Status::Paused);
            }
            *work = work.saturating_sub((PATCH.area() / (SIDE * SIDE)) as u32);
            let end = Cell::new(next.row + PATCH.rows, next.col + PATCH.cols);
            let patch = [*next, Cell::new(last.row.min(end.row - 1), last.col.min(end.col - 1))];
            parents::finish_patch(rules, mode, &mut plane, state.terrain, patch, query.f_limit);
            *next = if end.col > last.col {
                Cell::new(end.row, first.col)
            } else {
                Cell::new(next.row, end.col)
            };
        }
        if let Some(all) = rules.links().filter(|_| query.dimensions.has_links) {
            links::mend_free_links::<M>(all, &mut plane, &query.dimensions);
        }
        Ok(*status)
    }

    /// Of the neighbours whose g fits, it takes the one straight on, or else the first in the table.
    /// If none fits, the cell was reached by a link.
    fn backtrace(
        _: &mut State,
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        query: &Query,
        route: &mut StoredRoute,
        work: &mut u32,
    ) -> Result<bool, Error> {
        let (dimensions, size) = (&query.dimensions, query.dimensions.size);
        let mut plane = GPlane::new(&mut memory.blocks, size);
        loop {
            // A cell's next move takes the place of its g, so it is written only when the cell is left.
            let here = route.found.from;
            let g = plane.get(here).ok_or(Error::BrokenRules)?;
            let is_start = g == 0 && links::far_end(&plane, dimensions, here).is_none();
            if is_start || !spend(work) {
                return Ok(is_start);
            }
            let predecessor = |next_move: u16| {
                let cell = across(here, *rules.moves().get(usize::from(next_move))?, true);
                let gap = g.checked_sub(plane.get(Some(cell).filter(|&it| size.contains(it))?)?)?;
                (gap > 0 && rules.cost(cell, here) == Some(gap)).then_some((cell, next_move))
            };
            let (cell, next_move) = predecessor(route.first_move)
                .or_else(|| (0..8).find_map(predecessor))
                .or_else(|| Some((links::far_end(&plane, dimensions, here)?, LINK_MOVE.into())))
                .filter(|&(cell, _)| size.contains(cell))
                .filter(|_| (route.found.moves as usize) < size.area())
                .ok_or(Error::BrokenRules)?;
            if next_move == LINK_MOVE.into() {
                let word = far_ends::nth_word(dimensions, cell.into(), Way::Forward);
                plane.set_word(word, here.pack());
                route.far_end = Some(far_ends::offset_ahead);
            }
            plane.set_next_move(here, route.first_move);
            route.prepend(cell.into(), next_move, 1);
        }
    }

    #[inline]
    fn layout(_: &Dimensions) -> Layout {
        NEXT_MOVES
    }
}

fn expand_windows<M: Mode>(
    state: &mut State,
    rules: &(impl Rules + ?Sized),
    memory: &mut Memory<'_>,
    query: &mut Query,
    work: &mut u32,
) -> Status {
    let (size, terrain) = (query.dimensions.size, state.terrain);
    let mut plane = GPlane::new(&mut memory.blocks, size);
    let Some(mut open) = OpenWindows::new(memory.scratch, size, &mut state.ring) else {
        return Status::Exhausted;
    };
    // Said so, the compiler drops the code for links where the rules have none.
    let has_links = query.dimensions.has_links && rules.links().is_some();
    let goal = query.heuristic.goal;
    let link_heuristic = state.link_heuristic.as_ref().filter(|_| has_links);
    let has_own_heuristic = link_heuristic.is_none() && rules.has_own_heuristic();
    while spend(work) {
        let Some((window, keys)) = open.pop() else {
            return if state.has_reached_limit { Status::ReachedLimit } else { Status::Exhausted };
        };
        if keys.f >= query.f_limit {
            state.has_reached_limit = true;
            continue;
        } else if open.is_early(keys.f) {
            open.push(window, keys);
            continue;
        }
        let corner = Cell::new(window.row * STRIDE, window.col * STRIDE);
        let costs = rules.terrain_costs(corner);
        let gains = sweep::relax(&mut plane, corner, &costs, terrain, M::IS_BACKWARD, keys.g);
        if !M::HAS_GOAL {
            let ([first, last], far) = (&mut state.explored, corner.moved((7, 7)));
            *first = Cell::new(first.row.min(corner.row), first.col.min(corner.col));
            *last = Cell::new(
                last.row.max(far.row).min(size.rows - 1),
                last.col.max(far.col).min(size.cols - 1),
            );
        } else if let Some(cost) = plane.get(goal).filter(|&cost| cost < query.incumbent.cost) {
            query.offer_incumbent(Incumbent::new(cost, goal));
        }
        let (open, goal) = (&mut open, M::HAS_GOAL.then_some(goal));
        Neighbours {
            rules,
            open,
            terrain,
            goal,
            link_heuristic,
            has_own_heuristic,
            window,
            gains: &gains,
        }
        .open_all();
        if has_links {
            let h = |cell| link_heuristic.map_or(0, |heuristic| heuristic.at(rules, cell));
            state.has_reached_limit |= links::relax::<M>(rules, &mut plane, open, query, corner, h);
        }
    }
    Status::Paused
}

/// Opens the windows round one that has just been expanded.
struct Neighbours<'a, 'm, R: ?Sized> {
    rules: &'a R,
    open: &'a mut OpenWindows<'m>,
    terrain: Terrain,
    goal: Option<Cell>,
    link_heuristic: Option<&'a LinkHeuristic>,
    has_own_heuristic: bool,
    window: Cell,
    gains: &'a Gains,
}

impl<R: Rules + ?Sized> Neighbours<'_, '_, R> {
    #[inline(always)]
    fn open_all(&mut self) {
        if let Some(g) = self.gains.least_unfinished_g {
            let h = self.h_of_rectangle([0, 0], [SIDE - 1, SIDE - 1]);
            self.open.push(self.window, Keys { f: g.saturating_add(h), g });
        }
        // Which of them are wanted is too random for a branch on each.
        let mut wanted =
            self.gains.improved_neighbours() & !self.open.neighbours_off_map(self.window);
        while wanted != 0 {
            self.open_one(wanted.trailing_zeros() as usize % NEIGHBOURS.len());
            wanted &= wanted - 1;
        }
    }

    #[inline(always)]
    fn open_one(&mut self, nth: usize) {
        let offset = NEIGHBOURS[nth];
        // The cells that the two share: a row, a column or a corner.
        let span =
            |way: i16| (usize::from(way > 0) * (SIDE - 1), usize::from(way >= 0) * (SIDE - 1));
        let ((top, bottom), (left, right)) = (span(offset.0), span(offset.1));
        let g = self.gains.least_shared_g(nth);
        let h = self.h_of_rectangle([top, left], [bottom, right]);
        let mut f = g.saturating_add(h);
        if let Some(goal) = self.goal.filter(|_| self.has_own_heuristic) {
            let mut least_f = u32::MAX;
            for (place, g) in self.gains.improved_shared_cells(nth) {
                let h = self.rules.lower_bound(self.cell_at(place), goal);
                least_f = least_f.min(g.saturating_add(h));
            }
            f = f.max(least_f);
        }
        self.open.push(self.window.moved(offset), Keys { f, g });
    }

    /// The least h between two corners in the window, by distances alone.
    #[inline(always)]
    fn h_of_rectangle(&self, first: [usize; 2], last: [usize; 2]) -> u32 {
        let (Some(goal), first, last) = (self.goal, self.cell_at(first), self.cell_at(last)) else {
            return 0;
        };
        let bound_to = |to: Cell| {
            let row = to.row.max(first.row).min(last.row);
            self.terrain.lower_bound(Cell::new(row, to.col.max(first.col).min(last.col)), to)
        };
        match self.link_heuristic {
            Some(heuristic) => heuristic.least(bound_to(goal), bound_to),
            None => bound_to(goal),
        }
    }

    #[inline]
    fn cell_at(&self, [row, col]: [usize; 2]) -> Cell {
        Cell::new(self.window.row * STRIDE + row as u16, self.window.col * STRIDE + col as u16)
    }
}
