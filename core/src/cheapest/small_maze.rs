//! A short cut for a search with no pause in a small maze, where a chip would spend most of its time on
//! bookkeeping. It finds the route of `by_layers` and `descent`, or else gives up.
//!
//! Each cell notes every step by which it is reached at its least cost, so the walk back needs no
//! rules. For those notes to be whole, the goal's layer is completed.

use core::mem;

use super::errand::{Errand, Finish};
use super::plan::Plan;
use super::trail::Trail;
use crate::Cell;
use crate::rules::{Maze, Rules, STEPS, Shape};
use crate::storage::blocks::BLOCK;
use crate::storage::{Memory, words};

/// A contest's largest maze. In a larger one, completing a layer can cost more than all else saves.
const MOST_CELLS: usize = 32 * 32;

// A cell's byte is `| estimate: 2 bits | the sides that it is best entered by | settled | goal |`.
// So it begins as the word of an unseen cell or a goal.
const GOAL: u8 = words::GOAL as u8;
const SETTLED: u8 = 2;
const SIDES_AT: u8 = 2;
const ESTIMATE: u8 = 0xc0;
const ONE_LAYER: u8 = 0x40;

/// The side by which each of [`STEPS`] enters a cell.
const ENTRANCES: [u8; 4] = [Maze::WEST, Maze::NORTH, Maze::EAST, Maze::SOUTH];

// An entry of the queue is `| layers ahead: 2 bits | row | column | index |`.
const PLACE_BITS: u32 = MOST_CELLS.ilog2();
const AHEAD_AT: u32 = 3 * PLACE_BITS;

/// For a search by layers whose ends are marked. `None` if that has begun or is unsuited, if the queue
/// fills, or if no goal is within the limit. The search by layers then goes on unharmed.
#[inline(always)]
pub fn route(
    rules: &(impl Rules + ?Sized),
    plan: Plan,
    Memory { blocks, queue, .. }: &mut Memory<'_>,
    errand: &Errand,
) -> Option<Trail> {
    let (Shape::Maze(walls), Plan { size, packing, spacing, .. }) = (rules.shape(), plan) else {
        return None;
    };
    let (start, waiting) = (size.index(errand.start), packing.start_in_layer().low_byte());
    let is_suited = spacing.are_steps && packing.bytes == 1 && size.area() <= MOST_CELLS;
    if !is_suited || !errand.has_one_start || blocks.bytes.get(start) != Some(&waiting) {
        return None;
    }
    (0..size.area()).step_by(BLOCK).for_each(|byte| blocks.note_write(byte));
    // The tops of the layers' stacks stay as they are.
    let (bytes, queue) =
        (blocks.bytes.get_mut(..size.area())?, queue.get_mut(spacing.stacks.into()..)?);
    *bytes.get_mut(start)? = 0;
    if let Some(finish) = settle(walls, size.cols.into(), bytes, queue, errand) {
        return walk_back(plan, bytes, errand.start, finish);
    }
    bytes.iter_mut().for_each(|byte| *byte &= GOAL);
    *bytes.get_mut(start)? = waiting;
    None
}

