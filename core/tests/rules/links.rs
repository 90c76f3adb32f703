//! Links over rules of every kind, against Dijkstra's search of the whole graph.

use std::cell::Cell as Counter;
use std::collections::BTreeMap;

use fastrand::Rng;
use gridhop_core::cheapest::{
    Downhill, Landmarks, Solver, Storage, Table, storage_len, storage_len_with_links,
};
use gridhop_core::map::{FnMap, Regions, SliceMap};
use gridhop_core::rules::{
    FnRules, Four, Link, Linked, Links, Offset, Rules, STEPS, Turning, WithRegions,
};
use gridhop_core::{Cell, Error, Found, Outcome, Size, fewest, route};

use crate::common::cells;
use crate::naive::{dijkstra, moves};
use crate::regions::any_cell;
use crate::worlds::{any_walls, erased, for_each, for_each_size, free_cell};

/// Free ones, short cuts and dear ones. Half of the time they crowd on a few cells.
fn any_links(rng: &mut Rng, rules: &dyn Rules) -> Vec<Link> {
    let (count, step) = ([1, 2, 6, 40][rng.usize(..4)], rules.max_cost().clamp(1, 100_000));
    let ends = if rng.bool() { count + 1 } else { 200 };
    let ends = Vec::from_iter((0..ends).map(|_| any_cell(rng, rules.size())));
    let link = |_| {
        let [from, to] = [(); 2].map(|()| ends[rng.usize(..ends.len())]);
        let cost = [0, rng.u32(..=step), rng.u32(..12 * step)][rng.usize(..3)];
        if rng.bool() { Link::one_way(from, to, cost) } else { Link::two_way(from, to, cost) }
    };
    (0..count).map(link).collect()
}

fn hops(rules: &dyn Rules, links: &[Link], cell: Cell) -> Vec<(Cell, u32)> {
    let both = |link: &Link| {
        let [one, other] = link.ends();
        [(one, other, true), (other, one, link.is_two_way())].map(|way| (way, link.cost()))
    };
    let ways = links.iter().flat_map(both);
    let usable =
        ways.filter(|&((from, to, leads), _)| leads && from == cell && !rules.is_blocked(to));
    usable.map(|((_, to, _), cost)| (to, cost)).collect()
}

/// `rules` are those without the links.
struct Graph<'a> {
    rules: &'a dyn Rules,
    links: &'a [Link],
}

impl Graph<'_> {
    fn edges(&self, cell: Cell) -> Vec<(Cell, u32)> {
        moves(self.rules, cell).chain(hops(self.rules, self.links, cell)).collect()
    }

    fn cost(&self, from: Cell, to: Cell) -> u32 {
        let costs = self.edges(from).into_iter().filter(|edge| edge.0 == to).map(|edge| edge.1);
        costs.min().unwrap_or_else(|| panic!("nothing leads from {from} to {to}"))
    }

    fn walk(&self, from: Cell, route: &[Cell]) -> u32 {
        route.iter().fold((from, 0), |(at, sum), &to| (to, sum + self.cost(at, to))).1
    }

    fn costs_from(&self, starts: &[Cell]) -> BTreeMap<Cell, u32> {
        dijkstra(starts.iter().map(|&start| (start, 0)), |cell| self.edges(cell))
    }

    fn costs_to(&self, goals: impl Iterator<Item = (Cell, u32)>) -> BTreeMap<Cell, u32> {
        let mut into = BTreeMap::<_, Vec<_>>::new();
        for from in cells(self.rules.size()).filter(|&cell| !self.rules.is_blocked(cell)) {
            self.edges(from)
                .into_iter()
                .for_each(|(to, cost)| into.entry(to).or_default().push((from, cost)));
        }
        let goals = goals.filter(|&(goal, _)| !self.rules.is_blocked(goal));
        dijkstra(goals, |cell| into.get(&cell).cloned().unwrap_or_default())
    }

    fn with_solver<T>(
        &self,
        queue_len: usize,
        test: impl FnOnce(&mut Solver, &dyn Rules) -> T,
    ) -> T {
        let (size, states) = (self.rules.size(), self.rules.states());
        let mut index = vec![7; Links::storage_len(self.links.len())];
        let links = Links::new(self.links, &mut index).unwrap();
        let (mut storage, mut queue) =
            (vec![0xa5; storage_len_with_links(size, states)], vec![0; queue_len]);
        let mut solver = Solver::with_links(size, states, &mut storage, &mut queue).unwrap();
        test(&mut solver, &Linked::new(self.rules, &links).unwrap())
    }
}

