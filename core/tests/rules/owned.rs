//! `Grid` and `Pathfinder`, against naive searches of a plain copy of the costs.

use std::collections::BTreeMap;
use std::iter::repeat_with;
use std::task::Poll;

use gridhop_core::map::SliceMap;
use gridhop_core::rules::{
    AnyMoves, Costs, Eight, FnRules, Four, Link, Movement, Rules, STEPS, Turning,
};
use gridhop_core::{Cell, Error, FlowField, Grid, LinkList, Path, Pathfinder, Reachable, Size};

use crate::common::cells;
use crate::naive::{costs_from, costs_to, fewest_moves, walk};
use crate::regions::{any_cell, assert_regions};
use crate::square_units::cost_of_place;
use crate::worlds::{erased, for_each, for_each_size, free_cell};

fn ready<T>(advance: impl FnMut() -> Poll<T>) -> T {
    repeat_with(advance)
        .find_map(|poll| if let Poll::Ready(it) = poll { Some(it) } else { None })
        .unwrap()
}

fn checked_cost(rules: &dyn Rules, path: Option<Path>, from: &[Cell], to: &[Cell]) -> Option<u32> {
    let Path { cost, cells, .. } = path?;
    assert!(from.contains(&cells[0]) && to.contains(cells.last().unwrap()));
    assert_eq!(walk(rules, cells[0], &cells[1..]), cost);
    Some(cost)
}

#[test]
fn a_grid_and_its_units_stay_right_through_edits() {
    let mut finder = Pathfinder::new();
    for_each_size(200, 24, |rng, size| {
        use Movement::*;
        let (walls, dearest) = (rng.u8(..45), rng.choice([1, 1, 3, 255]).unwrap());
        let any_cost =
            |rng: &mut fastrand::Rng| if rng.u8(..100) < walls { 0 } else { rng.u8(1..=dearest) };
        let mut costs = Vec::from_iter(cells(size).map(|_| any_cost(rng)));
        let (rows, cols) = (size.rows.into(), size.cols.into());
        let mut grid = Grid::from_fn(rows, cols, |row, col| costs[row * cols + col]).unwrap();
        let large = Size::new(rng.u16(1..4), rng.u16(1..4));
        grid.add_unit(large.rows.into(), large.cols.into()).unwrap();
        for round in 0..6 {
            // One cell of an odd cost comes and goes, which changes the engine and the heuristic.
            let odd = [(Cell::new(0, 0), [1, 7, 0][round % 3])];
            for (cell, cost) in
                repeat_with(|| (any_cell(rng, size), any_cost(rng))).take(9).chain(odd)
            {
                costs[size.index(cell)] = cost;
                grid.set(cell, cost).unwrap();
            }
            grid = if round == 3 { grid.clone() } else { grid };
            let unit = if rng.bool() { large } else { Size::new(1, 1) };
            let places =
                Vec::from_iter(cells(size).map(|it| cost_of_place(size, &costs, unit, it)));
            let grid = grid.unit(unit.rows.into(), unit.cols.into()).unwrap();
            assert!(cells(size).all(|cell| grid.get(cell) == Some(places[size.index(cell)])));

            let movement = rng.choice([Four, Eight, CutCorners, King, Knight, Hex]).unwrap();
            let plain =
                AnyMoves(movement, Costs::new(SliceMap::new(size, &places).unwrap(), 1..=255));
            let rules = AnyMoves(movement, grid);
            if !matches!(movement, Knight | Hex) {
                assert_regions(&plain, |cell| Some(rules.region(cell)).filter(|&it| it != 0));
            }
            let Some((from, to)) = free_cell(rng, &plain).zip(free_cell(rng, &plain)) else {
                continue;
            };
            let right = costs_from(&plain, &[from]);
            let path = finder.route(erased(&rules), from, to).unwrap();
            assert_eq!(checked_cost(&plain, path, &[from], &[to]), right.get(&to).copied());

            let click = any_cell(rng, size);
            let gap = |cell: Cell| cell.row.abs_diff(click.row) + cell.col.abs_diff(click.col);
            let (_, cost, end) =
                right.iter().map(|(&it, &cost)| (gap(it), cost, it)).min().unwrap();
            let path = finder.nearest(erased(&rules), from, click).unwrap();
            assert_eq!(checked_cost(&plain, path, &[from], &[end]), Some(cost));
        }
    });
}

