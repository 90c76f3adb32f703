//! What a search knows of each node: a *record* of one, two or four bytes.
//!
//! ```text
//! | value | parent | status: 2 bits |
//! ```
//!
//! - The *status* says whether the node is open or closed.
//! - The *parent* is not a node's index, but the number of the move that leads from it.
//! - The *value* of an open node is the low bits of its f, or of its g. All open nodes lie within a few
//!   moves' cost of each other, so the low bits are enough to give the whole. Once a node is closed, its
//!   engine may keep something else there for the backtrace.

use core::marker::PhantomData;
use core::ops::Range;

use super::dirty_blocks::{BLOCK, DirtyBlocks, Flags};
use crate::arch;
use crate::miss::NeverMisses;

const STATUS_BITS: u8 = 2;
const STATUS: u32 = 0b11;
const CLOSED: u32 = 0b01;
/// An open node's status has this bit. Its other bit is the node's [`is_odd`](Record::is_odd).
const OPEN: u32 = 0b10;

// A node with no parent has status 00, and the three bits above that say what it is:
//
//     000 00  unseen        100 00  an open start
//     001 00  a goal        101 00  a closed start
//     010 00  a dead end    011 00  on a way out, with the number of moves above
const START: u32 = 0b1_0000;
const CLOSED_START: u32 = 0b1_0100;
const ON_WAY_OUT: u32 = 0b0_1100;
const MARK_BITS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record(u32);

impl Record {
    /// Cleared memory holds this.
    pub const UNSEEN: Self = Self(0);
    /// A goal is never put on the open list, so it keeps this mark throughout a search.
    pub const GOAL: Self = Self(0b0100);
    /// A backtrace has found that no cheapest route enters the node.
    pub const DEAD_END: Self = Self(0b1000);
    /// A flood from the goals has been here. No search leaves both this and a dead end.
    #[cfg_attr(target_os = "none", expect(dead_code, reason = "only a desktop's engine uses it"))]
    pub const FLOODED: Self = Self::DEAD_END;
    /// An open start, whose value is 0.
    pub const START: Self = Self(START);

    /// A blocked node, which a route may pass so many `moves` after a blocked start.
    #[inline]
    pub fn on_way_out(moves: u32) -> Self {
        Self(moves << MARK_BITS | ON_WAY_OUT)
    }

    /// The `moves` of a node that is [`on_way_out`](Self::on_way_out).
    #[inline]
    pub fn moves_out(self) -> Option<u32> {
        (self.0 % (1 << MARK_BITS) == ON_WAY_OUT).then_some(self.0 >> MARK_BITS)
    }

    /// Whether it is unseen, or has only a mark.
    #[inline]
    pub fn was_never_opened(self) -> bool {
        self.0 & (START | STATUS) == 0
    }

    /// Whether it is open or closed, so that the search has a g for it. A node on a way out counts too.
    #[inline]
    pub fn is_reached(self) -> bool {
        self.0 & !(Self::GOAL.0 | Self::DEAD_END.0) != 0
    }

    #[inline]
    pub fn is_start(self) -> bool {
        self.0 & (START | STATUS) == START
    }

    #[inline]
    pub fn is_open(self) -> bool {
        self.is_open_with_parent() || self == Self::START
    }

    #[inline]
    pub fn is_open_with_parent(self) -> bool {
        self.0 & OPEN != 0
    }

    #[inline]
    pub fn is_closed(self) -> bool {
        self.is_closed_with_parent() | (self.0 & (CLOSED_START | STATUS) == CLOSED_START)
    }

    /// Whether it is closed, and is no start.
    #[inline]
    pub fn is_closed_with_parent(self) -> bool {
        self.0 & STATUS == CLOSED
    }

    /// A spare bit of an open node.
    #[inline]
    pub fn is_odd(self) -> bool {
        self.0 & 1 == 1
    }

    /// An open node once it is closed, with the same value and parent.
    #[inline]
    pub fn closed(self) -> Self {
        Self(if self == Self::START { CLOSED_START } else { self.0 & !STATUS | CLOSED })
    }