fn route_of(solver: &Solver, outcome: Outcome) -> Option<(Found, Vec<Cell>)> {
    Some((outcome.found()?, solver.route().unwrap().collect()))
}

#[test]
fn routes_take_links_at_the_least_cost_with_any_queue_and_in_slices() {
    for_each(700, 18, |world| {
        let (starts, goals) = (&world.starts[..], &world.goals[..]);
        if world.rules.moves().len() == 16 {
            return;
        }
        let graph = Graph { rules: world.rules, links: &any_links(&mut world.rng, world.rules) };
        let costs = graph.costs_from(starts);
        let [roomy, cramped] = [5000, 2].map(|queue_len| {
            graph.with_solver(queue_len, |solver, rules| {
                let outcome = solver.search(rules, starts, goals, None).unwrap();
                let whole = route_of(solver, outcome);
                // A search of the same storage without links finds nothing left over.
                let plain = solver.search(world.rules, starts, goals, None).unwrap().found();
                let costs = crate::naive::costs_from(world.rules, starts);
                assert_eq!(
                    plain.map(|it| it.cost),
                    goals.iter().filter_map(|it| costs.get(it).copied()).min()
                );
                solver.start(rules, starts, goals, None).unwrap();
                let outcome =
                    std::iter::repeat_with(|| solver.advance(rules, 3).unwrap()).flatten().next();
                assert_eq!(route_of(solver, outcome.unwrap()), whole);
                let is_clear = |(found, cells): &(Found, Vec<Cell>)| {
                    route::is_clear(rules, found.from, cells.clone())
                };
                assert!(whole.as_ref().is_none_or(is_clear));
                whole
            })
        });
        assert_eq!(roomy, cramped);
        let least = goals.iter().filter_map(|goal| costs.get(goal).copied()).min();
        assert_eq!(roomy.as_ref().map(|(found, _)| found.cost), least);
        if let Some((found, route)) = roomy {
            assert_eq!(
                (graph.walk(found.from, &route), route.len() as u32),
                (found.cost, found.moves)
            );
            assert!(
                starts.contains(&found.from) && goals.contains(route.last().unwrap_or(&found.from))
            );
        }
    });
}

#[test]
fn routes_by_links_across_larger_maps_keep_to_a_limit_and_to_landmarks() {
    for_each(120, 50, |world| {
        let (Some(&start), Some(goal)) =
            (world.starts.first(), free_cell(&mut world.rng, world.rules))
        else {
            return;
        };
        if world.rules.moves().len() == 16 {
            return;
        }
        let graph = Graph { rules: world.rules, links: &any_links(&mut world.rng, world.rules) };
        let least = graph.costs_from(&[start]).get(&goal).copied();
        graph.with_solver(5000, |solver, rules| {
            let mut index = vec![[0; 2]; rules.size().area()];
            let landmarks = Landmarks::new(rules, start, solver, &mut index);
            for rules in [rules].into_iter().chain(landmarks.iter().map(|it| erased(it))) {
                let mut cost = |limit| {
                    let outcome = solver.search(rules, &[start][..], &[goal][..], limit).unwrap();
                    route_of(solver, outcome).map(|(_, route)| graph.walk(start, &route))
                };
                assert_eq!([cost(None), cost(least)], [least; 2]);
                assert!(least.is_none_or(|least| least == 0 || cost(Some(least - 1)).is_none()));
            }
        });
    });
}

