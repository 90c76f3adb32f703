use std::fmt::Debug;

use gridhop_core::map::{Clearance, FnMap, Footprint, Room, SliceMap, Survey, Walls};
use gridhop_core::rules::{CLEAR_SCALE, Clear, Eight, Four, King, Rules};
use gridhop_core::{Cell, Distance, Error, Size, route};

use crate::common::cells;
use crate::naive;
use crate::worlds::{self, free_cell, search, with_every_queue};

/// By trying every wall.
fn naive_squares(map: &impl Walls) -> Vec<u32> {
    let walls: Vec<_> = cells(map.size()).filter(|&cell| map.is_wall(cell)).collect();
    let square = |a: Cell, b: &Cell| {
        u32::from(a.row.abs_diff(b.row)).pow(2) + u32::from(a.col.abs_diff(b.col)).pow(2)
    };
    let least = |cell| walls.iter().map(|wall| square(cell, wall)).min().unwrap_or(u32::MAX);
    cells(map.size()).map(least).collect()
}

pub fn measured<T: Distance + From<u8> + Clone>(map: &impl Walls, rows: u32) -> Vec<T> {
    let (size, mut survey) = (map.size(), Survey::new());
    let (mut table, mut scratch) =
        (vec![T::from(3); size.area()], vec![9; Survey::scratch_len(size)]);
    while !survey.advance(map, &mut table, &mut scratch, rows).unwrap() {}
    assert_eq!(survey.advance(map, &mut table, &mut scratch, rows), Ok(true));
    table
}

fn check_squares(map: &impl Walls, rows: u32) {
    fn up_to<T: TryFrom<u32> + Copy + Debug>(squares: &[u32], most: T) -> Vec<T> {
        squares.iter().map(|&square| T::try_from(square).unwrap_or(most)).collect()
    }
    let squares = naive_squares(map);
    assert_eq!(measured::<u32>(map, rows), squares);
    assert_eq!(measured::<u16>(map, rows), up_to(&squares, u16::MAX));
    assert_eq!(measured::<u8>(map, rows), up_to(&squares, u8::MAX));
}

#[test]
fn clearance_is_exact_in_each_type_and_slice() {
    worlds::for_each_size(200, 36, |rng, size| {
        let mut walls = worlds::any_walls(rng, size);
        let kept = [1, 1, 20][rng.usize(..3)];
        walls.iter_mut().for_each(|wall| *wall &= rng.u8(..kept) == 0);
        check_squares(&SliceMap::new(size, &walls).unwrap(), [0, 3, u32::MAX][rng.usize(..3)]);
    });
    for size in [Size::new(8192, 3), Size::new(3, 8192), Size::new(300, 300)] {
        check_squares(
            &FnMap::new(size, |cell| cell == size.last_cell() || cell == Cell::new(1, 0)),
            100,
        );
    }
}

#[test]
fn a_route_keeps_the_radius_pays_for_the_margin_and_drives_out() {
    let mut drives_out = 0;
    worlds::for_each_size(400, 22, |rng, size| {
        let mut walls = worlds::any_walls(rng, size);
        walls.iter_mut().for_each(|wall| *wall &= rng.u8(..4) == 0);
        let map = SliceMap::new(size, &walls).unwrap();
        let (squares, table) = (naive_squares(&map), measured::<u8>(&map, 5));
        let (radius, margin) = (rng.u32(..7) * 5, rng.u32(..4) * 13);
        let footprint = Footprint::new(radius, margin, 10);
        let clearance = Clearance::new(size, &table).unwrap();
        let forms: [&dyn Rules; 3] = [&Four(map), &Eight(map), &King(map)];
        let (nth, grown) = (rng.usize(..3), clearance.grown(footprint).unwrap());
        let (inner, rules) = (forms[nth], Clear::new(forms[nth], clearance, footprint).unwrap());

        let away = |cell| 10.0 * f64::from(squares[size.index(cell)]).sqrt();
        let is_shut = |cell| away(cell) <= radius.into();
        let past_grown: [&dyn Rules; 3] = [&Four(grown), &Eight(grown), &King(grown)];
        for cell in cells(size) {
            assert_eq!([grown.is_wall(cell), rules.is_blocked(cell)], [is_shut(cell); 2]);
            if is_shut(cell) {
                continue;
            }
            let plain = Vec::from_iter(naive::moves(past_grown[nth], cell));
            let priced = Vec::from_iter(naive::moves(&rules, cell));
            assert!(plain.iter().map(|it| it.0).eq(priced.iter().map(|it| it.0)));
            for ((to, length), (_, cost)) in plain.into_iter().zip(priced) {
                let depth = ((f64::from(radius + margin) - away(to)) / f64::from(margin)).max(0.0);
                let excess =
                    f64::from(cost) / f64::from(length * CLEAR_SCALE) - 1.0 - depth * depth;
                assert!(
                    (-0.003..0.128).contains(&excess) && (depth > 0.0 || excess == 0.0),
                    "{excess}"
                );
            }
        }

        let Some((from, to)) = free_cell(rng, inner).zip(free_cell(rng, &rules)) else { return };
        let result = with_every_queue(&rules, |solver| search(solver, &rules, from, to));
        assert_eq!(
            result.as_ref().map(|(found, _)| found.cost),
            naive::costs_from(&rules, &[from]).remove(&to)
        );
        let Some((_, route)) = result else { return };
        let shut = Vec::from_iter(
            [from].into_iter().chain(route.iter().copied()).take_while(|&cell| is_shut(cell)),
        );
        assert!(shut.is_sorted_by_key(|&cell| away(cell)));
        assert!(!route.iter().skip(shut.len()).any(|&cell| is_shut(cell)));
        naive::walk(inner, from, &route);
        drives_out += usize::from(shut.len() > 1);
    });
    assert!(drives_out > 5, "{drives_out}");
}

