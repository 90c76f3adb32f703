//! Every way to search, with every kind of queue, against the oracles.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use gridhop_core::map::{Heights, Walls};
use gridhop_core::{
    Cell, Engine, Error, Move, MoveKind, Progress, Query, Queue, Searcher, Size, UNREACHED, climb,
    jump,
};
use proptest::prelude::*;

use crate::case::{Case, Grid, HeightGrid, WallGrid};
use crate::cases::{self, Batch};
use crate::common::{cells, maze};
use crate::{oracle, replay};

/// A case with the oracle's verdicts.
struct Known {
    case: Case,
    table: Vec<Option<u32>>,
    fewest_jumps: Option<u32>,
}

impl Known {
    fn new(case: Case) -> Self {
        let Grid::Walls(walls) = &case.grid else {
            return Self { table: oracle::table(&case), case, fewest_jumps: Some(0) };
        };
        let best = oracle::jump_table(walls, case.query.from, case.query.budget);
        let fewest_jumps = best[walls.size().index(case.query.to)].map(|(_, jumps)| jumps);
        Self { table: best.into_iter().map(|best| Some(best?.0)).collect(), case, fewest_jumps }
    }
}

/// Checks all but routes.
fn check_searches(solver: &mut Searcher<impl Engine>, Known { case, table, .. }: &Known) {
    let (size, query) = (case.grid.size(), case.query);
    let moves = table[size.index(query.to)];
    assert_eq!(solver.distance(query), Ok(moves));

    solver.start(query).unwrap();
    let slices = (1..).find(|_| solver.advance() != Ok(Progress::Searching)).unwrap();
    assert_eq!(solver.advance(), Ok(moves.map_or(Progress::Unreachable, Progress::Found)));
    assert!(moves.is_none_or(|moves| slices == moves.max(1)), "one level per slice");

    let mut visits = Vec::new();
    solver.reach(query.from, query.budget, |cell, moves| visits.push((moves, cell))).unwrap();
    assert!(visits.is_sorted_by_key(|&(moves, _)| moves));
    let mut reachable: Vec<_> =
        cells(size).filter_map(|cell| Some((table[size.index(cell)]?, cell))).collect();
    visits.sort();
    reachable.sort();
    assert_eq!(visits, reachable);

    let mut written = vec![7; size.area()];
    solver.distances(query.from, query.budget, &mut written).unwrap();
    assert!(written.into_iter().eq(table.iter().map(|moves| moves.unwrap_or(UNREACHED))));

    let mut narrow = vec![7; size.area()];
    let fits = table.iter().all(|&moves| moves < Some(255));
    let outcome = if fits { Ok(()) } else { Err(Error::DistanceTooGreat { limit: 254 }) };
    assert_eq!(solver.distances_as(query.from, query.budget, &mut narrow), outcome);
    assert!(narrow.into_iter().eq(table.iter().map(|moves| moves.unwrap_or(255).min(255) as u8)));

    let gap = |cell: Cell| cell.row.abs_diff(query.to.row) + cell.col.abs_diff(query.to.col);
    let (_, nearest) = reachable.into_iter().min_by_key(|&(_, cell)| gap(cell)).unwrap();
    assert_eq!(solver.nearest(query), Ok(nearest));
}

type Routes = Vec<Option<Vec<Move>>>;

fn take_route(
    known: &Known,
    route: Option<impl ExactSizeIterator<Item = Move>>,
) -> Option<Vec<Move>> {
    let Known { case, table, fewest_jumps } = known;
    let promised = route.as_ref().map(|route| route.len() as u32);
    assert_eq!(promised, table[case.grid.size().index(case.query.to)]);
    let route: Vec<_> = route?.collect();
    assert_eq!(Some(route.len() as u32), promised);
    replay::assert_legal(case, &route);
    let jumps = route.iter().filter(|step| step.kind == MoveKind::Jump).count();
    assert_eq!(Some(jumps as u32), *fewest_jumps);
    Some(route)
}

