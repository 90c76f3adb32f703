//! The cells of a prepared map that have a forced neighbour, marked beforehand. A desktop keeps these,
//! and its scans for jump points then read two words where they would read three and compare them.

use core::num::NonZero;
use core::ops::Range;

use super::Lines;
use crate::miss::NeverMisses;

/// A scan that goes further is cut short, which keeps a step of a time slice short.
const LONGEST_SCAN: usize = 1024;
/// The bits that are left of a word, whichever bit of its first byte a scan begins on.
const BITS_PER_WORD: usize = 56;

/// Makes `marks` right for the `bytes` of `free`. Its first half has a bit for each cell at whose side a
/// wall has just ended, going forward along the line. Its second half has the same going backward.
pub fn mark(free: Lines<'_>, marks: &mut [u8], bytes: Range<usize>) -> Option<()> {
    let (forward, backward) = marks.split_at_mut_checked(free.bytes.len())?;
    let marks = forward.get_mut(bytes.clone())?.iter_mut().zip(backward.get_mut(bytes.clone())?);
    let side = |first: usize| Some(free.bytes.get(first - 1..)?.array_windows());
    let sides = side(bytes.start - free.stride)?.zip(side(bytes.start + free.stride)?);
    for ((forward, backward), (one, other)) in marks.zip(sides) {
        let ended_before = |&[last, own, _]: &[u8; 3]| own & !(own << 1 | last >> 7);
        let ended_after = |&[_, own, next]: &[u8; 3]| own & !(own >> 1 | next << 7);
        *forward = ended_before(one) | ended_before(other);
        *backward = ended_after(one) | ended_after(other);
    }
    Some(())
}

/// The lines of a prepared map, as a scan in one direction reads them.
#[derive(Clone, Copy)]
pub struct MarkedLines<'a> {
    free: &'a [u8],
    marks: &'a [u8],
    is_forward: bool,
}

impl<'a> MarkedLines<'a> {
    #[inline(always)]
    pub fn new(
        Lines { bytes: free, .. }: Lines<'a>,
        marks: &'a [u8],
        is_forward: bool,
    ) -> Option<Self> {
        let first = if is_forward { 0 } else { free.len() };
        Some(Self { free, marks: marks.get(first..)?.get(..free.len())?, is_forward })
    }

    /// The steps from the cell at `bit` to the first wall or jump point, and whether that is a jump point.
    /// A scan that is cut short ends on one too.
    #[inline(always)]
    pub fn scan(self, from: usize, cuts_corners: bool) -> (u32, bool) {
        let mut steps = 1;
        loop {
            let bit = if self.is_forward { from + steps } else { from - steps };
            let (free, mut marks) = self.words_from(bit).never_misses().unwrap_or_default();
            if cuts_corners {
                // Such a route turns one cell sooner, where the wall at its side is about to end.
                marks = if self.is_forward { marks >> 1 } else { marks << 1 };
            }
            let were_read = match self.is_forward {
                true => u64::MAX >> (64 - BITS_PER_WORD),
                false => u64::MAX << (64 - BITS_PER_WORD),
            };
            if let Some(stops) = NonZero::new((marks | !free) & were_read) {
                let place = if self.is_forward { stops.trailing_zeros() } else { stops.ilog2() };
                let passed = if self.is_forward { place } else { 63 - place };
                return (steps as u32 + passed, free >> place & 1 == 1);
            } else if steps > LONGEST_SCAN {
                return (steps as u32, true);
            }
            steps += BITS_PER_WORD;
        }
    }

    /// The free cells and the marks, from `bit` on. Going backward, that is the top bit of each word.
    #[inline(always)]
    fn words_from(self, bit: usize) -> Option<(u64, u64)> {
        let first =
            (if self.is_forward { bit / 8 } else { (bit / 8).wrapping_sub(7) }) as u32 as usize;
        let word = |bytes: &[u8]| {
            let word = u64::from_le_bytes(*bytes.get(first..first.wrapping_add(8))?.first_chunk()?);
            Some(if self.is_forward { word >> (bit % 8) } else { word << (7 - bit % 8) })
        };
        Some((word(self.free)?, word(self.marks)?))
    }
}
