//! A* with two buckets, for routes with no jumps. It searches from the goal, and h is the Manhattan
//! distance to the start.
//!
//! A step towards the start keeps f = g + h, and a step away adds 2. So the open list is two stacks in the
//! scratch bytes, one for the least f and one for the next. A cell is closed once, with its least g, and
//! its record then holds the step to its parent.

use core::mem;

use crate::breadth_first::STEPS;
use crate::jump::depth_first::Choice;
use crate::jump::layout::Layout;
use crate::jump::records::{Records, UNSEEN, note_write};
use crate::miss::NeverMisses;
use crate::{Cell, Progress};

/// Puts the route at the front of `scratch`. `Searching` means that a stack was too short.
pub fn search(records: &mut Records<'_>, scratch: &mut [u8], from: Cell, to: Cell) -> Progress {
    records.restart(to);
    let mut detours = 0;
    let is_found =
        expand_until(records.layout, records.cells, records.flags, scratch, to, from, &mut detours);
    records.radius = u32::from(from.row.abs_diff(to.row)) + detours;
    let moves = from.steps_to(to) + 2 * detours;
    match is_found {
        None => return Progress::Searching,
        Some(false) => return Progress::Unreachable,
        Some(true) => {}
    }
    let mut cell = from;
    for choice in scratch.get_mut(..moves as usize).never_misses().unwrap_or_default() {
        let step = usize::from(records.value(cell)) % STEPS.len();
        (*choice, cell) = (Choice::STEPS[step].0, cell.moved(STEPS[step]));
    }
    Progress::Found(moves)
}

/// Whether `target` can be reached from `origin`, with `detours` steps away from it.
#[inline(never)]
fn expand_until(
    layout: Layout,
    cells: &mut [u8],
    flags: &mut [u8],
    scratch: &mut [u8],
    origin: Cell,
    target: Cell,
    detours: &mut u32,
) -> Option<bool> {
    let slots = scratch.as_chunks_mut().0;
    let (one, other) = slots.split_at_mut(slots.len() / 2);
    let (mut now, mut later) = (Stack { slots: one, len: 0 }, Stack { slots: other, len: 0 });
    now.push(Arrival::new(origin, 0));
    loop {
        if now.len == 0 && later.len > 0 {
            mem::swap(&mut now, &mut later);
            *detours += 1;
        }
        let Some(arrival) = now.pop() else { return Some(false) };
        let (cell, index) = (arrival.cell(), layout.index(arrival.cell()));
        let Some(value @ &mut UNSEEN) = cells.get_mut(index).never_misses() else { continue };
        *value = arrival.record();
        note_write(flags, index);
        if cell == target {
            return Some(true);
        }
        if !later.has_room() {
            later.retain(|cell| cells.get(layout.index(cell)) == Some(&UNSEEN))?;
        }
        if !now.has_room() {
            return None;
        }
        let first = layout.first_neighbour(index);
        let around = cells.get(first..).and_then(|on| on.get(..layout.span())).never_misses()?;
        let nears = [
            cell.col < target.col,
            cell.row < target.row,
            cell.col > target.col,
            cell.row > target.row,
        ];
        // The steps along a row end up on top, so a route across open ground has one bend.
        for &step in &[3, 1, 2, 0] {
            let (step, offset) = (step % 4, layout.steps()[step % 4]);
            if around.get(offset) == Some(&UNSEEN) {
                let next = Arrival::new(cell.moved(STEPS[step]), step);
                if nears[step] { now.push(next) } else { later.push(next) }
            }
        }
    }
}

/// An open node: a packed cell, with the step that enters it in the top two bits.
#[derive(Clone, Copy)]
struct Arrival(u32);

impl Arrival {
    #[inline]
    fn new(cell: Cell, step: usize) -> Self {
        Self((step as u32) << 30 | cell.pack())
    }

    #[inline]
    fn cell(self) -> Cell {
        Cell::unpack(self.0 & u32::MAX >> 2)
    }

    /// The cell's record. Modulo 4 it is the step to the parent, and it is never `UNSEEN`.
    #[inline]
    fn record(self) -> u8 {
        (self.0 >> 30) as u8 + 2
    }
}

struct Stack<'a> {
    slots: &'a mut [[u8; 4]],
    len: usize,
}

impl Stack<'_> {
    /// Whether all the steps from one cell fit.
    #[inline]
    fn has_room(&self) -> bool {
        self.len + STEPS.len() <= self.slots.len()
    }

    #[inline]
    fn push(&mut self, arrival: Arrival) {
        if let Some(slot) = self.slots.get_mut(self.len).never_misses() {
            (*slot, self.len) = (arrival.0.to_ne_bytes(), self.len + 1);
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<Arrival> {
        self.len = self.len.checked_sub(1)?;
        self.slots.get(self.len).never_misses().map(|&slot| Arrival(u32::from_ne_bytes(slot)))
    }

    /// Drops the arrivals at unwanted cells. `None` if it is still over half full.
    #[inline]
    fn retain(&mut self, is_wanted: impl Fn(Cell) -> bool) -> Option<()> {
        for nth in 0..mem::take(&mut self.len) {
            let arrival = Arrival(u32::from_ne_bytes(*self.slots.get(nth).never_misses()?));
            if is_wanted(arrival.cell()) {
                self.push(arrival);
            }
        }
        (self.len <= self.slots.len() / 2).then_some(())
    }
}