#[test]
fn ranges_and_flow_fields_follow_links() {
    for_each(250, 12, |world| {
        let (size, starts, goals) = (world.rules.size(), &world.starts[..], &world.goals[..]);
        if world.rules.moves().len() == 16 || starts.is_empty() {
            return;
        }
        let graph = Graph { rules: world.rules, links: &any_links(&mut world.rng, world.rules) };
        graph.with_solver(9, |solver, rules| {
            let mut numbers = vec![0_u32; size.area()];
            let mut table = Table::new(size, &mut numbers).unwrap();
            let listed = |table: &Table<u32>| {
                BTreeMap::from_iter(cells(size).filter_map(|it| Some((it, table.cost(it)?))))
            };
            solver.range_costs(rules, starts, None, &mut table).unwrap();
            assert_eq!(listed(&table), graph.costs_from(starts));
            for (cell, cost) in listed(&table) {
                let route = solver.route_to(cell).unwrap().unwrap();
                let (from, route) = (route.start(), Vec::from_iter(route));
                assert_eq!(
                    (graph.walk(from, &route), *route.last().unwrap_or(&from)),
                    (cost, cell)
                );
            }

            solver.field_costs(rules, goals, None, &mut table).unwrap();
            let costs = listed(&table);
            assert_eq!(costs, graph.costs_to(goals.iter().map(|&goal| (goal, 0))));
            for (&cell, &cost) in &costs {
                let way = std::iter::successors(Some(cell), |&at| solver.next_move(at).unwrap());
                let way = Vec::from_iter(way.take(size.area() + 1));
                assert!(goals.contains(way.last().unwrap()));
                assert_eq!(graph.walk(cell, &way[1..]), cost);
                if way.len() > 1 && costs[&way[1]] < cost {
                    let Downhill::To(next) = table.downhill(rules, cell) else {
                        panic!("stuck at {cell}")
                    };
                    assert_eq!(graph.cost(cell, next) + costs[&next], cost);
                }
            }

            let furthest = table.greatest().unwrap();
            table.reprice(|_, cost| Some((furthest - cost) / 2 * 3)).unwrap();
            let right = graph.costs_to(listed(&table).into_iter());
            solver.relax(rules, None, &mut table).unwrap();
            assert_eq!(listed(&table), right);
        });
    });
}

#[test]
fn a_link_keeps_the_heading_and_a_range_reports_each_state() {
    for_each_size(150, 12, |rng, size| {
        let walls = any_walls(rng, size);
        let turning =
            Turning::new(Four(SliceMap::new(size, &walls).unwrap()), rng.u32(..6)).unwrap();
        let Some((from, to)) = free_cell(rng, &turning).zip(free_cell(rng, &turning)) else {
            return;
        };
        let turning = turning.facing(gridhop_core::Heading::East).unwrap();
        let links = if rng.bool() { any_links(rng, &turning) } else { Vec::new() };
        let right = dijkstra([((from, 1), 0)], |(cell, state)| {
            let steps =
                moves(&turning, cell).map(|(to, _)| (to, turning.step(cell, to, state).unwrap()));
            let hops =
                hops(&turning, &links, cell).into_iter().map(|(to, cost)| (to, (cost, state)));
            steps.chain(hops).map(|(to, (cost, state))| ((to, state), cost)).collect()
        });
        Graph { rules: &turning, links: &links }.with_solver(50, |solver, rules| {
            let mut costs = BTreeMap::new();
            let visit = |cell, state, cost| assert_eq!(costs.insert((cell, state), cost), None);
            solver.range_by_state(rules, from, None, visit).unwrap();
            assert_eq!(costs, right);
            let found = solver.search(rules, from, to, None).unwrap().found();
            assert_eq!(
                found.map(|it| it.cost),
                (0..4).filter_map(|it| right.get(&(to, it)).copied()).min()
            );
            assert!(solver.route().is_none_or(|route| route.last().unwrap_or(from) == to));
        });
    });
}

#[test]
fn links_lead_between_regions() {
    for_each_size(300, 14, |rng, size| {
        let walls = Vec::from_iter(cells(size).map(|_| rng.bool()));
        let (walls, mut words) =
            (SliceMap::new(size, &walls).unwrap(), vec![0; Regions::storage_len(size)]);
        let regions = Regions::new(&walls, &mut words).unwrap();
        let rules = WithRegions::new(Four(walls), &regions).unwrap();
        let Some(from) = free_cell(rng, &rules) else { return };
        let graph = Graph { rules: &rules, links: &any_links(rng, &rules) };
        let costs = graph.costs_from(&[from]);
        graph.with_solver(99, |solver, rules| {
            for to in cells(size) {
                let gap = |cell: Cell| cell.row.abs_diff(to.row) + cell.col.abs_diff(to.col);
                let best = costs.iter().map(|(&cell, &cost)| (gap(cell), cost, cell)).min();
                let found = solver.nearest(rules, from, to, None).unwrap();
                assert_eq!(found.map(|it| (gap(it.to), it.cost, it.to)), best);
            }
        });
    });
}

