//! Memory, work, and each refusal.

use std::cell::Cell as Counter;

use gridhop_core::map::FnMap;
use gridhop_core::rules::{Eight, FnRules, Four, MAX_COST, Maze, Rules, STEPS, Turning};
use gridhop_core::{Cell, Error, Outcome, Queue, Size, cheapest, fewest};

use crate::worlds::with_solver;

use crate::worlds::{erased, no_visitor};

#[test]
fn memory_per_cell_is_within_the_promises() {
    let (narrow, wide) = if cfg!(gridhop_chip) { (2.1, 4.1) } else { (4.9, 4.9) };
    for side in [32, 64, 200, 1000, 8192] {
        let size = Size::new(side, side);
        let per_cell = |bytes| bytes as f64 / size.area() as f64;
        for (max_cost, most) in
            [(1, 1.1), (255, narrow), (511, narrow), (65_535, wide), (MAX_COST, wide)]
        {
            assert!(per_cell(cheapest::storage_len(size, max_cost)) <= most);
        }
        assert!(per_cell(fewest::storage_len(size)) <= 2.2);
        assert!(per_cell(fewest::storage_len(size) + fewest::scratch_len(size)) <= 3.3);
    }
}

#[test]
fn a_maze_robot_needs_at_most_768_bytes() {
    let maze = Maze::new(Size::new(16, 16), &[0; 256]).unwrap();
    let storage = cheapest::storage_len(maze.size(), maze.max_cost());
    assert!(storage + size_of::<Queue<64>>() <= 768);
}

#[test]
fn each_bad_query_has_its_own_error() {
    let size = Size::new(20, 20);
    let (mut storage, mut queue) = (vec![0; cheapest::storage_len(size, 2)], Queue::<4>::new());
    let (free, wall, far) = (Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 0));
    let strip = Four([[false, true]]);
    let open = |size, moves, max_cost| FnRules::new(size, moves, max_cost, |_, _| Some(0));
    let off_map = Error::OffMap { cell: far, size: strip.size() };
    let (empty, large) = (Size::new(0, 5), Size::new(64, 64));
    let shared: [(&dyn Rules, _, _, _); 5] = [
        (&strip, wall, free, Error::Blocked { cell: wall }),
        (&strip, free, wall, Error::Blocked { cell: wall }),
        (&strip, free, far, off_map),
        (&open(size, &[(0, 1); 17], 1), free, free, Error::TooManyMoves),
        (&open(empty, &STEPS, 1), free, free, Error::BadSize { size: empty }),
    ];

    let too_large = open(large, &STEPS, 2);

    let short = cheapest::Solver::new(size, 600, &mut storage[..845], &mut queue).unwrap_err();
    assert_eq!(
        short,
        Error::StorageTooSmall { needed: cheapest::storage_len(size, 600), given: 845 }
    );
    let mut solver = cheapest::Solver::new(size, 1, &mut storage, &mut queue).unwrap();
    let short = Error::StorageTooSmall { needed: cheapest::storage_len(large, 2), given: 455 };
    assert_eq!(solver.search(erased(&too_large), free, free, None), Err(short));
    for (rules, from, to, error) in shared {
        assert_eq!(solver.search(rules, from, to, None), Err(error));
        assert_eq!(solver.advance(rules, 1), Err(Error::NoSearch));
    }
    let needs_more = |max_cost, states| Err(Error::RulesNeedMore { max_cost, states });
    assert_eq!(
        solver.search(erased(&open(size, &STEPS, 600)), free, free, None),
        needs_more(600, 1)
    );
    let turning = Turning::new(open(size, &STEPS, 1), 3).unwrap();
    assert_eq!(solver.search(erased(&turning), free, free, None), needs_more(7, 4));
    assert_eq!(solver.field(erased(&turning), free, None, no_visitor()), Err(Error::HasStates));
    assert_eq!(
        solver.search(erased(&strip), free, [wall, wall], None),
        Err(Error::Blocked { cell: wall })
    );
    let costly = open(size, &STEPS, MAX_COST + 1);
    assert_eq!(solver.search(erased(&costly), free, free, None), Err(Error::CostTooGreat));
    assert_eq!(solver.search(erased(&strip), free, [], None), Ok(Outcome::Unreachable));
    assert_eq!(solver.next_move(free), Err(Error::NoSearch));
    assert_eq!(solver.route_to(free).map(drop), Err(Error::NoSearch));
    solver.field(erased(&strip), free, None, no_visitor()).unwrap();
    assert_eq!(solver.next_move(far), Err(off_map));

    let mut solver = fewest::Solver::new(size, &mut storage, &mut queue).unwrap();
    let short = Error::StorageTooSmall { needed: 8320, given: 845 };
    assert_eq!(solver.search(erased(&too_large), free, free, 0, None), Err(short));
    for (rules, from, to, error) in shared {
        assert_eq!(solver.search(rules, from, to, 0, None), Err(error));
        assert_eq!(solver.advance(rules, 1), Err(Error::NoSearch));
    }
    assert_eq!(solver.search(erased(&turning), free, free, 0, None), Err(Error::HasStates));
    assert_eq!(solver.search(erased(&strip), free, free, 251, None), Err(Error::BudgetTooGreat));
    solver.search(erased(&strip), free, free, 250, None).unwrap();
    let short = solver.route(&strip, &mut []).map(drop);
    assert_eq!(short, Err(Error::StorageTooSmall { needed: 33, given: 0 }));
}

