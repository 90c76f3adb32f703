//! The expansion of one window, with the [headroom] of a row of eight cells in each vector.

use wide::i16x8;

use super::g_plane::{GPlane, Window};
use super::headroom::{self, FULL};
use crate::rules::{Movement, Terrain, TerrainCosts};
use crate::{Cell, arch};

pub const SIDE: usize = 8;
/// No headroom can pay for a move that costs this.
const BLOCKED: i16 = i16::MAX;
const ZERO: i16x8 = i16x8::ZERO;

const ROWS: [usize; SIDE] = [0, 1, 2, 3, 4, 5, 6, 7];

/// The windows round a window, in the order in which they are opened. Of equal f, the last comes out first,
/// and a corner had better wait for the sides.
pub const NEIGHBOURS: [(i16, i16); 8] =
    [(-1, -1), (-1, 1), (1, -1), (1, 1), (-1, 0), (1, 0), (0, -1), (0, 1)];

/// The cells that a window shares with each of them: a byte a row, lowest bit first.
const SHARED: [u64; 8] = {
    let (top, left) = (0xff, 0x0101_0101_0101_0101);
    let (bottom, right) = (top << 56, left << 7);
    [top & left, top & right, bottom & left, bottom & right, top, bottom, left, right]
};

pub type Lanes = [i16x8; SIDE];

/// A row as seen from `right` columns further right: each lane gets the value that lies so far to its
/// left, or 0.
#[inline(always)]
fn shifted(row: i16x8, right: i8) -> i16x8 {
    let [a, b, c, d, e, f, g, h] = row.to_array();
    match right {
        1.. => i16x8::from_array([0, a, b, c, d, e, f, g]),
        0 => row,
        _ => i16x8::from_array([b, c, d, e, f, g, h, 0]),
    }
}

/// The costs of the moves within a window. Going `BACKWARD`, a move pays for the cell that it leaves.
struct Moves<const DIAGONALS: bool, const BACKWARD: bool> {
    /// The cost of entering each cell by a step, or [`BLOCKED`].
    steps: Lanes,
    /// The same by a diagonal.
    diagonals: Lanes,
    /// All ones in each cell that is on the map and no wall.
    free: Lanes,
    /// [`BLOCKED`] in each cell that a diagonal may not pass beside, and else 0.
    corners: Lanes,
}

impl<const DIAGONALS: bool, const BACKWARD: bool> Moves<DIAGONALS, BACKWARD> {
    /// `costs` are the [`cell_costs`].
    #[inline(always)]
    fn new(costs: &Lanes, movement: Movement) -> Self {
        let (step, diagonal) = if DIAGONALS { movement.lengths() } else { (1, 1) };
        let minds_corners = i16x8::splat(-i16::from(movement == Movement::Eight));
        let mut moves = Self {
            steps: [ZERO; SIDE],
            diagonals: [ZERO; SIDE],
            free: [ZERO; SIDE],
            corners: [ZERO; SIDE],
        };
        for (row, &costs) in costs.iter().enumerate() {
            moves.free[row] = costs.simd_gt(ZERO);
            let walls = !moves.free[row] & i16x8::splat(BLOCKED);
            moves.steps[row] = (costs * step as i16) | walls;
            moves.diagonals[row] = (costs * diagonal as i16) | walls;
            moves.corners[row] = walls & minds_corners;
        }
        moves
    }

    /// The same steps with rows and columns swapped, and no diagonals.
    #[inline(always)]
    fn transposed_steps(&self) -> Moves<false, BACKWARD> {
        let (steps, free) = (i16x8::transpose(self.steps), i16x8::transpose(self.free));
        Moves { steps, free, diagonals: [ZERO; SIDE], corners: [ZERO; SIDE] }
    }

