//! Landmarks for the queries of a scenario, if those will repay the time that it takes to build them.

use gridhop_core::cheapest::Landmarks;
use gridhop_core::rules::{Rules, Structure};
use gridhop_core::{Cell, Pathfinder, Size};

use super::whole::WholeRules;
use crate::system::try_vec;

const COUNT: usize = 8;

/// The index of so many cells takes 256 MiB.
const MAX_CELLS: usize = 1 << 23;

/// Over terrain costs, building takes as long as landmarks save on 50 to 250 trips across the map.
const TRIPS_OVER_COSTS: usize = 200;
/// Jump points pass over most cells, so there it takes a trip for every 7 to 60 cells of the map.
const CELLS_PER_TRIP_PAST_WALLS: usize = 4;

pub type Index = Vec<[u32; COUNT]>;

/// Landmarks only save time. So if there is no memory for them, or a total overflows, the trips go without.
pub fn added<'a>(
    rules: WholeRules<'a>,
    trips: &[(Cell, Cell)],
    finder: &mut Pathfinder,
    index: &'a mut Index,
) -> WholeRules<'a> {
    let has_costs = match rules.structure() {
        Structure::PlainEight(_) => false,
        Structure::TwoWay(_) if rules.terrain().is_some() => true,
        // Other rules have engines that gain nothing.
        _ => return rules,
    };
    if !repay(rules.size(), has_costs, trips) {
        return rules;
    }
    // The few bytes are never freed, since the landmarks that borrow them are kept until the command ends.
    let rules: &dyn Rules = Box::leak(rules);
    // The middle trip is as likely as any to lie in the region where most of them do.
    let mut starts = trips.iter().skip(trips.len() / 2).map(|&(from, _)| from);
    let within = starts.find(|&cell| !rules.is_blocked(cell)).unwrap_or_default();
    *index = try_vec([0; COUNT], rules.size().area()).unwrap_or_default();
    match finder.with_solver(rules, |solver| Landmarks::new(rules, within, solver, index)) {
        Ok(landmarks) => Box::new(landmarks),
        Err(_) => Box::new(rules),
    }
}

/// It goes by the trips alone and not by a clock, so that a scenario always prints the same.
fn repay(size: Size, has_costs: bool, trips: &[(Cell, Cell)]) -> bool {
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
