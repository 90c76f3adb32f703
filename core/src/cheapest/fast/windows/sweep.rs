//! The expansion of one window, with a row of eight cells in each vector.
//!
//! A lane has 16 bits, so it holds not g but a *margin*: how far the cell's g is below a ceiling. The
//! ceiling is [`FULL`] above the least g that has improved in the window. A margin of 0 means "not
//! reached, or too dear to tell", and relaxing a move is a subtraction and a maximum.

use wide::{i16x8, i32x8};

use super::g_plane::{GPlane, Window};
use crate::Cell;
use crate::rules::{KING_MOVES, Movement, Terrain, TerrainCosts};

pub const SIDE: usize = 8;
const FULL: i16 = i16::MAX;
/// No margin can pay for a move that costs this.
pub const BLOCKED: i16 = i16::MAX;
const ZERO: i16x8 = i16x8::ZERO;

pub type Lanes = [i16x8; SIDE];

/// A row as seen from `right` columns further right: each lane gets the value that lies so far to its
/// left, or 0.
#[inline(always)]
pub fn shifted(row: i16x8, right: i8) -> i16x8 {
    let [a, b, c, d, e, f, g, h] = row.to_array();
    match right {
        1.. => i16x8::from_array([0, a, b, c, d, e, f, g]),
        0 => row,
        _ => i16x8::from_array([b, c, d, e, f, g, h, 0]),
    }
}

/// The costs of the moves within a window.
pub struct Moves {
    /// For each cell: the cost of entering it by a step, and by a diagonal. On a wall they are
    /// [`BLOCKED`].
    steps: Lanes,
    diagonals: Lanes,
    walls: Lanes,
    /// The walls again if a diagonal may cut no corner, and else none.
    corners: Lanes,
}

impl Moves {
    #[inline(always)]
    pub fn new<const DIAGONALS: bool>(
        costs: &TerrainCosts,
        terrain: Terrain,
        cols_on_map: u16,
    ) -> Self {
        let on_map =
            i16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]).simd_lt(i16x8::splat(cols_on_map as i16));
        let (least, most) =
            (i16x8::splat(terrain.least_cost as i16), i16x8::splat(terrain.most_cost as i16));
        let (step, diagonal) = if DIAGONALS { terrain.movement.lengths() } else { (1, 1) };
        let minds_corners = i16x8::splat(-i16::from(terrain.movement == Movement::Eight));
        let mut moves = Self {
            steps: [ZERO; SIDE],
            diagonals: [ZERO; SIDE],
            walls: [ZERO; SIDE],
            corners: [ZERO; SIDE],
        };
        for (row, costs) in costs.iter().enumerate() {
            let costs = i16x8::from_array(costs.map(u16::cast_signed));
            let is_free = costs.max(least).min(most).simd_eq(costs) & on_map;
            let (costs, walls) = (costs & is_free, !is_free & i16x8::splat(BLOCKED));
            moves.steps[row] = (costs * step as i16) | walls;
            moves.diagonals[row] = (costs * diagonal as i16) | walls;
            (moves.walls[row], moves.corners[row]) = (walls, walls & minds_corners);
        }
        moves
    }

    /// All ones in each cell of a row that is on the map and no wall.
    #[inline]
    pub fn is_free(&self, row: usize) -> i16x8 {
        self.walls[row].simd_eq(ZERO)
    }

    /// For each cell of `row`, the cost of reaching it by the move at `nth` in [`KING_MOVES`]. The row
    /// that the move leaves must be in the window. Going `backward`, the cell that is left is the one
    /// that is paid for.
    #[inline(always)]
    pub fn cost(&self, row: usize, nth: usize, backward: bool) -> i16x8 {
        let (down, right) = KING_MOVES[nth];
        let from = row.wrapping_add_signed(-isize::from(down)) % SIDE;
        let is_diagonal = down != 0 && right != 0;
        let costs = if is_diagonal { &self.diagonals } else { &self.steps };
        let cost =
            if backward { shifted(costs[from], right) | self.walls[row] } else { costs[row] };
        if is_diagonal {
            cost | self.corners[from] | shifted(self.corners[row], right)
        } else {
            cost
        }
    }
}

/// What an expansion has changed.
pub struct Gains {
    /// The margin of each cell that improved, or else 0.
    margins: Lanes,
    /// The best of those in the top row, the bottom row, the left column and the right column.
    borders: [i16; 4],
    ceiling: u32,
    /// Of the cells that were too dear for their moves to be relaxed, so that the window is not done.
    pub least_unfinished_g: Option<u32>,
}

impl Gains {
    /// The g of a cell, if it has improved.
    #[inline]
    pub fn g(&self, row: usize, col: usize) -> Option<u32> {
        self.g_of(self.margins[row % SIDE].as_array()[col % SIDE])
    }

    /// The least such g among the cells that are shared with a neighbouring window.
    #[inline]
    pub fn least_shared_g<const DOWN: i16, const RIGHT: i16>(&self) -> Option<u32> {
        let edge = |way: i16| if way < 0 { 0 } else { SIDE - 1 };
        match (DOWN, RIGHT) {
            (_, 0) => self.g_of(self.borders[usize::from(DOWN > 0)]),
            (0, _) => self.g_of(self.borders[2 + usize::from(RIGHT > 0)]),
            _ => self.g(edge(DOWN), edge(RIGHT)),
        }
    }

    #[inline]
    fn g_of(&self, margin: i16) -> Option<u32> {
        (margin > 0).then(|| self.ceiling - margin as u32)
    }
}

