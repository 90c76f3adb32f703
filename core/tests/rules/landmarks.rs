//! Landmarks change no cost, under any rules that they accept.

use gridhop_core::cheapest::Landmarks;
use gridhop_core::map::{FnMap, Prepared};
use gridhop_core::rules::{AnyMoves, Costs, Eight, FnRules, Four, Movement, Rules, STEPS, Turning};
use gridhop_core::{Cell, Error, Size};

use crate::cheapest::search_agrees;
use crate::naive::{self, cells};
use crate::worlds::{self, World, any_walls, erased, free_cell, search, with_solver};

type Indexed<'a> = Landmarks<'a, &'a dyn Rules, 3>;

fn index<'a>(
    rules: &'a dyn Rules,
    within: Cell,
    costs: &'a mut Vec<[u32; 3]>,
) -> Result<Indexed<'a>, Error> {
    costs.resize(rules.size().area(), [0xa5a5; 3]);
    with_solver(rules, 50, |solver| Landmarks::new(rules, within, solver, costs))
}

fn agrees(world: &mut World) {
    let (inner, mut costs) = (world.rules, Vec::new());
    let Some(within) = free_cell(&mut world.rng, inner) else { return };
    let rules = match index(inner, within, &mut costs) {
        Err(Error::OneWayMove { from, .. }) => {
            let is_one_way = |from| {
                naive::moves(inner, from)
                    .any(|(to, _)| naive::moves(inner, to).all(|it| it.0 != from))
            };
            return assert!(is_one_way(from));
        }
        rules => rules.unwrap(),
    };
    for (cell, cost) in naive::costs_from(inner, &[within]) {
        assert!(rules.lower_bound(within, cell) <= cost);
    }
    let (starts, goals) = (world.starts.clone(), world.goals.clone());
    if let [Ok(plain), Ok(indexed)] = [inner, &rules].map(|it| Turning::new(it, 6))
        && inner.max_cost() < 100_000
    {
        let [plain, indexed] = [plain, indexed].map(|rules| {
            with_solver(&rules, 50, |solver| search(solver, &rules, &starts, &goals))
                .map(|it| it.0.cost)
        });
        assert_eq!(plain, indexed);
    }
    search_agrees(&mut World { rules: &rules, starts, goals, rng: world.rng.fork() });
}

#[test]
fn routes_are_cheapest_at_every_capacity_and_slice() {
    worlds::for_each(2000, 14, agrees);
    worlds::for_each(100, 70, agrees);
}

#[test]
fn routes_on_a_prepared_map_are_cheapest() {
    worlds::for_each_size(300, 90, |rng, size| {
        let (walls, mut storage) = (any_walls(rng, size), vec![0; Prepared::storage_len(size)]);
        let walls = FnMap::new(size, |cell| walls[size.index(cell)]);
        let prepared = Prepared::new(&walls, &mut storage).unwrap();
        let movement = [Movement::Four, Movement::Eight, Movement::CutCorners][rng.usize(..3)];
        let rules = &AnyMoves(movement, &prepared);
        let [starts, goals] = [(); 2].map(|()| Vec::from_iter(free_cell(rng, rules)));
        agrees(&mut World { rules, starts, goals, rng: rng.fork() });
    });
}

#[test]
fn the_bound_along_a_winding_corridor_is_the_cost() {
    let walls = FnMap::new(Size::new(21, 20), |Cell { row, col }| {
        row % 2 == 1 && col != if row % 4 == 1 { 19 } else { 0 }
    });
    let (inner, middle, mut costs) = (Four(walls), Cell::new(10, 7), Vec::new());
    let rules = index(&inner, middle, &mut costs).unwrap();
    let exact = naive::costs_from(&inner, &[middle]);
    for cell in cells(&inner).filter(|&cell| !inner.is_blocked(cell)) {
        assert_eq!(rules.lower_bound(middle, cell), exact[&cell]);
    }
}

#[test]
fn what_cannot_be_indexed_is_refused() {
    let (size, corner) = (Size::new(1, 9), Cell::new(0, 0));
    let refusal = |rules: &dyn Rules| index(rules, corner, &mut Vec::new()).err();
    let ledge =
        FnRules::new(size, &STEPS, 1, |from, to| (to.col != 5 || from.col != 4).then_some(1));
    let (from, to) = (Cell::new(0, 5), Cell::new(0, 4));
    assert_eq!(refusal(&ledge), Some(Error::OneWayMove { from, to }));
    assert_eq!(refusal(&Turning::new(Four([[false; 9]]), 1).unwrap()), Some(Error::HasStates));
    assert_eq!(refusal(&Four([[true, false]])), Some(Error::Blocked { cell: corner }));
    let short = with_solver(&ledge, 9, |solver| {
        Landmarks::new(erased(&ledge), corner, solver, &mut [[0; 3]; 8]).err()
    });
    assert_eq!(short, Some(Error::StorageTooSmall { needed: 9, given: 8 }));
}

/// With so good a heuristic, windows that are taken out of order are expanded again and again.
#[test]
fn they_cause_no_flood_of_work_along_a_wide_winding_road() {
    let (size, reads) = (Size::new(200, 200), std::cell::Cell::new(0));
    let mut rng = fastrand::Rng::with_seed(1);
    let costs = Vec::from_iter((0..size.area()).map(|_| rng.i32(1..=9)));
    let cost = |cell: Cell| {
        reads.set(reads.get() + 1);
        let gap = if cell.row % 50 == 24 { 175..200 } else { 0..25 };
        (cell.row % 25 != 24 || gap.contains(&cell.col)).then(|| costs[size.index(cell)])
    };
    let plain = Eight(Costs::new(FnMap::new(size, cost), 1..=9));
    let (plain, from, to) = (worlds::erased(&plain), Cell::new(0, 0), Cell::new(198, 0));
    let [without, with] = worlds::with_solver(plain, 9000, |solver| {
        let mut index = vec![[0; 3]; size.area()];
        let landmarks = Landmarks::new(plain, from, solver, &mut index).unwrap();
        [plain, &landmarks].map(|rules| {
            reads.set(0);
            worlds::search(solver, rules, from, to).unwrap();
            reads.get()
        })
    });
    assert!(with < 2 * without, "{with} reads with landmarks, and {without} without");
}
