//! A frontier for any costs: a binary heap on keys that no two nodes share, so that nodes come out
//! in one order whatever its capacity.
//!
//! A block with spilled nodes notes the place of its best one, and a [`Tournament`] leads to the
//! best block. When that beats the heap's own best, the block's waiting nodes are pushed again.

use core::mem;

use super::blocks::{PLAIN, SPILLED};
use super::tournament::{NO_KEY, Tournament};
use super::words::Words;

/// How a search orders its nodes.
pub trait Keys: Copy {
    /// How many nodes there are.
    fn nodes(&self) -> usize;

    /// The key of a node, if it is waiting.
    fn key_of(&self, words: &Words<'_>, node: usize) -> Option<u64>;

    fn node_of(&self, key: u64) -> usize;
}

/// All of a [`Heap`] that lasts from one time slice to the next.
pub struct HeapState {
    len: usize,
    /// The best key pushed since the last pop. It is often the next, and then skips the heap.
    hand: u64,
    least_spilled: u64,
    /// Until then the tournament holds what an earlier search left there.
    has_spilled: bool,
}

impl HeapState {
    pub const EMPTY: Self =
        Self { len: 0, hand: NO_KEY, least_spilled: NO_KEY, has_spilled: false };
}

/// A key takes two entries of the queue.
type Slot = [u32; 2];

pub struct Heap<'a> {
    slots: &'a mut [Slot],
    tree: &'a mut [[u8; 8]],
    state: &'a mut HeapState,
}

impl<'a> Heap<'a> {
    #[inline(always)]
    pub fn new(entries: &'a mut [u32], tree: &'a mut [u8], state: &'a mut HeapState) -> Self {
        Self { slots: entries.as_chunks_mut().0, tree: tree.as_chunks_mut().0, state }
    }

    /// A node whose key falls is pushed again, so `pop` may give one that is settled.
    #[inline(always)]
    pub fn push(&mut self, words: &mut Words<'_>, keys: impl Keys, key: u64) {
        let other = key.max(self.state.hand);
        self.state.hand = key.min(self.state.hand);
        if other == NO_KEY {
        } else if self.state.len < self.slots.len() {
            self.state.len += 1;
            sift_up(self.slots, self.state.len - 1, other);
        } else {
            self.spill(words.reborrow(), &{ keys }, other);
        }
    }

    /// As [`push`](Self::push), in one copy for all but the hot loop.
    #[inline(never)]
    pub fn push_seldom(&mut self, mut words: Words<'_>, keys: &impl Keys, key: u64) {
        self.push(&mut words, *keys, key);
    }

    /// The least key, or `None` if it is time to [`restock`](Self::restock).
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u64> {
        let HeapState { len, hand, least_spilled, .. } = *self.state;
        let top = self.slots.first().filter(|_| len > 0).map_or(NO_KEY, read);
        if top.min(hand) > least_spilled.min(NO_KEY - 1) {
            return None;
        }
        self.state.hand = NO_KEY;
        if top < hand {
            let filler = if hand == NO_KEY {
                self.state.len -= 1;
                self.slots.get(len - 1).map_or(NO_KEY, read)
            } else {
                hand
            };
            replace_top(self.slots.get_mut(..self.state.len).unwrap_or_default(), filler);
        }
        Some(top.min(hand))
    }

    /// Leaves out `key` or the last leaf, whichever is worse, so that nodes of the far future cannot
    /// keep all others out.
    #[cold]
    #[inline(never)]
    fn spill(&mut self, mut words: Words<'_>, keys: &impl Keys, mut key: u64) {
        if let Some(last) = self.slots.last().map(read).filter(|&last| last > key) {
            sift_up(self.slots, self.slots.len() - 1, mem::replace(&mut key, last));
        }
        if !mem::replace(&mut self.state.has_spilled, true) {
            self.tree.fill(NO_KEY.to_ne_bytes());
        }
        let node = keys.node_of(key);
        if keys.key_of(&words, node) != Some(key) {
            // It is settled, or is held under a better key.
            return;
        }
        let packing = words.packing;
        let block = packing.block_of(node);
        if key < least_in(&words, keys, block) {
            let place = node - packing.nodes_of(block).start;
            words.flags.set_note(block, SPILLED | place as u8);
        }
        let mut tournament = Tournament { root: self.state.least_spilled, below: self.tree };
        tournament.lower(block, key);
        self.state.least_spilled = tournament.root;
    }

