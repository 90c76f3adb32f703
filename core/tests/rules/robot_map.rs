use std::cell::Cell as Counter;

use fastrand::Rng;
use gridhop_core::cheapest::{Solver, Table, storage_len};
use gridhop_core::map::{
    Clearance, FnMap, Footprint, Prepared, RobotMap, Room, SliceMap, Walls, in_sight,
};
use gridhop_core::rules::{CLEAR_SCALE, Clear, DIAGONAL, Eight, Four, King, Rules};
use gridhop_core::{Cell, Distance, Error, Outcome, Size, route};

use crate::clearance::{few_walls, measured};
use crate::common::cells;
use crate::find::find;
use crate::naive;
use crate::worlds::{self, free_cell, search};

fn any_cell(rng: &mut Rng, size: Size) -> Cell {
    Cell::new(rng.u16(..size.rows), rng.u16(..size.cols))
}

/// Builds and removes a few walls, singly or by the rectangle, in `walls` and in `map` alike.
fn edit<T: Distance>(rng: &mut Rng, walls: &mut [bool], map: &mut RobotMap<T>) {
    let (size, before) = (map.size(), walls.to_vec());
    let corner = any_cell(rng, size);
    let has_changed = if rng.bool() {
        walls[size.index(corner)] = rng.bool();
        map.set_wall(corner, walls[size.index(corner)])
    } else {
        // It may lie off the map.
        let opposite = Cell::new(rng.u16(..size.rows + 3), rng.u16(..size.cols + 3));
        let is_between =
            |at: u16, one: u16, other: u16| (one.min(other)..=one.max(other)).contains(&at);
        let new = if rng.bool() { few_walls(rng, size) } else { worlds::any_walls(rng, size) };
        let only_adds = rng.u8(..4) == 0;
        let new =
            FnMap::new(size, |cell| new[size.index(cell)] || only_adds && before[size.index(cell)]);
        for cell in cells(size) {
            if is_between(cell.row, corner.row, opposite.row)
                && is_between(cell.col, corner.col, opposite.col)
            {
                walls[size.index(cell)] = new.is_wall(cell);
            }
        }
        map.update(&new, corner, opposite)
    };
    assert_eq!(has_changed, Ok(walls != before));
}

/// Gives `test` an edited map, and the same walls under `Clear` with a table that is measured afresh.
fn with_edited_map<T: Distance + From<u8>>(
    rng: &mut Rng,
    size: Size,
    footprint: Footprint,
    mut test: impl FnMut(&mut Rng, &RobotMap<T>, &Clear<Eight<SliceMap<bool>>, u32>),
) {
    let (mut table, mut storage) =
        (vec![T::from(7); size.area()], vec![7; Prepared::storage_len(size)]);
    let (mut map, mut walls) =
        (RobotMap::new(size, footprint, &mut table).unwrap(), vec![false; size.area()]);
    edit(rng, &mut walls, &mut map);
    if rng.u8(..4) > 0 {
        map = map.prepared(&mut storage).unwrap();
    }
    for _ in 0..5 {
        edit(rng, &mut walls, &mut map);
        let walls = SliceMap::new(size, &walls).unwrap();
        assert!(cells(size).all(|cell| map.is_wall(cell) == walls.is_wall(cell)));
        let fresh = measured::<u32>(&walls, u32::MAX);
        let clearance = Clearance::from_table(size, &fresh).unwrap();
        test(rng, &map, &Clear::new(Eight(walls), clearance, footprint).unwrap());
    }
}

#[test]
fn after_any_edits_it_is_as_a_table_that_is_measured_afresh() {
    fn check<T: Distance + From<u8>>(rng: &mut Rng, size: Size, footprint: Footprint) {
        with_edited_map::<T>(rng, size, footprint, |rng, map, fresh| {
            let (rules, inflated) = (map.keep_clear(Eight(map)).unwrap(), map.inflated());
            let from = any_cell(rng, size);
            for cell in cells(size) {
                assert_eq!(rules.room(cell), fresh.room(cell), "{cell}");
                assert_eq!(inflated.is_wall(cell), fresh.is_blocked(cell), "{cell}");
                assert!(
                    inflated
                        .as_prepared()
                        .is_none_or(|it| it.is_wall(cell) == fresh.is_blocked(cell))
                );
                assert_eq!(in_sight(&rules, from, cell), in_sight(fresh, from, cell), "{cell}");
            }
            for cell in [from, any_cell(rng, size)] {
                assert_eq!(rules.may_start(cell, 0), fresh.may_start(cell, 0));
                assert!(naive::moves(&rules, cell).eq(naive::moves(fresh, cell)), "{cell}");
            }
        });
    }
    worlds::for_each_size(400, 36, |rng, size| {
        let footprint = Footprint::new(rng.u32(..40), rng.u32(..3) * rng.u32(..50), 10);
        check::<u8>(rng, size, footprint);
    });
    worlds::for_each_size(30, 50, |rng, size| {
        check::<u8>(rng, size, Footprint::new(1, 14, 1));
        check::<u16>(rng, size, Footprint::new(1, 25, 1));
    });
}

