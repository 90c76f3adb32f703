use std::collections::BTreeMap;
use std::fmt::Debug;
use std::iter;

use gridhop_core::map::{Clearance, FnMap, Footprint, Room, SliceMap, Survey, Walls, in_sight};
use gridhop_core::rules::{
    CLEAR_SCALE, Clear, Costs, CutCorners, Eight, Four, King, Knight, Rules, Turning,
};
use gridhop_core::{Cell, Distance, Error, Outcome, Size, route};

use crate::common::cells;
use crate::geometry::{HAIR, Squares};
use crate::naive;
use crate::worlds::{self, erased, free_cell, search, with_every_queue};

/// By trying every wall.
fn naive_items(map: &impl Walls) -> Vec<u32> {
    let walls: Vec<_> = cells(map.size()).filter(|&cell| map.is_wall(cell)).collect();
    let rounded = |a: u16, b: u16| (f64::from(a.abs_diff(b)) - 0.5).max(0.0).powi(2).ceil() as u32;
    let square = |a: Cell, b: &Cell| rounded(a.row, b.row) + rounded(a.col, b.col);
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

fn check_items(map: &impl Walls, rows: u32) {
    fn up_to<T: TryFrom<u32> + Copy + Debug>(squares: &[u32], most: T) -> Vec<T> {
        squares.iter().map(|&square| T::try_from(square).unwrap_or(most)).collect()
    }
    let squares = naive_items(map);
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
        check_items(&SliceMap::new(size, &walls).unwrap(), [0, 3, u32::MAX][rng.usize(..3)]);
    });
    for size in [Size::new(8192, 3), Size::new(3, 8192), Size::new(300, 300)] {
        check_items(
            &FnMap::new(size, |cell| cell == size.last_cell() || cell == Cell::new(1, 0)),
            100,
        );
    }
}

pub fn few_walls(rng: &mut fastrand::Rng, size: Size) -> Vec<bool> {
    let (walls, kept) = (worlds::any_walls(rng, size), rng.u8(2..12));
    walls.into_iter().map(|wall| wall && rng.u8(..kept) == 0).collect()
}

#[test]
fn the_clearance_of_a_cell_and_of_a_line_is_to_the_nearest_square() {
    worlds::for_each_size(200, 30, |rng, size| {
        let mut walls = few_walls(rng, size);
        walls[rng.usize(..size.area())] = true;
        let map = SliceMap::new(size, &walls).unwrap();
        let (squares, table) = (Squares::of(&map), measured::<u16>(&map, 5));
        let clearance = Clearance::from_table(size, &table).unwrap();
        let from = Cell::new(rng.u16(..size.rows), rng.u16(..size.cols));
        for to in cells(size) {
            let at_end = f64::from(clearance.half_cells_squared(to)).sqrt() / 2.0;
            let along = clearance.half_cells_squared_along(from, to).sqrt() / 2.0;
            assert!((at_end - squares.to_cell(to)).abs() < HAIR, "{to}");
            assert!((along - squares.to_line(from, to)).abs() < HAIR, "{from} to {to}");
        }
    });
}

/// The rules of a robot's body, as plainly as they can be written.
struct Robot<'a> {
    inner: &'a dyn Rules,
    /// Whether its moves are driven, or only their cells count.
    drives: bool,
    squares: &'a Squares,
    radius: f64,
}

