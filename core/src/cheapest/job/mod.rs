//! One query from beginning to end: mark the ends, clear the last query away, settle, walk back.
//! It can pause after any step.

mod ends;
mod results;

use super::by_heap::{Nodes, NodesState};
use super::by_layers::Layers;
use super::descent::descend;
use super::errand::{Errand, Finish, Stop, Watcher};
use super::plan::{Method, Needs, Plan, Purpose, ROUTE};
use super::tiles::Walks;
use super::trail::Trail;
use super::{blind, rays, small_maze, tiles};
use crate::rules::{MAX_COST, MAX_MOVES, Offset, Rules};
use crate::storage::Memory;
use crate::storage::stacks::StacksState;
use crate::storage::words::Words;
use crate::{Cell, Error, arch};

/// Where a query stands, with what its method keeps from one time slice to the next.
enum Phase {
    ByHeap(NodesState),
    ByStacks(StacksState),
    /// Before a search by tiles: a few tries at a route with no detour.
    Probing(Trail),
    /// Once the trail is done, it is the route.
    WalkingBack(Trail),
    OverLimit,
    /// No node is left to settle.
    Exhausted,
}

pub struct Job {
    plan: Plan,
    needs: Needs,
    /// How far the search for starts in a table has come.
    cells_asked: u32,
    /// `None` after an error, or a panic in the caller's code.
    purpose: Option<Purpose>,
    phase: Phase,
    errand: Errand,
    /// A copy, so that a route can be read with no rules at hand.
    moves: [Offset; MAX_MOVES],
}

/// Below this, no estimate can overflow in one move or one ray.
#[inline(always)]
fn overflow_end(rules: &(impl Rules + ?Sized)) -> u32 {
    u32::MAX - 2 * rules.max_cost().clamp(1024, MAX_COST)
}

impl Job {
    /// What the query in hand needs, if it is for a route.
    #[inline(always)]
    pub fn route_needs(&self) -> Needs {
        if self.needs == Needs::OneTrip { Needs::OneTrip } else { Needs::Costs }
    }