    /// All of a record that is one byte wide.
    pub const fn low_byte(self) -> u8 {
        self.0 as u8
    }
}

/// The widths of a record and of its parent field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// 1, 2 or 4.
    pub bytes: u8,
    /// The bits of an open record that are kept: those of its bytes, or one more if it is
    /// [packed](Self::packed).
    pub bits: u8,
    /// At least 3. To be read by [`read_low`](Self::read_low), it is at most 12.
    pub parent_bits: u8,
    /// The bytes before the record, where an engine keeps more for each node. Mostly 0.
    pub offset: u8,
}

impl Layout {
    #[inline]
    pub const fn of<W: Width>(parent_bits: u8) -> Self {
        Self { bytes: W::BYTES, bits: 8 * W::BYTES, parent_bits, offset: 0 }
    }

    /// A record of 17 bits in two bytes, for A* under rules with no move that costs 0.
    ///
    /// Such a search never sets an open record's [odd bit](Record::is_odd), so that place can hold one more
    /// bit of its value. A closed record has no such place, and needs only the low bits of its value.
    #[inline]
    pub const fn packed(parent_bits: u8) -> Self {
        Self { bits: 17, ..Self::of::<u16>(parent_bits) }
    }

    /// The same layout, with its width as a constant if `W` has one.
    #[inline]
    pub const fn at_width<W: Width>(self) -> Self {
        if W::BYTES == AnyWidth::BYTES { self } else { Self::of::<W>(self.parent_bits) }
    }

    #[inline]
    pub fn load(self, bytes: &[u8], node: usize) -> Option<Record> {
        Some(Record(match self.bytes {
            1 => (*bytes.get(node)?).into(),
            2 => {
                let bits = u32::from(u16::from_le_bytes(*bytes.as_chunks().0.get(node)?));
                // This is 1 only if the record is packed and open, and has the odd bit.
                let top = bits & bits >> 1 & self.extra_bit();
                bits ^ top | top << 16
            }
            _ => u32::from_le_bytes(*bytes.as_chunks().0.get(node)?),
        }))
    }

    #[inline]
    pub fn store(self, bytes: &mut [u8], node: usize, Record(bits): Record) -> Option<()> {
        match self.bytes {
            1 => *bytes.get_mut(node)? = bits as u8,
            2 => {
                let bits = bits | bits >> 16 & bits >> 1 & self.extra_bit();
                *bytes.as_chunks_mut().0.get_mut(node)? = (bits as u16).to_le_bytes();
            }
            _ => *bytes.as_chunks_mut().0.get_mut(node)? = bits.to_le_bytes(),
        }
        Some(())
    }

    /// 1 if it is packed, and else 0.
    #[inline]
    fn extra_bit(self) -> u32 {
        u32::from(self.bits) % 2
    }

    /// How many different values a record can hold.
    #[inline]
    pub const fn values(self) -> u32 {
        1 << self.bits.saturating_sub(self.value_shift())
    }

    /// How far `cost` is above `base`, from the low bits of each.
    #[inline]
    pub fn excess(self, cost: u32, base: u32) -> u32 {
        cost.wrapping_sub(base) & (self.values() - 1)
    }

    #[inline]
    pub fn value(self, record: Record) -> u32 {
        record.0 >> self.value_shift()
    }

    #[inline]
    pub fn parent(self, record: Record) -> u16 {
        (record.0 >> STATUS_BITS & ((1 << self.parent_bits) - 1)) as u16
    }

    /// Storing a record drops the bits of its value that do not fit.
    #[inline]
    pub fn open(self, value: u32, parent: u16, is_odd: bool) -> Record {
        self.join(value, parent, OPEN | u32::from(is_odd))
    }

    #[inline]
    pub fn closed(self, value: u32, parent: u16) -> Record {
        self.join(value, parent, CLOSED)
    }

    /// The same record with another value.
    #[inline]
    pub fn with_value(self, record: Record, value: u32) -> Record {
        Record(value << self.value_shift() | record.0 & ((1 << self.value_shift()) - 1))
    }

