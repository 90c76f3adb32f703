//! Places and lengths as the user gives and reads them: in cells, or in metres on a ROS map.

use std::f64::consts::FRAC_PI_2;
use std::fmt;
use std::str::FromStr;

use gridhop_core::{Cell, Heading, Size};

use super::segment::Segment;

/// The most that a coordinate or a length may be, either side of 0. UTM needs 10 million.
pub const MAX_LENGTH: f64 = 1e9;

/// A row and a column, or x and y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point(pub f64, pub f64);

impl FromStr for Point {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.abs() <= MAX_LENGTH);
        let point = text.split_once(',').and_then(|(a, b)| Some(Self(number(a)?, number(b)?)));
        point.ok_or(
            "expected a row and a column, such as 3,12; or with --world, x and y of up to \
             1000000000, such as -1.5,0.25",
        )
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self(cell.row.into(), cell.col.into())
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 as i64, self.1 as i64) {
            // Routes are long, and whole numbers print several times faster.
            (row, col) if *self == Self(row as f64, col as f64) => write!(f, "{row},{col}"),
            _ => write!(f, "{},{}", self.0, self.1),
        }
    }
}

/// Where a map lies, as an ESRI grid says it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    /// `x` and `y` locate the bottom-left cell: its centre if `is_centre`, or else its outer
    /// corner.
    pub x: f64,
    pub y: f64,
    pub is_centre: bool,
    /// The sides of a cell.
    pub dx: f64,
    pub dy: f64,
}

impl Site {
    pub const NOWHERE: Self = Self { x: 0.0, y: 0.0, is_centre: false, dx: 1.0, dy: 1.0 };
}

/// Where a ROS map lies in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The outer corner of the bottom-left cell.
    pub origin: Point,
    /// Anticlockwise about the origin, in radians.
    pub yaw: f64,
    /// The side of a cell.
    pub resolution: f64,
    pub rows: u16,
}

impl Frame {
    pub fn centre(&self, cell: Cell) -> Point {
        let right = (f64::from(cell.col) + 0.5) * self.resolution;
        let up = (f64::from(self.rows - cell.row) - 0.5) * self.resolution;
        let (sin, cos) = self.yaw.sin_cos();
        // A ten-thousandth of a cell is exact enough, and drops the error of binary fractions.
        let tidy = |value| rounded(value, 4 - self.resolution.log10().floor() as i32);
        let Point(x, y) = self.origin;
        Point(tidy(x + right * cos - up * sin), tidy(y + right * sin + up * cos))
    }

    /// The row and the column, which may be off the map.
    fn locate(&self, Point(x, y): Point) -> Point {
        let (x, y) = (x - self.origin.0, y - self.origin.1);
        let (sin, cos) = self.yaw.sin_cos();
        // A point on a cell's edge must not slip below it: 0.15 / 0.05 is 2.999...
        let cells = |length: f64| (length / self.resolution + 1e-6).floor();
        Point(f64::from(self.rows) - 1.0 - cells(y * cos - x * sin), cells(x * cos + y * sin))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Units {
    #[default]
    Cells,
    Metres(Frame),
}

impl Units {
    /// The cell that holds `point`, if a map of `size` has one.
    pub fn cell(&self, point: Point, size: Size) -> Option<Cell> {
        let Point(row, col) = match self {
            Self::Cells => point,
            Self::Metres(frame) => frame.locate(point),
        };
        let index = |at: f64, len: u16| {
            (at.fract() == 0.0 && (0.0..len.into()).contains(&at)).then_some(at as u16)
        };
        Some(Cell::new(index(row, size.rows)?, index(col, size.cols)?))
    }

    /// A printed length in metres, with only the decimals that tell one cell from the next.
    pub fn to_nearest_cell(&self, length: f64) -> f64 {
        match self {
            Self::Metres(frame) if length >= frame.resolution => {
                rounded(length, (-frame.resolution.log10().floor() as i32).max(1))
            }
            _ => length,
        }
    }

    /// `cell` as the user would type it.
    pub fn show(&self, cell: Cell) -> Point {
        match self {
            Self::Cells => cell.into(),
            Self::Metres(frame) => frame.centre(cell),
        }
    }

    /// How far the map is turned anticlockwise in the user's world, in radians.
    fn yaw(&self) -> f64 {
        match self {
            Self::Cells => 0.0,
            Self::Metres(frame) => frame.yaw,
        }
    }

    /// The yaw in eighths of a circle, if it is a whole number of quarter turns. Files round π, so
    /// an error too small to show in a printed bearing is allowed.
    fn yaw_in_eighths(&self) -> Option<usize> {
        let quarters = self.yaw() / FRAC_PI_2;
        let is_whole = (quarters - quarters.round()).abs() * 90.0 < 0.005;
        is_whole.then(|| 2 * quarters.round().rem_euclid(4.0) as usize)
    }

    /// The way on the grid that the user means by `heading`. In metres, north is the world's +y.
    pub fn heading_on_grid(&self, heading: Heading) -> Option<Heading> {
        Some(Heading::ALL[(heading as usize + self.yaw_in_eighths()?) % 8])
    }

    /// The heading of `segment`, as the user names it.
    pub fn heading(&self, segment: Segment) -> Option<Heading> {
        Some(Heading::ALL[(segment.heading()? as usize + 8 - self.yaw_in_eighths()?) % 8])
    }

    /// The direction of `segment` in degrees clockwise from north, to two decimals.
    pub fn bearing(&self, segment: Segment) -> f64 {
        let hundredths = (segment.bearing() - self.yaw().to_degrees()) * 100.0;
        hundredths.round().rem_euclid(36_000.0).abs() / 100.0
    }

    /// The side of a cell.
    pub fn side(&self) -> f64 {
        match self {
            Self::Cells => 1.0,
            Self::Metres(frame) => frame.resolution,
        }
    }

    /// A length in cells as it is printed: to five decimals, but with at least six significant digits.
    /// Decimals past the thirteenth digit are left out, as a long sum's error reaches them.
    #[inline]
    pub fn length(&self, cells: f64) -> f64 {
        let length = cells * self.side();
        match length {
            // The same as below, with no call to the maths library.
            1.0..1e8 => (length * 1e5 + 0.5) as u64 as f64 / 1e5,
            0.0 => 0.0,
            1e8.. => rounded(length, 12 - length.log10().floor() as i32),
            _ => rounded(length, 5 - length.log10().floor() as i32),
        }
    }
}

fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals.max(0));
    // Adding 0 turns -0 into 0. A value below 1e-303 has more decimals than a scale can hold.
    (if value == value.round() || scale.is_infinite() {
        value
    } else {
        (value * scale).round() / scale
    }) + 0.0
}
