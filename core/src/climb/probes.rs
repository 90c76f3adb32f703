//! Two short searches that can settle a distance with no flood. One is depth-first, through the nodes
//! whose f equals h at the start, where h is the Manhattan distance. The other is breadth-first, back from
//! the goal. Both use the flood's records.

use super::flood::Flood;
use super::records::{HeightSource, SEEN, UNSEEN};
use crate::breadth_first::STEPS;
use crate::{Cell, Query};

/// How many cells the probe may try for each move of the route.
const TRIES_PER_MOVE: u32 = 2;
/// How many the look from the goal may try, at least.
const TRIES_AT_GOAL: u32 = 16;

/// `None` means that the probes were inconclusive, so the flood must run.
/// The budget must cover the steps between the ends.
pub fn distance(flood: &mut Flood<'_, impl HeightSource>, query: Query) -> Option<Option<u32>> {
    let (h, furthest) = (query.from.steps_to(query.to), probe(flood, query));
    if furthest == h {
        return Some(Some(h));
    }
    // The further the probe came, the more a flood is sure to cost.
    is_goal_sealed(flood, query, TRIES_AT_GOAL + furthest).then_some(None)
}

/// A depth-first look for a route whose every move nears the goal, since none is shorter. Returns
/// the most moves that it made of one.
fn probe(flood: &mut Flood<'_, impl HeightSource>, Query { from, to, budget }: Query) -> u32 {
    let moves = from.steps_to(to);
    flood.start(from, budget);
    // The map may panic before the true figure is known.
    flood.moves = moves;
    let mut records = flood.records();
    let (down, right) = (to.row.cmp(&from.row) as i16, to.col.cmp(&from.col) as i16);
    // The path has a bit for each of the last moves, which is set if that was along a row.
    let (mut here, mut path, mut spent, mut furthest) = (from, 0_u64, 0, 0);
    for _ in 0..TRIES_PER_MOVE * moves {
        let (rows, cols) = (here.row.abs_diff(to.row), here.col.abs_diff(to.col));
        // In line with the goal, one of these stays on the spot, which is already seen.
        let steps = [(down * i16::from(rows > 0), 0), (0, right * i16::from(cols > 0))];
        let (index, max_height) =
            (records.size.index(here), records.max_height(here, budget - spent));
        let mut enter = |by_row: bool| {
            Some((records.enter(here, index, steps[usize::from(by_row)], max_height)?, by_row))
        };
        if let Some((next, by_row)) = enter(rows < cols).or_else(|| enter(rows >= cols)) {
            (here, path, spent) = (next, path << 1 | u64::from(by_row), spent + 1);
            furthest = spent.max(furthest);
        } else if (1..moves).contains(&spent) && furthest - spent < u64::BITS {
            let back = if path & 1 == 1 { (0, -right) } else { (-down, 0) };
            (here, path, spent) = (here.moved(back), path >> 1, spent - 1);
        } else {
            break;
        }
    }
    flood.moves = furthest;
    furthest
}

/// Whether every cell that could lead to the goal is among the `tries` nearest, and none is the
/// start. Strength is least there, so that is where a route most often fails, and a flood from the
/// start would find it out last.
fn is_goal_sealed(flood: &mut Flood<'_, impl HeightSource>, query: Query, tries: u32) -> bool {
    flood.start(query.to, query.budget);
    for _ in 0..tries {
        let Some(here) = flood.parts().1.pop().map(Cell::unpack) else { return true };
        flood.moves = flood.moves.max(here.steps_to(query.to) + 1);
        let (mut records, queue) = flood.parts();
        let height = records.height(here).map_or(i64::MAX, i64::from);
        for before in STEPS.map(|step| here.moved(step)) {
            // No route gets to `before` with more.
            let strength = query.budget.saturating_sub(query.from.steps_to(before));
            if records.size.contains(before)
                && records.state(before) == UNSEEN
                && strength > 0
                && height <= records.max_height(before, strength)
            {
                records.set_state(before, SEEN);
                if before == query.from || !queue.push(before.pack()) {
                    return false;
                }
            }
        }
    }
    false
}
