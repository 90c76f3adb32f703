//! A straight line between two cells' centres.

use gridhop_core::{Cell, Heading};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub from: Cell,
    pub to: Cell,
}

/// From each of `points` to the next.
pub fn segments(points: &[Cell]) -> impl Iterator<Item = Segment> + Clone {
    points.array_windows().map(|&[from, to]| Segment { from, to })
}

impl Segment {
    /// Columns to the right, and rows down.
    #[inline]
    pub fn offset(self) -> (i32, i32) {
        let apart = |from: u16, to: u16| i32::from(to) - i32::from(from);
        (apart(self.from.col, self.to.col), apart(self.from.row, self.to.row))
    }

    #[inline]
    pub fn is_diagonal(self) -> bool {
        let (across, down) = self.offset();
        across.abs() == down.abs()
    }

    pub fn is_knights(self) -> bool {
        let (across, down) = self.offset();
        (across * down).abs() == 2
    }

    /// Whether the two segments point in the same direction.
    pub fn is_parallel(self, other: Self) -> bool {
        let ((x, y), (u, v)) = (self.offset(), other.offset());
        x * v == y * u && x * u + y * v > 0
    }

    pub fn length(self) -> f64 {
        let (across, down) = self.offset();
        f64::from(across * across + down * down).sqrt()
    }

    pub fn heading(self) -> Option<Heading> {
        Heading::between(self.from, self.to)
    }

    /// In degrees, clockwise from the way to row 0.
    pub fn bearing(self) -> f64 {
        let (across, down) = self.offset();
        f64::from(across).atan2(f64::from(-down)).to_degrees().rem_euclid(360.0)
    }

    /// The cells that a king passes on its way along the segment, without the first.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (across, down) = self.offset();
        let moves = across.abs().max(down.abs());
        (1..=moves).map(move |nth| {
            let moved = |from: u16, by: i32| {
                from.wrapping_add_signed((2 * by * nth + moves).div_euclid(2 * moves) as i16)
            };
            Cell::new(moved(self.from.row, down), moved(self.from.col, across))
        })
    }
}
