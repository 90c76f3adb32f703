//! A frontier for small costs: nodes wait in *layers*, and a ring has a stack for each of the next
//! few. The order within a layer depends on the capacity, so nothing that the caller sees may.
//!
//! ```text
//! | the top of each stack | a page for each stack | pages for whichever needs them |
//! ```
//!
//! A page's first entry links to the page below it, or to the next free one.

use core::hint::cold_path;
use core::mem;
use core::ops::Range;

use super::blocks::{Flags, PLAIN, SPILLED};
use super::spend;

pub const MOST_STACKS: u32 = 64;

/// No node has this name, and no page this place.
const NONE: u32 = u32::MAX;

/// All of some [`Stacks`] that lasts from one time slice to the next, beside the queue.
pub struct StacksState {
    /// The number of the layer that is due, and how many more may be empty before all are.
    layer: u32,
    patience: u32,
    /// The entries in a page, a power of two.
    page: u32,
    /// The first page that was never used, and the last that was given back.
    unused: u32,
    free: u32,
    /// One more node that is due, so that even a queue with no room gets on.
    hand: u32,
    /// Whether any node is spilled, and whether one is that is due.
    has_spilled: bool,
    has_spilled_due: bool,
    /// The blocks still to look through for spilled nodes.
    unspilling: Range<usize>,
}

impl StacksState {
    /// So many empty stacks: a power of two.
    #[inline(always)]
    pub fn new(queue: &mut [u32], count: u32) -> Self {
        let mut page = 4;
        while page * count <= queue.len() as u32 / 4 {
            page *= 2;
        }
        for (nth, top) in (0..count).zip(queue) {
            *top = nth * page + 1;
        }
        Self {
            layer: 0,
            patience: count,
            page,
            unused: count * page,
            free: NONE,
            hand: NONE,
            has_spilled: false,
            has_spilled_due: false,
            unspilling: 0..0,
        }
    }
}

/// What comes after the last node that was due.
pub enum Refill {
    /// Push each waiting node of this block again.
    Block(usize),
    /// Pop again.
    Again,
    /// The next layer has begun.
    NextLayer,
    /// No node is waiting.
    Exhausted,
}

pub struct Stacks<'a> {
    /// Where each stack's next entry goes. A tiny queue has none, and is always full.
    tops: &'a mut [u32],
    entries: &'a mut [u32],
    count: u32,
    state: &'a mut StacksState,
}

impl<'a> Stacks<'a> {
    #[inline(always)]
    pub fn new(queue: &'a mut [u32], count: u32, state: &'a mut StacksState) -> Self {
        let (tops, entries) = queue.split_at_mut_checked(count as usize).unwrap_or_default();
        Self { tops, entries, count, state }
    }

    /// As [`push`](Self::push) for a node that is due, in less code and more time.
    #[inline(always)]
    pub fn push_start(&mut self, name: u32, flags: &mut Flags<'_>, block: usize) {
        self.state.spill(name, 0, flags, block);
    }

    /// Queues a node so many layers `ahead`. With no room, it flags the node's `block` and is false.
    #[inline(always)]
    pub fn push(&mut self, name: u32, ahead: u32, flags: &mut Flags<'_>, block: usize) -> bool {
        let state = &mut *self.state;
        if let Some(top) =
            self.tops.get_mut((state.layer.wrapping_add(ahead) & (self.count - 1)) as usize)
            && (*top & (state.page - 1) != 0 || state.grow(top, self.entries))
            && let Some(entry) = self.entries.get_mut(*top as usize)
        {
            (*entry, *top) = (name, *top + 1);
            true
        } else {
            cold_path();
            state.spill(name, ahead, flags, block)
        }
    }