#[test]
fn a_route_leaves_a_wall_at_once_keeps_to_the_middle_and_passes_a_door() {
    let size = Size::new(13, 60);
    let map =
        FnMap::new(size, |Cell { row, col }| row % 12 == 0 || col == 40 && !(1..=5).contains(&row));
    let table = measured::<u8>(&map, 1);
    let clearance = Clearance::new(size, &table).unwrap();
    let rules = Clear::new(Eight(map), clearance, Footprint::new(2, 4, 1)).unwrap();
    let (_, route) = with_every_queue(&rules, |solver| {
        search(solver, &rules, Cell::new(1, 0), Cell::new(6, 59))
    })
    .unwrap();
    assert_eq!(route[0], Cell::new(2, 0));
    assert_eq!(route[1].row, 3);
    assert!(route.contains(&Cell::new(6, 20)) && route.contains(&Cell::new(3, 40)));
}

#[test]
fn a_footprint_past_what_the_table_can_say_is_refused() {
    let clearance = Clearance::new(Size::new(1, 1), &[u8::MAX]).unwrap();
    let clear = |radius, margin| {
        Clear::new(Four([[0]]), clearance, Footprint::new(radius, margin, 1)).map(drop)
    };
    let too_great = Err(Error::DistanceTooGreat { limit: 15 });
    assert_eq!(
        [clear(15, 0), clear(16, 0), clear(8, 8), clear(u32::MAX, u32::MAX)],
        [Ok(()), too_great, too_great, too_great]
    );
}

#[test]
fn a_footprint_does_not_depend_on_its_unit() {
    assert_eq!(Footprint::new(1, 1, 1), Footprint::new(1000, 1000, 1000));
}

/// Runs `test` with a radius of 3.4 cells and a margin of 6, on a map of 20 by 40.
fn with_robot(is_wall: impl Fn(Cell) -> bool, test: impl Fn(&dyn Rules, &dyn Room)) {
    let map = FnMap::new(Size::new(20, 40), is_wall);
    let table = measured::<u8>(&map, 9);
    let clearance = Clearance::new(map.size(), &table).unwrap();
    let rules = Clear::new(Eight(&map), clearance, Footprint::new(34, 60, 10)).unwrap();
    test(&rules, &rules);
}

#[test]
fn driving_out_does_not_slide_along_a_wall_and_through_a_slit() {
    with_robot(
        |cell| cell.row == 0 || cell.col == 20 && cell.row > 1,
        |rules, _| {
            let (from, to) = (Cell::new(1, 5), Cell::new(10, 30));
            assert_eq!(with_every_queue(rules, |solver| search(solver, rules, from, to)), None);
        },
    );
}

#[test]
fn driving_out_follows_a_corridor_that_is_too_narrow() {
    with_robot(
        |cell| cell.row.abs_diff(9) == 2 && cell.col < 20,
        |rules, _| {
            let (from, to) = (Cell::new(8, 5), Cell::new(9, 30));
            let (_, route) =
                with_every_queue(rules, |solver| search(solver, rules, from, to)).unwrap();
            assert!(route.iter().map(|cell| cell.col).eq(6..=30));
        },
    );
}

#[test]
fn the_nearest_cell_is_not_a_shut_one() {
    with_robot(
        |cell| cell.row == 0,
        |rules, _| {
            let found = with_every_queue(rules, |solver| {
                solver.nearest(rules, Cell::new(2, 2), Cell::new(2, 3), None)
            });
            assert_eq!(found.unwrap().unwrap().to, Cell::new(4, 3));
        },
    );
}

#[test]
fn smoothing_keeps_the_margin_between_two_tight_ends() {
    with_robot(
        |cell| cell.row == 0,
        |rules, room| {
            let (from, to) = (Cell::new(4, 0), Cell::new(4, 39));
            let (_, cells) =
                with_every_queue(rules, |solver| search(solver, rules, from, to)).unwrap();
            let waypoints = Vec::from_iter(route::smoothed(room, from, cells));
            assert!(
                waypoints.len() < 5 && waypoints.iter().filter(|cell| cell.row >= 7).count() > 1,
                "{waypoints:?}"
            );
        },
    );
}
