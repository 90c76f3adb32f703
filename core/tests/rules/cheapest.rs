use std::collections::BTreeMap;

use gridhop_core::cheapest::{Solver, storage_len};
use gridhop_core::rules::{DIAGONAL, Eight, Four, Rules, STRAIGHT};
use gridhop_core::{Cell, Outcome, Queue, Size};

use crate::naive::{self, cells};
use crate::worlds::{self, World, at_every_capacity, no_visitor};

/// Asks a solver that other searches have used and left half done.
fn ask<const N: usize, T>(
    world: &World,
    queue: &mut Queue<N>,
    question: impl FnOnce(&mut Solver) -> T,
) -> T {
    let World { rules, starts, goals, .. } = world;
    let mut storage = vec![0xa5; storage_len(rules.size(), rules.max_cost())];
    let mut solver = Solver::new(rules.size(), rules.max_cost(), &mut storage, queue).unwrap();
    for work in [40, 2] {
        solver.start(*rules, &goals[goals.len().saturating_sub(1)..], starts, None).unwrap();
        solver.advance(*rules, work).unwrap();
    }
    question(&mut solver)
}

pub fn any_limit(world: &mut World, costs: &BTreeMap<Cell, u32>) -> Option<u32> {
    let cost = *world.rng.choice(costs.values())?;
    [None, None, Some(cost), Some(cost.saturating_sub(1))][world.rng.usize(..4)]
}

pub fn within(mut costs: BTreeMap<Cell, u32>, limit: Option<u32>) -> BTreeMap<Cell, u32> {
    costs.retain(|_, cost| limit.is_none_or(|limit| *cost <= limit));
    costs
}

fn route_of(solver: &Solver) -> Option<Vec<Cell>> {
    solver.route().map(Iterator::collect)
}

pub fn search_agrees(world: &mut World) {
    let costs = naive::costs_from(world.rules, &world.starts);
    let least = world.goals.iter().filter_map(|goal| costs.get(goal).copied()).min();
    let limit = [any_limit(world, &costs), least][world.rng.usize(..2)];
    let work = world.rng.u32(..9);
    let World { rules, starts, goals, .. } = &*world;
    let (outcome, route) = at_every_capacity!(|queue| ask(world, queue, |solver| {
        let whole = (solver.search(*rules, starts, goals, limit).unwrap(), route_of(solver));
        solver.start(*rules, starts, goals, limit).unwrap();
        while solver.advance(*rules, work).unwrap().is_none() {
            assert_eq!(route_of(solver), None);
        }
        assert_eq!((solver.advance(*rules, work).unwrap().unwrap(), route_of(solver)), whole);
        whole
    }));
    check_outcome(world, |cell| goals.contains(&cell), least, limit, outcome, route);
}

/// Holds a search's outcome and route to `least`, which is the oracle's cost to the nearest goal.
pub fn check_outcome(
    world: &World,
    is_goal: impl Fn(Cell) -> bool,
    least: Option<u32>,
    limit: Option<u32>,
    outcome: Outcome,
    route: Option<Vec<Cell>>,
) {
    let in_limit = least.filter(|&cost| limit.is_none_or(|limit| cost <= limit));
    assert_eq!(outcome.found().map(|found| found.cost), in_limit);
    assert_eq!(route.is_some(), in_limit.is_some());
    match outcome {
        Outcome::Found(found) => {
            assert!(world.starts.contains(&found.from) && is_goal(found.to));
            naive::check_route(world.rules, found, &route.unwrap());
        }
        Outcome::Unreachable => assert_eq!(least, None),
        Outcome::OverLimit => assert!(limit.is_some()),
    }
}

#[test]
fn routes_are_cheapest_and_the_same_at_every_capacity_and_slice() {
    worlds::for_each(4000, 14, search_agrees);
}

#[test]
fn routes_on_larger_maps_are_cheapest() {
    worlds::for_each(150, 70, search_agrees);
}

/// Collects what a search visits, which must come once each and cheapest first.
fn visits(search: impl FnOnce(&mut dyn FnMut(Cell, u32))) -> BTreeMap<Cell, u32> {
    let (mut seen, mut last) = (BTreeMap::new(), 0);
    search(&mut |cell, cost| {
        assert!(seen.insert(cell, cost).is_none() && last <= cost);
        last = cost;
    });
    seen
}

