/// The room that a round robot needs, and the further room that it likes to have.
///
/// A cell is shut if its [clearance](super::Clearance) is at most the radius. That is measured to
/// the centre of a wall, so add half a cell to keep clear of its side. Between the radius R and
/// R + M, for a margin M, a move costs 1 + ((R + M − clearance) / M)² times as much, rounded up to
/// an eighth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    /// All are squares of distances in cells. Cells below this are shut.
    free: u32,
    /// A cell costs an eighth more for each of these that it is below. They fall.
    levels: [u32; Self::LEVELS],
}

/// The root of each number of eighths, in 1,024ths: how deep in the margin each level begins.
const DEPTHS: [u64; Footprint::LEVELS] = [0, 362, 512, 627, 724, 810, 887, 958];

impl Footprint {
    pub(crate) const LEVELS: usize = 8;

    /// All three are in one unit of your choice, such as millimetres. A `cell_side` of 0 counts as 1.
    pub const fn new(radius: u32, margin: u32, cell_side: u32) -> Self {
        let side = if cell_side == 0 { 1 } else { cell_side as u64 };
        let free = clamped(radius as u64 * radius as u64 / side / side + 1);
        let (mut levels, mut nth) = ([0; Self::LEVELS], 0);
        while nth < Self::LEVELS {
            // In 1,024ths of a cell.
            let edge =
                (1024 * (radius as u64 + margin as u64) - margin as u64 * DEPTHS[nth]) / side;
            levels[nth] = clamped(edge.saturating_mul(edge).div_ceil(1024 * 1024));
            nth += 1;
        }
        Self { free, levels }
    }

    /// The least square that is not shut.
    #[inline(always)]
    pub(crate) fn least_free(&self) -> u32 {
        self.free
    }

    /// The least square that is past the margin too.
    #[inline(always)]
    pub(crate) fn least_ample(&self) -> u32 {
        self.levels[0].max(self.free)
    }

    /// The eighths that a cell with this square costs more.
    #[inline(always)]
    pub(crate) fn depth_in_margin(&self, squared: u32) -> u32 {
        self.levels.iter().take_while(|&&level| squared < level).count() as u32
    }
}

const fn clamped(square: u64) -> u32 {
    if square > u32::MAX as u64 { u32::MAX } else { square as u32 }
}
