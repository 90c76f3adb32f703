//! A short depth-first look for a route whose every move nears the goal, since none is shorter.
//! Finding one settles the distance. Not finding one shows nothing.

use super::flood::Flood;
use super::plane::HeightSource;
use crate::queue::push_forgetting;
use crate::{Cell, Query};

/// How many cells the probe may try for each move of the route.
const TRIES_PER_MOVE: u32 = 2;

/// `moves` is the steps between the ends, and the budget must cover it.
pub fn finds_direct_route(
    flood: &mut Flood<'_, impl HeightSource>,
    query: Query,
    moves: u32,
) -> bool {
    let Query { from, to, budget } = query;
    flood.start(from, budget);
    // The map may panic before the true figure is known.
    flood.moves = moves;
    let (mut plane, trail) = flood.parts();
    trail.clear();
    let (mut here, mut spent, mut furthest) = (from, 0, 0);
    for _ in 0..TRIES_PER_MOVE * moves {
        let (down, right) =
            (to.row.wrapping_sub(here.row) as i16, to.col.wrapping_sub(here.col) as i16);
        // In line with the goal, one of these stays on the spot, which is already seen.
        let (by_row, by_col) = ((down.signum(), 0), (0, right.signum()));
        let steps = if down.abs() < right.abs() { [by_col, by_row] } else { [by_row, by_col] };
        let ceiling = plane.ceiling(here, budget - spent);
        if let Some(next) =
            steps.iter().find_map(|&step| plane.enter(here, plane.size.index(here), step, ceiling))
        {
            push_forgetting(trail, here.pack());
            (here, spent) = (next, spent + 1);
            furthest = spent.max(furthest);
        } else if spent < moves
            && let Some(previous) = trail.pop_back()
        {
            (here, spent) = (Cell::unpack(previous), spent - 1);
        } else {
            break;
        }
    }
    flood.moves = furthest;
    furthest == moves
}
