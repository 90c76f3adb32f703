//! One trip past plain walls, which bitboards and jump points search.

use gridhop_core::cheapest::{Solver, storage_len};
use gridhop_core::map::{FnMap, Prepared, SliceMap, TextMap, Walls};
use gridhop_core::rules::{CutCorners, DIAGONAL, Eight, Four, Rules};
use gridhop_core::{Cell, Outcome, Size};

use crate::common::{cells, maze};
use crate::naive;
use crate::worlds::{self, free_cell, search, with_every_queue, with_solver};

#[test]
fn routes_are_cheapest_on_a_map_as_it_is_and_prepared() {
    worlds::for_each_size(200, 90, |rng, size| {
        let is_maze = rng.u8(..5) == 0;
        let walls = if is_maze { maze(rng, size) } else { worlds::any_walls(rng, size) };
        let map = SliceMap::new(size, &walls).unwrap();
        let mut storage = vec![0xa5; Prepared::storage_len(size)];
        let prepared = Prepared::new(&map, &mut storage).unwrap();
        let Some(from) = free_cell(rng, &Four(map)) else { return };
        let goals = [(); 4].map(|()| free_cell(rng, &Four(map)).unwrap());
        let work = rng.u32(1..30);
        let forms: [[&dyn Rules; 2]; 3] = [
            [&Four(map), &Four(&prepared)],
            [&Eight(map), &Eight(&prepared)],
            [&CutCorners(map), &CutCorners(&prepared)],
        ];
        for [plain, fast] in forms {
            let costs = naive::costs_from(plain, &[from]);
            for rules in [plain, fast] {
                let routes = with_every_queue(rules, |solver| {
                    goals.map(|to| search(solver, rules, from, to))
                });
                for (to, result) in goals.into_iter().zip(routes) {
                    assert_eq!(result.as_ref().map(|(found, _)| &found.cost), costs.get(&to));
                    let Some((found, route)) = result else { continue };
                    naive::check_route(plain, found, &route);
                    with_solver(rules, 64, |solver| {
                        solver.start(rules, from, to, Some(found.cost)).unwrap();
                        while solver.advance(rules, work).unwrap().is_none() {}
                        assert_eq!(Vec::from_iter(solver.route().unwrap()), route);
                        let too_low = found.cost.checked_sub(1);
                        let outcome = solver.search(rules, from, to, too_low).unwrap();
                        assert_eq!(outcome == Outcome::OverLimit, too_low.is_some());
                    });
                }
            }
        }
    });
}

/// Long lines are cut into several jumps. Four-way jump points need few corners, and a roomy solver.
#[test]
fn routes_are_cheapest_across_large_open_maps() {
    worlds::for_each_size(40, 330, |rng, size| {
        let mut storage = vec![0; Prepared::storage_len(size)];
        let mut map = Prepared::new(&FnMap::new(size, |_| false), &mut storage).unwrap();
        for _ in 0..rng.usize(..=size.area() / 300) {
            let (first, longest) =
                (Cell::new(rng.u16(..size.rows), rng.u16(..size.cols)), rng.u16(1..60));
            let (down, right) = rng.choice([(0, 1), (1, 0), (1, 1)]).unwrap();
            let len = if down == right { 2 } else { longest };
            let bar =
                (0..len).map(|nth| Cell::new(first.row + nth * down, first.col + nth * right));
            bar.filter(|&cell| size.contains(cell))
                .for_each(|cell| map.set_wall(cell, true).unwrap());
        }
        let Some(from) = free_cell(rng, &Four(&map)) else { return };
        let goals = [(); 12].map(|()| Cell::new(rng.u16(..size.rows), rng.u16(..size.cols)));
        let mut storage = vec![0xa5; storage_len(size, DIAGONAL)];
        let forms: [&dyn Rules; 3] = [&Four(&map), &Eight(&map), &CutCorners(&map)];
        let rules = rng.choice(forms).unwrap();
        let costs = naive::costs_from(rules, &[from]);
        for to in goals.into_iter().filter(|&to| !map.is_wall(to)) {
            let [result, with_small_queue] = [5000, 6].map(|len| {
                let queue = &mut vec![0; len];
                search(
                    &mut Solver::with_words(size, DIAGONAL, &mut storage, queue).unwrap(),
                    rules,
                    from,
                    to,
                )
            });
            assert_eq!(result, with_small_queue);
            assert_eq!(result.as_ref().map(|(found, _)| &found.cost), costs.get(&to));
            result.inspect(|(found, route)| naive::check_route(rules, *found, route));
        }
    });
}

#[test]
fn a_prepared_map_follows_each_edit() {
    worlds::for_each_size(100, 70, |rng, size| {
        let mut walls = worlds::any_walls(rng, size);
        let mut storage = vec![0; Prepared::storage_len(size)];
        let mut prepared =
            Prepared::new(&SliceMap::new(size, &walls).unwrap(), &mut storage).unwrap();
        for _ in 0..size.area() / 4 {
            let (cell, wall) =
                (Cell::new(rng.u16(..size.rows), rng.u16(..size.cols)), rng.u8(..4) == 0);
            walls[size.index(cell)] = wall;
            prepared.set_wall(cell, wall).unwrap();
        }
        assert_eq!(Vec::from_iter(cells(size).map(|cell| prepared.is_wall(cell))), walls);
        let (rules, plain) = (Eight(&prepared), Eight(SliceMap::new(size, &walls).unwrap()));
        let Some((from, to)) = free_cell(rng, &rules).zip(free_cell(rng, &rules)) else { return };
        let result = with_solver(&rules, 200, |solver| search(solver, &rules, from, to));
        assert_eq!(
            result.map(|(found, _)| found.cost),
            naive::costs_from(&plain, &[from]).remove(&to)
        );
    });
}

#[test]
fn a_prepared_map_takes_at_most_half_a_byte_a_cell_and_on_a_desktop_three_times_that() {
    let copies = if cfg!(gridhop_chip) { 1 } else { 3 };
    for size in (20..300).chain([8192]).map(|side| Size::new(side, side)) {
        assert!(2 * Prepared::storage_len(size) <= copies * size.area(), "{size}");
    }
}

#[test]
fn a_route_passes_by_a_cell_that_was_settled_by_a_worse_way() {
    let rows: Vec<_> =
        "..... .##.. ..... ##.#. ..#.. #..#. #.#.. ..#.. #...# #....".split(' ').collect();
    let (rules, from) = (Eight(TextMap::new(&rows).unwrap()), Cell::new(0, 0));
    let result = with_solver(&rules, 64, |solver| search(solver, &rules, from, Cell::new(9, 4)));
    assert_eq!(naive::walk(&rules, from, &result.unwrap().1), 968);
}
