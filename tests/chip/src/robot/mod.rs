//! A floor robot on a map of 256×256 that it discovers as it drives.

mod by_hand;
mod flat;

use cortex_m_semihosting::hprintln;
use gridhop_core::cheapest::{self, Solver};
use gridhop_core::map::{Footprint, Prepared, RobotMap, Walls};
use gridhop_core::rules::{DIAGONAL, Eight, Four};
use gridhop_core::{Cell, Queue, Size, route};

use self::flat::{Grid, SENSOR_RANGE, SIZE, Seen};
use crate::counter::{Counter, Tally};

/// A radius of 15 cm and a margin of 20, on cells of 5.
const WITH_MARGIN: Footprint = Footprint::new(15, 20, 5);
const NO_MARGIN: Footprint = Footprint::new(15, 0, 5);
const START: Cell = Cell::new(7, 7);
const GOAL: Cell = Cell::new(248, 248);
/// The cells that it drives from one sensor update to the next.
const STRIDE: usize = 2;
const FLATS: u64 = 3;

const fn queue_len(size: Size) -> usize {
    size.area() / 16
}

pub fn run(counter: &Counter) {
    for size in [SIZE, Size::new(128, 128)] {
        let solver =
            cheapest::storage_len(size, DIAGONAL) + size_of::<Solver>() + 4 * queue_len(size);
        let map = size.area() + size_of::<RobotMap<u8>>();
        hprintln!("a robot's solver, queue and map, for {}: {} bytes", size, solver + map);
    }
    let (mut storage, mut queue) =
        ([0; cheapest::storage_len(SIZE, DIAGONAL)], Queue::<{ queue_len(SIZE) }>::new());
    let solver = &mut Solver::new(SIZE, DIAGONAL, &mut storage, &mut queue).unwrap();
    for (name, footprint) in [("with a margin", WITH_MARGIN), ("with no margin", NO_MARGIN)] {
        hprintln!("{}:", name);
        cross(counter, solver, footprint);
        dock(counter, solver, footprint);
    }
    explore(counter, solver);
}

fn with_map(footprint: Footprint, test: impl FnOnce(&mut RobotMap<u8>)) {
    let (mut table, mut storage) = ([0; SIZE.area()], [0; Prepared::storage_len(SIZE)]);
    let map = RobotMap::new(SIZE, footprint, &mut table).unwrap();
    test(&mut if footprint == NO_MARGIN { map.prepared(&mut storage).unwrap() } else { map });
}

/// Scans from `at`, and gives the instructions that it takes to put each wall that was hit on the map.
fn sense(
    counter: &Counter,
    flat: &Grid,
    at: Cell,
    known: &mut Grid,
    map: &mut RobotMap<u8>,
) -> u32 {
    let (mut hits, mut len) = ([at; 8 * SENSOR_RANGE as usize], 0);
    flat.scan(at, known, |cell| (hits[len], len) = (cell, len + 1));
    counter.count(|| hits[..len].iter().for_each(|&hit| _ = map.set_wall(hit, true).unwrap())).1
}

/// The cells of a route that are still to be driven.
struct Plan {
    cells: [Cell; 1024],
    ahead: core::ops::Range<usize>,
}

impl Plan {
    const NONE: Self = Self { cells: [START; 1024], ahead: 0..0 };

    fn copy_from(&mut self, solver: &Solver) {
        let cells = solver.route().unwrap().zip(&mut self.cells);
        self.ahead = 0..cells.map(|(cell, slot)| *slot = cell).count();
    }

    fn ahead(&self) -> impl Iterator<Item = Cell> {
        self.cells[self.ahead.clone()].iter().copied()
    }

    fn drive(&mut self) -> Cell {
        self.cells[self.ahead.by_ref().take(STRIDE).last().unwrap()]
    }
}

