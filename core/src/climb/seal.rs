//! A short look backwards from the goal. Strength is least there, so that is where a route most
//! often fails, and a flood from the start would find it out last.

use super::flood::Flood;
use super::plane::{HeightSource, SEEN, STEPS, UNSEEN};
use crate::{Cell, Query};

/// Whether every cell that could lead to the goal is among the `tries` nearest, and none is the
/// start. False shows nothing.
pub fn shuts_goal_off(flood: &mut Flood<'_, impl HeightSource>, query: Query, tries: u32) -> bool {
    flood.start(query.to, query.budget);
    for _ in 0..tries {
        let Some(here) = flood.parts().1.pop_front().map(Cell::unpack) else { return true };
        flood.moves = flood.moves.max(here.steps_to(query.to) + 1);
        let (mut plane, queue) = flood.parts();
        let height = plane.height(here).map_or(i64::MAX, i64::from);
        for before in STEPS.map(|step| here.moved(step)) {
            // No route gets to `before` with more.
            let strength = query.budget.saturating_sub(query.from.steps_to(before));
            if plane.size.contains(before)
                && plane.state(before) == UNSEEN
                && strength > 0
                && height <= plane.ceiling(before, strength)
            {
                plane.set_state(before, SEEN);
                if before == query.from || queue.push_back(before.pack()).is_err() {
                    return false;
                }
            }
        }
    }
    false
}
