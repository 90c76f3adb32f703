//! The route of a search by layers: a walk back from the goal that goes by costs alone. Of the moves
//! that some cheapest route makes, it takes the one that keeps straight, or else the first.
//!
//! Layers below the goal's are complete, so a cell there tells whether it is on a cheapest route.
//! The goal's own layer was left at a point that depends on the queue. There the walk also tries the
//! cells that would fit, depth first, and backs out of dead ends.

use super::errand::Errand;
use super::plan::Plan;
use super::trail::Trail;
use crate::Found;
use crate::rules::{Offset, Rules, across, cost_across, first_move};
use crate::storage::blocks::Blocks;
use crate::storage::spend;
use crate::storage::words::Words;

/// Goes back, or out of a dead end, at most `work` times. `None` if there is no such route, as with
/// broken rules.
#[inline(always)]
pub fn descend(
    rules: &(impl Rules + ?Sized),
    plan: Plan,
    blocks: &mut Blocks<'_>,
    errand: &Errand,
    trail: &mut Trail,
    work: &mut u32,
) -> Option<()> {
    let (Plan { size, packing, spacing, .. }, total) = (plan, trail.found.cost);
    let is_uniform = spacing.are_steps && rules.max_cost() == spacing.least.into();
    while trail.so_far > 0 && spend(work) {
        spend(&mut trail.steps_left).then_some(())?;
        let mut words = Words::new(blocks, packing);
        let Trail { found: Found { from: here, .. }, so_far, is_in_last_layer, .. } = *trail;
        let way = first_move(
            rules,
            trail.onward as u8,
            #[inline(always)]
            |nth, offset: Offset| {
                let cell = Some(across(here, offset, true)).filter(|&cell| size.contains(cell))?;
                let word = words.get(size.index(cell));
                let has_cost = |cost| word.is_reached() && packing.above(word.value(), cost) == 0;
                if !is_in_last_layer
                    && (!word.is_reached()
                        || is_uniform && !has_cost(so_far.wrapping_sub(spacing.least.into())))
                {
                    return None;
                }
                let cost = cost_across(rules, here, cell, true)?;
                let so_far = so_far.checked_sub(cost)?;
                if !is_in_last_layer {
                    return (is_uniform || has_cost(so_far)).then_some((cell, nth, so_far, false));
                }
                let is_level = match spacing.are_steps {
                    true => cost == spacing.least.into() && errand.bound.slope(cell, nth) == 0,
                    false => so_far.wrapping_add(errand.bound.by_rules(rules, cell)) == total,
                };
                let may_fit = || {
                    !word.is_dead_end()
                        && so_far > 0
                        && (!errand.has_one_start
                            || rules.lower_bound(errand.start, cell) <= so_far)
                };
                (has_cost(so_far) || is_level && may_fit()).then_some((cell, nth, so_far, is_level))
            },
        );
        if let Some((cell, nth, so_far, is_level)) = way {
            // Only in the goal's own layer can the cell be a new one. `Words::set` would take more flash.
            if is_in_last_layer {
                blocks.claim(size.index(cell) * usize::from(packing.bytes));
            }
            Words::new(blocks, packing)
                .rewrite(size.index(cell), packing.settled(so_far, u32::from(nth % 8)));
            (trail.found.from, trail.onward, trail.so_far) = (cell, nth.into(), so_far);
            (trail.found.moves, trail.is_in_last_layer) = (trail.found.moves + 1, is_level);
        } else {
            trail.found.moves = trail.found.moves.checked_sub(1).filter(|_| is_in_last_layer)?;
            words.rewrite(size.index(here), packing.dead_end());
            let cell = across(here, *rules.moves().get(usize::from(trail.onward))?, false);
            trail.found.from = Some(cell).filter(|&cell| size.contains(cell))?;
            trail.so_far = match spacing.are_steps {
                true => so_far.wrapping_add(spacing.least.into()),
                false => total.wrapping_sub(errand.bound.by_rules(rules, cell)),
            };
            // The goal's link is its mark.
            trail.onward =
                if trail.found.moves == 0 { 0 } else { words.get(size.index(cell)).link() as u16 };
        }
    }
    trail.is_done = trail.so_far == 0;
    Some(())
}
