//! The ready forms allow what they say, at the cost that they say.

use std::cell::Cell as Counter;

use gridhop_core::rules::{
    Costs, CutCorners, DIAGONAL, FnRules, Four, HEX_MOVES, Hex, Maze, Opened, Rules, STEPS,
    SeenMaze, Unseen,
};
use gridhop_core::{Cell, Size};

use crate::common::cells;
use crate::naive;
use crate::worlds::{self, search, with_solver};

#[test]
fn an_unseen_side_is_open_in_one_view_and_shut_in_the_other() {
    let sides = [Maze::EAST, Maze::SOUTH, Maze::WEST, Maze::NORTH];
    worlds::for_each_size(100, 6, |rng, size| {
        let bytes = Vec::from_iter(cells(size).map(|_| rng.u8(..) & rng.u8(..)));
        let [open, shut] =
            [Unseen::Open, Unseen::Shut].map(|view| SeenMaze::new(size, &bytes, view).unwrap());
        for from in cells(size) {
            for (to, _) in naive::moves(&FnRules::new(size, &STEPS, 1, |_, _| Some(1)), from) {
                let step = (to.row as i8 - from.row as i8, to.col as i8 - from.col as i8);
                let nth = STEPS.iter().position(|&known| known == step).unwrap();
                let either = |shift: u8| {
                    (bytes[size.index(from)] >> shift & sides[nth])
                        + (bytes[size.index(to)] >> shift & sides[(nth + 2) % 4])
                        > 0
                };
                let (is_wall, is_seen) = (either(0), either(4));
                assert_eq!(open.cost(from, to), (!is_wall).then_some(1));
                assert_eq!(shut.cost(from, to), (!is_wall && is_seen).then_some(1));
            }
        }
    });
}

#[test]
fn a_unit_chases_another_past_a_third() {
    let (me, prey) = (Cell::new(0, 0), Cell::new(0, 2));
    let rules = Four(Opened(Costs::new([[0, 0, 0], [3, 3, 3]], 2..=3), [me, prey]));
    let (found, _) = with_solver(&rules, 8, |solver| search(solver, &rules, me, prey)).unwrap();
    assert_eq!((found.moves, found.cost), (4, 3 * 3 + 2));
}

#[test]
fn a_diagonal_that_cuts_corners_needs_only_its_landing_cell() {
    let rules = CutCorners([[0, 1], [1, 0]]);
    assert_eq!(
        Vec::from_iter(naive::moves(&rules, Cell::new(0, 0))),
        [(Cell::new(1, 1), DIAGONAL)]
    );
}

#[test]
fn the_bound_of_hexagons_is_their_distance_and_a_closure_can_have_it() {
    let (hex, from, to) = (Hex([[false; 30]; 30]), Cell::new(20, 12), Cell::new(9, 18));
    for (cell, cost) in naive::costs_from(&hex, &[from]) {
        assert_eq!(hex.lower_bound(from, cell), cost);
    }
    let asked = Counter::new(0);
    let blind = FnRules::new(Size::new(30, 30), &HEX_MOVES, 1, |_, _| {
        asked.set(asked.get() + 1);
        Some(1)
    });
    let forms: [&dyn Rules; 2] = [&blind, &blind.with_bound(|from, to| hex.lower_bound(from, to))];
    let [unled, led] = forms.map(|rules| {
        assert_eq!(
            with_solver(rules, 200, |solver| search(solver, rules, from, to)).unwrap().0.cost,
            11
        );
        asked.take()
    });
    assert!(10 * led < unled, "{led}, {unled}");
}