#[test]
fn the_heuristic_leads_to_the_stairs_and_past_any_number_of_doors() {
    let (size, reads) = (Size::new(200, 400), Counter::new(0));
    let rules =
        Four(FnMap::new(size, |cell: Cell| (reads.set(reads.get() + 1), cell.col == 200).1));
    let doors = cells(size).step_by(17).filter(|it| it.row > 0);
    let doors = doors.map(|it| Link::two_way(it, Cell::new(it.row - 1, it.col), 3));
    let links =
        Vec::from_iter(doors.chain([Link::two_way(Cell::new(190, 10), Cell::new(190, 390), 5)]));
    let found = Graph { rules: &rules, links: &links }.with_solver(9000, |solver, rules| {
        solver.search(rules, Cell::new(90, 20), Cell::new(100, 380), None).unwrap().found()
    });
    assert_eq!(found.map(|found| found.cost), Some(110 + 5 + 100));
    assert!(reads.get() < size.area() / 6, "{reads:?} reads");
}

#[test]
fn links_that_cannot_be_followed_are_refused() {
    const SIZE: Size = Size::new(2, 3);
    let (four, from, cell) = (Four([[false; 3]; 2]), Cell::new(0, 0), Cell::new(0, 3));
    let (mut index, off_map) =
        ([0; Links::storage_len(2)], [Link::one_way(cell, Cell::new(1, 0), 1)]);
    let links = Links::new(&off_map, &mut index).unwrap();
    assert_eq!(Linked::new(four, &links).err(), Some(Error::OffMap { cell, size: SIZE }));

    let dear = [Link::one_way(from, from, 10_000_001)];
    let mut storage = Storage::<{ storage_len_with_links(SIZE, 1) }, 4>::new();
    assert_eq!(Links::new(&dear, &mut index).err(), Some(Error::CostTooGreat));
    let dearest = [Link::one_way(from, from, 10_000_000)];
    let links = Links::new(&dearest, &mut index).unwrap();
    let rules = Linked::new(four, &links).unwrap();
    assert!(storage.solver(&rules).unwrap().search(erased(&rules), from, from, None).is_ok());
    assert_eq!(Linked::new(rules, &links).err(), Some(Error::HasLinks));
    let crowded = FnRules::new(SIZE, &[(0, 1); 16], 1, |_, _| None);
    assert_eq!(Linked::new(crowded, &links).err(), Some(Error::TooManyMoves));

    let (needed, given) = (storage_len_with_links(SIZE, 1), storage_len(SIZE, 1));
    let mut small = Storage::<{ storage_len(SIZE, 1) }, 4>::new();
    assert_eq!(small.solver(&rules).err(), Some(Error::StorageTooSmall { needed, given }));
    let (mut bytes, mut queue) = ([0; fewest::storage_len(SIZE)], [0; 9]);
    let mut solver = fewest::Solver::with_words(SIZE, &mut bytes, &mut queue).unwrap();
    assert_eq!(solver.search(erased(&rules), from, from, 1, None), Err(Error::HasLinks));
}

#[test]
fn rules_with_one_state_and_no_cost_are_broken() {
    struct NoCost;
    impl Rules for NoCost {
        fn size(&self) -> Size {
            Size::new(1, 2)
        }
        fn moves(&self) -> &[Offset] {
            &STEPS
        }
        fn max_cost(&self) -> u32 {
            1
        }
    }
    let mut storage = Storage::<{ storage_len(Size::new(1, 2), 1) }, 4>::new();
    let outcome = storage.solver(&NoCost).unwrap().search(
        erased(&NoCost),
        Cell::new(0, 0),
        Cell::new(0, 1),
        None,
    );
    assert_eq!(outcome, Err(Error::BrokenRules));
}