    /// Improves the `headroom` of the row `to` by the moves from the next row. Going `BACKWARD`, that may give
    /// a wall headroom, but no move leads on from it.
    #[inline(always)]
    fn relax_row(&self, headroom: &mut Lanes, from: usize, to: usize) {
        let step = self.steps[if BACKWARD { from } else { to }];
        headroom[to] = headroom[to].max(headroom[from] - step);
        if DIAGONALS {
            // A diagonal passes the cell ahead of where it begins, and the cell behind where it ends.
            let (mut to_leave, mut to_land) = (self.corners[to], self.corners[from]);
            match BACKWARD {
                true => to_leave |= self.diagonals[from],
                false => to_land |= self.diagonals[to],
            }
            let rest = headroom[from] - to_leave;
            let best = shifted(rest, 1).max(shifted(rest, -1)).saturating_sub(to_land);
            headroom[to] = headroom[to].max(best);
        }
    }

    /// Relaxes the moves from row to row, and says whether any cell improved. It goes down and up at once,
    /// so that the processor can overlap the two.
    #[inline(always)]
    fn sweep(&self, headroom: &mut Lanes) -> bool {
        let (mut down, mut up, mut changes) = (*headroom, *headroom, ZERO);
        arch::unrolled(
            &[1, 2, 3, 4, 5, 6, 7],
            #[inline(always)]
            |row: usize| {
                self.relax_row(&mut down, row - 1, row);
                self.relax_row(&mut up, SIDE - row, SIDE - 1 - row);
            },
        );
        arch::unrolled(
            &ROWS,
            #[inline(always)]
            |row| {
                let best = down[row].max(up[row]);
                let best = if BACKWARD { best & self.free[row] } else { best };
                changes |= best ^ headroom[row];
                headroom[row] = best;
            },
        );
        changes != ZERO
    }
}

/// What each cell of a window costs, with 0 on a wall and off the map.
#[inline(always)]
pub fn cell_costs(costs: &TerrainCosts, terrain: Terrain, cols_on_map: u16) -> Lanes {
    let on_map =
        i16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]).simd_lt(i16x8::splat(cols_on_map as i16));
    let (least, most) =
        (i16x8::splat(terrain.least_cost as i16), i16x8::splat(terrain.most_cost as i16));
    let mut lanes = [ZERO; SIDE];
    for (lane, costs) in lanes.iter_mut().zip(costs) {
        let costs = i16x8::from_array(costs.map(u16::cast_signed));
        *lane = costs & costs.max(least).min(most).simd_eq(costs) & on_map;
    }
    lanes
}

/// What an expansion has changed.
pub struct Gains {
    /// The headroom of each cell that improved, or else 0.
    headroom: Lanes,
    /// The most of it that each of the [`NEIGHBOURS`] shares.
    shared: i16x8,
    ceiling: u32,
    /// Of the cells that were too dear for their moves to be relaxed, so that the window is not done.
    pub least_unfinished_g: Option<u32>,
}

impl Gains {
    /// A bit for each of the [`NEIGHBOURS`] that shares a cell that has improved.
    #[inline]
    pub fn improved_neighbours(&self) -> u32 {
        self.shared.simd_gt(ZERO).to_bitmask()
    }

    /// The least g of those cells, for one such neighbour.
    #[inline]
    pub fn least_shared_g(&self, neighbour: usize) -> u32 {
        self.ceiling - self.shared.as_array()[neighbour % SIDE] as u32
    }