/// Runs all the cases on one solver, in storage that is full of junk. Its queue has `N` entries.
fn check_with_queue<const N: usize>(grid: &Grid, cases: &[Known], as_words: bool) -> Routes {
    let size = grid.size();
    let junk = |len| (0..len).map(|nth| (nth * 37 + N) as u8).collect::<Vec<_>>();
    let (mut queue, mut words) = (Queue::<N>::new(), [0xdead_beef; N]);
    match grid {
        Grid::Walls(walls) => {
            let (mut storage, mut scratch) =
                (junk(jump::storage_len(size)), junk(jump::scratch_len(size)));
            let solver = if as_words {
                jump::Solver::with_words(walls, &mut storage, &mut words)
            } else {
                jump::Solver::from_map(walls, &mut storage, &mut queue)
            };
            let mut solver = solver.unwrap();
            let check = |known: &Known| {
                check_searches(&mut solver, known);
                take_route(known, solver.route(known.case.query, &mut scratch).unwrap())
            };
            cases.iter().map(check).collect()
        }
        Grid::Heights(heights) => {
            let mut storage = junk(climb::storage_len(size));
            let solver = if as_words {
                climb::Solver::with_words(heights, &mut storage, &mut words)
            } else {
                climb::Solver::from_map(heights, &mut storage, &mut queue)
            };
            let mut solver = solver.unwrap();
            let check = |known: &Known| {
                check_searches(&mut solver, known);
                take_route(known, solver.route(known.case.query).unwrap())
            };
            cases.iter().map(check).collect()
        }
    }
}

fn check_with_every_queue(batch: &Batch) {
    let cases: Vec<_> = batch.cases().map(Known::new).collect();
    let routes = check_with_queue::<8192>(&batch.grid, &cases, false);
    assert_eq!(check_with_queue::<1>(&batch.grid, &cases, false), routes);
    assert_eq!(check_with_queue::<3>(&batch.grid, &cases, false), routes);
    assert_eq!(check_with_queue::<40>(&batch.grid, &cases, false), routes);
    assert_eq!(check_with_queue::<1>(&batch.grid, &cases, true), routes);
    assert_eq!(check_with_queue::<29>(&batch.grid, &cases, true), routes);
}

fn check_packed<const N: usize>(batch: &Batch) {
    let Grid::Heights(heights) = &batch.grid else { panic!("not a climb grid") };
    let (mut storage, mut queue) =
        (vec![0xa7; climb::storage_len(heights.size())], Queue::<N>::new());
    let mut solver = climb::Solver::packed(heights.size(), &mut storage, &mut queue).unwrap();
    for cell in cells(heights.size()) {
        solver.set_height(cell, heights.height(cell).unwrap().cast_unsigned()).unwrap();
    }
    for known in batch.cases().map(Known::new) {
        check_searches(&mut solver, &known);
    }
}

proptest! {
    #![proptest_config(cases::config())]

    #[test]
    fn jump_matches_the_oracle(batch in cases::jump()) {
        check_with_every_queue(&batch);
    }

    #[test]
    fn climb_matches_the_oracle(batch in cases::any_climb()) {
        check_with_every_queue(&batch);
    }

    #[test]
    fn packed_climb_matches_the_oracle(batch in cases::low_climb()) {
        check_packed::<1>(&batch);
        check_packed::<3>(&batch);
        check_packed::<8192>(&batch);
    }

    #[test]
    fn walls_may_change_after_an_abandoned_search(batch in cases::jump(), seed: u64) {
        let Batch { grid: Grid::Walls(mut walls), queries } = batch else { panic!("not a jump grid") };
        let (size, mut rng) = (walls.size(), fastrand::Rng::with_seed(seed));
        let (mut storage, mut queue) = (vec![0; jump::storage_len(size)], Queue::<16>::new());
        let mut solver = jump::Solver::from_map(&walls, &mut storage, &mut queue).unwrap();
        for query in queries {
            for cell in [query.from, query.to] {
                walls.set(cell, false);
                solver.set_wall(cell, false).unwrap();
            }
            solver.start(query).unwrap();
            (0..rng.u8(..12)).for_each(|_| _ = solver.advance().unwrap());
            for cell in cells(size).filter(|&cell| rng.u8(..8) == 0 && cell != query.from && cell != query.to) {
                walls.set(cell, !walls.is_wall(cell));
                solver.set_wall(cell, walls.is_wall(cell)).unwrap();
            }
            check_searches(&mut solver, &Known::new(Case { grid: Grid::Walls(walls.clone()), query }));
        }
    }
}