#[test]
fn the_limit_that_states_put_on_a_cost_is_named() {
    let (size, cell) = (Size::new(2, 2), Cell::new(0, 0));
    let search = |max_cost| {
        let rules = Turning::new(FnRules::new(size, &STEPS, max_cost, |_, _| Some(1)), 0).unwrap();
        with_solver(&rules, 8, |solver| solver.search(&rules, cell, cell, None).map(drop))
    };
    let limit = (1 << 23) - 1;
    assert_eq!(search(limit), Ok(()));
    for too_great in [limit + 1, MAX_COST + 1] {
        assert_eq!(search(too_great), Err(Error::CostTooGreatForStates { limit, states: 4 }));
    }
}

#[test]
fn only_a_query_that_was_started_in_slices_can_be_advanced() {
    let (rules, cell, mut costs) = (Four([[false; 3]]), Cell::new(0, 0), [0u8; 3]);
    with_solver(&rules, 8, |solver| {
        solver.search(&rules, cell, cell, None).unwrap();
        assert_eq!(solver.advance(&rules, 1), Err(Error::NoSearch));
        assert!(solver.route().is_some(), "the refusal leaves the route as it was");
        solver.field(&rules, cell, None, |_, _| {}).unwrap();
        assert_eq!(solver.spread(&rules, 1, |_, _| {}), Err(Error::NoSearch));
        let table = &mut cheapest::Table::new(rules.size(), &mut costs).unwrap();
        solver.relax(&rules, None, table).unwrap();
        assert_eq!(solver.advance_relax(&rules, 1, table), Err(Error::NoSearch));
    });
}

#[test]
fn a_total_that_would_overflow_is_an_error() {
    let size = Size::new(1, 500);
    let rules = FnRules::new(size, &STEPS, MAX_COST, |_, _| Some(MAX_COST));
    let (mut storage, mut queue) =
        (vec![0; cheapest::storage_len(size, MAX_COST)], Queue::<4>::new());
    let mut solver = cheapest::Solver::new(size, MAX_COST, &mut storage, &mut queue).unwrap();
    let start = Cell::new(0, 0);
    let mut to = |col, limit| solver.search(erased(&rules), start, Cell::new(0, col), limit);
    assert_eq!(to(427, None).unwrap().found().unwrap().cost, 427 * MAX_COST);
    assert_eq!(to(430, None), Err(Error::Overflow));
    assert_eq!(to(499, Some(u32::MAX)), Err(Error::Overflow));
    assert_eq!(to(499, Some(4_000_000_000)), Ok(Outcome::OverLimit));
    assert_eq!(solver.range(erased(&rules), start, None, no_visitor()), Err(Error::Overflow));
}

/// In steps of one, and in reads of the map, after another short query far away.
#[test]
fn a_short_query_costs_what_it_explores() {
    let size = Size::new(2000, 2000);
    let reads = Counter::new(0);
    let open = FnMap::new(size, |_| reads.replace(reads.get() + 1) == u32::MAX);
    let (mut storage, mut queue) = (vec![0; cheapest::storage_len(size, 99)], Queue::<64>::new());
    let trips = [100, 1500].map(|at| (Cell::new(at, at), Cell::new(at + 5, at + 9)));
    let forms: [&dyn Rules; 2] = [&Four(&open), &Eight(&open)];
    for rules in forms {
        let mut solver = cheapest::Solver::new(size, 99, &mut storage, &mut queue).unwrap();
        for (from, to) in trips {
            solver.start(rules, from, to, None).unwrap();
            assert!((0..100).any(|_| solver.advance(rules, 1).unwrap().is_some()));
            assert!(reads.take() < 1000);
        }
    }
    let mut solver = fewest::Solver::new(size, &mut storage, &mut queue).unwrap();
    for (from, to) in trips {
        solver.start(forms[0], from, to, 250, None).unwrap();
        assert!((0..300).any(|_| solver.advance(forms[0], 1).unwrap().is_some()));
        assert!(reads.take() < 1000);
    }
}
