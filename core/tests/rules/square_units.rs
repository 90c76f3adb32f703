//! Square units against a look at each cell under them.

use gridhop_core::map::{Prepared, SliceMap, Walls};
use gridhop_core::rules::{Costs, Ground, SquareUnit};
use gridhop_core::{Cell, Error, Size};

use crate::common::cells;
use crate::regions::any_cell;
use crate::worlds::for_each_size;

/// The dearest cost under the unit, or 0 if it does not fit.
pub fn cost_of_place(size: Size, costs: &[u8], unit: Size, place: Cell) -> u8 {
    let under = cells(unit).map(|cell| Cell::new(place.row + cell.row, place.col + cell.col));
    let under =
        Vec::from_iter(under.map(|it| if size.contains(it) { costs[size.index(it)] } else { 0 }));
    if under.contains(&0) { 0 } else { *under.iter().max().unwrap() }
}

#[test]
fn a_unit_and_its_prepared_copy_stay_right_through_edits() {
    for_each_size(150, 14, |rng, size| {
        let unit = Size::new(rng.u16(1..5), rng.u16(1..5));
        let mut costs = Vec::from_iter(cells(size).map(|_| rng.u8(..20)));
        fn square(size: Size, costs: &[u8], unit: Size) -> SquareUnit<impl Ground> {
            SquareUnit::new(Costs::new(SliceMap::new(size, costs).unwrap(), 1..=19), unit).unwrap()
        }
        let mut bytes = vec![0; Prepared::storage_len(size)];
        let mut prepared = Prepared::new(&square(size, &costs, unit).walls(), &mut bytes).unwrap();
        for _ in 0..8 {
            let cell = any_cell(rng, size);
            costs[size.index(cell)] = rng.u8(..2);
            let square = square(size, &costs, unit);
            for place in square.places_over(cell) {
                prepared.set_wall(place, square.walls().is_wall(place)).unwrap();
            }
            for place in cells(size) {
                let right = cost_of_place(size, &costs, unit, place);
                assert_eq!(square.entry_cost(place).unwrap_or(0), right.into());
                assert_eq!(prepared.is_wall(place), right == 0);
            }
        }
    });
}

#[test]
fn a_unit_needs_a_size() {
    let size = Size::new(0, 2);
    assert_eq!(SquareUnit::new([[false]], size).err(), Some(Error::BadSize { size }));
}
