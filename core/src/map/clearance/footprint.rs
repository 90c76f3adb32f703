/// The room that a round robot needs, and the further room that it likes to have.
///
/// A cell is *shut* if a disc of the radius R on its centre would overlap a wall's square. Touching
/// is allowed, so a radius of half a cell fits a corridor one cell wide. Between R and R + M, for a
/// margin M, a move costs 1 + ((R + M − [clearance](super::Clearance)) / M)² times as much, in
/// steps of an eighth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    /// The square of the radius in half cells, times [`Self::FINE`] and rounded up.
    fine_radius: u64,
    /// This and the levels are squares of distances in half cells. Cells below this are shut.
    open: u32,
    /// A cell that is not below this has only open cells beside it.
    roomy: u32,
    /// A cell costs an eighth more for each of these that it is below. They fall.
    levels: [u32; Self::LEVELS],
}

/// The root of each number of eighths, in 1,024ths: how deep in the margin each level begins.
const DEPTHS: [u64; Footprint::LEVELS] = [0, 362, 512, 627, 724, 810, 887, 958];

impl Footprint {
    pub(crate) const LEVELS: usize = 8;
    /// A line can be any distance from a wall, so it is compared in parts of a squared half cell.
    pub(crate) const FINE: u64 = 256;

    /// All three are in one unit of your choice, such as millimetres. A `cell_side` of 0 counts as 1.
    pub const fn new(radius: u32, margin: u32, cell_side: u32) -> Self {
        let (radius, margin) = (radius as u64, margin as u64);
        let side = if cell_side == 0 { 1 } else { cell_side as u64 };
        // One division by the side comes before the factor, so that the product fits 64 bits.
        let (whole, rest) = (radius * radius / side, radius * radius % side);
        let factor = 4 * Self::FINE;
        let per_side = whole.saturating_mul(factor).saturating_add((rest * factor).div_ceil(side));
        let fine_radius = per_side.div_ceil(side);
        let open = if radius == 0 { 1 } else { clamped(fine_radius.div_ceil(Self::FINE)) };

        let (mut levels, mut nth) = ([0; Self::LEVELS], 0);
        while margin > 0 && nth < Self::LEVELS {
            // In 1,024ths of a cell, which are 512ths of a half cell.
            let edge = (1024 * (radius + margin) - margin * DEPTHS[nth]) / side;
            levels[nth] = clamped(edge.saturating_mul(edge).div_ceil(512 * 512));
            nth += 1;
        }
        // The next cell is two half cells away, and the third makes up for rounding the root down.
        let roomy = open.isqrt() as u64 + 3;
        Self { fine_radius, open, roomy: clamped(roomy * roomy), levels }
    }

    pub(crate) fn fine_radius(&self) -> u64 {
        self.fine_radius
    }

    /// The least square that is not shut.
    #[inline]
    pub(crate) fn least_open(&self) -> u32 {
        self.open
    }

    #[inline]
    pub(crate) fn least_roomy(&self) -> u32 {
        self.roomy
    }

    #[inline]
    pub(crate) fn has_margin(&self) -> bool {
        self.levels[0] > 0
    }

    /// The least square that is past the margin too.
    #[inline]
    pub(crate) fn least_ample(&self) -> u32 {
        self.levels[0].max(self.open)
    }

    /// The eighths that a cell with this square costs more.
    #[inline]
    pub(crate) fn depth_in_margin(&self, squared: u32) -> u32 {
        self.levels.iter().take_while(|&&level| squared < level).count() as u32
    }

    /// Twice the radius in cells, which is first rounded up.
    pub(crate) fn most_moves_to_back_away(&self) -> u32 {
        2 * (self.open.div_ceil(4).saturating_sub(1).isqrt() + 1)
    }
}

const fn clamped(square: u64) -> u32 {
    if square > u32::MAX as u64 { u32::MAX } else { square as u32 }
}
