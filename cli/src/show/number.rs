//! Numbers as `{}` prints them, several times faster: a scenario or a field has millions.

use std::io::{self, Write};

/// `value` has been rounded for printing.
#[inline]
pub fn write(out: &mut (impl Write + ?Sized), value: f64) -> io::Result<()> {
    const UNIT: u64 = 100_000;
    let parts = (value * UNIT as f64 + 0.5) as u64;
    if parts >> 48 != 0 || parts as f64 / UNIT as f64 != value {
        return write!(out, "{value}");
    }
    let mut digits = itoa::Buffer::new();
    out.write_all(digits.format(parts / UNIT).as_bytes())?;
    if parts.is_multiple_of(UNIT) {
        return Ok(());
    }
    // The leading 1 keeps the zeros after the point.
    let decimals = digits.format(UNIT + parts % UNIT).trim_end_matches('0');
    out.write_all(b".")?;
    out.write_all(&decimals.as_bytes()[1..])
}