/// Relaxes the moves in the window at `corner` until none improves a cell. `least_g` is that of the
/// cells that have improved since the window was last expanded.
#[inline]
pub fn relax(
    plane: &mut GPlane<'_>,
    corner: Cell,
    costs: &TerrainCosts,
    terrain: Terrain,
    backward: bool,
    least_g: u32,
) -> Gains {
    let relax = match (terrain.has_diagonals(), backward) {
        (false, false) => relax_as::<false, false>,
        (false, true) => relax_as::<false, true>,
        (true, false) => relax_as::<true, false>,
        (true, true) => relax_as::<true, true>,
    };
    relax(plane, corner, costs, terrain, least_g.saturating_add(FULL as u32))
}

fn relax_as<const DIAGONALS: bool, const BACKWARD: bool>(
    plane: &mut GPlane<'_>,
    corner: Cell,
    costs: &TerrainCosts,
    terrain: Terrain,
    ceiling: u32,
) -> Gains {
    let moves = Moves::new::<DIAGONALS>(costs, terrain, plane.size.cols - corner.col);
    let max_cost = terrain.max_move_cost();
    plane.note_window(corner);
    let mut window = plane.window(corner);
    let (mut before, mut reached) = ([ZERO; SIDE], [ZERO; SIDE]);
    for row in 0..SIDE {
        let stored = window.row(row);
        // A cell past the map's edge counts as a wall, but its lane has read some other cell.
        let is_free = moves.is_free(row);
        before[row] = margins(stored, ceiling) & is_free;
        reached[row] = !i16x8::from_i32x8_saturate(stored).simd_eq(ZERO) & is_free;
    }

    let mut after = before;
    sweep::<DIAGONALS, BACKWARD, 1>(&mut after, &moves);
    while sweep::<DIAGONALS, BACKWARD, -1>(&mut after, &moves)
        && sweep::<DIAGONALS, BACKWARD, 1>(&mut after, &moves)
    {}

    let (mut margins, mut unfinished) = ([ZERO; SIDE], ZERO);
    let dearest_move = i16x8::splat(max_cost as i16);
    for row in 0..SIDE {
        let has_gained = after[row].simd_gt(before[row]);
        margins[row] = after[row] & has_gained;
        unfinished |= (reached[row] | has_gained) & !after[row].simd_gt(dearest_move);
        let gained = i32x8::from_i16x8(after[row]) + i32x8::splat((!ceiling).cast_signed());
        window.set_row(row, i32x8::from_i16x8(has_gained).select(gained, window.row(row)));
    }
    let by_column = margins.into_iter().fold(ZERO, i16x8::max).to_array();
    let (top, bottom) = (margins[0].reduce_max(), margins[SIDE - 1].reduce_max());
    let too_dear = ceiling.saturating_sub(max_cost);
    Gains {
        margins,
        borders: [top, bottom, by_column[0], by_column[SIDE - 1]],
        ceiling,
        least_unfinished_g: unfinished
            .any()
            .then(|| least_g_from(&window, moves.walls, too_dear))
            .flatten(),
    }
}

/// A cell that is more than [`FULL`] below the ceiling has had its moves relaxed before, so it does no
/// harm that its margin stops there.
#[inline(always)]
fn margins(stored: i32x8, ceiling: u32) -> i16x8 {
    // The values are unsigned, and flipping the top bits makes a signed comparison order them.
    let (floor, top_bit) = (i32x8::splat((!ceiling).cast_signed()), i32x8::splat(i32::MIN));
    let is_below_ceiling = i16x8::from_i32x8_saturate((stored ^ top_bit).simd_gt(floor ^ top_bit));
    let margin = i16x8::from_i32x8_saturate(stored - floor);
    // A margin of 2³¹ or more has wrapped to a negative one.
    (margin | margin >> 15) & i16x8::splat(FULL) & is_below_ceiling
}

/// Goes through the rows downwards, or with `DOWN` as -1 upwards, and says whether any cell improved.
#[inline(always)]
fn sweep<const DIAGONALS: bool, const BACKWARD: bool, const DOWN: i8>(
    margins: &mut Lanes,
    moves: &Moves,
) -> bool {
    // The places in `KING_MOVES` of the step into the next row, and of the diagonals to its right and left.
    let [ahead, ahead_right, ahead_left] = if DOWN > 0 { [1, 4, 5] } else { [3, 7, 6] };
    let (mut changes, mut last_row) = (ZERO, ZERO);
    macro_rules! rows {
        ($($nth:literal)*) => {$(
            let row = if DOWN > 0 { $nth } else { SIDE - 1 - $nth };
            let by = |from: i16x8, nth: usize| shifted(from, KING_MOVES[nth].1) - moves.cost(row, nth, BACKWARD);
            // The sideways moves do not wait for the last row, so they run while that is worked out.
            let own = margins[row];
            let mut best = own.max(by(own, 0)).max(by(own, 2));
            if $nth > 0 {
                best = best.max(by(last_row, ahead));
                if DIAGONALS {
                    best = best.max(by(last_row, ahead_right).max(by(last_row, ahead_left)));
                }
            }
            changes |= best ^ own;
            (margins[row], last_row) = (best, best);
        )*};
    }
    rows!(0 1 2 3 4 5 6 7);
    let _ = last_row;
    changes != ZERO
}

/// The least g in a window that is `from` or more.
#[cold]
fn least_g_from(window: &Window<'_>, walls: Lanes, from: u32) -> Option<u32> {
    let cells =
        (0..SIDE).flat_map(|row| window.row(row).to_array().into_iter().zip(walls[row].to_array()));
    let reached = cells.filter(|&(stored, wall)| stored != 0 && wall == 0);
    reached.map(|(stored, _)| !stored.cast_unsigned()).filter(|&g| g >= from).min()
}
