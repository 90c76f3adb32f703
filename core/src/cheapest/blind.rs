//! In place of `by_layers`, for one four-way trip over costs that are mostly far above the
//! least. A bound would save few cells there, so this does without.
//!
//! A cell costs the same from every side, so with no bound its first offer is its best. Only unseen
//! neighbours matter then, and a batch of cells can gather those with no branch.

use core::hint::cold_path;

use super::errand::{Errand, Finish, Stop};
use super::plan::{Method, Plan};
use crate::rules::{Rules, Shape};
use crate::storage::stacks::{Refill, Stacks, StacksState};
use crate::storage::words::Words;
use crate::storage::{Memory, spend};
use crate::{Cell, Size};

/// So many cells have fewer than 256 neighbours.
const BATCH: u32 = 63;

/// Whether the cells on the line between the ends cost three times the least, on average. Never under
/// a limit: what counts as over it and what as unreachable would then depend on the target.
#[inline(always)]
pub fn pays(
    rules: &(impl Rules + ?Sized),
    plan: Plan,
    ends: [&[Cell]; 2],
    limit: Option<u32>,
) -> bool {
    const SAMPLES: u32 = 16;
    let (Shape::FourOverCosts { least }, [&[from], &[to]], None) = (rules.shape(), ends, limit)
    else {
        return false;
    };
    let costs = (0..SAMPLES).filter_map(|nth| {
        let between = |from: u16, to: u16| {
            ((u32::from(from) * (SAMPLES - nth) + u32::from(to) * nth) / SAMPLES) as u16
        };
        let cell = Cell::new(between(from.row, to.row), between(from.col, to.col));
        rules.cost(cell, cell)
    });
    let is_suited =
        plan.method == Method::Layers && plan.spacing.are_steps && plan.packing.bytes == 2;
    is_suited && costs.map(|cost| i64::from(cost) - 3 * i64::from(least)).sum::<i64>() >= 0
}

/// A cell's word is settled as soon as the cell is queued, so only a spilled one waits.
#[inline(never)]
pub fn settle(
    rules: &(impl Rules + ?Sized),
    plan: Plan,
    memory: &mut Memory<'_>,
    state: &mut StacksState,
    errand: &mut Errand,
    work: &mut u32,
) -> Stop {
    // Asked again, so that the compiler can index the words and the map as one.
    let (size, packing) = (rules.size(), plan.by(Method::Layers, 2).packing);
    if size != plan.size || memory.blocks.bytes.len() < 2 * size.area() {
        return Stop::BrokenRules;
    }
    let mut words = Words::new(&mut memory.blocks, packing).first(size.area());
    let mut stacks = Stacks::new(memory.queue, plan.spacing.stacks.into(), state);
    let mut unseen = [0; 256];
    while errand.floor < errand.ceiling {
        let (floor, popped) = (errand.floor, stacks.pop_some(BATCH.min(*work)));
        let batch = if !popped.is_empty() {
            *work -= popped.len() as u32;
            popped
        } else if !spend(work) {
            cold_path();
            return Stop::OutOfWork;
        } else if let Some(name) = stacks.pop() {
            cold_path();
            words.rewrite(size.index(Cell::unpack(name)), packing.settled(floor, 0));
            &[name]
        } else {
            match stacks.refill(&mut words.flags) {
                Refill::NextLayer => errand.floor += 1,
                Refill::Again => {}
                Refill::Exhausted => return Stop::OutOfNodes,
                Refill::Block(block) => {
                    cold_path();
                    for (node, cell) in size.cells(packing.nodes_of(block)) {
                        let word = words.get(node);
                        if word.waits_in_layer() {
                            let ahead = packing.above(word.value(), floor);
                            queue(&mut words, &mut stacks, cell.pack(), node, word.value(), ahead);
                        }
                    }
                }
            }
            continue;
        };
        let count = gather(&words, size, batch, &mut unseen);
        stacks.note_progress();
        for &name in unseen.get(..count.into()).unwrap_or_default() {
            let (cell, node) = (Cell::unpack(name), size.index(Cell::unpack(name)));
            let Some(held) = words.try_get(node) else { continue };
            if !held.is_unseen() {
                if held.is_goal()
                    && let Some(cost) = rules.cost(cell, cell)
                {
                    cold_path();
                    errand.finish = Finish::at(floor.saturating_add(cost), cell);
                    return Stop::AtTheEnd;
                }
                continue;
            }
            words.flags.note_write(2 * node);
            match rules.cost(cell, cell) {
                Some(cost) => {
                    queue(&mut words, &mut stacks, name, node, floor.wrapping_add(cost), cost)
                }
                None => words.rewrite(node, packing.dead_end()),
            }
        }
    }
    Stop::AtTheEnd
}

#[inline(always)]
fn queue(
    words: &mut Words<'_>,
    stacks: &mut Stacks<'_>,
    name: u32,
    node: usize,
    cost: u32,
    ahead: u32,
) {
    let packing = words.packing;
    words.rewrite(node, packing.settled(cost, 0));
    if !stacks.push(name, ahead, &mut words.flags, packing.block_of(node)) {
        words.rewrite(node, packing.waiting(cost, false, 0));
    }
}

/// Lists the unseen neighbours of a batch, and says how many there are.
#[inline(always)]
fn gather(words: &Words<'_>, size: Size, batch: &[u32], unseen: &mut [u32; 256]) -> u8 {
    let mut count = 0_u8;
    for &name in batch {
        let (cell, node) = (Cell::unpack(name), size.index(Cell::unpack(name)));
        let mut look = |down: i32, right: i32| {
            let other = node.wrapping_add_signed((down * i32::from(size.cols) + right) as isize);
            if let Some(word) = words.try_get(other) {
                unseen[usize::from(count)] = name.wrapping_add_signed((down << 16) + right);
                count = count.wrapping_add(word.is_unknown().into());
            }
        };
        if cell.col + 1 < size.cols {
            look(0, 1);
        }
        if cell.col > 0 {
            look(0, -1);
        }
        look(1, 0);
        look(-1, 0);
    }
    count
}
