//! Regions against a plain flood, and the searches that ask them.

use std::cell::Cell as Counter;

use fastrand::Rng;
use gridhop_core::map::{FnMap, Regions, SliceMap};
use gridhop_core::rules::{
    AnyMoves, CutCorners, Eight, Four, Knight, Movement, Rules, WithRegions,
};
use gridhop_core::{Cell, Error, Outcome, Size};

use crate::common::cells;
use crate::naive::{check_route, costs_from};
use crate::worlds::{any_walls, erased, for_each_size, free_cell, with_solver};

pub fn any_cell(rng: &mut Rng, size: Size) -> Cell {
    Cell::new(rng.u16(..size.rows), rng.u16(..size.cols))
}

/// Asserts that two cells have one number just if the rules connect them.
pub fn assert_regions(rules: &dyn Rules, region: impl Fn(Cell) -> Option<u32>) {
    let (size, mut numbers) = (rules.size(), Vec::new());
    let mut is_seen = vec![false; size.area()];
    for cell in cells(size) {
        assert_eq!(region(cell).is_none(), rules.is_blocked(cell), "at {cell}");
        if !rules.is_blocked(cell) && !is_seen[size.index(cell)] {
            assert!(!numbers.contains(&region(cell)), "{cell} has another region's number");
            numbers.push(region(cell));
            for other in costs_from(rules, &[cell]).into_keys() {
                is_seen[size.index(other)] = true;
                assert_eq!(region(other), region(cell), "{cell} and {other}");
            }
        }
    }
}

fn regions_for<'a>(movement: Movement, walls: SliceMap<bool>, words: &'a mut [u32]) -> Regions<'a> {
    match movement {
        Movement::Four | Movement::Eight => Regions::new(&walls, words).unwrap(),
        _ => Regions::with_diagonals(&walls, words).unwrap(),
    }
}

/// Near the density at which the free cells fall apart, most edits split or join something.
fn crowded_walls(rng: &mut Rng, size: Size) -> Vec<bool> {
    let percent = rng.u8(30..70);
    if rng.bool() {
        any_walls(rng, size)
    } else {
        cells(size).map(|_| rng.u8(..100) < percent).collect()
    }
}

#[test]
fn regions_stay_right_through_any_edits() {
    for_each_size(160, 27, |rng, size| {
        let movement = [Movement::Four, Movement::Eight, Movement::King][rng.usize(..3)];
        let mut walls = crowded_walls(rng, size);
        let mut words = vec![rng.u32(..); Regions::storage_len(size)];
        let mut regions = regions_for(movement, SliceMap::new(size, &walls).unwrap(), &mut words);
        for _ in 0..12 {
            let rules = AnyMoves(movement, SliceMap::new(size, &walls).unwrap());
            assert_regions(&rules, |cell| regions.region(cell));
            let (first, is_wall, is_line) = (any_cell(rng, size), rng.bool(), rng.bool());
            for col in 0..size.cols {
                let cell = if is_line { Cell::new(first.row, col) } else { any_cell(rng, size) };
                walls[size.index(cell)] = is_wall;
                regions.set_wall(cell, is_wall).unwrap();
            }
        }
    });
}

#[test]
fn searches_and_nearest_answer_the_same_with_regions() {
    for_each_size(400, 30, |rng, size| {
        use Movement::*;
        let movement = rng.choice([Four, Eight, CutCorners, King, Hex]).unwrap();
        let (walls, mut words) = (crowded_walls(rng, size), vec![0; Regions::storage_len(size)]);
        let walls = SliceMap::new(size, &walls).unwrap();
        let regions = regions_for(movement, walls, &mut words);
        let rules = WithRegions::new(AnyMoves(movement, walls), &regions).unwrap();
        let (rules, count) = (erased(&rules), rng.usize(1..4));
        let starts = Vec::from_iter((0..count).filter_map(|_| free_cell(rng, rules)));
        let costs = costs_from(rules, &starts);
        with_solver(rules, 300, |solver| {
            for _ in 0..6 {
                let goals = Vec::from_iter((0..count).filter_map(|_| free_cell(rng, rules)));
                let found = solver.search(rules, &starts[..], &goals[..], None).unwrap().found();
                let least = goals.iter().filter_map(|goal| costs.get(goal).copied()).min();
                assert_eq!(found.map(|found| found.cost), least);
                assert_eq!(solver.route().is_some(), least.is_some());

                let (to, limit) = (any_cell(rng, size), rng.bool().then(|| rng.u32(..900)));
                let gap = |cell: Cell| cell.row.abs_diff(to.row) + cell.col.abs_diff(to.col);
                let within = costs.iter().filter(|(_, cost)| limit.is_none_or(|it| **cost <= it));
                let best = within.map(|(&cell, &cost)| (gap(cell), cost, cell)).min();
                let found = solver.nearest(rules, &starts[..], to, limit).unwrap();
                assert_eq!(found.map(|it| (gap(it.to), it.cost, it.to)), best);
                found.inspect(|&it| {
                    check_route(rules, it, &Vec::from_iter(solver.route().unwrap()))
                });
            }
        });
    });
}

