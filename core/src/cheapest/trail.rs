//! How far the walk back from the goal has come. It leaves in each node a link to the next, which
//! is all that a [`Route`](super::Route) needs.

use super::errand::Finish;
use super::plan::{MOVE_BITS, Method, Plan};
use crate::rules::{Offset, across};
use crate::storage::spend;
use crate::storage::words::Words;
use crate::{Cell, Found};

/// How a route is written down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Script {
    /// Each node has a link to the next.
    Links,
    /// Only the first node of a ray has one, and its value is the ray's length.
    Rays,
    /// A list of moves stands after the tiles.
    Moves,
}

#[derive(Clone, Copy)]
pub struct Trail {
    pub script: Script,
    /// `from` is as far back as the walk has come.
    pub found: Found,
    /// The link that leads on from there, and for how many moves. A start has no room for these.
    pub onward: u16,
    pub run: u16,
    /// For a walk by links: the state there, and the link that leads back.
    state: u8,
    inward: u16,
    /// For a walk by costs: the cost of reaching there, and whether the estimate is still the goal's.
    pub so_far: u32,
    pub is_in_last_layer: bool,
    /// Whether the walk has come to a start.
    pub is_done: bool,
    /// A probe may use these up, and any other walk only under broken rules.
    pub steps_left: u32,
}

/// The move of a link, and the state at its far end.
#[inline(always)]
pub fn split(moves: &[Offset; 1 << MOVE_BITS], link: u16) -> (Offset, u8) {
    (moves[usize::from(link % (1 << MOVE_BITS))], (link >> MOVE_BITS) as u8)
}

/// The same move, seen from its other end.
#[inline(always)]
fn with_state(link: u16, state: u8) -> u16 {
    (u16::from(state) << MOVE_BITS) | (link % (1 << MOVE_BITS))
}

impl Trail {
    #[inline(always)]
    pub fn new(Finish { cost, goal, state, link, .. }: Finish, plan: Plan) -> Self {
        Self {
            script: match plan.method {
                Method::Rays => Script::Rays,
                Method::Tiles => Script::Moves,
                _ => Script::Links,
            },
            found: Found { from: goal, to: goal, cost, moves: 0 },
            onward: 0,
            run: 1,
            state,
            inward: link,
            so_far: cost,
            is_in_last_layer: false,
            is_done: false,
            steps_left: (plan.size.area() as u32).wrapping_mul(2 * u32::from(plan.states)),
        }
    }

    /// Goes back at most `work` moves by the links, and turns each round. `None` if the rules are
    /// broken.
    ///
    /// A ray may pass over settled cells. Its source is the nearest whose value has the ray's bit,
    /// and for which `ray_ends`: given both cells, the ray and its steps.
    #[inline(always)]
    pub fn follow(
        &mut self,
        words: &mut Words<'_>,
        plan: Plan,
        moves: &[Offset; 1 << MOVE_BITS],
        work: &mut u32,
        ray_ends: impl Fn([Cell; 2], u32, u32) -> bool,
    ) -> Option<()> {
        self.is_done = words.get(plan.node(self.found.from, self.state)).is_start();
        while !self.is_done && spend(work) {
            spend(&mut self.steps_left).then_some(())?;
            let (offset, state) = split(moves, self.inward);
            let (mut cell, mut run) = (self.found.from, 0_u16);
            let (node, word) = loop {
                (cell, run) = (across(cell, offset, true), run + 1);
                plan.size.contains(cell).then_some(())?;
                let word = words.get(plan.node(cell, state));
                let is_source = || {
                    word.has_final_link()
                        && word.value() >> self.inward & 1 == 1
                        && ray_ends([cell, self.found.from], self.inward.into(), run.into())
                };
                if plan.method != Method::Rays
                    || !word.is_unseen() && (is_source() || word.is_start())
                {
                    break (plan.node(cell, state), word);
                }
            };
            (self.onward, self.run) = (with_state(self.inward, self.state), run);
            (self.found.from, self.found.moves) = (cell, self.found.moves.wrapping_add(run.into()));
            (self.state, self.inward, self.is_done) = (state, word.link() as u16, word.is_start());
            if !self.is_done {
                let value = if plan.method == Method::Rays { run.into() } else { word.value() };
                word.has_final_link().then_some(())?;
                words.rewrite(node, plan.packing.settled(value, self.onward.into()));
            }
        }
        Some(())
    }

    /// Undoes [`follow`](Self::follow), so that a range's links lead back again.
    pub fn unfollow(&self, words: &mut Words<'_>, plan: Plan, moves: &[Offset; 1 << MOVE_BITS]) {
        let (mut cell, mut state, mut link) = (self.found.from, self.state, self.onward);
        for _ in 1..self.found.moves {
            let (offset, next_state) = split(moves, link);
            let back = with_state(link, state);
            (cell, state) = (across(cell, offset, false), next_state);
            if !plan.size.contains(cell) {
                return;
            }
            let word = words.get(plan.node(cell, state));
            words.rewrite(plan.node(cell, state), plan.packing.settled(word.value(), back.into()));
            link = word.link() as u16;
        }
    }
}