    /// Queues those of `names` that are `wanted`, with no branch on which. If the top page lacks the
    /// room for all, it queues none and is false.
    #[inline(always)]
    pub fn push_some<const N: usize>(
        &mut self,
        names: [u32; N],
        wanted: [bool; N],
        ahead: u32,
    ) -> bool {
        let nth = self.state.layer.wrapping_add(ahead) & (self.count - 1);
        let Some(top) = self.tops.get_mut(nth as usize) else { return false };
        let has_room = top.wrapping_neg() & (self.state.page - 1) >= N as u32;
        let slots = self.entries.get_mut(*top as usize..*top as usize + N);
        let (Some(slots), true) = (slots, has_room) else { return false };
        let mut count = 0;
        for (name, is_wanted) in names.into_iter().zip(wanted) {
            if let Some(slot) = slots.get_mut(count) {
                *slot = name;
            }
            count += usize::from(is_wanted);
        }
        *top += count as u32;
        true
    }

    /// A node that is due. One that was pushed again comes out again.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        let state = &mut *self.state;
        if let Some(top) = self.tops.get_mut((state.layer & (self.count - 1)) as usize)
            && (*top & (state.page - 1) != 1
                || *top > self.count * state.page && state.shrink(top, self.entries))
        {
            *top -= 1;
            return self.entries.get(*top as usize).copied();
        }
        Some(mem::replace(&mut state.hand, NONE)).filter(|&hand| hand != NONE)
    }

    /// Pops up to `most` nodes at once, but none from below the top page.
    #[inline(always)]
    pub fn pop_some(&mut self, most: u32) -> &[u32] {
        let Some(top) = self.tops.get_mut((self.state.layer & (self.count - 1)) as usize) else {
            return &[];
        };
        let end = *top as usize;
        *top -= (top.wrapping_sub(1) & (self.state.page - 1)).min(most);
        self.entries.get(*top as usize..end).unwrap_or_default()
    }

    /// Says that a node of this layer was still waiting.
    #[inline(always)]
    pub fn note_progress(&mut self) {
        self.state.patience = self.count;
    }

    /// One step of work towards the next `pop`.
    #[inline(always)]
    pub fn refill(&mut self, flags: &mut Flags<'_>) -> Refill {
        let state = &mut *self.state;
        if !state.unspilling.is_empty() {
            cold_path();
            let Some(block) = flags.next_noted(&mut state.unspilling, SPILLED) else {
                return Refill::Again;
            };
            flags.set_note(block, PLAIN);
            return Refill::Block(block);
        }
        if mem::take(&mut state.has_spilled) {
            cold_path();
            state.unspilling = flags.written();
            if mem::take(&mut state.has_spilled_due) {
                return Refill::Again;
            }
        }
        state.layer = state.layer.wrapping_add(1);
        if spend(&mut state.patience) { Refill::NextLayer } else { Refill::Exhausted }
    }
}

impl StacksState {
    /// Puts another page on a stack, if there is one.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, top: &mut u32, entries: &mut [u32]) -> bool {
        let page = if self.free == NONE { self.unused } else { self.free };
        let Some(link) = entries.get_mut(page as usize) else { return false };
        if self.free == NONE {
            self.unused += self.page;
        } else {
            self.free = *link;
        }
        *link = mem::replace(top, page + 1);
        true
    }

    /// Gives back the empty page on top of a stack.
    #[inline(always)]
    fn shrink(&mut self, top: &mut u32, entries: &mut [u32]) -> bool {
        cold_path();
        let Some(link) = entries.get_mut(*top as usize - 1) else { return false };
        *top = mem::replace(link, mem::replace(&mut self.free, *top - 1));
        true
    }

    #[inline(always)]
    fn spill(&mut self, name: u32, ahead: u32, flags: &mut Flags<'_>, block: usize) -> bool {
        let is_taken = ahead == 0 && self.hand == NONE;
        if is_taken {
            self.hand = name;
        } else {
            (self.has_spilled, self.has_spilled_due) = (true, self.has_spilled_due || ahead == 0);
            flags.set_note(block, SPILLED);
        }
        is_taken
    }
}