impl Robot<'_> {
    fn is_shut(&self, cell: Cell) -> bool {
        self.squares.to_cell(cell) < (self.radius - HAIR).max(HAIR)
    }

    /// Those that keep the radius, or from within it lead no nearer to a wall.
    fn safe_moves(&self, from: Cell) -> Vec<(Cell, u32)> {
        let least = self.squares.to_cell(from).min(self.radius) - HAIR;
        let is_safe = |&(to, _): &(Cell, u32)| {
            let beside = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
            let minds_corners = self.inner.minds_corners() && !self.is_shut(from);
            self.squares.to_cell(to) >= least
                && (!self.drives || self.squares.to_line(from, to) >= least)
                && !(minds_corners && beside.iter().any(|&cell| self.is_shut(cell)))
        };
        naive::moves(self.inner, from).filter(is_safe).collect()
    }

    /// The least cost of each cell, by a search that counts the moves made from shut cells. With
    /// `by_fewest`, a route comes to each shut cell by the fewest moves from any start.
    fn costs(&self, priced: &dyn Rules, starts: &[Cell], by_fewest: bool) -> BTreeMap<Cell, u32> {
        let most = 2 * self.radius.ceil() as u32;
        let moves = |cell| Vec::from_iter(self.safe_moves(cell).into_iter().map(|it| it.0));
        let shut_starts = starts.iter().filter(|&&it| self.is_shut(it)).map(|&it| (it, 0));
        let fewest = naive::dijkstra(shut_starts, |cell| {
            moves(cell).into_iter().filter(|&to| self.is_shut(to)).map(|to| (to, 1)).collect()
        });
        let costs = naive::dijkstra(starts.iter().map(|&it| ((it, 0), 0)), |(cell, made)| {
            let is_allowed = |&to: &Cell| {
                !self.is_shut(to) || made + 1 < most && (!by_fewest || fewest[&to] == made + 1)
            };
            let node = |to| (to, if self.is_shut(to) { made + 1 } else { 0 });
            let cost = |to| priced.step_backing_away(cell, to, 0).unwrap().0;
            moves(cell).into_iter().filter(is_allowed).map(|to| (node(to), cost(to))).collect()
        });
        let open = costs.into_iter().filter(|&((cell, _), _)| !self.is_shut(cell));
        open.map(|((cell, _), cost)| (cell, cost)).collect()
    }
}

#[test]
fn a_route_keeps_the_radius_pays_for_the_margin_and_backs_away() {
    let (mut backed_away, mut refused, mut went_further) = (0, 0, 0);
    worlds::for_each_size(500, 18, |rng, size| {
        let walls = few_walls(rng, size);
        let map = SliceMap::new(size, &walls).unwrap();
        let (squares, table) = (Squares::of(&map), measured::<u8>(&map, 5));
        let (radius, margin) = (rng.u32(..32), rng.u32(..4) * 13);
        let footprint = Footprint::new(radius, margin, 10);
        let (radius, margin) = (f64::from(radius) / 10.0, f64::from(margin) / 10.0);
        let clearance = Clearance::from_table(size, &table).unwrap();
        let forms: [&dyn Rules; 5] =
            [&Four(map), &Eight(map), &CutCorners(map), &King(map), &Knight(map)];
        let (nth, grown) = (rng.usize(..5), clearance.grown(footprint).unwrap());
        let (inner, rules) = (forms[nth], Clear::new(forms[nth], clearance, footprint).unwrap());
        let robot = Robot { inner, drives: nth < 3, squares: &squares, radius };

        for cell in cells(size) {
            assert_eq!([grown.is_wall(cell), rules.is_blocked(cell)], [robot.is_shut(cell); 2]);
            if robot.is_shut(cell) {
                continue;
            }
            let (safe, priced) =
                (robot.safe_moves(cell), Vec::from_iter(naive::moves(&rules, cell)));
            assert!(safe.iter().map(|it| it.0).eq(priced.iter().map(|it| it.0)), "{cell}");
            for ((to, length), (_, cost)) in safe.into_iter().zip(priced) {
                let depth = ((radius + margin - squares.to_cell(to) - HAIR) / margin).max(0.0);
                let excess =
                    f64::from(cost) / f64::from(length * CLEAR_SCALE) - 1.0 - depth * depth;
                assert!((-0.003..0.128).contains(&excess) && (depth > 0.0 || excess == 0.0));
            }
        }

        let mut starts = Vec::from_iter((0..rng.u8(1..4)).filter_map(|_| free_cell(rng, inner)));
        starts.retain(|&cell| {
            let can_leave = !robot.costs(&rules, &[cell], false).is_empty();
            let refusal =
                worlds::with_solver(&rules, 9, |it| it.start(erased(&rules), cell, [], None));
            assert_eq!(refusal.err(), (!can_leave).then_some(Error::Blocked { cell }));
            refused += usize::from(!can_leave);
            can_leave
        });
        let costs = robot.costs(&rules, &starts, true);
        assert!(costs.keys().eq(robot.costs(&rules, &starts, false).keys()));
        let ranged = with_every_queue(&rules, |solver| {
            let mut ranged = BTreeMap::new();
            let visit: &mut dyn FnMut(_, _) = &mut |cell, cost| _ = ranged.insert(cell, cost);
            solver.range(erased(&rules), &starts[..], None, visit).unwrap();
            ranged
        });
        assert!(ranged.iter().filter(|it| !robot.is_shut(*it.0)).eq(&costs));
        let nearest_only = naive::costs_from(&rules, &starts);
        went_further += usize::from(costs.keys().any(|cell| !nearest_only.contains_key(cell)));

        let Some(to) = free_cell(rng, &rules) else { return };
        let result = with_every_queue(&rules, |solver| search(solver, &rules, &starts, to));
        assert_eq!(result.as_ref().map(|(found, _)| &found.cost), costs.get(&to));
        let Some((found, route)) = result else { return };
        let points = [vec![found.from], route].concat();
        for &[from, to] in points.array_windows() {
            assert!(robot.safe_moves(from).iter().any(|it| it.0 == to));
        }
        assert!(route::is_clear(erased(&rules), found.from, points.iter().copied()));
        let shut = points.iter().filter(|&&cell| robot.is_shut(cell)).count();
        assert!(shut <= 2 * radius.ceil() as usize);
        backed_away += usize::from(shut > 1);
    });
    assert!(
        backed_away.min(refused).min(went_further) > 3,
        "{backed_away}, {refused}, {went_further}"
    );
}

