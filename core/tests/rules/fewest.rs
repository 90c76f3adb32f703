use std::cell::Cell as Counter;
use std::collections::BTreeMap;

use gridhop_core::fewest::{Solver, scratch_len, storage_len};
use gridhop_core::map::{FnMap, SliceMap};
use gridhop_core::rules::{Breakable, FnRules, Four, KNIGHT_MOVES, King, Rules, STEPS};
use gridhop_core::{Cell, Error, Outcome, Query, Queue, Size, jump};

use crate::naive;
use crate::worlds::{self, World, at_every_capacity};

/// Asks a solver that other searches have used and left half done.
fn ask<const N: usize, T>(
    world: &World,
    queue: &mut Queue<N>,
    question: impl FnOnce(&mut Solver) -> T,
) -> T {
    let World { rules, starts, goals, .. } = world;
    let mut storage = vec![0xa5; storage_len(rules.size())];
    let mut solver = Solver::new(rules.size(), &mut storage, queue).unwrap();
    for work in [40, 2] {
        solver.start(*rules, &goals[goals.len().saturating_sub(1)..], starts, 250, None).unwrap();
        solver.advance(*rules, work).unwrap();
    }
    question(&mut solver)
}

fn any_budget_and_limit(world: &mut World, budgets: &[u32]) -> (u32, Option<u32>) {
    let limit = world.rng.u32(..20);
    (*world.rng.choice(budgets).unwrap(), (world.rng.u8(..3) == 0).then_some(limit))
}

fn search_agrees(world: &mut World, budgets: &[u32]) {
    let ((budget, limit), work) = (any_budget_and_limit(world, budgets), world.rng.u32(..9));
    let World { rules, starts, goals, .. } = &*world;
    let best = naive::fewest_moves(*rules, starts, budget);
    let least = goals.iter().filter_map(|goal| best.get(goal).copied()).min();
    let in_limit = least.filter(|&(moves, _)| limit.is_none_or(|limit| moves <= limit));
    let search = |solver: &mut Solver| {
        let mut scratch = vec![0xa5; scratch_len(rules.size())];
        let mut route_of =
            |solver: &mut Solver| solver.route(*rules, &mut scratch).unwrap().map(Vec::from_iter);
        let outcome = solver.search(*rules, starts, goals, budget, limit).unwrap();
        let route = route_of(solver);
        assert_eq!(route.is_some(), in_limit.is_some());
        if let Some(found) = outcome.found() {
            naive::check_route(*rules, found, route.as_ref().unwrap());
        }
        solver.start(*rules, starts, goals, budget, limit).unwrap();
        while solver.advance(*rules, work).unwrap().is_none() {}
        assert_eq!(solver.advance(*rules, work), Ok(Some(outcome)));
        assert_eq!([route_of(solver), route_of(solver)], [route.clone(), route]);
        outcome
    };
    // The route may depend on the queue. The outcome may not.
    let outcome = at_every_capacity!(|queue| ask(world, queue, search));
    assert_eq!(ask(world, &mut Queue::<300>::new(), search), outcome);
    assert_eq!(ask(world, &mut Queue::<30_000>::new(), search), outcome);
    assert_eq!(outcome.found().map(|found| (found.moves, found.cost)), in_limit);
    match outcome {
        Outcome::Found(found) => assert!(starts.contains(&found.from) && goals.contains(&found.to)),
        Outcome::Unreachable => assert_eq!(least, None),
        Outcome::OverLimit => assert!(limit.is_some()),
    }
}

#[test]
fn routes_are_shortest_at_every_capacity_and_the_same_in_slices() {
    worlds::for_each(3000, 11, |world| search_agrees(world, &[0, 1, 2, 5, 12, 30, 250]));
}

#[test]
fn routes_on_larger_maps_are_shortest() {
    worlds::for_each(300, 50, |world| search_agrees(world, &[1, 3, 20]));
}

#[test]
fn a_range_has_every_cell_within_the_limit() {
    worlds::for_each(1000, 11, |world| {
        let (budget, limit) = any_budget_and_limit(world, &[0, 1, 4, 30, 250]);
        let World { rules, starts, .. } = &*world;
        let seen = at_every_capacity!(|queue| ask(world, queue, |solver| {
            let mut seen = Vec::new();
            let visit = |cell, moves| seen.push((cell, moves));
            solver.range(*rules, starts, budget, limit, visit).unwrap();
            assert!(seen.is_sorted_by_key(|&(_, moves)| moves));
            seen.sort();
            seen
        }));
        let best = naive::fewest_moves(*rules, starts, budget).into_iter();
        let mut best: BTreeMap<_, _> = best.map(|(cell, (moves, _))| (cell, moves)).collect();
        best.retain(|_, moves| limit.is_none_or(|limit| *moves <= limit));
        assert_eq!(seen, Vec::from_iter(best));
    });
}

#[test]
fn with_the_rules_of_jump_it_agrees_with_jump() {
    let moves = [&STEPS[..], &KNIGHT_MOVES].concat();
    let mut reached = 0;
    for seed in 0..500 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let size = Size::new(rng.u16(1..30), rng.u16(1..30));
        let query = Query { from: Cell::new(0, 0), to: size.last_cell(), budget: rng.u32(..8) };
        let density = rng.u8(..60);
        let mut walls: Vec<_> = (0..size.area()).map(|_| rng.u8(..100) < density).collect();
        (walls[0], walls[size.area() - 1]) = (false, false);
        let rules = FnRules::new(size, &moves, 1, |from: Cell, to: Cell| {
            (!walls[size.index(to)]).then_some(u32::from(from.row != to.row && from.col != to.col))
        });
        let (mut storage, mut queue) = (vec![0; storage_len(size)], Queue::<7>::new());
        let mut solver = Solver::new(size, &mut storage, &mut queue).unwrap();
        let found =
            solver.search(&rules, query.from, query.to, query.budget, None).unwrap().found();

        let mut storage = vec![0; jump::storage_len(size)];
        let mut scratch = vec![0; jump::scratch_len(size)];
        let map = SliceMap::new(size, &walls).unwrap();
        let mut solver = jump::Solver::from_map(&map, &mut storage, &mut queue).unwrap();
        let totals = solver.route(query, &mut scratch).unwrap().map(|route| {
            (route.len() as u32, route.last().map_or(0, |last| query.budget - last.budget_left))
        });
        assert_eq!(found.map(|found| (found.moves, found.cost)), totals, "seed {seed}");
        reached += usize::from(found.is_some());
    }
    assert!((200..450).contains(&reached), "{reached}");
}