    /// The row, column and g of each of those cells.
    #[inline(always)]
    pub fn improved_shared_cells(
        &self,
        neighbour: usize,
    ) -> impl Iterator<Item = ([usize; 2], u32)> {
        let g = |[row, col]: [usize; 2]| self.ceiling - self.headroom[row].as_array()[col] as u32;
        headroom::reached(&self.headroom, SHARED[neighbour % SIDE]).map(move |it| (it, g(it)))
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
    type Relax = fn(&mut GPlane<'_>, Cell, &TerrainCosts, Terrain, u32) -> Gains;
    // As a `static`, they are compiled once, here, and not in each crate that searches.
    static RELAX: [[Relax; 2]; 2] = [
        [relax_as::<false, false>, relax_as::<false, true>],
        [relax_as::<true, false>, relax_as::<true, true>],
    ];
    let relax = RELAX[usize::from(terrain.has_diagonals())][usize::from(backward)];
    // Among the vector code, its branches would make the compiler spill registers.
    plane.note_window(corner);
    relax(plane, corner, costs, terrain, least_g.saturating_add(FULL as u32))
}

fn relax_as<const DIAGONALS: bool, const BACKWARD: bool>(
    plane: &mut GPlane<'_>,
    corner: Cell,
    costs: &TerrainCosts,
    terrain: Terrain,
    ceiling: u32,
) -> Gains {
    let cols_on_map = plane.size.cols - corner.col;
    let mut window = plane.window(corner);
    let mut before = headroom::load(&window, ceiling);
    let costs = cell_costs(costs, terrain, cols_on_map);
    let moves = Moves::<DIAGONALS, BACKWARD>::new(&costs, terrain.movement);
    // A cell past the map's edge counts as a wall, but its lane has read some other cell.
    before.iter_mut().zip(moves.free).for_each(|(row, is_free)| *row &= is_free);

    // The steps along a row are swept as those from row to row of the transposed window. One sweep
    // settles them all, so the window is done when the other moves then improve nothing.
    let sideways = moves.transposed_steps();
    let mut after = before;
    moves.sweep(&mut after);
    loop {
        let mut columns = i16x8::transpose(after);
        sideways.sweep(&mut columns);
        after = i16x8::transpose(columns);
        if !moves.sweep(&mut after) {
            break;
        }
    }

    // A move from a cell with no more headroom than this may lead to one that is too dear to tell.
    let low_headroom = terrain.max_move_cost() + 1;
    let unfinished = headroom::any_up_to(&after, low_headroom as i16)
        .then(|| headroom::reached(&after, u64::MAX));

    let mut gains = [ZERO; SIDE];
    arch::unrolled(
        &ROWS,
        #[inline(always)]
        |row| {
            gains[row] = after[row] & after[row].simd_gt(before[row]);
            headroom::store_row(&mut window, row, gains[row], ceiling);
        },
    );
    let (top, bottom) = (gains[0].reduce_max(), gains[SIDE - 1].reduce_max());
    let [left, .., right] = gains.into_iter().fold(ZERO, i16x8::max).to_array();
    // Without diagonals, each move from a corner cell also lies in a window at the side.
    let [a, .., b] = if DIAGONALS { gains[0] } else { ZERO }.to_array();
    let [c, .., d] = if DIAGONALS { gains[SIDE - 1] } else { ZERO }.to_array();
    Gains {
        headroom: gains,
        shared: i16x8::from_array([a, b, c, d, top, bottom, left, right]),
        ceiling,
        least_unfinished_g: unfinished
            .and_then(|cells| least_g_from(&window, cells, ceiling - low_headroom)),
    }
}

/// The least g of these cells that is `from` or more.
#[cold]
fn least_g_from(
    window: &Window<'_>,
    cells: impl Iterator<Item = [usize; 2]>,
    from: u32,
) -> Option<u32> {
    let g = |[row, col]: [usize; 2]| !window.row(row).as_array()[col].cast_unsigned();
    cells.map(g).filter(|&g| g >= from).min()
}

#[cfg(test)]
mod tests {
    use super::super::g_plane::with_one_window;
    use super::*;

    /// The cell that the move lands on has a headroom of 1 before the move, as it is above the ceiling, and
    /// a headroom of 1 after it. So only a second expansion, with a higher ceiling, can see that it improves.
    #[test]
    fn a_window_is_unfinished_if_a_move_would_bring_a_cell_to_just_below_the_ceiling() {
        let (from, to) = (Cell::new(0, 0), Cell::new(0, 1));
        let terrain = Terrain { movement: Movement::Four, least_cost: 1, most_cost: 100 };
        let mut costs = TerrainCosts::default();
        costs[0][..2].fill(100);
        let (g, above_the_ceiling) = (FULL as u32 - 1 - 100, 40_000);

        with_one_window([(from, g), (to, above_the_ceiling)], |mut plane| {
            let mut expand = |least_g| relax(&mut plane, from, &costs, terrain, false, least_g);
            assert_eq!(expand(0).least_unfinished_g, Some(g));
            assert_eq!(expand(g).least_unfinished_g, None);
            assert_eq!(plane.get(to), Some(g + 100));
        });
    }
}
