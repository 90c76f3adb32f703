//! A frontier so narrow that it needs no queue, whose bookkeeping would double the cost of a corridor.
#![allow(dead_code, reason = "a chip's loop has no ring")]

/// Entries in order. Its ends wrap round by themselves, and need no range check.
pub struct Ring<'a> {
    entries: &'a mut [u32; 256],
    head: u8,
    tail: u8,
}

impl<'a> Ring<'a> {
    /// The widest frontier that leaves room for the next level, if a cell has this many moves.
    pub const fn narrow(moves: u8) -> u8 {
        u8::MAX / (moves + 1)
    }

    #[inline(always)]
    pub fn new(entries: &'a mut [u32; 256]) -> Self {
        Self { entries, head: 0, tail: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> u8 {
        self.tail.wrapping_sub(self.head)
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, entry: u32) {
        debug_assert!(self.len() < u8::MAX);
        self.entries[usize::from(self.tail)] = entry;
        self.tail = self.tail.wrapping_add(wanted.into());
    }

    /// Any value if the ring is empty.
    #[inline(always)]
    pub fn front(&self) -> u32 {
        self.entries[usize::from(self.head)]
    }

    #[inline(always)]
    pub fn pop(&mut self) -> u32 {
        debug_assert!(self.len() > 0);
        let entry = self.front();
        self.head = self.head.wrapping_add(1);
        entry
    }

    /// Expands whole levels, while the frontier is from 1 to `narrow` and `begin_level` agrees.
    #[inline(always)]
    pub fn run<S>(
        &mut self,
        narrow: u8,
        state: &mut S,
        begin_level: impl Fn(&mut S) -> bool,
        mut expand: impl FnMut(&mut S, u32, &mut Ring<'_>),
    ) {
        // The ends of a copy can stay in registers.
        let mut ring = Ring { entries: self.entries, head: self.head, tail: self.tail };
        while ring.len().wrapping_sub(1) < narrow && begin_level(state) {
            let level_end = ring.tail;
            loop {
                expand(state, ring.pop(), &mut ring);
                if ring.head == level_end {
                    break;
                }
            }
        }
        (self.head, self.tail) = (ring.head, ring.tail);
    }
}
