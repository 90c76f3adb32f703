//! Legs with no jumps, which need one flood at most.
//!
//! That flood leaves each cell's level in the scratch bytes. A walk back down the levels then
//! *stamps* the cells that lie on a shortest route, with a value in the plane. Each split looks only
//! at the stamped cells of its own levels, and raises the stamp of those that its halves may need.

use super::leg::{Leg, TRIES_PER_MOVE};
use crate::Cell;
use crate::chessboard::{NO_JUMPS_LEFT, UNSEEN};
use crate::jump::engine::Jump;
use crate::jump::plane::Plane;
use crate::miss::NeverMisses;

/// A cell of the leg that is being walked. No flood writes this value, or the next.
const TRACED: u8 = 252;
/// A cell that the rest of the route does not enter.
const SPENT: u8 = 253;

/// In the order of `Neighbours::steps`.
const STEPS: [(i16, i16); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// The value in the plane of every cell between a leg's ends that its routes can enter.
pub type Stamp = u8;

/// What is known of a leg's routes.
pub enum Known {
    /// [`follow`] can walk the one that is wanted.
    Traced,
    Stamped(Stamp),
    /// The queue was too short.
    Nothing,
}

/// The fewest steps between two cells, and their routes.
pub fn search(
    engine: &mut Jump<'_>,
    levels: &mut [u8],
    from: Cell,
    to: Cell,
) -> Option<(u32, Known)> {
    let Jump { plane, flood } = engine;
    plane.restart(from, 0);
    plane.moves = from.steps_to(to);
    if trace(plane, from, to, UNSEEN, TRIES_PER_MOVE * plane.moves) {
        return Some((plane.moves, Known::Traced));
    }
    let mut note_level = |index: usize, moves: u32| {
        if let Some(level) = levels.get_mut(index).never_misses() {
            *level = moves as u8;
        }
    };
    note_level(plane.layout.index(from), 0);
    flood.start(plane, from, 0);
    let moves = flood.run_with(plane, Some(to), u32::MAX, note_level).moves()?;
    let stamp = NO_JUMPS_LEFT + 1;
    let back = Walk { from: to, steps: moves - 1, rise: -1, open: NO_JUMPS_LEFT, stamp };
    let known = match back.run(engine, levels) {
        // With one cell on each level there is no choice.
        Some(stamped) if stamped == back.steps => {
            Walk { open: stamp, stamp: TRACED, ..back }.run(engine, levels);
            engine.plane.set(to, TRACED);
            Known::Traced
        }
        Some(_) => Known::Stamped(stamp),
        None => Known::Nothing,
    };
    Some((moves, known))
}

/// The midpoint of a stamped leg, whose halves then have the next stamp. `None` if the queue is too
/// short.
pub fn midpoint(engine: &mut Jump<'_>, levels: &[u8], leg: Leg, open: Stamp) -> Option<Cell> {
    let ((before, after), stamp) = (leg.halves(), open + 1);
    Walk { from: leg.to, steps: after, rise: -1, open, stamp }.run(engine, levels)?;
    Walk { from: leg.from, steps: before - 1, rise: 1, open, stamp }.run(engine, levels)?;
    let Jump { plane: Plane { layout, cells, .. }, flood } = engine;
    let mut first = usize::MAX;
    while let Some(index) = flood.queue.pop_front() {
        let level = levels.get(index as usize).never_misses()?.wrapping_add(1);
        for offset in layout.neighbours().steps {
            let next = layout.first_neighbour(index as usize) + offset;
            if cells.get(next) == Some(&stamp) && levels.get(next) == Some(&level) {
                first = first.min(next);
            }
        }
    }
    debug_assert_ne!(first, usize::MAX);
    Some(layout.cell(first))
}

/// A breadth-first walk, up or down the levels, that stamps the `open` cells that it enters.
#[derive(Clone, Copy)]
struct Walk {
    from: Cell,
    steps: u32,
    rise: i8,
    open: Stamp,
    stamp: Stamp,
}

impl Walk {
    /// How many cells it stamped, or `None` if the queue is too short. The queue keeps the last level.
    fn run(self, engine: &mut Jump<'_>, levels: &[u8]) -> Option<u32> {
        let (layout, cells, queue) =
            (engine.plane.layout, &mut *engine.plane.cells, &mut *engine.flood.queue);
        let (start, neighbours) = (layout.index(self.from), layout.neighbours());
        let (mut level, mut stamped) = (*levels.get(start).never_misses()?, 0);
        queue.clear();
        queue.push_back(start as u32).ok()?;
        for _ in 0..self.steps {
            level = level.wrapping_add_signed(self.rise);
            for _ in 0..queue.storage_len() {
                let first = layout.first_neighbour(queue.pop_front()? as usize);
                for next in neighbours.steps.map(|offset| first + offset) {
                    let value = cells.get_mut(next).never_misses()?;
                    if *value == self.open && levels.get(next) == Some(&level) {
                        (*value, stamped) = (self.stamp, stamped + 1);
                        queue.push_back(next as u32).ok()?;
                    }
                }
            }
        }
        Some(stamped)
    }
}

/// Looks among the `open` cells for a route whose every step nears the goal, and marks it. It gives
/// up after `tries` steps.
///
/// Two such routes can cross only in a cell. So one of them is the highest after every move, halving
/// would choose it, and a depth-first search that keeps as high as it can finds it first.
pub fn trace(plane: &mut Plane<'_>, from: Cell, to: Cell, open: Stamp, tries: u32) -> bool {
    let by_row = (to.row.cmp(&from.row) as i16, 0);
    let by_col = (0, to.col.cmp(&from.col) as i16);
    let steps = if by_row.0 < 0 { [by_row, by_col] } else { [by_col, by_row] };
    // Whether a step from `cell` along its axis stays short of `end`.
    let has_room = |cell: Cell, step: (i16, i16), end: Cell| {
        if step.0 != 0 { cell.row != end.row } else { step.1 != 0 && cell.col != end.col }
    };
    let mut here = from;
    plane.set(from, TRACED);
    for _ in 0..=tries {
        if here == to {
            return true;
        }
        let onward = steps.iter().filter(|&&step| has_room(here, step, to));
        let back = steps.iter().filter(|&&step| has_room(here, step, from));
        if let Some(next) = onward
            .map(|&step| here.moved(step))
            .find(|&next| next == to || plane.value(next) == open)
        {
            plane.set(next, TRACED);
            here = next;
        } else if let Some(last) = back
            .map(|step| here.moved((-step.0, -step.1)))
            .find(|&last| plane.value(last) == TRACED)
        {
            plane.set(here, SPENT);
            here = last;
        } else {
            break;
        }
    }
    false
}

/// The traced cell after `cell`.
pub fn follow(plane: &mut Plane<'_>, cell: Cell) -> Option<Cell> {
    let (index, layout) = (plane.layout.index(cell), plane.layout);
    *plane.cells.get_mut(index).never_misses()? = SPENT;
    let first = layout.first_neighbour(index);
    let is_traced = |offset: &usize| plane.cells.get(first + offset) == Some(&TRACED);
    let nth = layout.neighbours().steps.iter().position(is_traced).never_misses()?;
    Some(cell.moved(*STEPS.get(nth)?))
}
