//! One second of a colony game, through `Grid` and `Pathfinder` and through the `pathfinding` crate.
//!
//! Both play the same requests and edits, and must give the same costs. Each event's time is its fastest
//! in several plays.

use std::time::Instant;

use fastrand::Rng;
use gridhop_core::rules::{DIAGONAL, Eight, KING_MOVES, STRAIGHT};
use gridhop_core::{Grid, LinkList, Pathfinder};

const SIDE: usize = 1024;
/// The first lake is here, and has an island in it.
const ISLAND: Place = (300, 700);

type Place = (usize, usize);

/// A cost for each cell, row by row, or 0 for a wall.
#[derive(Clone)]
struct World(Vec<u8>);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Near,
    Far,
    Island,
    Edit,
}

#[derive(Clone, Copy)]
enum Event {
    Request(Kind, Place, Place),
    /// Gives this cost to the 4×4 cells from a corner on.
    Edit(Place, u8),
}

fn distance(from: Place, to: Place) -> usize {
    (from.0.abs_diff(to.0).pow(2) + from.1.abs_diff(to.1).pow(2)).isqrt()
}

fn square((row, col): Place, side: usize) -> impl Iterator<Item = Place> {
    (0..side * side).map(move |nth| (row + nth / side, col + nth % side))
}

impl World {
    /// 2% trees and twelve lakes. With costs, each patch of 16×16 cells has one from 1 to 4.
    fn new(rng: &mut Rng, has_costs: bool) -> Self {
        let patches =
            Vec::from_iter((0..64 * 64).map(|_| if has_costs { rng.u8(1..=4) } else { 1 }));
        let mut lakes = vec![(ISLAND, 60)];
        lakes.resize_with(12, || ((rng.usize(..SIDE), rng.usize(..SIDE)), rng.usize(20..60)));
        let cost = |place: Place| {
            let is_water = lakes.iter().any(|&(centre, radius)| distance(place, centre) < radius);
            let is_wall = is_water && distance(place, ISLAND) >= 20 || rng.u8(..100) < 2;
            if is_wall { 0 } else { patches[place.0 / 16 * 64 + place.1 / 16] }
        };
        Self(square((0, 0), SIDE).map(cost).collect())
    }

    fn cost(&self, (row, col): Place) -> u32 {
        if row < SIDE && col < SIDE { self.0[row * SIDE + col].into() } else { 0 }
    }

    fn edit(&mut self, corner: Place, cost: u8) {
        square(corner, 4).for_each(|(row, col)| self.0[row * SIDE + col] = cost);
    }

    fn grid(&self) -> Grid {
        Grid::from_fn(SIDE, SIDE, |row, col| self.0[row * SIDE + col]).unwrap()
    }

    /// A free cell within `reach` rows and columns of `centre`, on the island or off it.
    fn free_cell(&self, rng: &mut Rng, centre: Place, reach: usize, on_island: bool) -> Place {
        let mut near = |at: usize| rng.usize(at.saturating_sub(reach)..SIDE.min(at + reach + 1));
        let fits = |&it: &Place| self.cost(it) > 0 && (distance(it, ISLAND) < 20) == on_island;
        std::iter::repeat_with(|| (near(centre.0), near(centre.1))).find(fits).unwrap()
    }

    fn anywhere(&self, rng: &mut Rng) -> Place {
        self.free_cell(rng, (0, 0), SIDE, false)
    }

    fn second(mut self, rng: &mut Rng) -> Vec<Event> {
        let counts = [(Kind::Near, 400), (Kind::Far, 95), (Kind::Island, 5), (Kind::Edit, 20)];
        let mut kinds = counts.map(|(kind, count)| vec![kind; count]).concat();
        rng.shuffle(&mut kinds);
        let event = |kind| {
            let from = self.anywhere(rng);
            match kind {
                Kind::Near => Event::Request(kind, from, self.free_cell(rng, from, 30, false)),
                Kind::Far => Event::Request(kind, from, self.anywhere(rng)),
                Kind::Island => Event::Request(kind, from, self.free_cell(rng, ISLAND, 20, true)),
                Kind::Edit => {
                    let (corner, cost) =
                        ((from.0.min(SIDE - 4), from.1.min(SIDE - 4)), rng.u8(..2));
                    self.edit(corner, cost);
                    Event::Edit(corner, cost)
                }
            }
        };
        kinds.into_iter().map(event).collect()
    }

    fn by_pathfinding(&self, from: Place, to: Place) -> Option<u32> {
        let successors = |&(row, col): &Place| {
            KING_MOVES.into_iter().filter_map(move |(down, right)| {
                let to =
                    (row.wrapping_add_signed(down.into()), col.wrapping_add_signed(right.into()));
                let (cost, is_step) = (self.cost(to), down == 0 || right == 0);
                let is_allowed = cost > 0
                    && (is_step || self.cost((row, to.1)) > 0 && self.cost((to.0, col)) > 0);
                is_allowed.then_some((to, cost * if is_step { STRAIGHT } else { DIAGONAL }))
            })
        };
        let octile = |&(row, col): &Place| {
            let (rows, cols) = (row.abs_diff(to.0) as u32, col.abs_diff(to.1) as u32);
            rows.max(cols) * STRAIGHT + rows.min(cols) * (DIAGONAL - STRAIGHT)
        };
        pathfinding::prelude::astar(&from, successors, octile, |&at| at == to).map(|(_, cost)| cost)
    }
}