#[test]
fn a_panic_in_a_callback_leaves_no_trace() {
    let size = Size { rows: 40, cols: 70 };
    let (walls, heights) =
        (WallGrid::from_fn(size, |_| false), HeightGrid::from_fn(size, |_| Some(0)));
    let (mut storage, mut queue) = (vec![0; jump::storage_len(size)], Queue::<16>::new());
    let solver = jump::Solver::from_map(&walls, &mut storage, &mut queue).unwrap();
    interrupt_and_check(solver, Grid::Walls(walls), 2);
    let solver = climb::Solver::from_map(&heights, &mut storage, &mut queue).unwrap();
    interrupt_and_check(solver, Grid::Heights(heights.clone()), 200);
}

fn interrupt_and_check(mut solver: Searcher<impl Engine>, grid: Grid, budget: u32) {
    let query = Query { from: Cell::new(1, 2), to: Cell::new(0, 9), budget };
    let (corner, known) = (grid.size().last_cell(), Known::new(Case { grid, query }));
    for fatal_visit in [2, 9, 60, 2000] {
        let mut visits = 0;
        // Unlike `panic!`, this prints nothing.
        let visit = |_, _| {
            visits += 1;
            if visits == fatal_visit {
                resume_unwind(Box::new(()))
            }
        };
        catch_unwind(AssertUnwindSafe(|| solver.reach(corner, budget, visit))).unwrap_err();
        check_searches(&mut solver, &known);
    }
}

/// Frontiers that swell and shrink take the search from the queue to a sweep and back.
#[test]
fn every_shape_of_map_matches_the_oracle() {
    let size = Size { rows: 70, cols: 131 };
    let (from, to, mut rng) = (Cell::new(0, 0), Cell::new(68, 130), fastrand::Rng::with_seed(0));
    let maze = maze(&mut rng, size);
    let clutter: Vec<_> =
        cells(size).map(|_| if rng.u8(..100) < 35 { rng.i32(1..=9000) } else { 0 }).collect();
    let wall = |is_wall| if is_wall { 9000 } else { 0 };
    let serpentine =
        |Cell { row, col }| wall(row % 3 != 0 && col != if row % 6 < 3 { to.col } else { 0 });
    let hills = |Cell { row, col }| {
        (1000.0 * (f64::from(row) / 4.0).sin() * (f64::from(col) / 5.0).sin()).max(0.0) as i32
    };
    let shapes: [&dyn Fn(Cell) -> i32; 5] = [
        &|cell| clutter[size.index(cell)],
        &|cell| wall(maze[size.index(cell)]),
        &serpentine,
        &|cell| wall(cell.row + 3 > to.row && cell.col + 3 > to.col),
        &hills,
    ];
    for shape in shapes {
        let height = |cell| if cell == from || cell == to { 0 } else { shape(cell) };
        let walls = Grid::Walls(WallGrid::from_fn(size, |cell| height(cell) > 0));
        let heights = Grid::Heights(HeightGrid::from_fn(size, |cell| Some(height(cell))));
        for (grid, budgets) in [(walls, [0, 3, 30]), (heights, [205, 260, 9000])] {
            let queries = budgets.map(|budget| Query { from, to, budget }).into();
            check_with_every_queue(&Batch { grid, queries });
        }
    }
}

#[test]
fn very_wide_and_very_tall_grids_match_the_oracle() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (rows, cols) in [(7, 1024), (7, 1025), (6, 2080), (1100, 6), (1, 8192), (8192, 1)] {
        let size = Size { rows, cols };
        let query = Query { from: Cell::new(rows / 2, cols / 3), to: size.last_cell(), budget: 9 };
        let is_wall = |cell| {
            rows.min(cols) > 1 && rng.u8(..100) < 12 && cell != query.from && cell != query.to
        };
        check_with_every_queue(&Batch {
            grid: Grid::Walls(WallGrid::from_fn(size, is_wall)),
            queries: vec![query],
        });
    }
}

