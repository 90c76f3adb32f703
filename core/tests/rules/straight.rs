//! Of equally cheap routes, the searches take one that keeps straight.

use gridhop_core::map::FnMap;
use gridhop_core::rules::{Costs, CutCorners, Eight, Four, King, Rules};
use gridhop_core::{Cell, Size, route};

use crate::worlds::{self, free_cell, no_visitor, search, with_solver};

#[test]
fn a_route_on_open_ground_has_at_most_one_bend() {
    worlds::for_each_size(150, 50, |rng, size| {
        let open = FnMap::new(size, |_| false);
        let forms: [&dyn Rules; 4] = [&Four(open), &Eight(open), &King(open), &CutCorners(open)];
        for rules in forms {
            let [from, to] = [(); 2].map(|()| free_cell(rng, rules).unwrap());
            let check = |call: &str, cells: Vec<Cell>| {
                assert_eq!(cells.last().unwrap_or(&from), &to);
                let legs: Vec<_> = route::legs(from, cells).collect();
                assert!(legs.len() <= 2, "{call}: {legs:?}");
            };
            with_solver(rules, 500, |solver| {
                check("search", search(solver, rules, from, to).unwrap().1);
                check("search, twice the goal", search(solver, rules, from, [to, to]).unwrap().1);
                solver.nearest(rules, from, to, None).unwrap();
                check("nearest", solver.route().unwrap().collect());
                solver.range(rules, from, None, no_visitor()).unwrap();
                check("route_to", solver.route_to(to).unwrap().unwrap().collect());
                solver.field(rules, to, None, no_visitor()).unwrap();
                let next = |&cell: &Cell| solver.next_move(cell).unwrap();
                check("field", std::iter::successors(next(&from), next).collect());
            });
        }
    });
}

#[test]
fn a_route_does_not_wander_where_moves_are_free() {
    let rules = Four(Costs::new(FnMap::new(Size::new(300, 300), |_| Some(0)), 0..=9));
    let (from, far, near) = (Cell::new(0, 0), Cell::new(299, 299), Cell::new(0, 3));
    with_solver(&rules, 2400, |solver| {
        assert_eq!(search(solver, &rules, from, [far, near]).unwrap().0.moves, 3);
        assert_eq!(search(solver, &rules, from, Cell::new(40, 7)).unwrap().0.moves, 47);
    });
}