#[test]
fn its_rules_give_the_cheapest_route_in_the_storage_of_eight_way_moves() {
    let (mut backed_away, mut jumped) = (0, 0);
    worlds::for_each_size(250, 26, |rng, size| {
        let margin = rng.u32(..2) * rng.u32(1..40);
        let (footprint, scale) =
            (Footprint::new(rng.u32(..22), margin, 10), if margin == 0 { CLEAR_SCALE } else { 1 });
        with_edited_map::<u8>(rng, size, footprint, |rng, map, fresh| {
            let (from, Some(to)) = (any_cell(rng, size), free_cell(rng, fresh)) else { return };
            let rules: &dyn Rules = &map.rules_from(from);
            let results = [0, 5, 2000].map(|queue_len| {
                let (mut storage, mut queue) =
                    (vec![7; storage_len(size, DIAGONAL)], vec![7; queue_len]);
                let solver =
                    &mut Solver::with_words(size, DIAGONAL, &mut storage, &mut queue).unwrap();
                if !fresh.may_start(from, 0) {
                    assert_eq!(
                        solver.search(rules, from, to, None),
                        Err(Error::Blocked { cell: from })
                    );
                    return None;
                }
                Some((
                    search(solver, rules, from, to),
                    find(solver, rules, &[from], None, &|cell| cell == to),
                ))
            });
            assert!(results.iter().all(|result| *result == results[0]));
            let [Some((searched, (found, _))), ..] = results else { return };
            let by_fresh = worlds::with_solver(fresh, 2000, |it| search(it, fresh, from, to));
            let least = by_fresh.map(|(found, _)| found.cost / scale);
            assert_eq!(found.found().map(|found| found.cost), least);
            assert_eq!(searched.as_ref().map(|(found, _)| found.cost), least);
            let Some((found, route)) = searched else { return };
            assert!(route::is_clear(fresh, from, route.iter().copied()));
            if !fresh.is_blocked(from) {
                assert_eq!(naive::walk(fresh, from, &route), found.cost * scale);
            }
            backed_away += usize::from(fresh.is_blocked(from));
            jumped += usize::from(!fresh.is_blocked(from) && margin == 0);
        });
    });
    assert!(backed_away > 30 && jumped > 100, "{backed_away}, {jumped}");
}

/// With a margin of less than a cell, one move can go from the least cost to the greatest.
#[test]
fn ranges_fields_and_relaxed_tables_fit_the_same_storage() {
    worlds::for_each_size(150, 20, |rng, size| {
        let footprint = Footprint::new(5, rng.u32(1..30), 10);
        with_edited_map::<u8>(rng, size, footprint, |rng, map, fresh| {
            let Some(end) = free_cell(rng, fresh) else { return };
            let rules: &dyn Rules = &map.rules_from(end);
            let (mut storage, mut queue) =
                (vec![7; storage_len(size, DIAGONAL)], vec![7; rng.usize(..60)]);
            let solver = &mut Solver::with_words(size, DIAGONAL, &mut storage, &mut queue).unwrap();
            let mut items = vec![0u32; size.area()];
            let table = &mut Table::new(size, &mut items).unwrap();
            let costs = |table: &Table<u32>| {
                cells(size).filter_map(|cell| Some((cell, table.cost(cell)?))).collect()
            };
            solver.range_costs(rules, end, None, table).unwrap();
            assert_eq!(naive::costs_from(fresh, &[end]), costs(table));
            solver.field_costs(rules, end, None, table).unwrap();
            assert_eq!(naive::costs_to(fresh, &[end]), costs(table));
            table.clear();
            table.set(end, 9000).unwrap();
            solver.relax(rules, None, table).unwrap();
            assert_eq!(naive::costs_to_priced(fresh, [(end, 9000)].into_iter()), costs(table));
        });
    });
}