/// From corner to corner, taking unknown cells to be free.
#[inline(never)]
fn cross(counter: &Counter, solver: &mut Solver, footprint: Footprint) {
    for (name, always_plans) in [("each time", true), ("if the route is cut", false)] {
        let [mut updates, mut edits, mut plans] = <[Tally; 3]>::default();
        for flat in (0..FLATS).map(Grid::flat) {
            with_map(footprint, |map| {
                let (mut known, mut plan, mut at) =
                    (Grid([Seen::Unknown; SIZE.area()]), Plan::NONE, START);
                while at != GOAL {
                    let edit = sense(counter, &flat, at, &mut known, map);
                    let (has_planned, rest) = counter.count(|| {
                        let rules = map.rules_from(at);
                        let must_plan = always_plans
                            || at == START
                            || !route::is_clear(&rules, at, plan.ahead());
                        if must_plan {
                            solver.search(&rules, at, GOAL, None).unwrap();
                            plan.copy_from(solver);
                        }
                        must_plan
                    });
                    updates.add(edit + rest);
                    edits.add(edit);
                    if has_planned {
                        plans.add(rest);
                    }
                    at = plan.drive();
                }
            });
        }
        hprintln!("  a sensor update, with a new plan {}: {}", name, updates);
        hprintln!("    its clearance: {}; a plan: {}", edits, plans);
    }
}

/// Across a known flat, to a cell that touches a wall.
#[inline(never)]
fn dock(counter: &Counter, solver: &mut Solver, footprint: Footprint) {
    const DOCK: Cell = Cell::new(254, 240);
    let [mut docks, mut routes, mut built, mut removed] = <[Tally; 4]>::default();
    for flat in (0..FLATS).map(Grid::flat) {
        with_map(footprint, |map| {
            map.update(&flat, Cell::new(0, 0), SIZE.last_cell()).unwrap();
            built.add(counter.count(|| map.set_wall(START, true)).1);
            removed.add(counter.count(|| map.set_wall(START, false)).1);
            let (rules, mut plan, mut approach) = (map.rules_from(START), Plan::NONE, Plan::NONE);
            let mut plan_to = |solver: &mut Solver, goal: Cell| {
                solver.search(&rules, START, goal, None).unwrap();
                plan.copy_from(solver);
            };
            // The way out of the dock, driven backwards, is the way in.
            let (before, instructions) = counter.count(|| {
                let is_open = |cell| !map.inflated().is_wall(cell);
                let before =
                    solver.find(&Eight(&*map), DOCK, None, is_open).unwrap().found().unwrap().to;
                approach.copy_from(solver);
                plan_to(solver, before);
                before
            });
            docks.add(instructions);
            routes.add(counter.count(|| plan_to(solver, before)).1);
        });
    }
    hprintln!("  a lone wall built: {}; removed: {}", built, removed);
    hprintln!("  across a known flat into a dock: {}; to the cell before it: {}", docks, routes);
}

/// Always towards the nearest unknown cell, until there is none.
#[inline(never)]
fn explore(counter: &Counter, solver: &mut Solver) {
    let (flat, mut known) = (Grid::flat(0), Grid([Seen::Unknown; SIZE.area()]));
    let (mut bfs, mut plan, mut at) = (by_hand::Bfs::new(), Plan::NONE, START);
    let [mut ours, mut theirs] = <[Tally; 2]>::default();
    with_map(NO_MARGIN, |map| {
        loop {
            sense(counter, &flat, at, &mut known, map);
            let is_unknown = |cell| known.at(cell) == Seen::Unknown;
            let (moves, by_hand) =
                counter.count(|| bfs.nearest(map.inflated(), at, is_unknown, &mut plan.cells));
            let (found, by_solver) = counter.count(|| {
                let outcome = solver.find(&Four(map.inflated()), at, None, is_unknown).unwrap();
                outcome.found().inspect(|_| plan.copy_from(solver))
            });
            assert_eq!(found.map(|found| found.moves as usize), moves);
            ours.add(by_solver);
            theirs.add(by_hand);
            let Some(found) = found else { break };
            // It drives on until it has seen that cell, or a wall is in the way.
            while is_way_clear(map, at, &plan) && known.at(found.to) == Seen::Unknown {
                at = plan.drive();
                sense(counter, &flat, at, &mut known, map);
            }
        }
    });
    hprintln!("the nearest unknown cell: {}; a BFS by hand: {}", ours, theirs);
}

fn is_way_clear(map: &RobotMap<u8>, at: Cell, plan: &Plan) -> bool {
    route::is_clear(&Four(map.inflated()), at, plan.ahead())
}
