use std::collections::BTreeMap;

use gridhop_core::cheapest::{Downhill, Solver, Table};
use gridhop_core::rules::{Four, Rules};
use gridhop_core::{Cell, Error, Size};

use crate::cheapest::{any_limit, within};
use crate::naive::{self, cells};
use crate::worlds::{self, World, erased, with_every_queue, with_solver};

type Priced = BTreeMap<Cell, u32>;

/// What `fill` leaves in a table that holds `before`.
fn filled(rules: &dyn Rules, before: &Priced, fill: impl FnOnce(&mut Table<u32>)) -> Priced {
    let mut costs = vec![7; rules.size().area()];
    let mut table = Table::new(rules.size(), &mut costs).unwrap();
    before.iter().for_each(|(&cell, &cost)| table.set(cell, cost).unwrap());
    fill(&mut table);
    cells(rules).filter_map(|cell| Some((cell, table.cost(cell)?))).collect()
}

fn next_moves(rules: &dyn Rules, solver: &Solver) -> BTreeMap<Cell, Cell> {
    cells(rules).filter_map(|cell| Some((cell, solver.next_move(cell).unwrap()?))).collect()
}

/// Each cell has a cheapest next move, unless it is best to stay.
fn check_moves(rules: &dyn Rules, costs: &Priced, own: &Priced, next: &BTreeMap<Cell, Cell>) {
    for (cell, cost) in costs {
        let by_move = next.get(cell).map(|&to| naive::walk(rules, *cell, &[to]) + costs[&to]);
        assert_eq!(by_move.or(own.get(cell).copied()), Some(*cost));
    }
}

#[test]
fn a_table_has_the_cost_of_every_cell_within_the_limit() {
    worlds::for_each(600, 14, |world| {
        let (from, to) = (
            naive::costs_from(world.rules, &world.starts),
            naive::costs_to(world.rules, &world.goals),
        );
        let limit = any_limit(world, &from);
        let World { rules, starts, goals, .. } = &*world;
        let rubbish = Priced::from([(Cell::new(0, 0), 0)]);
        let (range, field, next) = with_every_queue(*rules, |solver| {
            let range = filled(*rules, &rubbish, |table| {
                solver.range_costs(*rules, starts, limit, table).unwrap()
            });
            let field = filled(*rules, &rubbish, |table| {
                solver.field_costs(*rules, goals, limit, table).unwrap()
            });
            (range, field, next_moves(*rules, solver))
        });
        assert_eq!((&range, &field), (&within(from, limit), &within(to, limit)));
        check_moves(*rules, &field, &goals.iter().map(|&goal| (goal, 0)).collect(), &next);
    });
}

#[test]
fn goals_may_have_costs_of_their_own() {
    worlds::for_each(600, 12, |world| {
        let (rules, rng) = (world.rules, &mut world.rng);
        let (share, most) =
            ([2, 20, 100][rng.usize(..3)], [3, 40, 4 * rules.max_cost(), 1 << 30][rng.usize(..4)]);
        let mut picks = rng.fork();
        let own: Priced = cells(rules)
            .map(|cell| (cell, rng.u32(..=most)))
            .filter(|_| picks.u8(..100) < share)
            .collect();
        let costs = naive::costs_to_priced(rules, own.clone().into_iter());
        let limit = any_limit(world, &costs);
        let (field, next) = with_every_queue(rules, |solver| {
            let whole = filled(rules, &own, |table| solver.relax(rules, limit, table).unwrap());
            let next = next_moves(rules, solver);
            solver.start_relax(rules, limit).unwrap();
            let sliced =
                filled(
                    rules,
                    &own,
                    |table| while !solver.advance_relax(rules, 3, table).unwrap() {},
                );
            assert_eq!((&sliced, &next_moves(rules, solver)), (&whole, &next));
            (whole, next)
        });
        assert_eq!(field, within(costs, limit));
        check_moves(rules, &field, &own, &next);
    });
}

#[test]
fn downhill_leads_to_a_goal_at_the_least_cost() {
    worlds::for_each(400, 12, |World { rules, goals, .. }| {
        let rules = *rules;
        if cells(rules).any(|cell| naive::moves(rules, cell).any(|(_, cost)| cost == 0)) {
            return;
        }
        let costs = naive::costs_to(rules, goals);
        filled(rules, &costs, |table| {
            for cell in cells(rules).filter(|&cell| !rules.is_blocked(cell)) {
                match table.downhill(rules, cell) {
                    Downhill::To(next) => {
                        assert_eq!(naive::walk(rules, cell, &[next]) + costs[&next], costs[&cell])
                    }
                    Downhill::Bottom => assert!(goals.contains(&cell)),
                    Downhill::Unreachable => assert!(!costs.contains_key(&cell)),
                }
            }
        });
    });
}

#[test]
fn a_unit_steps_round_another() {
    let (open, hero, rat) = (Four([[0; 3]; 2]), Cell::new(1, 2), Cell::new(0, 0));
    filled(&open, &naive::costs_to(&open, &[hero]), |table| {
        assert_eq!(table.downhill(&open, rat), Downhill::To(Cell::new(0, 1)));
        assert_eq!(table.downhill(&Four([[0, 1, 0], [0; 3]]), rat), Downhill::To(Cell::new(1, 0)));
        assert_eq!(table.downhill(&Four([[0, 1, 0], [1, 0, 0]]), rat), Downhill::Bottom);
    });
}

#[test]
fn a_cost_that_does_not_fit_is_an_error_and_not_unreachable() {
    let (rules, start, mut costs) = (Four([[false; 300]]), Cell::new(0, 0), [0u8; 300]);
    let too_great = Err(Error::DistanceTooGreat { limit: 254 });
    with_solver(&rules, 8, |solver| {
        let table = &mut Table::new(rules.size(), &mut costs).unwrap();
        assert_eq!(solver.field_costs(erased(&rules), start, None, table), too_great);
        assert_eq!(solver.range_costs(erased(&rules), start, Some(255), table), too_great);
        assert_eq!(solver.relax(erased(&rules), None, table), too_great);
        assert_eq!(solver.field_costs(erased(&rules), start, Some(254), table), Ok(()));
        assert_eq!([254, 255].map(|col| table.cost(Cell::new(0, col))), [Some(254), None]);
        let off_map = solver.field_costs(erased(&rules), Cell::new(1, 0), None, table);
        assert!(off_map.is_err() && table.greatest() == Some(254));
        assert_eq!(table.reprice(|_, cost| Some(cost + 1)), too_great);
        assert_eq!(solver.advance_relax(erased(&rules), 1, table), Err(Error::NoSearch));

        let size = Size::new(2, 150);
        let other = &mut Table::new(size, &mut costs).unwrap();
        assert_eq!(
            solver.field_costs(erased(&rules), start, None, other),
            Err(Error::MapResized { size })
        );
    });
}

#[test]
fn a_table_of_no_cells_has_none_to_reprice() {
    for size in [Size::new(3, 0), Size::new(0, 3), Size::new(0, 0)] {
        let mut table = Table::<u8>::new(size, &mut []).unwrap();
        assert_eq!(table.reprice(|cell, _| panic!("there is no {cell}")), Ok(()));
    }
}
