//! A min-heap of 64-bit keys in the lent queue.
//!
//! The least key pushed since the last pop is cached outside the heap. In A* it is often the next to
//! be popped, and then it costs no sifting. The cache also lets a queue of no entries make progress.

use core::{hint, mem};

use crate::arch;

/// Above any real key. For `u64::MAX`, a microcontroller would link a routine to fill memory.
pub const NO_KEY: u64 = u64::MAX - 1;

/// The children of a key: 2 or 4. Four halve the depth, and a desktop compares them side by side.
const ARITY: usize = if arch::IS_DESKTOP { 4 } else { 2 };

/// All of a [`Heap`] that lasts from one time slice to the next, beside the queue.
pub struct HeapState {
    len: usize,
    cached_minimum: u64,
}

impl HeapState {
    pub const EMPTY: Self = Self { len: 0, cached_minimum: NO_KEY };
}

/// A key takes two entries of the queue.
type Slot = [u32; 2];

pub struct Heap<'a> {
    slots: &'a mut [Slot],
    state: &'a mut HeapState,
}

impl<'a> Heap<'a> {
    #[inline]
    pub fn new(queue: &'a mut [u32], state: &'a mut HeapState) -> Self {
        Self { slots: queue.as_chunks_mut().0, state }
    }

    #[inline]
    pub fn reborrow(&mut self) -> Heap<'_> {
        Heap { slots: self.slots, state: self.state }
    }

    /// Adds a key. If the heap is full it gives one back, which is never the least.
    #[inline]
    #[must_use]
    pub fn push(&mut self, key: u64) -> Option<u64> {
        let greater = key.max(self.state.cached_minimum);
        self.state.cached_minimum = key.min(self.state.cached_minimum);
        if greater == NO_KEY {
            None
        } else if self.state.len < self.slots.len() {
            self.state.len += 1;
            sift_up(self.slots, self.state.len - 1, greater);
            None
        } else {
            Some(swap_with_leaf(self.slots, greater))
        }
    }

    /// The least key, or [`NO_KEY`].
    #[inline]
    pub fn peek(&self) -> u64 {
        self.root().min(self.state.cached_minimum)
    }

    /// Removes the key that [`peek`](Self::peek) gives.
    #[inline(always)]
    pub fn pop(&mut self) {
        let mut filler = mem::replace(&mut self.state.cached_minimum, NO_KEY);
        if self.root() < filler {
            if filler == NO_KEY {
                self.state.len -= 1;
                filler = self.slots.get(self.state.len).map_or(NO_KEY, read);
            }
            replace_root(self.slots.get_mut(..self.state.len).unwrap_or_default(), filler);
        }
    }

    /// Takes `amount` off every key up to `last`, which leaves their order as it is.
    #[cold]
    pub fn lower_up_to(&mut self, last: u64, amount: u64) {
        let lowered = |key: u64| (key <= last).then(|| key.wrapping_sub(amount));
        let HeapState { len, cached_minimum } = self.state;
        *cached_minimum = lowered(*cached_minimum).unwrap_or(*cached_minimum);
        let slots = self.slots.get_mut(..*len).unwrap_or_default();
        walk_from_root::<ARITY>(|place| {
            let key = slots.get(place).map(read).and_then(lowered);
            key.inspect(|&key| write(slots, place, key)).is_some()
        });
    }

    #[inline]
    fn root(&self) -> u64 {
        self.slots.first().filter(|_| self.state.len > 0).map_or(NO_KEY, read)
    }
}

/// Walks depth first through a tree in which the children of place `n` are the `ARITY` places from
/// `ARITY * n + 1`. It goes below a place only if `visit` returns true for it.
pub fn walk_from_root<const ARITY: usize>(mut visit: impl FnMut(usize) -> bool) {
    let mut place = 0;
    loop {
        while visit(place) {
            place = ARITY * place + 1;
        }
        // After a last child, its parent's subtree is finished.
        while place.is_multiple_of(ARITY) {
            if place == 0 {
                return;
            }
            place = (place - 1) / ARITY;
        }
        place += 1;
    }
}

#[inline]
fn read(&[low, high]: &Slot) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline]
fn write(slots: &mut [Slot], place: usize, key: u64) {
    // There is no slot only when the last key has just been popped.
    if let Some(slot) = slots.get_mut(place) {
        *slot = [key as u32, (key >> 32) as u32];
    }
}

