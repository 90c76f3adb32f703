//! Shutting the cells near a wall, by an exact Euclidean distance transform.

use gridhop_core::Cell;

use crate::case::{Map, Obstacle, Units};

/// Shuts each free cell whose centre is within `radius` of a wall's, in the map's units. The time
/// does not depend on the radius.
pub fn keep_clear(map: &mut Map, radius: f64) {
    let size = map.grid.size();
    // 0.15 / 0.05 is 2.999..., and must still reach the third cell.
    let squared = ((radius / map.units.side()).powi(2) * (1.0 + 1e-12)) as u64;
    if squared == 0 && radius > 0.0 {
        let why = match map.units {
            Units::Cells => "it counts cells; for metres on a ROS map, add --world".into(),
            Units::Metres(frame) => format!("cells are {} m apart", frame.resolution),
        };
        map.notes.push(format!("--radius {radius} shuts no cell: {why}"));
    }
    let span = |down: u64| squared.checked_sub(down * down).map(u64::isqrt);
    let spans: Vec<_> = (0..size.rows.into())
        .map_while(span)
        .map(|span| span.min(size.cols.into()) as u16 + 1)
        .collect();
    sweep(map, &spans, 0..size.rows);
    sweep(map, &spans, (0..size.rows).rev());
}

/// As in nav2, only what is known to be in the way is kept clear of.
fn is_solid(map: &Map, cell: Cell) -> bool {
    matches!(map.obstacle(cell), Some(Obstacle::Wall | Obstacle::Water | Obstacle::Land))
}

/// Shuts the free cells near the walls of the rows so far. A wall `n` rows back covers `spans[n]`
/// cells to either side, its own column included, and the nearest in a column covers the most.
fn sweep(map: &mut Map, spans: &[u16], rows: impl Iterator<Item = u16>) {
    let cols = 0..map.grid.size().cols;
    let mut rows_back = vec![u16::MAX; cols.len()];
    for row in rows {
        for (col, back) in cols.clone().zip(&mut rows_back) {
            *back = if is_solid(map, Cell::new(row, col)) { 0 } else { back.saturating_add(1) };
        }
        let mut cover = |left: u16, col: u16| {
            let (cell, back) = (Cell::new(row, col), rows_back[usize::from(col)]);
            let left = left.max(spans.get(usize::from(back)).copied().unwrap_or(0));
            if left > 0 && !map.grid.is_blocked(cell) {
                map.set(cell, Some(Obstacle::NearWall));
            }
            left.saturating_sub(1)
        };
        cols.clone().fold(0, &mut cover);
        cols.clone().rev().fold(0, &mut cover);
    }
}
