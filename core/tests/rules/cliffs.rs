//! Queries that a plain A* is slow at: scattered goals, a walled-off goal under turn costs, and free moves.

use gridhop_core::cheapest::Solver;
use gridhop_core::map::SliceMap;
use gridhop_core::rules::{AnyMoves, Costs, FnRules, KING_MOVES, Movement, Rules, STEPS, Turning};
use gridhop_core::{Cell, Outcome, Size};

use crate::cheapest::search_agrees;
use crate::naive::{self, cells};
use crate::worlds::{self, World, any_walls, free_cell, with_every_queue};

/// A search in slices of `work`, and how many it took.
fn sliced(
    solver: &mut Solver,
    rules: &dyn Rules,
    (from, to): (&[Cell], &[Cell]),
    limit: Option<u32>,
    work: u32,
) -> (Outcome, u32) {
    solver.start(rules, from, to, limit).unwrap();
    (1..).find_map(|slices| Some((solver.advance(rules, work).unwrap()?, slices))).unwrap()
}

#[test]
fn the_cheapest_of_many_goals_is_found() {
    worlds::for_each(1200, 24, |world| {
        let free = Vec::from_iter(cells(world.rules).filter(|&it| !world.rules.is_blocked(it)));
        let count = world.rng.usize(2..30);
        world.goals = (0..count).filter_map(|_| world.rng.choice(&free).copied()).collect();
        search_agrees(world);
    });
}

#[test]
fn free_moves_are_exact_on_larger_maps() {
    worlds::for_each_size(100, 60, |rng, size| {
        let (share, most) = (rng.u8(10..90), [1, 9, 63][rng.usize(..3)]);
        let mut number = || if rng.u8(..100) < share { 0 } else { rng.u16(1..=most + most / 8) };
        let numbers: Vec<_> = (0..size.area()).map(|_| number()).collect();
        let ground = Costs::new(SliceMap::new(size, &numbers).unwrap(), 0..=most);
        let movement = [Movement::Four, Movement::King, Movement::Eight][rng.usize(..3)];
        let rules = &AnyMoves(movement, ground);
        let [starts, goals] = [(); 2].map(|()| Vec::from_iter(free_cell(rng, rules)));
        search_agrees(&mut World { rules, starts, goals, rng: rng.fork() });
    });
}

#[test]
fn turn_costs_change_nothing_about_which_goals_can_be_reached() {
    let mut sealed = 0;
    worlds::for_each_size(16, 20, |rng, small| {
        // Large enough for the flood from the goals to begin.
        let size = Size::new(60 + small.rows, 60 + small.cols);
        // Some moves are one-way, and a wall with perhaps one gap divides the map.
        let (walls, col, gap) = (any_walls(rng, size), size.cols * 2 / 3, rng.u16(..3 * size.rows));
        let shut: Vec<_> = (0..size.area()).map(|_| rng.u8(..12)).collect();
        let cost = |from: Cell, to: Cell| {
            let is_wall = walls[size.index(to)] || to.col == col && to.row != gap;
            (!is_wall && (shut[size.index(from)] > 0 || to.row <= from.row)).then_some(1)
        };
        let moves = if rng.bool() { &STEPS[..] } else { &KING_MOVES };
        let inner = FnRules::new(size, moves, 1, cost);
        let rules: &dyn Rules = &Turning::new(&inner, [0, 2, 500][rng.usize(..3)]).unwrap();
        let [from, to] = [1 + rng.usize(..2), 2].map(|most| {
            Vec::from_iter((0..rng.usize(1..=most)).filter_map(|_| free_cell(rng, rules)))
        });
        let (limit, work) = (rng.bool().then(|| rng.u32(100..4000)), rng.u32(1..700));
        let (outcome, _) = with_every_queue(rules, |solver| {
            let limited = solver.search(rules, &from[..], &to[..], limit).unwrap();
            assert_eq!(sliced(solver, rules, (&from, &to), limit, work).0, limited);
            (solver.search(rules, &from[..], &to[..], None).unwrap(), limited)
        });
        let reached = naive::costs_from(&inner, &from);
        let least = to.iter().filter_map(|goal| reached.get(goal)).min();
        assert_eq!(outcome.found().is_some(), least.is_some());
        if rules.max_cost() == 1 {
            assert_eq!(outcome.found().map(|found| found.cost), least.copied());
        }
        sealed +=
            u32::from(least.is_none() && reached.len() * usize::from(rules.states()) > 10_000);
    });
    assert!(sealed > 0, "{sealed}");
}

/// A microcontroller has no room for the code that saves these steps.
#[cfg(not(gridhop_chip))]
mod on_a_desktop {
    use gridhop_core::map::FnMap;
    use gridhop_core::rules::{Eight, Four};

    use super::*;
    use crate::worlds::with_solver;

    fn steps(rules: &dyn Rules, from: Cell, to: &[Cell]) -> (Outcome, u32) {
        with_solver(rules, 10_000, |solver| sliced(solver, rules, (&[from], to), None, 1))
    }

    #[test]
    fn scattered_goals_take_no_more_steps_than_the_way_to_the_nearest() {
        let open = FnMap::new(Size::new(400, 400), |_| false);
        let goals =
            [(0, 0), (0, 200), (0, 399), (200, 0), (290, 260), (200, 399), (399, 0), (399, 399)];
        for rules in [&Four(open) as &dyn Rules, &Eight(open)] {
            let (outcome, steps) =
                steps(rules, Cell::new(200, 200), &goals.map(|(row, col)| Cell::new(row, col)));
            assert_eq!(outcome.found().unwrap().to, Cell::new(290, 260));
            assert!(steps < 1000, "{steps}");
        }
    }

    #[test]
    fn goals_that_are_walled_in_are_soon_given_up_under_turn_costs() {
        let goals = [Cell::new(20, 280), Cell::new(280, 250)];
        let walls = FnMap::new(Size::new(300, 300), |cell: Cell| {
            goals.iter().any(|goal| goal.row.abs_diff(cell.row) + goal.col.abs_diff(cell.col) == 3)
        });
        let (outcome, steps) =
            steps(&Turning::new(Eight(walls), 70).unwrap(), Cell::new(0, 0), &goals);
        assert_eq!(outcome, Outcome::Unreachable);
        assert!(steps < 20_000, "{steps}");
    }
}