/// Keeps the lesser of `key` and a leaf, and returns the other. If a full heap only refused new keys, it
/// would soon hold nothing but keys of the far future. A desktop's heap is so large that the same would
/// happen if it always tried the last leaf, so there a hash of the key picks one.
#[cold]
fn swap_with_leaf(slots: &mut [Slot], key: u64) -> u64 {
    let hash = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize;
    let before_last = if arch::IS_DESKTOP { hash % (slots.len() / 2).max(1) } else { 0 };
    let place = slots.len().wrapping_sub(1 + before_last);
    let Some(leaf) = slots.get(place).map(read).filter(|&leaf| leaf > key) else { return key };
    sift_up(slots, place, key);
    leaf
}

/// Puts `key` into the hole at `place`, or above it.
#[inline]
fn sift_up(slots: &mut [Slot], mut place: usize, key: u64) {
    while place > 0
        && let Some(parent) = slots.get((place - 1) / ARITY).map(read)
        && parent > key
    {
        write(slots, place, parent);
        place = (place - 1) / ARITY;
    }
    write(slots, place, key);
}

/// Most keys belong near the bottom. So the hole first goes all the way down, with no branch to
/// mispredict, and `key` is then sifted up from there.
#[inline]
fn replace_root(slots: &mut [Slot], key: u64) {
    let mut place = 0;
    while let Some(children) =
        slots.get(ARITY * place + 1..).and_then(<[Slot]>::first_chunk::<ARITY>)
    {
        let lesser_of_two = |nth: usize| {
            let (left, right) = (read(&children[nth]), read(&children[nth + 1]));
            (left.min(right), nth + usize::from(right < left))
        };
        let (first, last) = (lesser_of_two(0), lesser_of_two(ARITY - 2));
        let (least, nth) = hint::select_unpredictable(last.0 < first.0, last, first);
        write(slots, place, least);
        place = ARITY * place + 1 + nth;
    }
    // The last parent has fewer children, and they are leaves. Its last one stands in for any that it lacks.
    let mut child = ARITY * place + 1;
    if let Some(mut least) = slots.get(child).map(read) {
        for sibling in (child + 1..child + ARITY - 1).map(|it| it.min(slots.len() - 1)) {
            let other = slots.get(sibling).map_or(NO_KEY, read);
            (child, least) =
                hint::select_unpredictable(other < least, (sibling, other), (child, least));
        }
        write(slots, place, least);
        place = child;
    }
    sift_up(slots, place, key);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drained<const N: usize>(heap: &mut Heap<'_>) -> [u64; N] {
        let keys = [(); N].map(|()| (heap.peek(), heap.pop()).0);
        assert_eq!(heap.peek(), NO_KEY);
        keys
    }

    #[test]
    fn keys_come_out_least_first() {
        let (mut queue, mut state) = ([0xa5; 200], HeapState::EMPTY);
        let mut heap = Heap::new(&mut queue, &mut state);
        for nth in 0..101 {
            assert_eq!(heap.push((nth * 37 % 101) << 30), None);
        }
        assert_eq!(drained::<101>(&mut heap), core::array::from_fn(|nth| (nth as u64) << 30));
    }

    #[test]
    fn a_full_heap_gives_a_key_back_and_keeps_the_least() {
        let (mut queue, mut state) = ([0; 2], HeapState::EMPTY);
        let mut heap = Heap::new(&mut queue, &mut state);
        assert_eq!([5, 9, 7, 1].map(|key| heap.push(key)), [None, None, Some(9), Some(7)]);
        assert_eq!(drained(&mut heap), [1, 5]);
    }

    #[test]
    fn only_the_least_keys_are_lowered() {
        let (mut queue, mut state) = ([0; 20], HeapState::EMPTY);
        let mut heap = Heap::new(&mut queue, &mut state);
        for key in [25, 13, 21, 11, 14, 22, 12] {
            assert_eq!(heap.push(key), None);
        }
        heap.lower_up_to(19, 10);
        assert_eq!(drained(&mut heap), [1, 2, 3, 4, 21, 22, 25]);
    }
}
