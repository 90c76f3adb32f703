//! A map that is edited between time slices, and rules that wrap others and forbid a move.

use gridhop_core::map::{Prepared, SliceMap};
use gridhop_core::rules::{Costs, Eight, Four, King, Offset, Rules, Turning};
use gridhop_core::{Cell, Error, Outcome, Size};

use crate::naive;
use crate::worlds::{self, free_cell, search, with_solver};

/// Lends `test` one of the rules that between them use every engine.
fn with_rules<T>(kind: u8, size: Size, walls: &[bool], test: impl FnOnce(&dyn Rules) -> T) -> T {
    let map = SliceMap::new(size, walls).unwrap();
    let mut storage = vec![0; Prepared::storage_len(size)];
    let prepared = Prepared::new(&map, &mut storage).unwrap();
    let numbers =
        Vec::from_iter((0_u16..).zip(walls).map(|(nth, &wall)| (1 + nth % 3) * u16::from(!wall)));
    let costs = Costs::new(SliceMap::new(size, &numbers).unwrap(), 1..=3);
    match kind {
        0 => test(&Four(map)),
        1 => test(&Four(&prepared)),
        2 => test(&Eight(map)),
        3 => test(&Eight(&prepared)),
        4 => test(&King(map)),
        5 => test(&Four(costs)),
        6 => test(&Eight(costs)),
        _ => test(&Turning::new(Four(map), 0).unwrap()),
    }
}

#[test]
fn a_route_never_leads_through_a_wall_that_was_built_between_slices() {
    let mut refusals = 0;
    worlds::for_each_size(3000, 15, |rng, size| {
        let (kind, before) = (rng.u8(..8), worlds::any_walls(rng, size));
        with_rules(kind, size, &before, |rules| {
            let Some((from, to)) = free_cell(rng, rules).zip(free_cell(rng, rules)) else { return };
            with_solver(rules, 64, |solver| {
                let Some((_, route)) = search(solver, rules, from, to) else { return };
                let mut after = before.clone();
                after[size.index(rng.choice(route).unwrap_or(from))] = true;

                solver.start(rules, from, to, None).unwrap();
                if (0..rng.u8(..20)).any(|_| solver.advance(rules, 2).unwrap().is_some()) {
                    return;
                }
                with_rules(kind, size, &after, |edited| {
                    let work = [2, u32::MAX][rng.usize(..2)];
                    let ending =
                        std::iter::repeat_with(|| solver.advance(edited, work).transpose());
                    match ending.flatten().next().unwrap() {
                        Ok(Outcome::Found(found)) => {
                            naive::check_route(
                                edited,
                                found,
                                &Vec::from_iter(solver.route().unwrap()),
                            );
                        }
                        Ok(_) => {}
                        Err(error) => {
                            assert_eq!(
                                (error, solver.route().is_some()),
                                (Error::BrokenRules, false)
                            );
                            refusals += 1;
                        }
                    }
                });
            });
        });
    });
    assert!(refusals > 200, "only {refusals} edits came too late to be searched round");
}

#[test]
fn other_rules_between_slices_are_an_error() {
    let (size, from, to) = (Size::new(9, 9), Cell::new(0, 0), Cell::new(3, 8));
    with_rules(2, size, &[false; 81], |inner| {
        with_solver(inner, 64, |solver| {
            // The wrapper gets A* over moves, and the rules within get jump points.
            solver.start(&NoEntry(inner, Cell::new(8, 0)) as &dyn Rules, from, to, None).unwrap();
            assert_eq!(solver.advance(inner, u32::MAX), Err(Error::BrokenRules));
        });
    });
}

/// Passes on every method of the API but `cost`.
struct NoEntry<R>(R, Cell);

impl<R: Rules> Rules for NoEntry<R> {
    fn size(&self) -> Size {
        self.0.size()
    }
    fn moves(&self) -> &[Offset] {
        self.0.moves()
    }
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        self.0.cost(from, to).filter(|_| to != self.1)
    }
    fn max_cost(&self) -> u32 {
        self.0.max_cost()
    }
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        self.0.lower_bound(from, to)
    }
    fn is_blocked(&self, cell: Cell) -> bool {
        self.0.is_blocked(cell)
    }
    fn minds_corners(&self) -> bool {
        self.0.minds_corners()
    }
}

#[test]
fn rules_that_wrap_others_are_searched_by_their_own_replies() {
    let (size, from, to) = (Size::new(16, 16), Cell::new(8, 0), Cell::new(8, 15));
    for kind in 0..7 {
        with_rules(kind, size, &[false; 256], |inner| {
            let rules = NoEntry(inner, Cell::new(8, 7));
            let (found, route) =
                with_solver(&rules, 64, |it| search(it, &rules, from, to)).unwrap();
            naive::check_route(&rules, found, &route);
            assert_eq!(found.cost, naive::costs_from(&rules, &[from])[&to]);
        });
    }
}
