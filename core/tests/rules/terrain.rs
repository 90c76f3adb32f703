//! Costs for each cell, which a desktop searches by windows of 8×8 cells.

use std::collections::BTreeMap;

use gridhop_core::cheapest::Table;
use gridhop_core::map::SliceMap;
use gridhop_core::rules::{AnyMoves, Costs, Movement, Rules, STRAIGHT};
use gridhop_core::{Cell, Error, Outcome, Size};

use crate::naive::{self, cells};
use crate::worlds::{self, free_cell, search, with_solver};

const MOVEMENTS: [Movement; 4] =
    [Movement::Four, Movement::Eight, Movement::CutCorners, Movement::King];

fn over(movement: Movement, size: Size, numbers: &[i32], most: u16) -> impl Rules {
    AnyMoves(movement, Costs::new(SliceMap::new(size, numbers).unwrap(), 1..=most))
}

/// Dear cells make neighbours differ by more than a window's 16 bits can tell at once.
#[test]
fn routes_and_tables_are_right_at_every_spread_of_costs() {
    worlds::for_each_size(300, 60, |rng, size| {
        let movement = rng.choice(MOVEMENTS).unwrap();
        let most =
            rng.choice([2, 9, 255, 255, if movement.has_long_diagonals() { 40 } else { 25_000 }]);
        let (most, dear_share) = (most.unwrap(), rng.u8(..));
        let number = |is_wall| match is_wall {
            // Each of these is a wall, though some have a cost in their low bits.
            true => rng.choice([0, -1, i32::from(most) + 1, 0x1_0001]).unwrap(),
            false if rng.u8(..) < dear_share => rng.i32(1..=most.into()),
            false => 1,
        };
        let numbers = Vec::from_iter(
            worlds::any_walls(&mut fastrand::Rng::with_seed(dear_share.into()), size)
                .into_iter()
                .map(number),
        );
        let rules: &dyn Rules = &over(movement, size, &numbers, most);
        let Some((from, to)) = free_cell(rng, rules).zip(free_cell(rng, rules)) else { return };
        let (from_start, to_goal) =
            (naive::costs_from(rules, &[from]), naive::costs_to(rules, &[to]));
        with_solver(rules, 200, |solver| {
            let result = search(solver, rules, from, to);
            assert_eq!(result.as_ref().map(|(found, _)| &found.cost), from_start.get(&to));
            result.inspect(|(found, route)| naive::check_route(rules, *found, route));

            let mut costs = vec![0_u32; size.area()];
            let table = &mut Table::new(size, &mut costs).unwrap();
            let listed = |table: &Table<u32>| -> BTreeMap<_, _> {
                cells(rules).filter_map(|cell| Some((cell, table.cost(cell)?))).collect()
            };
            solver.field_costs(rules, to, None, table).unwrap();
            assert_eq!(listed(table), to_goal);
            for (&cell, &cost) in to_goal.iter().filter(|&(&cell, _)| cell != to) {
                let next = solver.next_move(cell).unwrap().unwrap();
                assert_eq!(naive::walk(rules, cell, &[next]) + to_goal[&next], cost);
            }
            solver.range_costs(rules, from, None, table).unwrap();
            assert_eq!(listed(table), from_start);
            for (&cell, &cost) in from_start.iter().step_by(17) {
                let route = Vec::from_iter(solver.route_to(cell).unwrap().unwrap());
                assert_eq!(naive::walk(rules, from, &route), cost);
            }
        });
    });
}

/// One long corridor, whose far end lies next to its beginning.
#[test]
fn totals_are_right_up_to_the_limit_of_32_bits() {
    const STEP: u32 = 255 * STRAIGHT;
    let outcome = |rows: u16| {
        let size = Size::new(rows, 1002);
        let is_free = |Cell { row, col }| match col {
            // The way back up the left edge is joined to the serpentine only in the last row.
            0 => true,
            1 => row == rows - 1,
            _ => row % 2 == 0 || col == if row % 4 == 1 { 1001 } else { 2 },
        };
        let numbers =
            Vec::from_iter(crate::common::cells(size).map(|it| 255 * i32::from(is_free(it))));
        let rules: &dyn Rules = &over(Movement::Eight, size, &numbers, 255);
        let (from, to) = (Cell::new(0, 2), Cell::new(0, 0));
        with_solver(rules, 200, |solver| solver.search(rules, from, to, None))
    };
    // So many rows of 999 steps, two steps down between each two, two steps left, and all the way up.
    let steps = |rows: u32| rows.div_ceil(2) * 999 + (rows - 1) + 2 + (rows - 1);
    assert!(steps(399) * STEP > 1 << 31);
    assert_eq!(outcome(399).map(Outcome::found).unwrap().unwrap().cost, steps(399) * STEP);
    assert_eq!(outcome(499), Err(Error::Overflow));
}
