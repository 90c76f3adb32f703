use core::fmt;

use crate::Cell;

/// A point of the compass, clockwise from north, which is towards row 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Heading {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Heading {
    /// Each stands at the place that `as usize` gives.
    pub const ALL: [Self; 8] = {
        use Heading::*;
        [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };

    /// The way from one cell to another in its row, its column or a diagonal.
    ///
    /// ```
    /// use gridhop_core::{Cell, Heading};
    ///
    /// assert_eq!(Heading::between(Cell::new(5, 0), Cell::new(2, 3)), Some(Heading::NorthEast));
    /// assert_eq!(Heading::between(Cell::new(5, 0), Cell::new(3, 1)), None);
    /// ```
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        let [rows, cols] = from.gaps_to(to);
        let heading = Self::of_move(to.row.cmp(&from.row) as i32, to.col.cmp(&from.col) as i32);
        (from != to && (rows == 0 || cols == 0 || rows == cols)).then_some(heading)
    }

    /// That of a move by -1, 0 or 1 rows and columns.
    #[inline]
    pub(crate) fn of_move(down: i32, right: i32) -> Self {
        use Heading::*;
        const BY_SIGNS: [Heading; 9] =
            [NorthWest, North, NorthEast, West, North, East, SouthWest, South, SouthEast];
        BY_SIGNS.get((3 * down + right + 4) as usize).copied().unwrap_or(North)
    }

    /// The eighths of a circle to turn clockwise to face `other`, from -3 to 4.
    pub const fn eighths_to(self, other: Self) -> i8 {
        ((other as i8 - self as i8 + 3) & 7) - 3
    }

    /// Whether it lies between two of north, east, south and west.
    pub const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// `north`, `north-east` and so on.
    pub const fn name(self) -> &'static str {
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
            [self as usize]
    }
}

/// Writes its [`name`](Self::name).
impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