#[test]
fn an_update_reads_only_its_rectangle_and_bad_arguments_are_refused() {
    let (size, footprint) = (Size::new(90, 90), Footprint::new(2, 3, 1));
    let mut table = vec![0u8; size.area()];
    let refusal =
        |size, footprint, table: &mut [u8]| RobotMap::new(size, footprint, table).unwrap_err();
    assert_eq!(
        refusal(size, Footprint::new(8, 8, 1), &mut table),
        Error::DistanceTooGreat { limit: 15 }
    );
    assert!(matches!(refusal(size, footprint, &mut table[1..]), Error::StorageTooSmall { .. }));
    assert!(matches!(refusal(Size::new(0, 9), footprint, &mut table), Error::BadSize { .. }));

    let (mut map, reads) = (RobotMap::new(size, footprint, &mut table).unwrap(), Counter::new(0));
    let walls = FnMap::new(size, |_| reads.replace(reads.get() + 1) == 0);
    assert_eq!(map.update(&walls, Cell::new(12, 40), Cell::new(10, 43)), Ok(true));
    assert_eq!(reads.get(), 12);
    let (outside, resized) = (Cell::new(90, 0), Error::MapResized { size });
    assert_eq!(map.update(&walls, outside, Cell::new(u16::MAX, u16::MAX)), Ok(false));
    assert_eq!(map.set_wall(outside, true), Err(Error::OffMap { cell: outside, size }));
    assert_eq!(map.update(&[[0]], outside, outside), Err(resized));
    assert_eq!(map.keep_clear(Four([[0]])).err(), Some(resized));
}

#[test]
fn rules_from_an_open_start_refuse_a_shut_one_and_find_ends_on_no_shut_cell() {
    let (size, mut table) = (Size::new(9, 9), [0u8; 81]);
    let mut map = RobotMap::new(size, Footprint::new(2, 0, 1), &mut table).unwrap();
    map.update(&FnMap::new(size, |cell| cell.row == 0), Cell::new(0, 0), size.last_cell()).unwrap();
    let (shut, open) = (Cell::new(1, 4), Cell::new(3, 4));
    let rules: &dyn Rules = &map.rules_from(shut);
    worlds::with_solver(rules, 50, |solver| {
        let outcome = find(solver, rules, &[shut], None, &|_| true).0;
        assert_eq!(outcome.found().map(|found| found.to), Some(open));
        assert_eq!(
            find(solver, rules, &[shut], None, &|cell| cell.row < 3).0,
            Outcome::Unreachable
        );
        let rules: &dyn Rules = &map.rules_from(open);
        assert_eq!(solver.search(rules, shut, open, None), Err(Error::Blocked { cell: shut }));
    });
}

#[test]
fn no_route_begins_on_a_wall_that_the_inner_rules_lack() {
    let (size, mut table) = (Size::new(1, 7), [0_u8; 7]);
    let mut map = RobotMap::new(size, Footprint::new(15, 0, 10), &mut table).unwrap();
    map.update(&[[0, 0, 1, 1, 1, 0, 0]], Cell::new(0, 0), size.last_cell()).unwrap();
    let (rules, cell) = (map.keep_clear(Eight([[false; 7]])).unwrap(), Cell::new(0, 2));
    let outcome = worlds::with_solver(&rules, 50, |solver| {
        solver.search(worlds::erased(&rules), cell, size.last_cell(), None)
    });
    assert_eq!(outcome, Err(Error::Blocked { cell }));
    assert!(!route::is_clear(&rules, cell, [Cell::new(0, 3)]));
}

#[test]
fn a_route_is_clear_just_if_each_of_its_moves_is_allowed() {
    let counts = [Counter::new(0), Counter::new(0)];
    worlds::for_each(1500, 10, |world| {
        let (rules, Some(&start)) = (world.rules, world.starts.first()) else { return };
        // Any of the rules' moves, allowed or not, and now and then a leap.
        let (mut route, mut at, mut is_clear) = (Vec::new(), start, true);
        for _ in 0..world.rng.u8(..4) {
            let (down, right) = world.rng.choice([rules.moves(), &[(3, 3)]].concat()).unwrap();
            let to = Cell::new(
                at.row.wrapping_add_signed(down.into()),
                at.col.wrapping_add_signed(right.into()),
            );
            is_clear =
                is_clear && (to == at || naive::moves(rules, at).any(|(cell, _)| cell == to));
            route.push(to);
            at = to;
        }
        assert_eq!(route::is_clear(rules, start, route), is_clear);
        counts[usize::from(is_clear)].update(|count| count + 1);
    });
    assert!(counts.iter().all(|count| count.get() > 300), "{counts:?}");
    assert!(!route::is_clear(&King([[0]]), Cell::new(0, 1), [Cell::new(0, 0)]));
}