#[test]
fn one_pathfinder_serves_rules_of_every_kind_and_size() {
    let finder = std::cell::RefCell::new(Pathfinder::new());
    for_each(300, 16, |world| {
        let (rules, from, to) = (world.rules, &world.starts[..], &world.goals[..]);
        let (finder, costs) = (&mut *finder.borrow_mut(), costs_from(rules, from));
        let least = to.iter().filter_map(|goal| costs.get(goal).copied()).min();
        let field = finder.flow_field(rules, to, None).unwrap();
        finder.start_flow_field(rules, to, None).unwrap();
        let sliced = ready(|| finder.advance_flow_field(rules, 5).unwrap());
        assert_eq!(finder.advance_flow_field(rules, 5).err(), Some(Error::NoSearch));
        let limit = least.unwrap_or(9) / 2;
        let range = finder.range(rules, from, limit).unwrap();

        let path = finder.route(rules, from, to).unwrap();
        finder.start(rules, from, to).unwrap();
        assert_eq!(ready(|| finder.advance(rules, 4).unwrap()), path);
        assert_eq!(checked_cost(rules, path, from, to), least);
        let within = finder.route_within(rules, from, to, limit).unwrap();
        assert_eq!(checked_cost(rules, within, from, to), least.filter(|&it| it <= limit));
        let found = finder.find(rules, from, None, |cell| to.contains(&cell)).unwrap();
        assert_eq!(checked_cost(rules, found, from, to), least);
        let (counts, path) =
            (fewest_moves(rules, from, 9), finder.fewest_moves(rules, from, to, 9).unwrap());
        let moves = path.as_ref().map(|path| path.cells.len() as u32 - 1);
        assert_eq!(
            moves.zip(checked_cost(rules, path, from, to)),
            to.iter().filter_map(|it| counts.get(it).copied()).min()
        );

        // The range and the fields have outlived all those searches.
        let in_range = BTreeMap::from_iter(costs.into_iter().filter(|&(_, cost)| cost <= limit));
        assert_eq!(range.cells(), Vec::from_iter(in_range.clone()));
        let right = costs_to(rules, to);
        for (cell, field) in cells(rules.size()).flat_map(|cell| [(cell, &field), (cell, &sliced)])
        {
            assert_eq!(range.cost(cell), in_range.get(&cell).copied());
            assert_eq!(field.cost(cell), right.get(&cell).copied());
            match field.next(cell) {
                Some(next) => assert_eq!(walk(rules, cell, &[next]) + right[&next], right[&cell]),
                None => assert!(to.contains(&cell) || !right.contains_key(&cell)),
            }
        }
    });
}

#[test]
fn threads_share_a_grid_and_own_the_rest() {
    fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<(Grid, Pathfinder, Path, Reachable, FlowField, LinkList)>();
    let grid = Grid::from_fn(30, 40, |_, col| u8::from(col != 20)).unwrap();
    let links = LinkList::new([Link::one_way(Cell::new(0, 0), Cell::new(0, 39), 2)]).unwrap();
    let cost = |from: (usize, usize), to: (usize, usize)| {
        let rules = links.over(Four(&grid)).unwrap();
        Pathfinder::new().route(erased(&rules), from, to).unwrap().map(|path| path.cost)
    };
    std::thread::scope(|scope| {
        let (there, back) =
            (scope.spawn(|| cost((1, 1), (2, 39))), scope.spawn(|| cost((2, 39), (1, 1))));
        assert_eq!((there.join().unwrap(), back.join().unwrap()), (Some(6), None));
    });
}

#[test]
fn errors_name_the_value() {
    fn message<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
        result.unwrap_err().to_string()
    }
    assert_eq!(message(Grid::new(5, 100_000)), "a side is 100000, but the limit is 8192");
    assert!(message(Grid::new(0, 3)).starts_with("the grid is 0 rows by 3 columns"));
    let (mut grid, mut finder) = (Grid::new(2, 3).unwrap(), Pathfinder::new());
    assert_eq!(message(grid.set((2, 1), 0)), "cell 2,1 is off the map of 2 rows by 3 columns");
    assert_eq!(message(grid.set((65_536_usize, 1), 0)), "cell 65536,1 is off the map");
    assert_eq!((grid.get((0, 3)), grid.get((-1, 0)), grid.get((1_u8, 2))), (None, None, Some(1)));
    assert!(message(grid.unit(2, 1)).contains("2 rows by 1 column"));
    grid.set((1, 1), 0).unwrap();
    let rules = Eight(&grid);
    assert_eq!(
        message(finder.route(erased(&rules), (0, 0), [(1, 2), (0, -1)])),
        "cell 0,-1 is off the map"
    );
    assert_eq!(message(finder.route(erased(&rules), (0, 0), (1, 1))), "cell 1,1 cannot be entered");
    assert_eq!(Pathfinder::new().advance(erased(&rules), 1), Err(Error::NoSearch));

    // Such rules would take 8 GB, were they not refused first.
    let vast = FnRules::new(Size::new(8192, 8192), &STEPS, 1, |_, _| Some(1));
    let turning = |rules| Turning::new(rules, 1).unwrap();
    let once = turning(erased(&vast));
    let twice = turning(erased(&once));
    assert_eq!(
        finder.route(erased(&turning(erased(&twice))), (0, 0), (1, 1)),
        Err(Error::TooManyStates)
    );
}

#[test]
fn an_edit_or_a_refused_start_ends_a_search_in_slices() {
    let (mut grid, mut finder) = (Grid::new(1, 80).unwrap(), Pathfinder::new());
    finder.start_flow_field(erased(&Four(&grid)), (0, 0), None).unwrap();
    grid.set((0, 2), 0).unwrap();
    assert_eq!(finder.advance_flow_field(erased(&Four(&grid)), 9).err(), Some(Error::BrokenRules));

    finder.start(erased(&Four(&grid)), (0, 0), (0, 9)).unwrap();
    grid.set((0, 2), 1).unwrap();
    assert_eq!(finder.advance(erased(&Four(&grid)), 99), Err(Error::BrokenRules));

    finder.start(erased(&Four(&grid)), (0, 0), (0, 9)).unwrap();
    finder.start(erased(&Four(&grid)), (0, 0), (-1, 9)).unwrap_err();
    assert_eq!(finder.advance(erased(&Four(&grid)), 99), Err(Error::NoSearch));
}
