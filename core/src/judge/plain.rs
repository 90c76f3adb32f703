//! Text just as the judge writes it, with none of the general path's bookkeeping.

const MAX_DIGITS: usize = 4;

/// In the eight bytes of four cells, the bits that say which are walls.
const WALL_BITS: u64 = 0x0001_0001_0001_0001;

/// Reads up to `room` cells. Returns a bit for each wall, and the bytes read. An odd number of
/// bytes means that no space followed the last cell.
#[inline(always)]
pub fn cells(bytes: &[u8], room: u32) -> (u32, u32) {
    let differences = |&four| u64::from_le_bytes(four) ^ u64::from_le_bytes(*b"0 0 0 0 ");
    // Adds the four quarters of a word, each shifted one bit further than the one before.
    let interleave = |bits: u64| (bits.wrapping_mul(0x0001_0002_0004_0008) >> 48) as u32;
    let (mut words, mut walls, mut count) = (bytes.as_chunks().0, 0, 0);
    while count + 16 <= room
        && let Some((sixteen, rest)) = words.split_first_chunk::<4>()
        && let [a, b, c, d] = sixteen.each_ref().map(differences)
        && (a | b | c | d) & !WALL_BITS == 0
    {
        walls |= interleave(a | b << 4 | c << 8 | d << 12) << count;
        (words, count) = (rest, count + 16);
    }
    for bits in words.iter().map(differences).take((room - count).div_ceil(4) as usize) {
        let len = ((bits & !WALL_BITS).trailing_zeros() / 8).min(2 * (room - count));
        walls |= (interleave(bits & WALL_BITS) & ((1 << len.div_ceil(2)) - 1)) << count;
        if len < 8 {
            return (walls, 2 * count + len);
        }
        count += 4;
    }
    (walls, 2 * count)
}

/// Reads `X Y L` and its line end.
/// Returns the numbers, the bytes before L, and what follows the line.
#[inline(always)]
pub fn obstacle(bytes: &[u8]) -> Option<([u32; 3], u32, &[u8])> {
    // One check of the length serves for the whole line.
    let line: &[u8; 3 * MAX_DIGITS + 4] = bytes.first_chunk()?;
    let (row, row_end, b' ') = number(line, 0)? else { return None };
    let (col, col_end, b' ') = number(line, row_end + 1)? else { return None };
    let (height, len) = match number(line, col_end + 1)? {
        (height, end, b'\n') => (height, end + 1),
        (height, end, b'\r') if line.get(end + 1) == Some(&b'\n') => (height, end + 2),
        _ => return None,
    };
    Some(([row, col, height], col_end as u32 + 1, bytes.get(len..)?))
}

/// The number at `start`, where it ends, and the byte that ends it.
#[inline(always)]
fn number(line: &[u8], start: usize) -> Option<(u32, usize, u8)> {
    let bytes: &[u8; MAX_DIGITS + 1] = line.get(start..)?.first_chunk()?;
    let mut value = 0;
    for (len, &byte) in bytes.iter().enumerate() {
        let digit = u32::from(byte).wrapping_sub(b'0'.into());
        if digit > 9 {
            return (len > 0).then_some((value, start + len, byte));
        }
        value = value * 10 + digit;
    }
    None
}