/// How often a query reads a map of 200×200 cells with these walls.
fn reads(
    is_wall: impl Fn(Cell) -> bool,
    has_regions: bool,
    query: impl FnOnce(&mut gridhop_core::cheapest::Solver, &dyn Rules),
) -> u32 {
    let (size, count) = (Size::new(200, 200), Counter::new(0));
    let mut words = vec![0; Regions::storage_len(size)];
    let regions = Regions::new(&FnMap::new(size, &is_wall), &mut words).unwrap();
    let plain = Four(FnMap::new(size, |cell| (count.set(count.get() + 1), is_wall(cell)).1));
    let guarded = WithRegions::new(plain, &regions).unwrap();
    let rules = if has_regions { erased(&guarded) } else { &plain };
    with_solver(rules, 4000, |solver| query(solver, rules));
    count.get()
}

#[test]
fn a_goal_that_is_cut_off_takes_no_search() {
    let unreachable = |solver: &mut gridhop_core::cheapest::Solver, rules: &dyn Rules| {
        let outcome = solver.search(rules, Cell::new(5, 5), Cell::new(9, 150), Some(1000));
        assert_eq!(outcome, Ok(Outcome::Unreachable));
    };
    assert!(reads(|cell| cell.col == 100, true, unreachable) < 300);
    assert!(reads(|cell| cell.col == 100, false, unreachable) > 20_000);
}

#[test]
fn nearest_explores_little() {
    let ends_at = |from, to, end: Cell| {
        move |solver: &mut gridhop_core::cheapest::Solver, rules: &dyn Rules| {
            assert_eq!(solver.nearest(rules, from, to, None).unwrap().unwrap().to, end);
        }
    };
    let (start, tree) = (Cell::new(50, 45), Cell::new(50, 50));
    assert!(reads(|cell| cell == tree, false, ends_at(start, tree, Cell::new(50, 49))) < 3000);
    let (shore, island) = (|cell: Cell| cell.col == 48, Cell::new(50, 52));
    assert!(reads(shore, true, ends_at(start, island, Cell::new(50, 47))) < 3000);
    let closet = |cell: Cell| cell.row.max(cell.col) == 2;
    let far = ends_at(Cell::new(0, 0), Cell::new(199, 199), Cell::new(1, 1));
    assert!(reads(closet, true, far) < 3000);
}

#[test]
fn regions_refuse_what_they_cannot_vouch_for() {
    let (walls, mut words) = ([[false; 3]; 2], [0; Regions::storage_len(Size::new(2, 3))]);
    let too_small = Error::StorageTooSmall { needed: 35, given: 34 };
    assert_eq!(Regions::new(&walls, &mut words[1..]).err(), Some(too_small));
    let mut regions = Regions::new(&walls, &mut words).unwrap();
    let (cell, size) = (Cell::new(2, 0), Size::new(2, 3));
    assert_eq!(regions.set_wall(cell, false), Err(Error::OffMap { cell, size }));
    assert_eq!(regions.region(cell), None);
    assert!(WithRegions::new(Eight(&walls), &regions).is_ok());
    assert_eq!(
        WithRegions::new(CutCorners(&walls), &regions).err(),
        Some(Error::MovesLeaveRegions)
    );
    assert_eq!(WithRegions::new(Knight(&walls), &regions).err(), Some(Error::MovesLeaveRegions));
    assert_eq!(WithRegions::new(Four([[false]]), &regions).err(), Some(Error::MapResized { size }));
}
