//! A faster loop for `by_layers`, for one four-way trip over costs that are mostly far above the
//! least. A bound would save few cells there, so this does without.
//!
//! A cell costs the same from every side, so with no bound its first offer is its best. Only unseen
//! neighbours matter then, and a batch of cells can gather those with no branch.

use core::hint::cold_path;

use super::errand::{Errand, Finish};
use super::plan::{Method, Plan};
use crate::Cell;
use crate::rules::{Rules, Shape};
use crate::storage::Memory;
use crate::storage::stacks::{Stacks, StacksState};
use crate::storage::words::Words;

const BATCH: u32 = 64;

/// Whether the cells on the line between the ends cost three times the least, on average.
#[inline(always)]
pub fn pays(rules: &(impl Rules + ?Sized), plan: Plan, from: Cell, to: Cell) -> bool {
    const SAMPLES: u32 = 16;
    let Shape::FourOverCosts { least } = rules.shape() else { return false };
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

/// Settles whole batches for as long as it can, and leaves all else to the usual loop.
#[inline(never)]
pub fn settle(
    rules: &(impl Rules + ?Sized),
    plan: Plan,
    memory: &mut Memory<'_>,
    state: &mut StacksState,
    errand: &mut Errand,
    work: &mut u32,
) {
    // Asked again, so that the compiler can index the words and the map as one.
    let (size, packing) = (rules.size(), plan.by(Method::Layers, 2).packing);
    if size != plan.size || memory.blocks.bytes.len() < 2 * size.area() {
        return;
    }
    let mut words = Words::new(&mut memory.blocks, packing).first(size.area());
    let mut stacks = Stacks::new(memory.queue, plan.spacing.stacks.into(), state);
    let mut unseen = [0; 4 * BATCH as usize];
    while errand.floor < errand.end && *work > 0 {
        let (floor, batch, mut count) = (errand.floor, stacks.pop_some(BATCH.min(*work)), 0);
        *work -= batch.len().max(1) as u32;
        if batch.is_empty() {
            if !stacks.skip_to_next_layer() {
                return *work += 1;
            }
            errand.floor += 1;
            continue;
        }
        for &name in batch {
            let (cell, node) = (Cell::unpack(name), size.index(Cell::unpack(name)));
            let Some(word) = words.try_get(node).filter(|word| word.waits_in_layer()) else {
                continue;
            };
            if word.goal_mark() != 0 {
                cold_path();
                (errand.finish, errand.end) = (Finish::at(floor, cell), floor);
            }
            words.rewrite(node, word.settled_in_layer());
            let mut look = |down: i32, right: i32| {
                let other =
                    node.wrapping_add_signed((down * i32::from(size.cols) + right) as isize);
                if let Some(word) = words.try_get(other) {
                    unseen[count % unseen.len()] = name.wrapping_add_signed((down << 16) + right);
                    count += usize::from(word.is_unknown());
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
        stacks.note_progress();
        for &name in unseen.get(..count).unwrap_or_default() {
            let (cell, node) = (Cell::unpack(name), size.index(Cell::unpack(name)));
            let Some(held) = words.try_get(node).filter(|word| word.is_unknown()) else { continue };
            let Some(cost) = rules.cost(cell, cell) else {
                words.set(node, packing.dead_end());
                continue;
            };
            words.set(node, packing.waiting(floor.wrapping_add(cost), false, held.goal_mark()));
            stacks.push(name, cost, &mut words.flags, packing.block_of(node));
        }
    }
}
