//! A short depth-first look for a route whose every move nears the goal, since none is shorter.
//! Finding one settles the distance. Not finding one shows nothing.

use super::field::{Field, HeightSource};
use crate::Query;
use crate::queue::{Entry, QueueView, push_forgetting};

/// How many cells the probe may try for each move of the route.
const TRIES_PER_MOVE: u32 = 2;

/// The budget must cover the steps between the ends.
pub fn finds_direct_route(
    field: &mut Field<'_, impl HeightSource>,
    trail: &mut QueueView,
    query: Query,
) -> bool {
    let Query { from, to, budget } = query;
    field.restart(from);
    trail.clear();
    let mut here = from;
    for _ in 0..=TRIES_PER_MOVE * from.steps_to(to) {
        if here == to {
            return true;
        }
        let spent = from.steps_to(here);
        field.radius = field.radius.max(spent + 1);
        let ceiling = field.ceiling(here, budget - spent);
        // In line with the goal, one of these stays on the spot, which is already seen.
        let mut steps = [(to.row.cmp(&here.row) as i16, 0), (0, to.col.cmp(&here.col) as i16)];
        if here.row.abs_diff(to.row) < here.col.abs_diff(to.col) {
            steps.reverse();
        }
        if let Some(&step) = steps.iter().find(|&&step| field.enter(here.moved(step), ceiling)) {
            push_forgetting(trail, Entry::at(here, 0));
            here = here.moved(step);
        } else if let Some(previous) = trail.pop_back() {
            here = previous.cell();
        } else {
            break;
        }
    }
    false
}
