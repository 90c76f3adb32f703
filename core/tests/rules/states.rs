//! Turn costs, and a user's own states.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_4;

use gridhop_core::rules::{Eight, Four, Hex, KING_MOVES, Knight, Offset, Rules, STEPS, Turning};
use gridhop_core::{Cell, Error, Heading, Size};

use crate::naive;
use crate::worlds::{self, World, erased, search, with_every_queue};

/// In eighths of a circle, clockwise from north.
fn bearing(from: Cell, to: Cell) -> u8 {
    let (north, east) =
        (f64::from(from.row) - f64::from(to.row), f64::from(to.col) - f64::from(from.col));
    (east.atan2(north) / FRAC_PI_4).round().rem_euclid(8.0) as u8
}

fn turn_cost(quarter: u32, before: Option<u8>, after: u8) -> u32 {
    before.map_or(0, |before| {
        u32::from(before.abs_diff(after).min(8 - before.abs_diff(after))) * quarter / 2
    })
}

/// The least cost of each cell, over the states in which one may end.
fn least_by_cell<S>(
    costs: BTreeMap<(Cell, S), u32>,
    may_end: impl Fn(S) -> bool,
) -> BTreeMap<Cell, u32> {
    let mut least = BTreeMap::new();
    for ((cell, state), cost) in costs {
        if may_end(state) {
            least.insert(cell, cost.min(*least.get(&cell).unwrap_or(&cost)));
        }
    }
    least
}

/// Holds a search and a range to `least`, and has `price` replay each route.
fn agrees(
    rules: &dyn Rules,
    World { starts, goals, .. }: &World,
    least: &BTreeMap<Cell, u32>,
    price: impl Fn(Cell, &[Cell]) -> u32,
) {
    let (result, range, routes) = with_every_queue(rules, |solver| {
        let (result, mut range) = (search(solver, rules, starts, goals), BTreeMap::new());
        solver
            .range(rules, starts, None, |cell, cost| assert!(range.insert(cell, cost).is_none()))
            .unwrap();
        let route_to = |&goal| {
            let route = solver.route_to(goal).unwrap()?;
            Some((goal, route.start(), Vec::from_iter(route)))
        };
        (result, range, Vec::from_iter(goals.iter().filter_map(route_to)))
    });
    assert_eq!(&range, least);
    let costs: Vec<_> = goals.iter().filter_map(|goal| least.get(goal).copied()).collect();
    assert_eq!(result.as_ref().map(|(found, _)| found.cost), costs.iter().copied().min());
    if let Some((found, route)) = result {
        assert!(starts.contains(&found.from) && goals.contains(&found.to));
        assert_eq!(
            (price(found.from, &route), *route.last().unwrap_or(&found.from)),
            (found.cost, found.to)
        );
    }
    for (goal, from, route) in &routes {
        assert_eq!(route.last().unwrap_or(from), goal);
    }
    assert_eq!(Vec::from_iter(routes.iter().map(|(_, from, route)| price(*from, route))), costs);
}

#[test]
fn turn_costs_are_exact() {
    worlds::for_each(700, 10, |world| {
        let (inner, rng) = (world.rules, &mut world.rng);
        if inner.moves() != STEPS && inner.moves() != KING_MOVES || inner.max_cost() > 100_000 {
            return;
        }
        let apart = 8 / inner.moves().len();
        let (scale, quarter) =
            (rng.u32(1..3), [0, 1, 2, 5, 35, 500][rng.usize(..6)] * (3 - apart as u32));
        let heading = rng.bool().then(|| Heading::ALL[rng.usize(..8) / apart * apart]);
        let rules = Turning::scaled(inner, scale, quarter).unwrap().facing(heading).unwrap();
        let first = heading.map(|heading| heading as u8);
        let moves = |(cell, before)| {
            let turned = |(to, cost)| {
                let after = bearing(cell, to);
                ((to, Some(after)), cost * scale + turn_cost(quarter, before, after))
            };
            naive::moves(inner, cell).map(turned).collect()
        };
        let costs = naive::dijkstra(world.starts.iter().map(|&start| ((start, first), 0)), moves);
        agrees(&rules, world, &least_by_cell(costs, |_| true), |from, route| {
            let bearings = [from]
                .iter()
                .chain(route)
                .zip(route)
                .map(|(&at, &to)| bearing(at, to))
                .collect::<Vec<_>>();
            let before = [first].into_iter().chain(bearings.iter().copied().map(Some));
            let turns =
                before.zip(&bearings).map(|(before, &after)| turn_cost(quarter, before, after));
            naive::walk(inner, from, route) * scale + turns.sum::<u32>()
        });
    });
}

/// Other rules, where each cell and state has a toll of its own and leads to any state.
struct Tolls<'a> {
    inner: &'a dyn Rules,
    states: u16,
    tolls: Vec<Option<(u32, u8)>>,
}

