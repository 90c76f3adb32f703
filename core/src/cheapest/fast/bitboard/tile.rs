//! The bitboards of one 8×8 tile. Each is a set of its cells: a byte a row, lowest bit first.

/// Four sets of cells: those closed at each [parity](super::parity) of f, and then the seeds for each.
/// Once the map has been read, a wall is in both of the first two.
pub type Tile = [[u8; 8]; 4];
pub const SEEDS: usize = 2;

pub const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
pub const RIGHT_EDGE: u64 = LEFT_EDGE << 7;

#[inline]
pub fn get(tile: &Tile, set: usize) -> u64 {
    u64::from_ne_bytes(tile[set % 4])
}

#[inline]
pub fn add(tile: &mut Tile, set: usize, cells: u64) {
    tile[set % 4] = (get(tile, set) | cells).to_ne_bytes();
}

/// The cells that are neither closed nor known to be walls.
#[inline]
pub fn unclosed(tile: &Tile) -> u64 {
    !(get(tile, 0) | get(tile, 1))
}

/// Opens `cells` at the f of this parity, and says whether they are its first seeds in the tile.
#[inline]
pub fn seed(tile: &mut Tile, parity: usize, cells: u64) -> bool {
    let (before, new_seeds) = (get(tile, SEEDS + parity), cells & unclosed(tile));
    add(tile, SEEDS + parity, new_seeds);
    (before == 0) & (new_seeds != 0)
}

/// The cells one step from `cells`.
#[inline]
pub fn beside(cells: u64) -> u64 {
    (cells & !RIGHT_EDGE) << 1 | (cells & !LEFT_EDGE) >> 1 | cells << 8 | cells >> 8
}

/// Along the rows or the columns: the cells from which a step forth nears the goal, and those from
/// which a step back does.
#[derive(Clone, Copy)]
pub struct Goalward {
    forth: u64,
    back: u64,
}

impl Goalward {
    pub const FORTH: Self = Self { forth: u64::MAX, back: 0 };
    pub const BACK: Self = Self { forth: 0, back: u64::MAX };

    /// For a tile that holds the goal's column.
    #[inline]
    pub fn to_col(col: u16) -> Self {
        let forth = LEFT_EDGE * ((1 << (col % 8)) - 1);
        Self { forth, back: !(forth | LEFT_EDGE << (col % 8)) }
    }

    #[inline]
    pub fn to_row(row: u16) -> Self {
        Self { forth: (1 << (row % 8 * 8)) - 1, back: !0xff << (row % 8 * 8) }
    }

    /// Whether a step out of the tile leads away from the goal: going forth, and going back.
    #[inline]
    pub fn leaves_away(self) -> [bool; 2] {
        [self.forth != u64::MAX, self.back != u64::MAX]
    }
}

/// All the `unclosed` cells that goalward steps lead to from `cells`.
#[inline]
pub fn flood(mut cells: u64, unclosed: u64, [sideways, upright]: [Goalward; 2]) -> u64 {
    let (right, left) =
        (sideways.forth & !RIGHT_EDGE & unclosed >> 1, sideways.back & !LEFT_EDGE & unclosed << 1);
    let (down, up) = (upright.forth & unclosed >> 8, upright.back & unclosed << 8);
    loop {
        let before = cells;
        for _ in 0..2 {
            cells |= (cells & right) << 1 | (cells & left) >> 1;
            cells |= (cells & down) << 8 | (cells & up) >> 8;
        }
        if cells == before {
            return cells;
        }
    }
}
