//! The open list of windows: a ring of buckets, each a stack that is linked through the windows' own slots.
//! A window is in it at most once, so it cannot overflow.
//!
//! The order is only roughly that of f. A bucket holds several values, which may cost an expansion but never
//! the answer, since a search goes on until no window is open.
//!
//! The slots lie in the solver's scratch bytes, and a stamp tells this search's from older ones.

use core::hint::select_unpredictable;

use super::sweep::{NEIGHBOURS, SIDE};
use crate::miss::NeverMisses;
use crate::{Cell, Size};

/// The cells from one window to the next.
pub const STRIDE: u16 = SIDE as u16 - 1;

const BUCKETS: u32 = u64::BITS;

/// A word of the scratch bytes.
type Word = [u8; 4];

/// The least f and the least g of a window's cells that have improved.
#[derive(Clone, Copy)]
pub struct Keys {
    pub f: u32,
    pub g: u32,
}

// The words of a window's slot. While it is open, the first is the search's stamp plus its bucket's place
// in the ring. The links are the windows below it and above it in that stack. A link is a packed row and
// column, because an index would take a division to pop.
const MARK: usize = 0;
const F: usize = 1;
const G: usize = 2;
const BELOW: usize = 3;
const ABOVE: usize = 4;
type Slot = [Word; 5];

/// A link to no window. It leads to a spare slot, so that a write through it needs no branch.
const NONE: u32 = u32::MAX;

const NONE_EARLY: (u32, u32) = (0, u32::MAX);

/// All of [`OpenWindows`] that lasts from one time slice to the next, beside the scratch bytes.
pub struct Ring {
    /// A multiple of [`BUCKETS`], and not 0.
    stamp: u32,
    /// Each bucket holds `1 << width_bits` values of f.
    width_bits: u32,
    /// The bucket in hand, counted from an f of 0.
    current: u32,
    /// A bit for each place in the ring whose stack is not empty.
    occupied: u64,
    /// How many windows are open.
    len: u32,
    /// How many in a row have been popped too early, and their least f.
    early: (u32, u32),
}

impl Ring {
    /// The scratch begins with the stamp of the last search. A bucket is about as wide as `least_cost`.
    pub fn new(scratch: &mut [u8], least_cost: u32, f_start: u32) -> Self {
        let mut stamp = scratch.first_chunk().map_or(0, |&word| read(word)).wrapping_add(BUCKETS);
        if stamp == 0 {
            scratch.fill(0);
            stamp = BUCKETS;
        }
        scratch.iter_mut().zip(stamp.to_ne_bytes()).for_each(|(held, byte)| *held = byte);
        let width_bits = least_cost.checked_ilog2().unwrap_or(0);
        Self {
            stamp,
            width_bits,
            current: f_start >> width_bits,
            occupied: 0,
            len: 0,
            early: NONE_EARLY,
        }
    }
}

pub struct OpenWindows<'a> {
    windows: Size,
    /// The window on top of each stack.
    tops: &'a mut [Word; BUCKETS as usize],
    /// One for each window, and a spare one at the end.
    slots: &'a mut [Slot],
    ring: &'a mut Ring,
}

impl<'a> OpenWindows<'a> {
    #[inline]
    pub fn new(scratch: &'a mut [u8], size: Size, ring: &'a mut Ring) -> Option<Self> {
        let count = |side: u16| side.saturating_sub(1).div_ceil(STRIDE).max(1);
        let windows = Size::new(count(size.rows), count(size.cols));
        let (tops, slots) = scratch.as_chunks_mut().0.get_mut(1..)?.split_first_chunk_mut()?;
        Some(Self { windows, tops, slots: slots.as_chunks_mut().0, ring })
    }

    /// Opens a window of the map. One that is open already keeps the lesser of each key. That is too
    /// random to branch on.
    #[inline(always)]
    pub fn push(&mut self, window: Cell, keys: Keys) -> Option<()> {
        let link = window.pack();
        let Ring { stamp, width_bits, current, .. } = *self.ring;
        let index = self.windows.index(window);
        let [mark, f, g, below, above] = self.slots.get(index).never_misses()?.map(read);
        let mut is_new = mark.wrapping_sub(stamp) >= BUCKETS;
        self.ring.len += u32::from(is_new);
        let least = |new: u32, held: u32| new.min(select_unpredictable(is_new, u32::MAX, held));
        let (f, g) = (least(keys.f, f), least(keys.g, g));

        // An f beyond the ring waits in its last bucket.
        let ahead = (keys.f >> width_bits).saturating_sub(current).min(BUCKETS - 1);
        if !is_new & (ahead < mark.wrapping_sub(current) % BUCKETS) {
            self.remove(link, mark % BUCKETS, below, above);
            is_new = true;
        }
        let place = current.wrapping_add(ahead) % BUCKETS;
        let is_occupied = self.ring.occupied >> place & 1 == 1;
        let top = select_unpredictable(is_occupied, read(self.tops[place as usize]), NONE);
        let if_new = |new: u32, held: u32| select_unpredictable(is_new, new, held);
        let slot = self.slots.get_mut(index).never_misses()?;
        [slot[MARK], slot[F], slot[G], slot[BELOW]] =
            [if_new(stamp | place, mark), f, g, if_new(top, below)].map(u32::to_ne_bytes);
        self.slot(if_new(top, NONE))?[ABOVE] = link.to_ne_bytes();
        self.tops[place as usize] = if_new(link, top).to_ne_bytes();
        self.ring.occupied |= u64::from(is_new) << place;
        Some(())
    }