impl Rules for Tolls<'_> {
    fn size(&self) -> Size {
        self.inner.size()
    }
    fn moves(&self) -> &[Offset] {
        self.inner.moves()
    }
    fn cost(&self, _: Cell, _: Cell) -> Option<u32> {
        unreachable!("rules with states are asked for steps")
    }
    fn max_cost(&self) -> u32 {
        self.inner.max_cost() + 2
    }
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        self.inner.lower_bound(from, to)
    }
    fn is_blocked(&self, cell: Cell) -> bool {
        self.inner.is_blocked(cell)
    }
    fn states(&self) -> u16 {
        self.states
    }
    fn step(&self, from: Cell, to: Cell, state: u8) -> Option<(u32, u8)> {
        let (toll, after) =
            self.tolls[self.size().index(to) * usize::from(self.states) + usize::from(state)]?;
        Some((self.inner.cost(from, to)? + toll, after))
    }
    fn may_end(&self, state: u8) -> bool {
        state % 3 != 2
    }
}

#[test]
fn a_users_own_states_are_exact() {
    worlds::for_each(400, 6, |world| {
        let (inner, rng) = (world.rules, &mut world.rng);
        if inner.max_cost() > 100_000 {
            return;
        }
        let states = [2, 2, 3, 3, 4, 5, 17, 256][rng.usize(..8)];
        let toll = |_| {
            (rng.u8(..8) > 0)
                .then(|| (rng.u32(..5) / 2, rng.u16(states - states.min(6)..states) as u8))
        };
        let rules = Tolls {
            inner,
            states,
            tolls: (0..inner.size().area() * usize::from(states)).map(toll).collect(),
        };
        let moves = |(cell, state)| {
            let step =
                |(to, _)| rules.step(cell, to, state).map(|(cost, after)| ((to, after), cost));
            naive::moves(inner, cell).filter_map(step).collect()
        };
        let costs = naive::dijkstra(world.starts.iter().map(|&start| ((start, 0), 0)), moves);
        agrees(
            &rules,
            world,
            &least_by_cell(costs, |state| rules.may_end(state)),
            |from, route| {
                let (_, state, total) =
                    route.iter().fold((from, 0, 0), |(at, state, total), &to| {
                        let (cost, after) = rules.step(at, to, state).unwrap();
                        (to, after, total + cost)
                    });
                assert!(rules.may_end(state));
                total
            },
        );
    });
}

#[test]
fn turning_refuses_what_has_no_exact_meaning() {
    let open = [[false; 2]; 2];
    assert_eq!(Turning::new(Knight(open), 2).map(drop), Err(Error::NoSuchHeading));
    assert_eq!(Turning::new(Hex(open), 2).map(drop), Err(Error::NoSuchHeading));
    assert_eq!(Turning::new(Eight(open), 35).map(drop), Err(Error::OddTurnCost));
    let four = Turning::new(Four(open), 1).unwrap();
    assert_eq!(four.facing(Heading::NorthEast).map(drop), Err(Error::NoSuchHeading));
    let dear = Turning::scaled(Eight(open), u32::MAX, 2).unwrap();
    let outcome = worlds::with_solver(&dear, 8, |solver| {
        solver.search(erased(&dear), Cell::new(0, 0), Cell::new(1, 1), None)
    });
    assert_eq!(outcome, Err(Error::CostTooGreatForStates { limit: (1 << 22) - 1, states: 8 }));
}

#[test]
fn headings_are_those_of_a_compass() {
    let centre = Cell::new(3, 3);
    for to in crate::common::cells(Size::new(7, 7)) {
        let (rows, cols) = (to.row.abs_diff(3), to.col.abs_diff(3));
        let is_in_line = to != centre && (rows * cols == 0 || rows == cols);
        let expected = is_in_line.then(|| Heading::ALL[usize::from(bearing(centre, to))]);
        assert_eq!(Heading::between(centre, to), expected);
    }
    assert_eq!(Heading::ALL.map(|to| Heading::West.eighths_to(to)), [2, 3, 4, -3, -2, -1, 0, 1]);
}

/// Rules of a user's own may wrap these, and need to fetch a key from a dead end.
#[test]
fn turning_back_has_its_cost_from_any_state() {
    let rules = Turning::new(Four([[false; 3]]), 5).unwrap();
    let [left, middle, right] = [0, 1, 2].map(|col| Cell::new(0, col));
    let (_, facing_east) = rules.step(left, middle, 0).unwrap();
    let costs = [right, left].map(|to| rules.step(middle, to, facing_east).map(|(cost, _)| cost));
    assert_eq!(costs, [Some(1), Some(1 + 2 * 5)]);
}
