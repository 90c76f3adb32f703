//! Whether the queries of a scenario will repay the time that it takes to build landmarks.

use gridhop_core::{Cell, Size};

pub const COUNT: usize = 8;

/// The index of so many cells takes 256 MiB.
const MAX_CELLS: usize = 1 << 23;

/// Over terrain costs, building takes as long as landmarks save on 50 to 250 trips across the map.
const TRIPS_OVER_COSTS: usize = 200;
/// Jump points pass over most cells, so there it takes a trip for every 7 to 60 cells of the map.
const CELLS_PER_TRIP_PAST_WALLS: usize = 4;

/// It goes by the trips alone and not by a clock, so that a scenario always prints the same.
pub fn repay(size: Size, has_costs: bool, trips: &[(Cell, Cell)]) -> bool {
    // A search explores an area, so a trip that is shorter than most counts by the square of its length.
    let usual = (f64::from(size.rows) + f64::from(size.cols)) / 3.0;
    let weight = |&(from, to): &(Cell, Cell)| {
        let steps = from.row.abs_diff(to.row) + from.col.abs_diff(to.col);
        (f64::from(steps) / usual).min(1.0).powi(2)
    };
    let needed = if has_costs { TRIPS_OVER_COSTS } else { size.area() / CELLS_PER_TRIP_PAST_WALLS };
    size.area() <= MAX_CELLS && trips.iter().map(weight).sum::<f64>() >= needed as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_many_long_trips_repay_them() {
        let (size, corner) = (Size::new(200, 200), Cell::new(0, 0));
        let [short, long] = [10, 150].map(|col| vec![(corner, Cell::new(0, col)); 5000]);
        assert!(repay(size, true, &long[..200]));
        assert!(!repay(size, true, &long[..100]) && !repay(size, true, &short));
        assert!(!repay(size, false, &long) && repay(size, false, &long.repeat(2)));
    }
}
