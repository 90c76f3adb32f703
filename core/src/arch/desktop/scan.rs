//! Finding the few bytes that are set among many.

use core::ops::Range;

/// Takes places off the front of `range`, up to and including one whose flag has any of `bits`.
#[inline]
pub fn take_flagged(flags: &[u8], range: &mut Range<usize>, bits: u8) -> Option<usize> {
    while range.start < range.end
        && let Some(&word) = flags.get(range.start..)?.first_chunk()
    {
        let word = u64::from_le_bytes(word) & u64::from_ne_bytes([bits; 8]);
        if word != 0 {
            range.start += word.trailing_zeros() as usize / 8;
            return range.next();
        }
        range.start += 8;
        let rest = flags.get(range.start..range.end).unwrap_or_default().as_chunks::<32>().0;
        range.start += 32 * rest.iter().take_while(|&chunk| chunk == &[0; 32]).count();
    }
    range.find(|&nth| flags.get(nth).is_some_and(|&flag| flag & bits != 0))
}