    /// Reads the status, the parent and the lowest bits of the value, which are in the first two
    /// bytes. So the code that follows a route needs no copy for each [`Width`]. Of a one-byte record,
    /// only the status and the parent are right.
    #[inline]
    pub fn read_low(self, bytes: &[u8], node: usize) -> Record {
        let first = self.first_byte(node);
        let byte = |index| bytes.get(index).map_or(0, |&byte: &u8| u32::from(byte));
        Record(byte(first) | byte(first.wrapping_add(1)) << 8)
    }

    /// The counterpart of [`read_low`](Self::read_low), for a record that this search has written.
    #[inline]
    pub fn write_low(self, bytes: &mut [u8], node: usize, record: Record) {
        let first = self.first_byte(node);
        match bytes.get_mut(first..).unwrap_or_default() {
            [low, high, ..] if self.bytes > 1 => [*low, *high] = (record.0 as u16).to_le_bytes(),
            [low, ..] => *low = record.low_byte(),
            [] => {}
        }
    }

    #[inline]
    fn first_byte(self, node: usize) -> usize {
        let offset = if arch::IS_DESKTOP { self.offset } else { 0 };
        node.wrapping_mul(self.bytes.into()).wrapping_add(offset.into())
    }

    #[inline]
    const fn value_shift(self) -> u8 {
        self.parent_bits + STATUS_BITS
    }

    #[inline]
    fn join(self, value: u32, parent: u16, status: u32) -> Record {
        debug_assert!(parent >> self.parent_bits == 0);
        Record(value << self.value_shift() | u32::from(parent) << STATUS_BITS | status)
    }
}

/// The integer that a record is stored as: `u8`, `u16` or `u32`. An engine is compiled once for each that
/// it names, which makes it a little faster than one copy for [`AnyWidth`].
pub trait Width {
    const BYTES: u8;
}

impl Width for u8 {
    const BYTES: u8 = 1;
}

impl Width for u16 {
    const BYTES: u8 = 2;
}

impl Width for u32 {
    const BYTES: u8 = 4;
}

/// The width that the [`Layout`] has at run time.
pub struct AnyWidth;

impl Width for AnyWidth {
    const BYTES: u8 = 0;
}

/// The records of all nodes, with the flags of their blocks.
pub struct Records<'a, W> {
    bytes: &'a mut [u8],
    pub flags: Flags<'a>,
    layout: Layout,
    width: PhantomData<W>,
}

impl<'a, W: Width> Records<'a, W> {
    #[inline]
    pub fn new(blocks: &'a mut DirtyBlocks<'_>, layout: Layout) -> Self {
        let (bytes, flags) = blocks.parts();
        Self { bytes, flags, layout, width: PhantomData }
    }