#[test]
fn only_a_search_that_began_with_start_can_be_advanced() {
    let (rules, from, to) = (Four([[false; 5]]), Cell::new(0, 0), Cell::new(0, 4));
    let (mut storage, mut queue) = ([0; storage_len(Size::new(1, 5))], Queue::<64>::new());
    let mut solver = Solver::new(Size::new(1, 5), &mut storage, &mut queue).unwrap();
    solver.start(&rules, from, to, 9, None).unwrap();
    solver.search(&rules, from, to, 9, None).unwrap();
    assert_eq!(solver.advance(&rules, 1), Err(Error::NoSearch));
}

/// Builds or removes a few walls after any number of time slices, or after the last.
#[test]
fn an_edited_map_gives_an_error_or_a_route_that_holds() {
    const SIZE: Size = Size::new(7, 7);
    let (starts, to) = ([Cell::new(0, 0), Cell::new(0, 3)], SIZE.last_cell());
    let (mut errors, mut routes) = (0, 0);
    for seed in 0..4000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut walls = [[false; 7]; 7].map(|row| row.map(|_| rng.u8(..100) < 25));
        (walls[0][0], walls[0][3], walls[6][6]) = (false, false, false);
        let (mut storage, mut scratch) = ([0; storage_len(SIZE)], [0; scratch_len(SIZE)]);
        let mut queue = vec![0; *rng.choice(&[1, 60, 1000]).unwrap()];
        let mut solver = Solver::with_words(SIZE, &mut storage, &mut queue).unwrap();
        solver.start(&Four(&walls), &starts[..rng.usize(1..=2)], to, 30, None).unwrap();
        solver.advance(&Four(&walls), rng.u32(..60)).unwrap();
        for _ in 0..rng.u8(1..4) {
            walls[rng.usize(..7)][rng.usize(..7)] ^= true;
        }
        let rules = Four(&walls);
        let result = solver.advance(&rules, u32::MAX).and_then(|outcome| {
            let Some(route) = solver.route(&rules, &mut scratch)? else { return Ok(()) };
            let found = outcome.unwrap().found().unwrap();
            assert_eq!(route.len(), found.moves as usize, "seed {seed}");
            assert!(!rules.is_blocked(found.from), "seed {seed}");
            naive::check_route(&rules, found, &Vec::from_iter(route));
            routes += 1;
            Ok(())
        });
        assert!(matches!(result, Ok(()) | Err(Error::BrokenRules)), "seed {seed}: {result:?}");
        errors += usize::from(result.is_err());
    }
    assert!(errors > 100 && routes > 1000, "{errors} errors and {routes} routes");
}

/// Calls `test` with rules for breaking walls on many maps, two ends, a budget, and a count of the
/// map's reads. The maps are large enough for A* to pause for a sweep, and to go on after one.
fn for_each_breakable(mut test: impl FnMut(&dyn Rules, [Cell; 2], u32, &Counter<u32>)) {
    for seed in 0..120 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (size, density) = (Size::new(rng.u16(1..110), rng.u16(70..110)), rng.u8(..70));
        let walls: Vec<_> = (0..size.area()).map(|_| rng.u8(..100) < density).collect();
        let reads = Counter::new(0);
        let ground = Breakable(FnMap::new(size, |cell| {
            reads.set(reads.get() + 1);
            walls[size.index(cell)]
        }));
        let mut ends = [Cell::new(0, rng.u16(..3)), size.last_cell()];
        if rng.bool() {
            (ends[0].row, ends[1].row) = (ends[1].row, ends[0].row);
        }
        rng.shuffle(&mut ends);
        let rules: &dyn Rules = if seed % 4 == 0 { &King(ground) } else { &Four(ground) };
        test(rules, ends, rng.u32(..7), &reads);
    }
}

#[test]
fn long_routes_break_the_fewest_walls_and_need_no_second_search_with_the_advised_queue() {
    let mut routes = 0;
    for_each_breakable(|rules, [from, to], budget, reads| {
        let (size, best) = (rules.size(), naive::fewest_moves(rules, &[from], budget));
        let (mut storage, mut scratch) = (vec![0; storage_len(size)], vec![0; scratch_len(size)]);
        let advised = 3 * (budget as usize + 1) * (size.area() + 1);
        for queue_len in [advised, 1500] {
            let mut queue = vec![0; queue_len];
            let mut solver = Solver::with_words(size, &mut storage, &mut queue).unwrap();
            let found = solver.search(rules, from, to, budget, None).unwrap().found();
            assert_eq!(found.map(|found| (found.moves, found.cost)), best.get(&to).copied());
            let Some(found) = found else { continue };
            reads.set(0);
            let route = Vec::from_iter(solver.route(rules, &mut scratch).unwrap().unwrap());
            assert!(queue_len != advised || reads.get() <= 2 * found.moves + 4);
            naive::check_route(rules, found, &route);
            routes += 1;
        }
    });
    assert!(routes > 100, "{routes}");
}