    /// Takes back the best spilled block. False if no node is waiting.
    #[cold]
    #[inline(never)]
    pub fn restock(&mut self, mut words: Words<'_>, keys: impl Keys) -> bool {
        if self.state.least_spilled == NO_KEY {
            return false;
        }
        let mut tournament = Tournament { root: self.state.least_spilled, below: self.tree };
        let (group, written) = (tournament.best_group(), words.flags.written());
        let (mut best, mut least, mut second) = (group.start, NO_KEY, NO_KEY);
        let mut blocks = group.start..group.end.min(written.end);
        while let Some(block) = words.flags.next_noted(&mut blocks, SPILLED) {
            let key = least_in(&words, &keys, block);
            second = second.min(least.max(key));
            if key < least {
                (best, least) = (block, key);
            }
        }
        tournament.replace(best, second);
        self.state.least_spilled = tournament.root;
        if least != NO_KEY {
            words.flags.set_note(best, PLAIN);
            for node in words.packing.nodes_of(best).take_while(|&node| node < keys.nodes()) {
                if let Some(key) = keys.key_of(&words, node) {
                    self.push_seldom(words.reborrow(), &keys, key);
                }
            }
        }
        true
    }

    /// Clears `bit` in each key up to `last`. All of those have it, so their order stays.
    pub fn clear_bit(&mut self, bit: u64, last: u64) {
        let cleared = |key: u64| (key <= last).then_some(key & !bit);
        let HeapState { len, hand, least_spilled, has_spilled } = self.state;
        for key in [hand, least_spilled] {
            *key = cleared(*key).unwrap_or(*key);
        }
        let (slots, tree) = (self.slots.get_mut(..*len).unwrap_or_default(), &mut *self.tree);
        from_the_root(|place| {
            cleared(read(slots.get(place - 1)?)).map(|key| write(slots, place - 1, key))
        });
        from_the_root(|place| {
            let Some(below) = place.checked_sub(2) else { return has_spilled.then_some(()) };
            let slot = tree.get_mut(below)?;
            cleared(u64::from_ne_bytes(*slot)).map(|key| *slot = key.to_ne_bytes())
        });
    }
}

/// No spilled node of `block` has a lower key. If its best has since been settled, that is 0.
#[inline]
fn least_in(words: &Words<'_>, keys: &impl Keys, block: usize) -> u64 {
    let (note, first) = (words.flags.note(block), words.packing.nodes_of(block).start);
    if note & SPILLED == 0 {
        return NO_KEY;
    }
    keys.key_of(words, first + usize::from(note & !SPILLED)).unwrap_or(0)
}

/// Walks a binary tree whose root is place 1, and goes below each place for which `visit` is `Some`.
fn from_the_root(mut visit: impl FnMut(usize) -> Option<()>) {
    let mut place: usize = 1;
    while place > 0 {
        place = match visit(place) {
            Some(()) => 2 * place,
            // Up from each right child, and then across to the right.
            None => match place >> place.trailing_ones() {
                0 => 0,
                left => left + 1,
            },
        };
    }
}

#[inline(always)]
fn read(&[low, high]: &Slot) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline(always)]
fn write(slots: &mut [Slot], place: usize, key: u64) {
    // Only the removal of the last key has no slot.
    if let Some(slot) = slots.get_mut(place) {
        *slot = [key as u32, (key >> 32) as u32];
    }
}

/// Puts `key` into the hole at `place`, or above it.
fn sift_up(slots: &mut [Slot], mut place: usize, key: u64) {
    while place > 0
        && let Some(parent) = slots.get((place - 1) / 2).map(read)
        && parent > key
    {
        write(slots, place, parent);
        place = (place - 1) / 2;
    }
    write(slots, place, key);
}

/// Most keys belong near the bottom, so the hole goes all the way down first, with no branch to
/// mispredict.
#[inline]
fn replace_top(slots: &mut [Slot], key: u64) {
    let mut place = 0;
    while let Some([left, right]) = slots.get(2 * place + 1..).and_then(<[Slot]>::first_chunk) {
        let (left, right) = (read(left), read(right));
        write(slots, place, left.min(right));
        place = 2 * place + 1 + usize::from(right < left);
    }
    if let Some(only_child) = slots.get(2 * place + 1).map(read) {
        write(slots, place, only_child);
        place = 2 * place + 1;
    }
    sift_up(slots, place, key);
}
