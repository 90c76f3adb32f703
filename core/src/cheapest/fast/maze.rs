//! A* with two stacks, for a micromouse's maze. On so few cells, a microcontroller would spend half of
//! a general engine's time on bookkeeping.
//!
//! It cannot pause or spill. So it is tried only when a search is given all its work at once, and if
//! the queue fills, it hands over to [bucket A*](crate::cheapest::bucket_astar). It finds the same
//! route as that does.
//!
//! **It stores** a byte for each cell, with the low bits of its f and *every* side by which it is
//! entered at its least g. The backtrace then needs neither the rules nor g.
//!
//! **Invariant.** h is the steps to the box round the goals, so a step adds 0, 1 or 2 to f. The cells
//! of the least f are a stack at the front of the queue, and all other open cells are at its back. The
//! goal's own f is finished before the search stops, so that no side is missing from any cell.

use crate::cheapest::bucket_astar::{self, BucketAStar};
use crate::cheapest::dimensions::Dimensions;
use crate::cheapest::engine::{Engine, Status};
use crate::cheapest::mode::Mode;
use crate::cheapest::query::{Ends, Incumbent, Query};
use crate::cheapest::route::StoredRoute;
use crate::rules::{Maze, Rules, STEPS, Structure};
use crate::storage::Memory;
use crate::storage::dirty_blocks::BLOCK;
use crate::storage::records::{Layout, Record};
use crate::{Cell, Error};

/// A contest's largest maze. In a larger one, finishing the goal's f can cost more than all else saves.
const MAX_CELLS: usize = 32 * 32;

// A cell's byte is `| the sides that it is best entered by | closed | goal | f: 2 bits |`. So the
// records that bucket A* begins with, unseen or a goal, are already right.
const F_BITS: u8 = 0b11;
const GOAL: u8 = Record::GOAL.low_byte();
const CLOSED: u8 = 0b1000;
const SIDES_SHIFT: u8 = 4;

/// The side by which each of [`STEPS`] enters a cell.
const ENTRANCES: [u8; 4] = [Maze::WEST, Maze::NORTH, Maze::EAST, Maze::SOUTH];

// An entry of the queue is `| f: 2 bits | row | column | index |`, with ten bits for each of those.
const FIELD_BITS: u32 = MAX_CELLS.ilog2();
const F_SHIFT: u32 = 3 * FIELD_BITS;

/// Bucket A* keeps the tops of its four buckets here, so the stacks leave these entries alone.
const RESERVED_ENTRIES: usize = 4;

type Fallback = BucketAStar<u8>;

pub struct SmallMaze;

impl SmallMaze {
    #[inline]
    pub fn fits(dimensions: Dimensions) -> bool {
        dimensions.size.area() <= MAX_CELLS && dimensions.layout().bytes == 1
    }
}

pub struct State {
    /// `None` once the two stacks have had their chance.
    goal_box: Option<GoalBox>,
    has_succeeded: bool,
    fallback: bucket_astar::State,
}

impl Engine for SmallMaze {
    type State = State;

    #[inline]
    fn begin<M: Mode>(
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        ends: Ends<'_>,
    ) -> Result<State, Error> {
        let fallback = Fallback::begin(rules, mode, memory, query, ends)?;
        let is_suited = query.has_one_start && !query.has_incumbent();
        Ok(State {
            goal_box: GoalBox::round(ends.goals).filter(|_| is_suited),
            has_succeeded: false,
            fallback,
        })
    }

    #[inline]
    fn step<M: Mode>(
        state: &mut State,
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        work: &mut u32,
    ) -> Result<Status, Error> {
        // Clearing the last search away has taken a few steps off `u32::MAX`.
        let has_all_its_work = *work > u32::MAX / 2;
        if let (Some(goal_box), Structure::Maze(walls)) = (state.goal_box.take(), rules.structure())
            && has_all_its_work
            && let Some(incumbent) = try_two_stacks(walls, goal_box, memory, query)
        {
            query.offer_incumbent(incumbent);
            state.has_succeeded = true;
            return Ok(Status::ReachedLimit);
        }
        Fallback::step(&mut state.fallback, rules, mode, memory, query, work)
    }

    #[inline]
    fn backtrace(
        state: &mut State,
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        query: &Query,
        route: &mut StoredRoute,
        work: &mut u32,
    ) -> Result<bool, Error> {
        if !state.has_succeeded {
            return Fallback::backtrace(&mut state.fallback, rules, memory, query, route, work);
        }
        backtrace(memory.blocks.bytes, query, route).map(|()| true).ok_or(Error::BrokenRules)
    }

    #[inline]
    fn layout(dimensions: &Dimensions) -> Layout {
        Fallback::layout(dimensions)
    }
}

/// The least rectangle that holds every goal.
#[derive(Clone, Copy)]
struct GoalBox {
    first: Cell,
    last: Cell,
}