/// Long routes well inside a map are the ones for which a desktop aims its floods.
#[test]
fn long_routes_through_rooms_match_the_oracle() {
    let mut rng = fastrand::Rng::with_seed(2);
    for thickness in [1, 2, 3] {
        let doors: Vec<_> = (0..100).map(|_| rng.u8(..4) > 0).collect();
        let is_wall = |Cell { row, col }| {
            let is_door =
                (row % 14 == 8 || col % 14 == 8) && doors[usize::from(row / 14 * 10 + col / 14)];
            (row % 14 < thickness || col % 14 < thickness) && !is_door
        };
        let mut inside = |first| 14 * rng.u16(first..first + 4) + rng.u16(3..14);
        let queries = [1, 2, 3, 5, 5, 8].map(|budget| {
            let (from, to) = (Cell::new(inside(0), inside(0)), Cell::new(inside(3), inside(5)));
            Query { from, to, budget }
        });
        let grid = Grid::Walls(WallGrid::from_fn(Size::new(100, 128), is_wall));
        check_with_every_queue(&Batch { grid, queries: queries.into() });
    }
}

/// The search without jumps keeps its stacks in the scratch bytes. The way along a comb leaves a cell
/// on one of them for each tooth, and floods take over when it is full.
#[test]
fn routes_along_a_comb_match_the_oracle() {
    let size = Size::new(3, 900);
    let walls = WallGrid::from_fn(size, |cell| cell.row != 1 && cell.col % 2 == 1);
    let ends = [((1, 0), (1, 899)), ((0, 0), (2, 898)), ((2, 898), (0, 2))];
    let queries = ends.map(|(from, to)| Query { from: from.into(), to: to.into(), budget: 0 });
    check_with_every_queue(&Batch { grid: Grid::Walls(walls), queries: queries.into() });
}

/// The probe's lower bound must never exceed a true distance.
#[test]
fn every_distance_on_open_ground_matches_the_oracle() {
    let walls = WallGrid::from_fn(Size::new(24, 24), |_| false);
    let (mut storage, mut queue) = (vec![0; jump::storage_len(walls.size())], Queue::<64>::new());
    let mut solver = jump::Solver::from_map(&walls, &mut storage, &mut queue).unwrap();
    for (from, budget) in
        [0, 2].into_iter().flat_map(|at| (0..16).map(move |k| (Cell::new(at, at), k)))
    {
        for (to, best) in cells(walls.size()).zip(oracle::jump_table(&walls, from, budget)) {
            assert_eq!(
                solver.distance(Query { from, to, budget }),
                Ok(best.map(|(moves, _)| moves))
            );
        }
    }
}

/// The work is counted in bytes of scratch that change, which a copy of the map would not survive.
#[test]
fn a_short_route_on_a_large_map_leaves_the_scratch_bytes_alone() {
    let size = Size::new(1000, 1000);
    let (mut storage, mut queue) = (vec![0; jump::storage_len(size)], Queue::<64>::new());
    let mut solver = jump::Solver::new(size, &mut storage, &mut queue).unwrap();
    // A barrier too thick to jump forces floods from both ends.
    for cell in cells(Size::new(25, 3)) {
        solver.set_wall(Cell::new(488 + cell.row, 501 + cell.col), true).unwrap();
    }
    for budget in [0, 3] {
        let query = Query { from: Cell::new(500, 500), to: Cell::new(500, 504), budget };
        let mut scratch = vec![0xa5; jump::scratch_len(size)];
        let moves = solver.distance(query).unwrap().unwrap() as usize;
        assert_eq!(solver.route(query, &mut scratch).unwrap().unwrap().count(), moves);
        let changed = scratch.iter().filter(|&&byte| byte != 0xa5).count();
        assert!(changed < 10_000, "{changed} bytes with {budget} jumps");
    }
}

#[test]
fn a_map_that_changes_its_size_between_slices_is_an_error() {
    use gridhop_core::map::Heights;

    struct Shrinking(std::cell::Cell<Size>);
    impl Heights for Shrinking {
        fn size(&self) -> Size {
            self.0.get()
        }
        fn height(&self, _: Cell) -> Option<i32> {
            Some(0)
        }
    }
    let size = Size::new(4, 4);
    let (map, mut storage, mut queue) = (Shrinking(size.into()), [0; 16], Queue::<8>::new());
    let mut solver = climb::Solver::from_map(&map, &mut storage, &mut queue).unwrap();
    solver.start(Query { from: Cell::new(0, 0), to: size.last_cell(), budget: 9 }).unwrap();
    map.0.set(Size::new(2, 2));
    assert_eq!(solver.advance(), Err(gridhop_core::Error::MapResized { size }));
}