#[test]
fn a_range_has_every_cell_within_the_limit_and_a_route_to_each() {
    worlds::for_each(1000, 12, |world| {
        let costs = naive::costs_from(world.rules, &world.starts);
        let limit = any_limit(world, &costs);
        let (World { rules, starts, .. }, costs) = (&*world, within(costs, limit));
        let routes = at_every_capacity!(|queue| ask(world, queue, |solver| {
            assert_eq!(visits(|visit| solver.range(*rules, starts, limit, visit).unwrap()), costs);
            let route_to = |cell| {
                let route = solver.route_to(cell).unwrap()?;
                Some((cell, route.start(), Vec::from_iter(route)))
            };
            cells(*rules).filter_map(route_to).collect::<Vec<_>>()
        }));
        assert_eq!(routes.len(), costs.len());
        for (cell, from, route) in routes {
            assert!(starts.contains(&from) && *route.last().unwrap_or(&from) == cell);
            assert_eq!(naive::walk(*rules, from, &route), costs[&cell]);
        }
    });
}

#[test]
fn a_field_leads_every_cell_to_a_goal_at_the_least_cost() {
    worlds::for_each(1000, 12, |world| {
        let costs = naive::costs_to(world.rules, &world.goals);
        let limit = any_limit(world, &costs);
        let (World { rules, goals, .. }, costs) = (&*world, within(costs, limit));
        let next = at_every_capacity!(|queue| ask(world, queue, |solver| {
            let next_moves = |solver: &Solver| -> BTreeMap<_, _> {
                let next = |cell| Some((cell, solver.next_move(cell).unwrap()?));
                cells(*rules).filter_map(next).collect()
            };
            assert_eq!(visits(|visit| solver.field(*rules, goals, limit, visit).unwrap()), costs);
            let whole = next_moves(solver);
            solver.start_field(*rules, goals, limit).unwrap();
            while !solver.spread(*rules, 2, no_visitor()).unwrap() {}
            assert_eq!(next_moves(solver), whole);
            whole
        }));
        assert!(next.keys().eq(costs.keys().filter(|cell| !goals.contains(cell))));
        for &from in next.keys() {
            let onward = std::iter::successors(next.get(&from), |cell| next.get(cell));
            let route: Vec<_> = onward.copied().take(next.len()).collect();
            assert!(goals.contains(route.last().unwrap()));
            assert_eq!(naive::walk(*rules, from, &route), costs[&from]);
        }
    });
}

#[test]
fn the_nearest_cell_is_by_steps_then_cost_then_place() {
    worlds::for_each(1000, 12, |world| {
        let costs = naive::costs_from(world.rules, &world.starts);
        let limit = any_limit(world, &costs);
        let to = world.rng.choice(cells(world.rules).collect::<Vec<_>>()).unwrap();
        let World { rules, starts, .. } = &*world;
        let (found, route) = at_every_capacity!(|queue| ask(world, queue, |solver| {
            (solver.nearest(*rules, starts, to, limit).unwrap(), route_of(solver))
        }));
        let steps = |cell: Cell| cell.row.abs_diff(to.row) + cell.col.abs_diff(to.col);
        let best = within(costs, limit).into_iter().map(|(at, cost)| (steps(at), cost, at)).min();
        assert_eq!(found.map(|found| (steps(found.to), found.cost, found.to)), best);
        if let Some(found) = found {
            naive::check_route(*rules, found, &route.unwrap());
        }
    });
}

#[test]
fn a_diagonal_costs_root_two_and_cuts_no_corner() {
    assert!((f64::from(DIAGONAL) / f64::from(STRAIGHT) / 2f64.sqrt() - 1.0).abs() < 1e-4);
    let (from, to) = (Cell::new(0, 0), Cell::new(1, 1));
    assert_eq!(Eight([[0u8, 0], [0, 0]]).cost(from, to), Some(DIAGONAL));
    assert_eq!(Eight([[0u8, 1], [0, 0]]).cost(from, to), None);
    assert_eq!(Eight([[0u8, 0], [1, 0]]).cost(from, to), None);
}

#[test]
fn one_solver_serves_an_edited_map_and_other_rules() {
    let size = Size::new(3, 3);
    let (mut storage, mut queue) = (vec![0; storage_len(size, DIAGONAL)], Queue::<8>::new());
    let mut solver = Solver::new(size, DIAGONAL, &mut storage, &mut queue).unwrap();
    let mut cost = |rules: &dyn Rules| {
        let outcome = solver.search(rules, Cell::new(0, 0), Cell::new(0, 2), None).unwrap();
        outcome.found().map(|found| found.cost)
    };
    let mut walls = [[false; 3]; 3];
    assert_eq!(cost(&Four(&walls)), Some(2));
    walls[0][1] = true;
    assert_eq!(cost(&Eight(&walls)), Some(4 * STRAIGHT));
    assert_eq!(cost(&Four(&[[false, true, false]])), None);
    walls[1][1] = true;
    assert_eq!(cost(&Four(&walls)), Some(6));
}
