use super::Walls;
use crate::{Cell, Error, Size};

/// Walls typed as text, a string for each row. It can be a constant in flash.
///
/// `#` is a wall and `.` is free. `S` and `G` are free too, so that you can mark the ends.
///
/// ```
/// use gridhop_core::map::{TextMap, Walls};
/// use gridhop_core::{Cell, Size};
///
/// let map = TextMap::new(&[
///     "S.#.",
///     "...G",
/// ])?;
/// assert_eq!(map.size(), Size::new(2, 4));
/// assert!(map.is_wall(Cell::new(0, 2)));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TextMap<'a> {
    size: Size,
    rows: &'a [&'a str],
}

impl<'a> TextMap<'a> {
    /// # Errors
    ///
    /// [`Error::BadSymbol`] for any other character, [`Error::RaggedRow`] for a row that is not as
    /// long as the first, or [`Error::BadSize`].
    pub const fn new(rows: &'a [&'a str]) -> Result<Self, Error> {
        let size =
            Size::saturating(rows.len(), if let [first, ..] = rows { first.len() } else { 0 });
        if !size.is_valid() {
            return Err(Error::BadSize { size });
        }
        let (mut row, mut rest) = (0, rows);
        while let [text, below @ ..] = rest {
            let mut symbols = text.as_bytes();
            while let [b'#' | b'.' | b'S' | b'G', right @ ..] = symbols {
                symbols = right;
            }
            let col = text.len() - symbols.len();
            if !symbols.is_empty() && col <= size.cols as usize {
                return Err(Error::BadSymbol { cell: Cell::new(row, col as u16) });
            }
            if text.len() != size.cols as usize {
                return Err(Error::RaggedRow { row, cols: size.cols });
            }
            (row, rest) = (row + 1, below);
        }
        Ok(Self { size, rows })
    }

    /// The extent of the map. Unlike the trait's method, it can size a `static`.
    pub const fn size(&self) -> Size {
        self.size
    }
}

impl Walls for TextMap<'_> {
    fn size(&self) -> Size {
        self.size
    }

    #[inline]
    fn is_wall(&self, cell: Cell) -> bool {
        let row = self.rows.get(usize::from(cell.row)).map_or(&[][..], |row| row.as_bytes());
        matches!(row.get(usize::from(cell.col)), None | Some(b'#'))
    }
}
