//! Routes with landmarks, and the queries that a plain A* is slow at.

use std::hint::black_box;

use gridhop_core::cheapest::{Landmarks, Solver, Table, storage_len_with_states};
use gridhop_core::map::{FnMap, Prepared, SliceMap, Walls};
use gridhop_core::rules::{Costs, Eight, Four, Rules, Turning};
use gridhop_core::{Cell, Size};

use crate::cheapest::{by_a_star, by_cheapest, ground, prepared_storage};
use crate::maps::{self, Map};
use crate::rivals::a_star::Buckets;
use crate::rivals::padded::Padded;
use crate::rivals::wide_buckets::WideBuckets;
use crate::table::{self, Column::*, Row};
use crate::timing::race;

const SIZE: Size = Size::new(512, 512);
/// What the manual advises for a map of that size, and a queue that never fills.
const QUEUES: [usize; 2] = [8 * 1024, 1 << 22];

pub fn landmarks() {
    let rows = maps::rows(|map| {
        let (walls, mut storage) = (map.walls.as_map(), prepared_storage(map));
        let prepared = Prepared::new(&walls, &mut storage).unwrap();
        let (plain, indexed) = (Eight(&prepared), indexed(map, Eight(&prepared)));
        let past_walls = map.race([&mut by_cheapest(&indexed), &mut by_cheapest(&plain)]);
        [&past_walls[..], &over_costs(map, &map.costs(9)), &over_costs(map, &map.patches())]
            .concat()
    });
    let over_costs = ["four-way costs", "eight-way costs", "four-way patches", "eight-way patches"]
        .map(|name| [Time(name), Ratio("without"), Ratio("bucket A*")]);
    let columns = [Time("eight-way"), Ratio("without")].into_iter();
    table::print(&Vec::from_iter(columns.chain(over_costs.into_iter().flatten())), &rows);
}

fn over_costs(map: &Map, costs: &[u8]) -> Vec<f64> {
    let (four, eight) = (Four(ground(map, costs)), Eight(ground(map, costs)));
    let padded = Padded::new(map.walls.size(), costs);
    let mut buckets = WideBuckets::new(&padded);
    let four = map.race([
        &mut by_cheapest(&indexed(map, four)),
        &mut by_cheapest(&four),
        &mut by_a_star::<4>(&padded, Buckets::default()),
    ]);
    let eight = map.race([
        &mut by_cheapest(&indexed(map, eight)),
        &mut by_cheapest(&eight),
        &mut |from, to| buckets.cost(from, to),
    ]);
    [four, eight].concat()
}

fn indexed<R: Rules>(map: &Map, rules: R) -> Landmarks<'static, R, 8> {
    let (mut solver, index) = (solver(&rules, QUEUES[0]), vec![[0; 8]; rules.size().area()].leak());
    Landmarks::new(rules, map.trips[0].0, &mut solver, index).unwrap()
}

/// Each row has a hard query, and the easy one that it should be compared with.
pub fn cliffs() {
    let rows = [scattered_goals(), sealed_goal(), free_moves(), fleeing()];
    table::print(&[Time("the query"), Ratio("the comparison")], &rows);
}

fn scattered_goals() -> Row {
    let walls = numbers(|rng| u8::from(rng.u8(..10) > 0));
    let (rules, mut rng) = (Four(costs(&walls, 1, 1)), fastrand::Rng::with_seed(1));
    let cells = std::iter::repeat_with(|| Cell::new(rng.u16(..SIZE.rows), rng.u16(..SIZE.cols)));
    let ends = Vec::from_iter(cells.filter(|&cell| !rules.is_blocked(cell)).take(9 * 20));
    let [mut together, mut apart] = [8, 1].map(|count| {
        let (mut solver, ends) = (solver(&rules, QUEUES[0]), &ends);
        move || {
            let least = |ends: &[Cell]| {
                let cost = |goals| solver.search(&rules, ends[0], goals, None).unwrap().found();
                ends[1..].chunks(count).filter_map(cost).map(|found| found.cost).min()
            };
            Vec::from_iter(ends.chunks(9).map(least))
        }
    });
    let name = "eight scattered goals; eight searches";
    Row::new(name, race(name, [&mut together, &mut apart]).map(|time| time / 20.0))
}

fn sealed_goal() -> Row {
    let goal = Cell::new(400, 400);
    let is_wall = |cell: Cell| cell.row.abs_diff(goal.row) + cell.col.abs_diff(goal.col) == 9;
    let plain = Eight(FnMap::new(SIZE, is_wall));
    let turning = Turning::new(plain, 70).unwrap();
    let [mut with, mut without] = [&turning as &dyn Rules, &plain].map(|rules| {
        let mut solver = solver(rules, SIZE.area());
        move || solver.search(rules, Cell::new(0, 0), goal, None).unwrap()
    });
    let name = "a walled-off goal with turn costs; without them";
    Row::new(name, race(name, [&mut with, &mut without]))
}

fn free_moves() -> Row {
    let grounds = [(60, 0), (0, 1)].map(|(percent, least)| {
        (numbers(|rng| if rng.u8(..100) < percent { 0 } else { rng.u8(1..=9) }), least)
    });
    let [mut free, mut dear] = grounds.each_ref().map(|(numbers, least)| {
        let rules = Four(costs(numbers, *least, 9));
        let mut solver = solver(&rules, QUEUES[0]);
        move || {
            solver
                .search(&rules, Cell::new(0, 0), SIZE.last_cell(), None)
                .unwrap()
                .found()
                .is_some()
        }
    });
    let name = "60% of cells cost 0; costs of 1 to 9";
    Row::new(name, race(name, [&mut free, &mut dear]))
}

fn fleeing() -> Row {
    let numbers = numbers(|rng| rng.u8(..=9));
    let (rules, mut before) = (Four(costs(&numbers, 1, 9)), vec![0_u32; SIZE.area()]);
    let mut table = Table::new(SIZE, &mut before).unwrap();
    let hunters = [0, 1, 2].map(|col| Cell::new(100, col));
    solver(&rules, QUEUES[0]).field_costs(&rules, hunters, None, &mut table).unwrap();
    let furthest = table.greatest().unwrap();
    table.reprice(|_, cost| Some((furthest - cost) * 6 / 5)).unwrap();
    let [mut advised, mut endless] = QUEUES.map(|queue_len| {
        let (mut solver, before) = (solver(&rules, queue_len), &before);
        move || {
            let mut after = before.clone();
            solver.relax(&rules, None, &mut Table::keeping(SIZE, &mut after).unwrap()).unwrap();
            black_box(after)
        }
    });
    let name = "`relax` with the advised queue; with an endless one";
    Row::new(name, race(name, [&mut advised, &mut endless]))
}

fn numbers(mut number: impl FnMut(&mut fastrand::Rng) -> u8) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(2);
    (0..SIZE.area()).map(|_| number(&mut rng)).collect()
}

fn costs(numbers: &[u8], least: u16, most: u16) -> Costs<SliceMap<'_, u8>> {
    Costs::new(SliceMap::new(SIZE, numbers).unwrap(), least..=most)
}

fn solver(rules: &dyn Rules, queue_len: usize) -> Solver<'static> {
    let (size, max_cost, states) = (rules.size(), rules.max_cost(), rules.states());
    let storage = vec![0; storage_len_with_states(size, max_cost, states)].leak();
    Solver::with_states(size, max_cost, states, storage, vec![0_u32; queue_len].leak()).unwrap()
}