    /// A copy to give to a call that is not inlined, so that the original can stay in registers.
    #[inline]
    pub fn reborrow(&mut self) -> Records<'_, W> {
        Records { bytes: self.bytes, flags: self.flags.reborrow(), ..*self }
    }

    #[inline]
    pub fn layout(&self) -> Layout {
        self.layout.at_width::<W>()
    }

    #[inline]
    pub fn get(&self, node: usize) -> Record {
        self.layout().load(self.bytes, node).never_misses().unwrap_or(Record(CLOSED))
    }

    /// The bits of several records together. It [is reached](Record::is_reached) if any of them is.
    #[inline]
    #[cfg_attr(target_os = "none", expect(dead_code, reason = "only a desktop's engine calls it"))]
    pub fn union(&self, nodes: Range<usize>) -> Record {
        Record(nodes.fold(0, |all, node| all | self.get(node).0))
    }

    #[inline(always)]
    pub fn set(&mut self, node: usize, record: Record) {
        self.flags.note_write(node * usize::from(self.layout().bytes));
        self.rewrite(node, record);
    }

    /// Writes the `nth` four bytes, which lie after the records.
    #[inline]
    pub fn set_word(&mut self, nth: usize, word: u32) {
        self.flags.note_write(4 * nth);
        if let Some(bytes) = self.bytes.as_chunks_mut().0.get_mut(nth).never_misses() {
            *bytes = word.to_le_bytes();
        }
    }

    /// As [`set`](Self::set), but quicker, for a record that this search has written before.
    #[inline]
    pub fn rewrite(&mut self, node: usize, record: Record) {
        let stored = self.layout().store(self.bytes, node, record);
        debug_assert!(stored.is_some());
    }

    #[inline]
    pub fn block_of(&self, node: usize) -> usize {
        node * usize::from(self.layout().bytes) / BLOCK
    }

    #[inline]
    pub fn nodes_in(&self, block: usize) -> Range<usize> {
        // For 1, 2 and 4 this divides, which a small microcontroller cannot.
        let count = BLOCK >> (self.layout().bytes / 2 % 4);
        block * count..(block + 1) * count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_records<W: Width>(parent_bits: u8, test: impl FnOnce(Records<'_, W>)) {
        let mut storage = [0; DirtyBlocks::storage_len(400)];
        test(Records::new(
            &mut DirtyBlocks::take(400, &mut &mut storage[..]).unwrap(),
            Layout::of::<W>(parent_bits),
        ));
    }

    #[test]
    fn a_node_goes_from_unseen_to_open_to_closed() {
        with_records::<u16>(4, |mut records| {
            let layout = records.layout();
            assert_eq!(records.get(99), Record::UNSEEN);

            records.set(99, layout.open(500, 13, true));
            let open = records.get(99);
            assert!(open.is_reached() && open.is_open() && open.is_odd() && !open.is_closed());

            records.rewrite(99, open.closed());
            let closed = records.get(99);
            assert!(closed.is_closed() && !closed.is_open() && !closed.is_start());
            assert_eq!((layout.value(closed), layout.parent(closed)), (500, 13));
        });
    }

    #[test]
    fn the_low_bits_of_a_cost_give_the_whole() {
        with_records::<u8>(3, |mut records| {
            let (layout, f_min) = (records.layout(), 1_000_006);
            records.set(0, layout.open(f_min + 2, 0, false));
            assert_eq!(layout.excess(layout.value(records.get(0)), f_min), 2);
        });
    }

    #[test]
    fn a_packed_record_keeps_twelve_bits_of_its_value_while_it_is_open() {
        let (layout, mut bytes) = (Layout::packed(3), [0; 2]);
        assert_eq!(layout.values(), 4096);
        for value in 0..5000 {
            layout.store(&mut bytes, 0, layout.open(value, 5, false));
            assert_eq!(layout.load(&bytes, 0), Some(layout.open(value % 4096, 5, false)));
            layout.store(&mut bytes, 0, layout.closed(value, 5));
            assert_eq!(layout.load(&bytes, 0), Some(layout.closed(value % 2048, 5)));
        }
    }

    #[test]
    fn a_start_stays_a_start_whatever_its_value() {
        let layout = Layout::of::<u16>(3);
        let closed = layout.with_value(Record::START.closed(), 0xff);
        assert!(Record::START.is_open() && Record::START.is_reached());
        assert!(closed.is_start() && closed.is_closed() && !closed.is_closed_with_parent());
        for mark in [Record::UNSEEN, Record::GOAL, Record::DEAD_END] {
            assert!(!mark.is_reached() && !mark.is_open() && !mark.is_closed() && !mark.is_start());
        }
    }

    #[test]
    fn the_low_bytes_hold_the_parent_at_every_width() {
        for (bytes, parent_bits, parent) in [(1, 4, 15), (2, 6, 63), (4, 12, 4095)] {
            let layout = Layout { bytes, bits: 8 * bytes, parent_bits, offset: 0 };
            let mut storage = [0; 12];
            layout.write_low(&mut storage, 1, layout.closed(1, parent));
            let records = [0, 1, 2].map(|node| layout.read_low(&storage, node));
            assert_eq!(records.map(Record::is_closed), [false, true, false]);
            assert_eq!(layout.parent(records[1]), parent);
        }
    }
}