/// The layer in hand is a stack at the queue's front, and all later cells wait at its back.
#[inline(never)]
fn settle(
    walls: &[u8],
    cols: u32,
    bytes: &mut [u8],
    queue: &mut [u32],
    errand: &Errand,
) -> Option<Finish> {
    let walls = walls.get(..bytes.len())?;
    let gap = |down: i32, right: i32| {
        (down * cols as i32 + right, ((down << PLACE_BITS) + right) << PLACE_BITS)
    };
    let (to_start, at_start) = gap(errand.start.row.into(), errand.start.col.into());
    *queue.first_mut()? = (to_start + at_start) as u32;
    let (mut due, mut later, mut best_goal) = (1_usize, queue.len(), u32::MAX);
    // A step adds 0 or 2 to the estimate, and 1 only in the rows or columns that the goals span.
    let (mut floor, mut to_next) = (errand.floor, 2);
    while floor < errand.ceiling {
        let layer = ((floor - errand.floor) as u8).wrapping_mul(ONE_LAYER);
        while let Some(&name) = queue.get(due.wrapping_sub(1)) {
            let index = name as usize % MOST_CELLS;
            let (byte, own_walls) = (bytes.get_mut(index)?, walls.get(index)?);
            let own = mem::replace(byte, *byte | SETTLED);
            due -= 1;
            if own & (GOAL | SETTLED) != 0 {
                best_goal = best_goal.min(if own & GOAL != 0 { name } else { u32::MAX });
                continue;
            }
            // Written out, so that all about a step is a constant.
            macro_rules! step {
                ($nth:literal if $is_inside:expr) => {
                    let (by_index, by_place) = gap(STEPS[$nth].0.into(), STEPS[$nth].1.into());
                    let other = index.wrapping_add_signed(by_index as isize);
                    if (own >> SIDES_AT | own_walls) & ENTRANCES[$nth ^ 2] == 0
                        && let (Some(byte), Some(walls)) = (bytes.get_mut(other), walls.get(other))
                        && walls & ENTRANCES[$nth] == 0
                        && $is_inside
                    {
                        let next = name.wrapping_add_signed(by_index + by_place);
                        let rise = errand.bound.slope(cell_of(name), $nth);
                        if rise == 0 {
                            if offer(byte, layer, 0, ENTRANCES[$nth]) {
                                (due < later).then_some(())?;
                                (*queue.get_mut(due)?, due) = (next, due + 1);
                            }
                        } else if offer(byte, layer, rise as u8 * ONE_LAYER, ENTRANCES[$nth]) {
                            (due < later).then_some(())?;
                            (later, to_next) = (later - 1, to_next.min(rise));
                            *queue.get_mut(later)? = next | rise << AHEAD_AT;
                        }
                    }
                };
            }
            step!(0 if u32::from(cell_of(name).col) + 1 < cols);
            step!(1 if true);
            step!(2 if cell_of(name).col > 0);
            step!(3 if true);
        }
        if best_goal != u32::MAX {
            return Some(Finish::at(floor, cell_of(best_goal)));
        }
        (later < queue.len()).then_some(())?;
        let lift = mem::replace(&mut to_next, 2);
        floor += lift;
        let waiting = later..queue.len();
        for nth in waiting {
            let name = *queue.get(nth)? - (lift << AHEAD_AT);
            if name >> AHEAD_AT == 0 {
                (*queue.get_mut(nth)?, later) = (*queue.get(later)?, later + 1);
                (*queue.get_mut(due)?, due) = (name, due + 1);
            } else {
                (*queue.get_mut(nth)?, to_next) = (name, 1);
            }
        }
    }
    None
}

#[inline(always)]
fn cell_of(name: u32) -> Cell {
    Cell::new((name >> (2 * PLACE_BITS)) as u16, (name >> PLACE_BITS) as u16 % MOST_CELLS as u16)
}

/// Notes a way in by `side`, at `rise` above `layer`. True if it beats all before, and must be queued.
#[inline(always)]
fn offer(byte: &mut u8, layer: u8, rise: u8, side: u8) -> bool {
    let (held, offered, side) = (*byte, layer.wrapping_add(rise), side << SIDES_AT);
    if held > GOAL {
        if held & ESTIMATE == offered {
            *byte = held | side;
            return false;
        } else if held & SETTLED != 0 || (held & ESTIMATE).wrapping_sub(layer) < rise {
            return false;
        }
    }
    *byte = held & GOAL | offered | side;
    true
}

/// Straight on if it can, or else by the first step in the table. It leaves links, as `descent` does.
#[inline(always)]
fn walk_back(plan: Plan, bytes: &mut [u8], start: Cell, finish: Finish) -> Option<Trail> {
    let cols = plan.size.cols as isize;
    let (mut index, mut nth, mut side, mut gap) = (plan.size.index(finish.goal), 0, 0, 0);
    let mut sides = *bytes.get(index)? >> SIDES_AT;
    for _ in 0..finish.cost {
        if sides & side == 0 {
            (nth, side, gap) = match sides {
                _ if sides & Maze::WEST != 0 => (0, Maze::WEST, -1),
                _ if sides & Maze::NORTH != 0 => (1, Maze::NORTH, -cols),
                _ if sides & Maze::EAST != 0 => (2, Maze::EAST, 1),
                _ => (3, Maze::SOUTH, cols),
            };
        }
        index = index.wrapping_add_signed(gap);
        sides = mem::replace(bytes.get_mut(index)?, plan.packing.settled(0, nth).low_byte())
            >> SIDES_AT;
    }
    let mut trail = Trail::new(finish, plan);
    (trail.found.from, trail.found.moves) = (start, finish.cost);
    (trail.onward, trail.so_far) = (nth as u16, 0);
    Some(trail)
}