/// The answer to each item, and its fastest time in µs. `set_up` makes the state that a play begins in.
fn play<S, I: Copy, T>(
    plays: usize,
    items: &[I],
    set_up: impl Fn() -> S,
    mut run: impl FnMut(&mut S, I) -> T,
) -> (Vec<T>, Vec<f64>) {
    let (mut answers, mut times) = (Vec::new(), vec![f64::INFINITY; items.len()]);
    for _ in 0..plays {
        let mut state = set_up();
        answers.clear();
        for (&item, time) in items.iter().zip(&mut times) {
            let start = Instant::now();
            answers.push(run(&mut state, item));
            *time = time.min(start.elapsed().as_secs_f64() * 1e6);
        }
    }
    (answers, times)
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn one_second(world: &World, rng: &mut Rng, finder: &mut Pathfinder) {
    let events = world.clone().second(rng);
    let (our_costs, ours) = play(
        7,
        &events,
        || world.grid(),
        |grid, event| match event {
            Event::Request(_, from, to) => {
                finder.route(&Eight(&*grid), from, to).unwrap().map(|it| it.cost)
            }
            Event::Edit(corner, cost) => {
                square(corner, 4).for_each(|cell| grid.set(cell, cost).unwrap());
                None
            }
        },
    );
    let (their_costs, theirs) = play(
        3,
        &events,
        || world.clone(),
        |world, event| match event {
            Event::Request(_, from, to) => world.by_pathfinding(from, to),
            Event::Edit(corner, cost) => {
                world.edit(corner, cost);
                None
            }
        },
    );
    assert_eq!(our_costs, their_costs);

    let [our_sum, their_sum] = [&ours, &theirs].map(|times| times.iter().sum::<f64>() / 1e3);
    println!(
        "the whole second: {our_sum:.1} ms, `pathfinding` {their_sum:.0} ms, {:.1}×",
        their_sum / our_sum
    );
    let names = ["near route", "far route", "island click", "edit of 4×4 cells"];
    for (kind, name) in [Kind::Near, Kind::Far, Kind::Island, Kind::Edit].into_iter().zip(names) {
        let is_of_kind = |event: &Event| {
            kind == if let Event::Request(it, ..) = *event { it } else { Kind::Edit }
        };
        let [ours, theirs] = [&ours, &theirs].map(|times| {
            mean(&Vec::from_iter(
                events.iter().zip(times).filter(|(it, _)| is_of_kind(it)).map(|(_, &time)| time),
            ))
        });
        println!("mean {name}: {ours:.1} µs, `pathfinding` {theirs:.1} µs");
    }
}

/// `nearest`, the worst edit, and links.
fn other_events(world: &World, rng: &mut Rng, finder: &mut Pathfinder) {
    let (mut grid, report) = (world.grid(), |name: &str, times: Vec<f64>| {
        println!(
            "{name}: mean {:.1} µs, worst {:.1} µs",
            mean(&times),
            times.iter().copied().fold(0.0, f64::max)
        );
    });
    let trees = square((0, 0), SIDE).filter(|&(row, col)| {
        let is_far_from_island = distance((row, col), ISLAND) > 70;
        world.cost((row, col)) == 0 && world.cost((row, col + 5)) > 0 && is_far_from_island
    });
    let trees = Vec::from_iter(trees.step_by(200).map(|(row, col)| ((row, col + 5), (row, col))));
    let islands = Vec::from_iter(
        (0..20).map(|_| (world.anywhere(rng), world.free_cell(rng, ISLAND, 20, true))),
    );
    for (name, clicks) in
        [("`nearest` to a wall five cells away", trees), ("`nearest` to the island", islands)]
    {
        let nearest = |(): &mut (), (from, to)| {
            finder.nearest(&Eight(&grid), from, to).unwrap().unwrap().cost
        };
        report(name, play(3, &clicks, || (), nearest).1);
    }

    let starts = Vec::from_iter((0..20).map(|_| world.anywhere(rng)));
    let near =
        Vec::from_iter(starts.iter().map(|&from| (from, world.free_cell(rng, from, 30, false))));
    let far = Vec::from_iter(starts.iter().map(|&from| (from, world.anywhere(rng))));
    for (name, reach) in [("doors", 1), ("teleports", SIDE)] {
        let mut link = |_| {
            let from = world.anywhere(rng);
            (from, world.free_cell(rng, from, reach, false), 10 * STRAIGHT)
        };
        let links = LinkList::two_way((0..5000).map(&mut link)).unwrap();
        let rules = links.over(Eight(&grid)).unwrap();
        for (length, trips) in [("near", &near), ("far", &far)] {
            let route =
                |(): &mut (), (from, to)| finder.route(&rules, from, to).unwrap().map(|it| it.cost);
            report(&format!("{length} route among 5,000 {name}"), play(2, trips, || (), route).1);
        }
    }

    (1..SIDE).for_each(|row| grid.set((row, SIDE / 2), 0).unwrap());
    let toggle = |(): &mut (), cost| grid.set((0, SIDE / 2), cost).unwrap();
    report("a gate that cuts the map in half", play(3, &[0, 1], || (), toggle).1);
    report("`Grid::from_fn`", play(3, &[()], || (), |(), ()| world.grid().rows()).1);
}

fn main() {
    for (title, has_costs) in [("Plain ground", false), ("With costs", true)] {
        let (mut rng, mut finder) = (Rng::with_seed(1), Pathfinder::new());
        let world = World::new(&mut rng, has_costs);
        println!("\n{title}");
        one_second(&world, &mut rng, &mut finder);
        other_events(&world, &mut rng, &mut finder);
    }
}
