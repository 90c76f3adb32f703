//! The checksum that ties a board's answer to the text that it was sent.

use core::fmt;

use crc::{CRC_32_ISO_HDLC, Crc, Digest};

/// Without its table, a 16 MHz chip would fall behind the line.
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// A running CRC-32, as in zlib. `Display` writes the eight digits that end a reply of gridhop's
/// firmware. It needs the feature `checksum`.
///
/// ```
/// let mut checksum = gridhop_core::judge::Checksum::default();
/// checksum.update(b"123456789");
/// assert_eq!(checksum.to_string(), "cbf43926");
/// ```
#[derive(Clone)]
pub struct Checksum(Digest<'static, u32>);

impl Checksum {
    /// Covers `bytes` too.
    #[inline]
    pub fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }
}

impl Default for Checksum {
    fn default() -> Self {
        Self(CRC.digest())
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0.clone().finalize())
    }
}

impl fmt::Debug for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
