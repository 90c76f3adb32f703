//! Small mazes, in which a search with no pause takes a short cut that one in slices does not.

use fastrand::Rng;
use gridhop_core::rules::Maze;
use gridhop_core::{Cell, Size};

use crate::naive;
use crate::worlds::{self, with_every_queue};

/// A wall is often recorded on only one of its sides, and the upper bits are anything.
fn any_cells(rng: &mut Rng, size: Size) -> Vec<u8> {
    let chance = rng.u8(..35);
    let cell = |_| (0..4).fold(rng.u8(..16), |bits, _| 2 * bits + u8::from(rng.u8(..100) < chance));
    (0..size.area()).map(cell).collect()
}

fn whole_and_sliced_searches_agree(rng: &mut Rng, size: Size) {
    let cells = any_cells(rng, size);
    let maze = &Maze::new(size, &cells).unwrap();
    let count = rng.usize(1..5);
    let mut any_cell = || Cell::new(rng.u16(..size.rows), rng.u16(..size.cols));
    let (from, goals) = (any_cell(), Vec::from_iter((0..count).map(|_| any_cell())));
    let costs = naive::costs_from(maze, &[from]);
    let best = goals.iter().filter_map(|&goal| Some((*costs.get(&goal)?, goal))).min();
    let least = best.map(|(cost, _)| cost);
    for limit in [None, least, least.and_then(|cost| cost.checked_sub(1))] {
        let (outcome, route) = with_every_queue(maze, |solver| {
            let outcome = solver.search(maze, from, &goals, limit).unwrap();
            let whole = (outcome, solver.route().map(Vec::from_iter));
            solver.start(maze, from, &goals, limit).unwrap();
            // One slice that settles a cell or none, and then the rest at once.
            solver.advance(maze, 1 + u32::from(size.rows % 8)).unwrap();
            let outcome = solver.advance(maze, u32::MAX).unwrap().unwrap();
            assert_eq!((outcome, solver.route().map(Vec::from_iter)), whole);
            solver.start(maze, from, &goals, limit).unwrap();
            let outcome = solver.advance(maze, u32::MAX - 1).unwrap().unwrap();
            assert_eq!((outcome, solver.route().map(Vec::from_iter)), whole);
            whole
        });
        let expected = best.filter(|&(cost, _)| limit.is_none_or(|limit| cost <= limit));
        assert_eq!(outcome.found().map(|found| (found.cost, found.to)), expected);
        if let Some(found) = outcome.found() {
            naive::check_route(maze, found, &route.unwrap());
        }
    }
}

#[test]
fn routes_are_cheapest_and_the_same_with_and_without_pauses() {
    worlds::for_each_size(600, 34, whole_and_sliced_searches_agree);
}

#[test]
fn the_longest_and_thinnest_mazes_are_no_different() {
    for (seed, (rows, cols)) in (0..40).zip([(1, 1024), (1024, 1), (2, 512), (512, 2)].repeat(10)) {
        whole_and_sliced_searches_agree(&mut Rng::with_seed(seed), Size::new(rows, cols));
    }
}
