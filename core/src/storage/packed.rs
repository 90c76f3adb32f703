//! A record of 17 bits in two bytes, for A* under rules with no move that costs 0.
//!
//! Such a search never sets an open record's [odd bit](Record::is_odd), so that place can hold one more
//! bit of its value. A closed record has no such place, and needs only the low bits of its value.

use super::records::{Record, Width};

pub struct Packed;

impl Width for Packed {
    const BYTES: usize = 2;
    const BITS: u8 = 17;

    #[inline]
    fn load(bytes: &[u8], node: usize) -> Option<Record> {
        let bits = u16::load(bytes, node)?.bits();
        // This is 1 only if the record is open, and has the odd bit.
        let top = bits & bits >> 1 & 1;
        Some(Record::from_bits(bits ^ top | top << 16))
    }

    #[inline]
    fn store(bytes: &mut [u8], node: usize, record: Record) -> Option<()> {
        let bits = record.bits();
        u16::store(bytes, node, Record::from_bits(bits | bits >> 16 & bits >> 1 & 1))
    }
}

#[cfg(test)]
mod tests {
    use super::super::records::Layout;
    use super::*;

    #[test]
    fn an_open_record_keeps_twelve_bits_of_its_value() {
        let (layout, mut bytes) = (Layout::of::<Packed>(3), [0; 2]);
        assert_eq!(layout.values(), 4096);
        for value in 0..5000 {
            Packed::store(&mut bytes, 0, layout.open(value, 5, false));
            assert_eq!(Packed::load(&bytes, 0), Some(layout.open(value % 4096, 5, false)));
            Packed::store(&mut bytes, 0, layout.closed(value, 5));
            assert_eq!(Packed::load(&bytes, 0), Some(layout.closed(value % 2048, 5)));
        }
    }
}
