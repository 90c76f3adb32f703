//! How a query begins: its checks, and the marks on its starts and goals.

use core::array;

use super::{Job, Phase, overflow_end};
use crate::cheapest::by_heap::{Nodes, NodesState};
use crate::cheapest::by_layers::Layers;
use crate::cheapest::errand::{Bound, Errand, Finish, Watcher};
use crate::cheapest::plan::{FIELD, Method, Needs, Plan, Purpose, ROUTE};
use crate::cheapest::rays::COMPASS;
use crate::cheapest::{blind, tiles};
use crate::rules::{self, Rules, octile};
use crate::storage::stacks::StacksState;
use crate::storage::words::{Word, Words};
use crate::storage::{Memory, spend};
use crate::{Cell, Error, arch};

impl Job {
    /// The starts of a field are its goals.
    #[inline(always)]
    pub fn begin<'s, const PURPOSE: Purpose>(
        slot: &'s mut Option<Self>,
        memory: &mut Memory<'_>,
        rules: &(impl Rules + ?Sized),
        needs: Needs,
        [starts, goals]: [&[Cell]; 2],
        limit: Option<u32>,
    ) -> Result<(&'s mut Self, Plan), Error> {
        *slot = None;
        let plan = Plan::new(rules, needs);
        let ends = if PURPOSE == FIELD { [goals, starts] } else { [starts, goals] };
        rules::check(rules, plan.size, ends[0], ends[1])?;
        plan.check(rules.max_cost())?;
        if plan.states > 1 && PURPOSE == FIELD {
            return Err(Error::HasStates);
        }
        check_room(memory, plan, rules.max_cost())?;
        memory.blocks.restart();

        let errand = errand::<PURPOSE>(rules, plan, [starts, goals], limit);
        let phase = match plan.method {
            Method::Heap | Method::Rays => Phase::ByHeap(NodesState::EMPTY),
            Method::Layers => {
                Phase::ByStacks(StacksState::new(memory.queue, plan.spacing.stacks.into()))
            }
            Method::Tiles => Phase::Probing(tiles::direct_trail(plan, &errand)),
        };
        let moves = if plan.method == Method::Rays { &COMPASS } else { rules.moves() };
        let job = slot.insert(Self {
            plan,
            needs,
            cells_asked: 0,
            purpose: None,
            phase,
            errand,
            moves: array::from_fn(|nth| moves.get(nth).copied().unwrap_or_default()),
        });
        if plan.method != Method::Tiles {
            for &start in starts {
                job.add_start::<PURPOSE>(memory, rules, plan, start, &mut |_, _| {});
            }
            for &goal in goals {
                job.add_goal(memory, rules, plan, goal);
            }
        }
        job.purpose = Some(PURPOSE);
        Ok((job, plan))
    }

    /// Comes before any [`run`](Self::run) with [`Needs::StartCosts`]: clears the last query away, and
    /// asks of each cell whether it `is_start` under the limit. Says whether it has asked all.
    #[inline(always)]
    pub fn gather_starts<W: Watcher>(
        &mut self,
        memory: &mut Memory<'_>,
        rules: &(impl Rules + ?Sized),
        plan: Plan,
        work: &mut u32,
        watcher: &mut W,
        mut is_start: impl FnMut(&mut W, Cell, u32) -> bool,
    ) -> bool {
        self.purpose = None;
        if memory.blocks.clear_some(work) {
            for (index, cell) in plan.size.cells(self.cells_asked as usize..usize::MAX) {
                if !spend(work) {
                    break;
                } else if is_start(watcher, cell, self.errand.limit) {
                    self.add_start::<FIELD>(memory, rules, plan, cell, watcher);
                }
                self.cells_asked = index as u32 + 1;
            }
        }
        self.purpose = Some(FIELD);
        self.cells_asked as usize == plan.size.area()
    }

    #[inline(always)]
    fn add_start<const PURPOSE: Purpose>(
        &mut self,
        memory: &mut Memory<'_>,
        rules: &(impl Rules + ?Sized),
        plan: Plan,
        cell: Cell,
        watcher: &mut impl Watcher,
    ) {
        for state in (0..plan.states).map(|state| state as u8) {
            let is_passed_over = match PURPOSE {
                FIELD => rules.is_blocked(cell),
                _ => plan.states > 1 && !rules.may_start(cell, state),
            };
            if is_passed_over || claim(memory, plan, plan.node(cell, state)).is_reached() {
                continue;
            }
            let Self { errand, phase, .. } = self;
            match (plan.method, phase) {
                (Method::Heap, Phase::ByHeap(held)) => {
                    let (mut nodes, mut heap) = Nodes::<_, _, PURPOSE, false>::new(
                        rules, plan, memory, held, errand, watcher,
                    );
                    nodes.add_start(&mut heap, cell, state);
                }
                (Method::Rays, Phase::ByHeap(held)) => {
                    let (mut nodes, mut heap) = Nodes::<_, _, PURPOSE, true>::new(
                        rules, plan, memory, held, errand, watcher,
                    );
                    nodes.add_start(&mut heap, cell, state);
                }
                (Method::Layers, Phase::ByStacks(held)) => {
                    Layers::<_, _, PURPOSE>::new(rules, plan, memory, held, errand, watcher)
                        .add_start(cell);
                }
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn add_goal(
        &mut self,
        memory: &mut Memory<'_>,
        rules: &(impl Rules + ?Sized),
        plan: Plan,
        goal: Cell,
    ) {
        // Only rules for the heap can lead onto a wall.
        if plan.method == Method::Heap && rules.is_blocked(goal) {
            return;
        }
        for state in (0..plan.states).map(|state| state as u8).filter(|&state| rules.may_end(state))
        {
            let node = plan.node(goal, state);
            if !claim(memory, plan, node).is_reached() {
                Words::new(&mut memory.blocks, plan.packing).rewrite(node, plan.packing.goal());
            } else if self.errand.ceiling > 0 {
                (self.errand.finish, self.errand.ceiling) =
                    (Finish { state, ..Finish::at(0, goal) }, 0);
            }
        }
    }
}

#[inline(always)]
fn errand<const PURPOSE: Purpose>(
    rules: &(impl Rules + ?Sized),
    plan: Plan,
    [starts, goals]: [&[Cell]; 2],
    limit: Option<u32>,
) -> Errand {
    let start = starts.first().copied().unwrap_or_default();
    let is_blind =
        arch::short_cut(|| Some(blind::pays(rules, plan, [starts, goals], limit))) == Some(true);
    let bound = match plan.spacing.are_steps {
        _ if PURPOSE != ROUTE || is_blind => Bound::NONE,
        _ if plan.method == Method::Rays => {
            Bound::of_trip(start, goals.first().copied().unwrap_or_default())
        }
        true => Bound::of_box(starts, goals),
        false => Bound::of_rules(rules, starts, goals),
    };
    let floor = match plan.method {
        _ if PURPOSE != ROUTE => 0,
        Method::Rays => octile(start, bound.goal),
        Method::Tiles => start.steps_to(bound.goal),
        Method::Heap | Method::Layers => plan.spacing.bound(rules, &bound, start),
    };
    let (limit, shift) = (limit.unwrap_or(u32::MAX), plan.spacing.shift);
    Errand {
        bound,
        start,
        first_floor: floor,
        has_one_start: starts.len() == 1,
        has_one_goal: goals.len() == 1,
        is_blind,
        limit,
        floor,
        ceiling: limit.saturating_add(1).min(overflow_end(rules)),
        finish: Finish::NONE,
        resettles_left: if shift == 0 {
            0
        } else {
            (plan.size.area() as u32).saturating_mul(1 << shift)
        },
    }
}

#[inline(always)]
fn check_room(memory: &Memory<'_>, plan: Plan, max_cost: u32) -> Result<(), Error> {
    let room = memory.blocks.bytes.len();
    if plan.words_len() <= room {
        Ok(())
    } else if plan.size.area() <= room {
        Err(Error::RulesNeedMore { max_cost, states: plan.states })
    } else {
        Err(Error::StorageTooSmall {
            needed: Memory::storage_len(plan.words_len()),
            given: memory.len(),
        })
    }
}

/// Readies an end's word before the last search is cleared away.
#[inline(always)]
fn claim(memory: &mut Memory<'_>, plan: Plan, node: usize) -> Word {
    memory.blocks.claim(node * usize::from(plan.packing.bytes));
    plan.packing.read(memory.blocks.bytes, node)
}