impl GoalBox {
    fn round(goals: &[Cell]) -> Option<Self> {
        let widen = |Self { first, last }, goal: &Cell| Self {
            first: Cell::new(first.row.min(goal.row), first.col.min(goal.col)),
            last: Cell::new(last.row.max(goal.row), last.col.max(goal.col)),
        };
        goals.first().map(|&first| goals.iter().fold(Self { first, last: first }, widen))
    }

    fn h(self, cell: Cell) -> u32 {
        let row = cell.row.max(self.first.row).min(self.last.row);
        cell.steps_to(Cell::new(row, cell.col.max(self.first.col).min(self.last.col)))
    }

    /// What a step from `cell` adds to f: 0 towards the box, 1 alongside it, and 2 away from it.
    #[inline]
    fn delta_f<const STEP: usize>(&self, cell: Cell) -> u32 {
        let (down, right) = STEPS[STEP];
        let along = |cell: Cell| if down == 0 { cell.col } else { cell.row };
        let (at, first, last) = (along(cell), along(self.first), along(self.last));
        let (is_towards, is_away) =
            if down + right > 0 { (at < first, at >= last) } else { (at > last, at <= first) };
        if is_towards { 0 } else { 1 + u32::from(is_away) }
    }
}

/// `None` if the queue fills, or no goal is within the limit. The records are then as they were.
#[inline]
fn try_two_stacks(
    walls: &[u8],
    goal_box: GoalBox,
    Memory { blocks, queue, .. }: &mut Memory<'_>,
    query: &Query,
) -> Option<Incumbent> {
    let size = query.dimensions.size;
    (0..size.area()).step_by(BLOCK).for_each(|byte| blocks.note_write(byte));
    let (cells, queue) = (blocks.bytes.get_mut(..size.area())?, queue.get_mut(RESERVED_ENTRIES..)?);
    *cells.get_mut(size.index(query.start))? = 0;
    let incumbent = search(walls, cells, queue, &goal_box, query);
    if incumbent.is_none() {
        cells.iter_mut().for_each(|cell| *cell &= GOAL);
        *cells.get_mut(size.index(query.start))? = Record::START.low_byte();
    }
    incumbent
}

#[inline(never)]
fn search(
    walls: &[u8],
    cells: &mut [u8],
    queue: &mut [u32],
    goal_box: &GoalBox,
    query: &Query,
) -> Option<Incumbent> {
    let (cols, f) = (u32::from(query.dimensions.size.cols), goal_box.h(query.start));
    *queue.first_mut()? = entry_of(query.start.row.into(), query.start.col.into(), cols);
    let (walls, later) = (walls.get(..cells.len())?, queue.len());
    let mut stacks = TwoStacks { walls, cells, queue, goal_box, cols, f, current: 1, later };
    while stacks.f < query.f_limit {
        if let Some(goal) = stacks.expand_current_f()? {
            return Some(Incumbent::new(stacks.f, goal));
        }
        stacks.go_to_next_f()?;
    }
    None
}

struct TwoStacks<'a> {
    walls: &'a [u8],
    cells: &'a mut [u8],
    queue: &'a mut [u32],
    goal_box: &'a GoalBox,
    cols: u32,
    /// The least f of any open cell.
    f: u32,
    /// `queue[..current]` has the open cells of that f, and `queue[later..]` all others.
    current: usize,
    later: usize,
}