#[test]
fn no_smoothed_leg_and_no_line_in_sight_passes_within_the_radius() {
    let mut short_cuts = 0;
    worlds::for_each_size(1500, 30, |rng, size| {
        let walls = few_walls(rng, size);
        let map = SliceMap::new(size, &walls).unwrap();
        let (squares, table) = (Squares::of(&map), measured::<u8>(&map, 5));
        let (radius, margin) = (rng.u32(1..300), rng.u32(..2) * 150);
        let forms: [&dyn Rules; 3] = [&Four(map), &Eight(map), &CutCorners(map)];
        let clearance = Clearance::from_table(size, &table).unwrap();
        let footprint = Footprint::new(radius, margin, 100);
        let rules = Clear::new(forms[rng.usize(..3)], clearance, footprint).unwrap();
        let fits = |from, to| squares.to_line(from, to) > f64::from(radius) / 100.0 - HAIR;
        let Some((from, to)) = free_cell(rng, &rules).zip(free_cell(rng, &rules)) else { return };
        assert!(!in_sight(&rules, from, to) || fits(from, to));
        let found = worlds::with_solver(&rules, 300, |solver| search(solver, &rules, from, to));
        let smoothed = route::smoothed(&rules, from, found.into_iter().flat_map(|it| it.1));
        for &[from, to] in Vec::from_iter([from].into_iter().chain(smoothed)).array_windows() {
            assert!(fits(from, to), "{from} to {to}");
            short_cuts += usize::from(gridhop_core::Heading::between(from, to).is_none());
        }
    });
    assert!(short_cuts > 200, "{short_cuts}");
}

#[test]
fn a_margin_steers_on_ground_that_costs_nothing() {
    let table = measured::<u8>(&FnMap::new(Size::new(4, 9), |cell| cell.row == 0), 1);
    let clearance = Clearance::from_table(Size::new(4, 9), &table).unwrap();
    let ground = Costs::new([[0u8; 9]; 4], 0..=0);
    for inner in [&Four(ground) as &dyn Rules, &Eight(ground)] {
        let rules = Clear::new(inner, clearance, Footprint::new(0, 2, 1)).unwrap();
        let (from, to) = (Cell::new(1, 0), Cell::new(1, 8));
        let (_, route) = with_every_queue(&rules, |it| search(it, &rules, from, to)).unwrap();
        assert!(route.contains(&Cell::new(3, 4)), "{route:?}");
    }
}

