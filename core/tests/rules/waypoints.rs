use gridhop_core::map::{Clearance, Footprint, Room, SliceMap, Walls, in_sight};
use gridhop_core::rules::{Clear, CutCorners, Eight, Four, Knight, Rules};
use gridhop_core::{Cell, Heading, Size, route};

use crate::clearance::measured;
use crate::common::cells;
use crate::worlds::{self, free_cell, search, with_solver};

/// The cells in the line's box that do not have all four corners strictly on one side of it.
fn touched(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (top, left) = (from.row.min(to.row), from.col.min(to.col));
    let size = Size::new(from.row.abs_diff(to.row) + 1, from.col.abs_diff(to.col) + 1);
    let from_start = move |cell: Cell| {
        (i32::from(cell.row) - i32::from(from.row), i32::from(cell.col) - i32::from(from.col))
    };
    cells(size).map(move |cell| Cell::new(top + cell.row, left + cell.col)).filter(move |&cell| {
        let ((down, right), (y, x)) = (from_start(to), from_start(cell));
        let side = |(dy, dx): (i32, i32)| ((2 * y + dy) * right - (2 * x + dx) * down).signum();
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(side).iter().sum::<i32>().abs() < 4
    })
}

fn length(points: &[Cell]) -> f64 {
    let gap = |a: u16, b: u16| f64::from(a.abs_diff(b));
    points.array_windows().map(|[a, b]| gap(a.row, b.row).hypot(gap(a.col, b.col))).sum()
}

#[test]
fn sight_is_exact() {
    worlds::for_each_size(150, 16, |rng, size| {
        let walls = worlds::any_walls(rng, size);
        let map = SliceMap::new(size, &walls).unwrap();
        let from = Cell::new(rng.u16(..size.rows), rng.u16(..size.cols));
        for to in cells(size) {
            let expected = !touched(from, to).any(|cell| map.is_wall(cell));
            assert_eq!(
                [in_sight(&map, from, to), in_sight(&map, to, from)],
                [expected; 2],
                "{from} to {to}"
            );
        }
        assert!(
            !in_sight(&map, from, Cell::new(size.rows, 0))
                && !in_sight(&map, Cell::new(0, u16::MAX), from)
        );
    });
}

fn check_legs(points: &[Cell]) {
    let step = |a: Cell, b: Cell| (b.row.wrapping_sub(a.row), b.col.wrapping_sub(a.col));
    let moves: Vec<_> = points.array_windows::<2>().collect();
    let expected = moves.chunk_by(|[a, b], [c, d]| step(*a, *b) == step(*c, *d)).map(|run| {
        (run[0][0], run[run.len() - 1][1], Heading::between(run[0][0], run[0][1]), run.len() as u32)
    });
    let legs = route::legs(points[0], points[1..].iter().copied());
    assert_eq!(
        Vec::from_iter(legs.map(|leg| (leg.from, leg.to, leg.heading, leg.moves))),
        Vec::from_iter(expected)
    );
}

/// Says how much shorter the route has become.
fn check_smoothing(room: &dyn Room, points: &[Cell]) -> f64 {
    let smoothed = route::smoothed(room, points[0], points[1..].iter().copied());
    let waypoints: Vec<_> = [points[0]].into_iter().chain(smoothed).collect();
    assert_eq!(waypoints.last(), points.last());
    let place = |cell| points.iter().position(|&point| point == cell).unwrap();
    for &[from, to] in waypoints.array_windows() {
        let replaced = &points[place(from)..=place(to)];
        let least = touched(from, to).map(|cell| room.room(cell)).min().unwrap();
        let is_short_cut = route::legs(from, replaced[1..].iter().copied()).count() > 1;
        assert!(replaced.len() == 2 || replaced.len() > 2 && least > 0);
        assert!(!is_short_cut || replaced.iter().any(|&cell| room.room(cell) <= least));
    }
    let saved = length(points) - length(&waypoints);
    assert!(saved > -1e-9);
    saved
}

#[test]
fn legs_are_the_runs_of_a_route_and_smoothing_keeps_its_room() {
    let mut saved = [0.0; 5];
    worlds::for_each_size(400, 40, |rng, size| {
        let walls = worlds::any_walls(rng, size);
        let map = SliceMap::new(size, &walls).unwrap();
        let table = measured::<u8>(&map, 9);
        let footprint = Footprint::new(rng.u32(..2), rng.u32(..4), 1);
        let clear = Clear::new(Eight(map), Clearance::from_table(size, &table).unwrap(), footprint)
            .unwrap();
        let forms: [(&dyn Rules, &dyn Room); 5] = [
            (&Four(map), &map),
            (&Eight(map), &map),
            (&CutCorners(map), &map),
            (&Knight(map), &map),
            (&clear, &clear),
        ];
        for ((rules, room), saved) in forms.into_iter().zip(&mut saved) {
            let start = free_cell(rng, &Four(map)).filter(|&cell| rules.may_start(cell, 0));
            let Some((from, to)) = start.zip(free_cell(rng, rules)) else {
                continue;
            };
            if let Some((_, cells)) =
                with_solver(rules, 300, |solver| search(solver, rules, from, to))
            {
                let points = [vec![from], cells].concat();
                check_legs(&points);
                *saved += check_smoothing(room, &points);
            }
        }
    });
    assert!(saved.iter().all(|&saved| saved > 30.0), "{saved:?}");
}
