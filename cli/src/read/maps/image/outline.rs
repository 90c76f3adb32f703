//! The outer wall of a maze in a picture.

use std::ops::Range;

use gridhop_core::Cell;

use crate::map::{WallGrid, cells};

/// How much of an outline must be wall. Any few blobs come closer to their hull than to their box.
const SHARE_OF_BOX: f64 = 0.75;
const SHARE_OF_HULL: f64 = 0.9;

/// From the first wall of a row or column to the last.
type Span = Range<u16>;
const NO_SPAN: Span = Range { start: u16::MAX, end: 0 };

fn union(one: &Span, other: &Span) -> Span {
    one.start.min(other.start)..one.end.max(other.end)
}

/// The columns that are within it, for each row.
pub struct Outline(Vec<Span>);

impl Outline {
    /// The box around all that is drawn, or for a round maze its hull, if a wall runs along that.
    pub fn of(walls: &WallGrid) -> Option<Self> {
        let mut rows = vec![NO_SPAN; walls.size.rows.into()];
        let mut cols = vec![NO_SPAN; walls.size.cols.into()];
        for Cell { row, col } in cells(walls.size).filter(|&cell| walls[cell]) {
            rows[usize::from(row)] = union(&rows[usize::from(row)], &(col..col + 1));
            cols[usize::from(col)] = union(&cols[usize::from(col)], &(row..row + 1));
        }
        // A block, a bar or an open bay has no floor with walls on all four sides.
        let is_enclosed = |Cell { row, col }| {
            rows[usize::from(row)].contains(&col) && cols[usize::from(col)].contains(&row)
        };
        cells(walls.size).find(|&cell| !walls[cell] && is_enclosed(cell))?;

        let widen = |so_far: &mut Span, row: &Span| {
            *so_far = union(so_far, row);
            Some(so_far.clone())
        };
        let from_above: Vec<_> = rows.iter().scan(NO_SPAN, widen).collect();
        let from_below: Vec<_> = rows.iter().rev().scan(NO_SPAN, widen).collect();
        let hull = from_above.iter().zip(from_below.iter().rev());
        let hull: Vec<_> = hull.map(|(a, b)| a.start.max(b.start)..a.end.min(b.end)).collect();
        let (down, across) = (cols.iter().fold(NO_SPAN, |a, b| union(&a, b)), from_above.last()?);
        let (down, across) = (
            without_stubs(&down, across, |row, col| walls[Cell::new(row, col)]),
            without_stubs(across, &down, |col, row| walls[Cell::new(row, col)]),
        );
        let boxed =
            (0..down.end).map(|row| if row < down.start { NO_SPAN } else { across.clone() });
        let shapes = [(Self(boxed.collect()), SHARE_OF_BOX), (Self(hull), SHARE_OF_HULL)];
        shapes.into_iter().find_map(|(shape, share)| {
            let is_wall: Vec<_> = shape.edge().map(|cell| walls[cell]).collect();
            let walled = is_wall.iter().filter(|&&is_wall| is_wall).count();
            (walled as f64 >= share * is_wall.len() as f64).then_some(shape)
        })
    }

    pub fn contains(&self, Cell { row, col }: Cell) -> bool {
        self.0.get(usize::from(row)).is_some_and(|span| span.contains(&col))
    }

    /// The cells within it that have a side to the outside.
    pub fn edge(&self) -> impl Iterator<Item = Cell> {
        let rows = self.0.iter().zip(0..);
        let inside = rows.flat_map(|(span, row)| span.clone().map(move |col| Cell::new(row, col)));
        inside.filter(|&Cell { row, col }| {
            let (above, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
            let beside = [(above, col), (row + 1, col), (row, left), (row, col + 1)];
            beside.into_iter().any(|cell| !self.contains(cell.into()))
        })
    }
}

/// Drawn lines often stick out a little past the wall that they meet. This narrows `lines` to the
/// outermost two that are mostly wall over their `length`, if those are near its ends.
fn without_stubs(lines: &Span, length: &Span, is_wall: impl Fn(u16, u16) -> bool) -> Span {
    let is_solid =
        |&line: &u16| 2 * length.clone().filter(|&at| is_wall(line, at)).count() > length.len();
    let near = 1 + lines.len() / 20;
    let first = lines.clone().take(near).find(is_solid).unwrap_or(lines.start);
    first..lines.clone().rev().take(near).find(is_solid).map_or(lines.end, |last| last + 1)
}