    /// A whole query, with no pause.
    #[inline(always)]
    pub fn whole<'s, const PURPOSE: Purpose>(
        slot: &'s mut Option<Self>,
        memory: &mut Memory<'_>,
        rules: &(impl Rules + ?Sized),
        needs: Needs,
        (ends, limit): ([&[Cell]; 2], Option<u32>),
        watcher: &mut impl Watcher,
    ) -> Result<&'s mut Self, Error> {
        let (job, plan) = Self::begin::<PURPOSE>(slot, memory, rules, needs, ends, limit)?;
        watcher.begun();
        while !job.run::<PURPOSE>(memory, rules, plan, u32::MAX, watcher)? {}
        Ok(job)
    }

    /// For the next time slice: the plan made again, since the compiler can often tell it from the
    /// rules.
    #[inline(always)]
    pub fn resume<const PURPOSE: Purpose>(
        &mut self,
        rules: &(impl Rules + ?Sized),
        needs: Needs,
    ) -> Result<Plan, Error> {
        if self.purpose != Some(PURPOSE) || self.needs != needs {
            return Err(Error::NoSearch);
        }
        let plan = Plan::new(rules, needs);
        if !plan.is_same(&self.plan) {
            self.purpose = None;
            return Err(Error::BrokenRules);
        }
        Ok(plan)
    }

    /// Goes on for at most `work` steps, and says whether the search is over.
    #[inline(always)]
    pub fn run<const PURPOSE: Purpose>(
        &mut self,
        memory: &mut Memory<'_>,
        rules: &(impl Rules + ?Sized),
        plan: Plan,
        mut work: u32,
        watcher: &mut impl Watcher,
    ) -> Result<bool, Error> {
        let (has_no_pause, work) = (work == u32::MAX, &mut work);
        self.purpose = None;
        if plan.method == Method::Tiles {
            self.probe(memory, rules, plan, work);
        }
        if memory.blocks.clear_some(work) {
            if let (ROUTE, true, Phase::ByStacks(_)) = (PURPOSE, has_no_pause, &self.phase)
                && let Some(trail) = small_maze::route(rules, plan, memory, &self.errand)
            {
                self.phase = Phase::WalkingBack(trail);
            }
            let stop = self.settle::<PURPOSE>(memory, rules, plan, work, watcher);
            self.end_settling(stop, plan, overflow_end(rules))?;
            if PURPOSE == ROUTE {
                self.walk_back(memory, rules, plan, work).ok_or(Error::BrokenRules)?;
            }
        }
        self.purpose = Some(PURPOSE);
        Ok(self.is_over())
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        matches!(
            self.phase,
            Phase::OverLimit | Phase::Exhausted | Phase::WalkingBack(Trail { is_done: true, .. })
        )
    }

    #[inline(always)]
    fn probe(
        &mut self,
        memory: &mut Memory<'_>,
        rules: &(impl Rules + ?Sized),
        plan: Plan,
        work: &mut u32,
    ) {
        let Phase::Probing(trail) = &mut self.phase else { return };
        if !memory.blocks.clear_some(work) {
            return;
        }
        if Walks::new(plan.size, &mut memory.blocks, &self.errand)
            .probe(rules, trail, work)
            .is_none()
        {
            memory.blocks.restart();
            self.phase = Phase::ByStacks(tiles::begin(plan.size, memory, &self.errand));
        } else if trail.is_done {
            self.phase = Phase::WalkingBack(*trail);
        }
    }

    #[inline(always)]
    fn settle<const PURPOSE: Purpose>(
        &mut self,
        memory: &mut Memory<'_>,
        rules: &(impl Rules + ?Sized),
        plan: Plan,
        work: &mut u32,
        watcher: &mut impl Watcher,
    ) -> Stop {
        let Self { errand, phase, .. } = self;
        match (plan.method, phase) {
            (Method::Heap, Phase::ByHeap(state)) => {
                let (mut nodes, mut heap) =
                    Nodes::<_, _, PURPOSE, false>::new(rules, plan, memory, state, errand, watcher);
                nodes.settle(&mut heap, work)
            }
            (Method::Rays, Phase::ByHeap(state)) => {
                let plan = plan.by(Method::Rays, 2);
                let (mut nodes, mut heap) =
                    Nodes::<_, _, PURPOSE, true>::new(rules, plan, memory, state, errand, watcher);
                nodes.settle(&mut heap, work)
            }
            (Method::Tiles, Phase::ByStacks(state)) => {
                let (tiles, _, flags) = tiles::parts(plan.size, &mut memory.blocks);
                tiles::settle((rules, plan.size), tiles, flags, memory.queue, state, errand, work)
            }
            (Method::Layers, Phase::ByStacks(state)) => {
                let is_blind = PURPOSE == ROUTE && errand.is_blind;
                let blindly =
                    || is_blind.then(|| blind::settle(rules, plan, memory, state, errand, work));
                if let Some(stop) = arch::short_cut(blindly) {
                    return stop;
                }
                // A loop for each width of word, in which that is a constant.
                macro_rules! settle {
                    ($bytes:literal) => {{
                        let plan = plan.by_layers(rules, $bytes);
                        Layers::<_, _, PURPOSE>::new(rules, plan, memory, state, errand, watcher)
                            .settle(work)
                    }};
                }
                match plan.packing.bytes {
                    1 => settle!(1),
                    4 if !plan.spacing.are_steps => settle!(4),
                    _ => settle!(2),
                }
            }
            _ => Stop::OutOfWork,
        }
    }

    #[inline(always)]
    fn end_settling(&mut self, stop: Stop, plan: Plan, overflow_end: u32) -> Result<(), Error> {
        let Errand { finish, limit, floor, .. } = self.errand;
        self.phase = match stop {
            Stop::OutOfWork => return Ok(()),
            Stop::BrokenRules => return Err(Error::BrokenRules),
            _ if finish.cost <= limit && finish.cost < overflow_end => {
                let mut trail = Trail::new(finish, plan);
                trail.is_in_last_layer = stop == Stop::AtTheEnd && finish.cost == floor;
                Phase::WalkingBack(trail)
            }
            Stop::OutOfNodes if finish.cost == Finish::NONE.cost => Phase::Exhausted,
            _ if limit < overflow_end => Phase::OverLimit,
            _ => return Err(Error::Overflow),
        };
        Ok(())
    }

    /// `None` if the rules are broken.
    #[inline(always)]
    fn walk_back(
        &mut self,
        memory: &mut Memory<'_>,
        rules: &(impl Rules + ?Sized),
        plan: Plan,
        work: &mut u32,
    ) -> Option<()> {
        let blocks = &mut memory.blocks;
        let Self { errand, moves, phase: Phase::WalkingBack(trail), .. } = self else {
            return Some(());
        };
        match plan.method {
            Method::Heap => {
                trail.follow(&mut Words::new(blocks, plan.packing), plan, moves, work, |_, _, _| {
                    true
                })
            }
            Method::Rays => {
                let plan = plan.by(Method::Rays, 2);
                let ray_ends = |[source, end]: [Cell; 2], ray, steps| {
                    rays::ends_at(rules, plan.size, [source, end, errand.bound.goal], ray, steps)
                };
                trail.follow(&mut Words::new(blocks, plan.packing), plan, moves, work, ray_ends)
            }
            Method::Layers => descend(
                rules,
                plan.by_layers(rules, plan.packing.bytes),
                blocks,
                errand,
                trail,
                work,
            ),
            Method::Tiles => Walks::new(plan.size, blocks, errand).walk_back(trail, work),
        }
    }
}