/// Each method is `None` if the search cannot go on.
impl TwoStacks<'_> {
    /// Expands every cell of the least f, and gives the first goal among them, row by row.
    #[inline]
    fn expand_current_f(&mut self) -> Option<Option<Cell>> {
        let mut first_goal = u32::MAX;
        while let Some(&entry) = self.queue.get(self.current.wrapping_sub(1)) {
            self.current -= 1;
            let index = entry as usize % MAX_CELLS;
            let (cell, walls) = (self.cells.get_mut(index)?, self.walls.get(index)?);
            let before = *cell;
            *cell |= CLOSED;
            if before & (GOAL | CLOSED) != 0 {
                first_goal = first_goal.min(if before & GOAL != 0 { entry } else { u32::MAX });
                continue;
            }
            // No step leads through a wall, nor back out of a side that the cell was entered by.
            let shut_sides = walls | before >> SIDES_SHIFT;
            self.relax::<0>(entry, shut_sides)?;
            self.relax::<1>(entry, shut_sides)?;
            self.relax::<2>(entry, shut_sides)?;
            self.relax::<3>(entry, shut_sides)?;
        }
        Some((first_goal != u32::MAX).then(|| cell_of(first_goal)))
    }

    /// Makes one of [`STEPS`] from the cell of `entry`.
    #[inline(always)]
    fn relax<const STEP: usize>(&mut self, entry: u32, shut_sides: u8) -> Option<()> {
        let ((down, right), entrance, exit) = (STEPS[STEP], ENTRANCES[STEP], ENTRANCES[STEP ^ 2]);
        if shut_sides & exit != 0 {
            return Some(());
        }
        // A step past the top or the bottom leaves the slices, but one past a side would wrap round.
        let gap = i32::from(down) * self.cols as i32 + i32::from(right);
        let index = (entry as usize % MAX_CELLS).wrapping_add_signed(gap as isize);
        let (Some(cell), Some(walls)) = (self.cells.get_mut(index), self.walls.get(index)) else {
            return Some(());
        };
        let col = u32::from(cell_of(entry).col).wrapping_add_signed(right.into());
        if walls & entrance != 0 || right != 0 && col >= self.cols {
            return Some(());
        }

        let next = entry.wrapping_add(entry_of(down.into(), right.into(), self.cols));
        // Each arm has a call of its own, in which `delta_f` is known.
        match self.goal_box.delta_f::<STEP>(cell_of(entry)) {
            0 if enter(cell, entrance, self.f, 0) => {
                (self.current < self.later).then_some(())?;
                *self.queue.get_mut(self.current)? = next;
                self.current += 1;
            }
            delta_f @ 1.. if enter(cell, entrance, self.f, delta_f) => {
                (self.current < self.later).then_some(())?;
                self.later -= 1;
                *self.queue.get_mut(self.later)? = next | (self.f + delta_f) << F_SHIFT;
            }
            _ => {}
        }
        Some(())
    }

    /// Moves the cells of the next f from the back of the queue to its front.
    #[inline]
    fn go_to_next_f(&mut self) -> Option<()> {
        let waiting = Some(self.later..self.queue.len()).filter(|waiting| !waiting.is_empty())?;
        self.f += 1;
        for nth in waiting {
            let entry = *self.queue.get(nth)? ^ self.f << F_SHIFT;
            if entry >> F_SHIFT == 0 {
                *self.queue.get_mut(nth)? = *self.queue.get(self.later)?;
                *self.queue.get_mut(self.current)? = entry;
                (self.current, self.later) = (self.current + 1, self.later + 1);
            }
        }
        Some(())
    }
}

/// Notes a way into a cell, whose f is `delta_f` above the least. True if that beats every way before,
/// so that the cell must be queued.
#[inline]
fn enter(cell: &mut u8, side: u8, f_min: u32, delta_f: u32) -> bool {
    let (held, f) = (*cell, (f_min + delta_f) as u8 & F_BITS);
    let is_reached = held > GOAL;
    if is_reached && held & F_BITS == f {
        *cell = held | side << SIDES_SHIFT;
        return false;
    }
    let held_delta_f = u32::from(held.wrapping_sub(f_min as u8) & F_BITS);
    if is_reached && (held & CLOSED != 0 || held_delta_f < delta_f) {
        return false;
    }
    *cell = held & GOAL | side << SIDES_SHIFT | f;
    true
}

/// The entry of a cell. For a step, it is what to add to the entry of the cell that the step leaves.
#[inline]
fn entry_of(row: i32, col: i32, cols: u32) -> u32 {
    ((row << (2 * FIELD_BITS)) + (col << FIELD_BITS) + row * cols as i32 + col) as u32
}

#[inline]
fn cell_of(entry: u32) -> Cell {
    Cell::new((entry >> (2 * FIELD_BITS)) as u16, (entry >> FIELD_BITS) as u16 % MAX_CELLS as u16)
}

/// Chooses as the backtrace by g does: straight on if it can, or else by the first step in the table.
#[inline]
fn backtrace(cells: &mut [u8], query: &Query, route: &mut StoredRoute) -> Option<()> {
    let (size, layout) = (query.dimensions.size, Fallback::layout(&query.dimensions));
    let mut index = size.index(route.found.to);
    let mut sides = *cells.get(index)? >> SIDES_SHIFT;
    // The last step: its place in the table, the side that it enters by, and the way back in `cells`.
    let (mut next_move, mut side, mut gap) = (0, 0, 0);
    for _ in 0..route.found.cost {
        if sides & side == 0 {
            (next_move, side, gap) = match sides {
                _ if sides & Maze::WEST != 0 => (0, Maze::WEST, -1),
                _ if sides & Maze::NORTH != 0 => (1, Maze::NORTH, -(size.cols as isize)),
                _ if sides & Maze::EAST != 0 => (2, Maze::EAST, 1),
                _ => (3, Maze::SOUTH, size.cols as isize),
            };
        }
        index = index.wrapping_add_signed(gap);
        let cell = cells.get_mut(index)?;
        (sides, *cell) = (*cell >> SIDES_SHIFT, layout.closed(0, next_move).low_byte());
    }
    (route.found.from, route.found.moves, route.first_move) =
        (query.start, route.found.cost, next_move);
    Some(())
}