    /// A bit for each of the [`NEIGHBOURS`] of a window that is off the map.
    #[inline]
    pub fn neighbours_off_map(&self, window: Cell) -> u32 {
        let last = self.windows.last_cell();
        let off_map = |is_at_edge: bool, beyond: u32| u32::from(is_at_edge) * beyond;
        off_map(window.row == 0, const { neighbours_towards(-1, 0) })
            | off_map(window.row == last.row, const { neighbours_towards(1, 0) })
            | off_map(window.col == 0, const { neighbours_towards(0, -1) })
            | off_map(window.col == last.col, const { neighbours_towards(0, 1) })
    }

    /// Opens the one, two or four windows in which a cell lies.
    pub fn push_around(&mut self, cell: Cell, keys: Keys) {
        let span = |at: u16, count: u16| at.saturating_sub(1) / STRIDE..count.min(at / STRIDE + 1);
        for row in span(cell.row, self.windows.rows) {
            for col in span(cell.col, self.windows.cols) {
                self.push(Cell::new(row, col), keys);
            }
        }
    }

    /// The window on top of the first bucket that has any.
    #[inline]
    pub fn pop(&mut self) -> Option<(Cell, Keys)> {
        let Ring { current, occupied, .. } = self.ring;
        if *occupied == 0 {
            return None;
        }
        *current = current.wrapping_add(occupied.rotate_right(*current).trailing_zeros());
        let place = *current % BUCKETS;
        let link = read(self.tops[place as usize]);
        let slot = self.slot(link)?;
        let [_, f, g, below, _] = slot.map(read);
        slot[MARK] = [0; 4];
        self.ring.len -= 1;
        self.set_top(place, below);
        Some((Cell::unpack(link), Keys { f, g }))
    }

    /// Whether the window that was just popped had an `f` beyond the ring, and must wait again.
    #[inline]
    pub fn is_early(&mut self, f: u32) -> bool {
        let Ring { width_bits, current, len, early, .. } = self.ring;
        let is_early = f >> *width_bits > *current;
        *early = if is_early { (early.0 + 1, early.1.min(f)) } else { NONE_EARLY };
        // If all have been early, the ring would go round for nothing until it came to them.
        if early.0 > *len {
            (*current, *early) = ((early.1 >> *width_bits).max(*current), NONE_EARLY);
        }
        is_early
    }

    #[inline]
    fn remove(&mut self, link: u32, place: u32, below: u32, above: u32) -> Option<()> {
        if read(self.tops[place as usize]) == link {
            self.set_top(place, below);
        } else {
            self.slot(above)?[BELOW] = below.to_ne_bytes();
            self.slot(below)?[ABOVE] = above.to_ne_bytes();
        }
        Some(())
    }

    /// For a stack that has just lost its top.
    #[inline]
    fn set_top(&mut self, place: u32, link: u32) {
        self.tops[place as usize % BUCKETS as usize] = link.to_ne_bytes();
        self.ring.occupied ^= u64::from(link == NONE) << place;
    }

    #[inline]
    fn slot(&mut self, link: u32) -> Option<&mut Slot> {
        let index = self.windows.index(Cell::unpack(link)).min(self.slots.len().wrapping_sub(1));
        self.slots.get_mut(index).never_misses()
    }
}

/// A bit for each of the three [`NEIGHBOURS`] on one side of a window.
const fn neighbours_towards(down: i16, right: i16) -> u32 {
    let (mut bits, mut nth) = (0, 0);
    while nth < NEIGHBOURS.len() {
        let (row, col) = NEIGHBOURS[nth];
        bits |= ((row * down + col * right > 0) as u32) << nth;
        nth += 1;
    }
    bits
}

#[inline]
fn read(word: Word) -> u32 {
    u32::from_ne_bytes(word)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cheapest::dimensions::Dimensions;

    const SIZE: Size = Size::new(22, 22);
    const SCRATCH: usize = Dimensions::new(SIZE, 9, 1).scratch_bytes();

    /// Pushes each row, column, f and g, and pops four times.
    fn popped(scratch: &mut [u8], pushes: &[(u16, u16, u32, u32)]) -> [Option<(u16, u32, u32)>; 4] {
        let mut ring = Ring::new(scratch, 1, 0);
        let mut open = OpenWindows::new(scratch, SIZE, &mut ring).unwrap();
        for &(row, col, f, g) in pushes {
            open.push(Cell::new(row, col), Keys { f, g }).unwrap();
        }
        [(); 4].map(|()| open.pop().map(|(window, Keys { f, g })| (window.row, f, g)))
    }

    #[test]
    fn a_window_that_is_opened_twice_comes_out_once_with_its_least_f_and_g() {
        let pushes = [(0, 0, 50, 40), (1, 2, 50, 9), (2, 1, 30, 25), (0, 0, 20, 45)];
        let least_first = [Some((0, 20, 40)), Some((2, 30, 25)), Some((1, 50, 9)), None];
        assert_eq!(popped(&mut [0; SCRATCH], &pushes), least_first);
    }

    #[test]
    fn windows_that_were_left_open_are_forgotten_even_when_the_stamps_run_out() {
        let mut scratch = [0; SCRATCH];
        let six = [0, 1, 2, 3, 4, 5].map(|nth| (nth / 3, nth % 3, nth.into(), 0));
        popped(&mut scratch, &six);
        scratch[..4].copy_from_slice(&BUCKETS.wrapping_neg().to_ne_bytes());
        for _ in 0..2 {
            assert_eq!(popped(&mut scratch, &[(1, 2, 9, 8)])[..2], [Some((1, 9, 8)), None]);
            popped(&mut scratch, &six);
        }
    }
}
