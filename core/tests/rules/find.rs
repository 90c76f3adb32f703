use std::collections::BTreeSet;

use gridhop_core::cheapest::Solver;
use gridhop_core::map::FnMap;
use gridhop_core::rules::{Four, Rules, Turning};
use gridhop_core::{Cell, Error, Outcome, Size};

use crate::cheapest::{any_limit, check_outcome};
use crate::naive::{self, cells};
use crate::worlds::{self, World, with_every_queue};

/// Finds a goal at once and in slices, which must agree, and gives the route too.
pub fn find(
    solver: &mut Solver,
    rules: &dyn Rules,
    starts: &[Cell],
    limit: Option<u32>,
    is_goal: &dyn Fn(Cell) -> bool,
) -> (Outcome, Option<Vec<Cell>>) {
    let route_of = |solver: &Solver| solver.route().map(Vec::from_iter);
    let mut asked = BTreeSet::new();
    let outcome = solver.find(rules, starts, limit, |cell| {
        assert!(asked.insert(cell), "{cell} was asked about twice");
        is_goal(cell)
    });
    let whole = (outcome.unwrap(), route_of(solver));
    solver.start_find(rules, starts, limit).unwrap();
    while solver.advance_find(rules, 3, is_goal).unwrap().is_none() {
        assert_eq!(route_of(solver), None);
    }
    assert_eq!((solver.advance_find(rules, 3, is_goal).unwrap().unwrap(), route_of(solver)), whole);
    whole
}

fn find_agrees(world: &mut World) {
    let one_in = [2, 10, 60, 2000][world.rng.usize(..4)];
    let goals: BTreeSet<_> = cells(world.rules).filter(|_| world.rng.u32(..one_in) == 0).collect();
    let costs = naive::costs_from(world.rules, &world.starts);
    let least = goals.iter().filter_map(|goal| costs.get(goal).copied()).min();
    let just_under = least.map(|cost| cost.saturating_sub(1));
    let limit = [any_limit(world, &costs), least, just_under][world.rng.usize(..3)];
    let World { rules, starts, .. } = &*world;
    let (outcome, route) = with_every_queue(*rules, |solver| {
        find(solver, *rules, starts, limit, &|cell| goals.contains(&cell))
    });
    check_outcome(world, |cell| goals.contains(&cell), least, limit, outcome, route);
}

#[test]
fn the_route_is_cheapest_and_the_same_with_every_queue_and_slice() {
    worlds::for_each(2000, 14, find_agrees);
    worlds::for_each(60, 60, find_agrees);
}

#[test]
fn with_turns_it_costs_what_a_search_to_the_same_goals_does() {
    worlds::for_each_size(200, 12, |rng, size| {
        let walls = worlds::any_walls(rng, size);
        let map = FnMap::new(size, |cell| walls[size.index(cell)]);
        let rules: &dyn Rules = &Turning::new(Four(map), 3).unwrap();
        let mut free = || worlds::free_cell(rng, rules);
        let (Some(from), Some(one), Some(other)) = (free(), free(), free()) else { return };
        let [found, searched] = with_every_queue(rules, |solver| {
            let found = find(solver, rules, &[from], None, &|cell| cell == one || cell == other).0;
            [found, solver.search(rules, from, [one, other], None).unwrap()]
        });
        assert_eq!(found.found().map(|it| it.cost), searched.found().map(|it| it.cost));
    });
}

#[test]
fn it_looks_no_further_than_the_goal_and_only_its_own_slices_go_on_with_it() {
    let rules: &dyn Rules = &Four(FnMap::new(Size::new(200, 200), |_| false));
    worlds::with_solver(rules, 100, |solver| {
        let (from, mut asked) = (Cell::new(100, 100), 0);
        let outcome = solver.find(rules, from, None, |cell| {
            asked += 1;
            cell.row == 103
        });
        assert_eq!(outcome.unwrap().found().map(|found| found.to), Some(Cell::new(103, 100)));
        // That many cells are within three steps.
        assert!(asked <= 25, "{asked}");
        assert_eq!(solver.advance_find(rules, 1, |_| true), Err(Error::NoSearch));
        solver.start_find(rules, from, None).unwrap();
        assert_eq!(solver.advance(rules, 1), Err(Error::NoSearch));
    });
}