#[test]
fn a_route_leaves_a_wall_at_once_keeps_to_the_middle_and_passes_a_door() {
    let size = Size::new(13, 60);
    let map =
        FnMap::new(size, |Cell { row, col }| row % 12 == 0 || col == 40 && !(1..=5).contains(&row));
    let table = measured::<u8>(&map, 1);
    let clearance = Clearance::from_table(size, &table).unwrap();
    let rules = Clear::new(Eight(map), clearance, Footprint::new(2, 4, 1)).unwrap();
    let (_, route) = with_every_queue(&rules, |solver| {
        search(solver, &rules, Cell::new(1, 0), Cell::new(6, 59))
    })
    .unwrap();
    assert_eq!([route[0].row, route[1].row], [2, 3]);
    assert!(route.contains(&Cell::new(6, 20)) && route.contains(&Cell::new(3, 40)));
}

#[test]
fn a_footprint_past_what_the_table_can_say_is_refused() {
    let clearance = Clearance::from_table(Size::new(1, 1), &[u8::MAX]).unwrap();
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

/// Runs `test` with a radius of 2.9 cells and a margin of 6, on a map of 20 by 40.
fn with_robot(is_wall: impl Fn(Cell) -> bool, test: impl Fn(&dyn Rules, &dyn Room)) {
    let map = FnMap::new(Size::new(20, 40), is_wall);
    let table = measured::<u8>(&map, 9);
    let clearance = Clearance::from_table(map.size(), &table).unwrap();
    let rules = Clear::new(Eight(&map), clearance, Footprint::new(29, 60, 10)).unwrap();
    test(&rules, &rules);
}

#[test]
fn backing_away_does_not_slide_along_a_wall_and_through_a_slit() {
    with_robot(
        |cell| cell.row == 0 || cell.col == 20 && cell.row > 1,
        |rules, _| {
            let (from, to) = (Cell::new(1, 5), Cell::new(10, 30));
            assert_eq!(with_every_queue(rules, |solver| search(solver, rules, from, to)), None);
        },
    );
}

#[test]
fn backing_away_follows_a_narrow_corridor_for_only_a_few_moves() {
    with_robot(
        |cell| cell.row.abs_diff(9) == 2 && cell.col < 20,
        |rules, _| {
            // The first open cell is in column 22, and the limit is 6 moves.
            let (far, near, to) = (Cell::new(9, 15), Cell::new(9, 16), Cell::new(9, 30));
            let moves = |from| {
                let outcome =
                    with_every_queue(rules, |solver| solver.search(rules, from, to, None));
                outcome.map(|outcome| outcome.found().map(|found| found.moves))
            };
            assert_eq!(
                [moves(far), moves(near)],
                [Err(Error::Blocked { cell: far }), Ok(Some(14))]
            );
        },
    );
}

#[test]
fn backing_away_may_take_the_longer_way_out_of_a_passage() {
    with_robot(
        |cell| cell.row.abs_diff(9) >= 2 && (19..22).contains(&cell.col),
        |rules, _| {
            let (from, to) = (Cell::new(9, 19), Cell::new(9, 30));
            let turning = Turning::new(rules, 70).unwrap();
            for rules in [rules, &turning] {
                let sliced = with_every_queue(rules, |solver| {
                    solver.start(rules, from, to, None).unwrap();
                    iter::repeat_with(|| solver.advance(rules, 3).unwrap()).flatten().next()
                });
                assert_eq!(sliced.and_then(Outcome::found).map(|found| found.moves), Some(11));
            }
        },
    );
}

#[test]
fn a_route_that_stays_too_long_beside_a_wall_is_not_clear() {
    with_robot(
        |cell| cell.row == 0,
        |rules, _| {
            let along_and_out =
                |last| (0..last).map(|col| (3, col)).chain([(4, last)]).map(Cell::from);
            let is_clear = |last| route::is_clear(rules, Cell::new(3, 0), along_and_out(last));
            assert_eq!([6, 7].map(is_clear), [true, false]);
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
