//! Lines of equal distance from the start, by marching squares.

use std::ops::Range;

use gridhop_core::Cell;

use super::scene::Area;

/// A larger map is sampled at so many points a side, which bounds the size of a picture.
const MAX_SAMPLES: u16 = 128;
const MAX_CONTOURS: f64 = 8.0;

pub struct Contours {
    /// The distance from one contour to the next.
    pub interval: f64,
    /// Straight pieces, with each end as a column and a row.
    pub segments: Vec<[[f64; 2]; 2]>,
}

impl Contours {
    /// `None` if the furthest cell is too near for a contour.
    pub fn new(
        area: &Area,
        distance: impl Fn(Cell) -> Option<f64>,
        furthest: f64,
        least_interval: f64,
    ) -> Option<Self> {
        let interval = round_number_above((furthest / MAX_CONTOURS).max(least_interval))?;
        let size = area.size();
        let stride = size.rows.max(size.cols).div_ceil(MAX_SAMPLES);
        let firsts =
            |all: &Range<u16>| (all.start..all.end.saturating_sub(stride)).step_by(stride.into());
        let mut contours = Self { interval, segments: Vec::new() };
        for top in firsts(&area.rows) {
            for left in firsts(&area.cols) {
                let (bottom, right) = (top + stride, left + stride);
                let square = [(top, left), (top, right), (bottom, right), (bottom, left)];
                let corner = |cell: Cell| Some((cell, distance(cell)?));
                if let [Some(a), Some(b), Some(c), Some(d)] = square.map(Cell::from).map(corner) {
                    contours.add_square([a, b, c, d]);
                }
            }
        }
        (!contours.segments.is_empty()).then_some(contours)
    }

    /// The corners are in order round the square, each with its distance.
    fn add_square(&mut self, corners: [(Cell, f64); 4]) {
        for level in (1..=MAX_CONTOURS as u8).map(|nth| f64::from(nth) * self.interval) {
            let mut crossings = (0..4).filter_map(|nth| {
                let ((from, near), (to, far)) = (corners[nth], corners[(nth + 1) % 4]);
                let share = (level - near) / (far - near);
                let mix = |from, to| f64::from(from) * (1.0 - share) + f64::from(to) * share;
                ((near < level) != (far < level))
                    .then(|| [mix(from.col, to.col), mix(from.row, to.row)])
            });
            while let (Some(one), Some(other)) = (crossings.next(), crossings.next()) {
                self.segments.extend((one != other).then_some([one, other]));
            }
        }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is no less than `value`.
fn round_number_above(value: f64) -> Option<f64> {
    let power = value.log10().floor();
    // Parsing gives the float that prints as 0.05, where multiplying might not.
    let candidates = [1, 2, 5, 10].map(|digits| format!("{digits}e{power}").parse().ok());
    candidates.into_iter().flatten().find(|&it| it >= value)
}
