//! Seeded rules of every kind, with ends to search between.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use gridhop_core::cheapest::{Solver, storage_len_with_states};
use gridhop_core::map::FnMap;
use gridhop_core::rules::{
    AnyMoves, Breakable, Costs, CutCorners, Eight, Four, Ground, Hex, King, Knight, MAX_COST, Maze,
    Movement, Offset, Rules, STRAIGHT, SeenMaze, TwoWay, Unseen,
};
use gridhop_core::{Cell, Found, Size};

use crate::naive::cells;

pub struct World<'a> {
    pub rules: &'a dyn Rules,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub rng: Rng,
}

/// Calls `test` with a world for each seed, and names the seed of one that fails.
pub fn for_each(seeds: u64, longest_side: u16, test: impl Fn(&mut World)) {
    for_each_size(seeds, longest_side, |rng, size| with_world(rng.fork(), size, &test));
}

/// The same, with only a size.
pub fn for_each_size(seeds: u64, longest_side: u16, mut test: impl FnMut(&mut Rng, Size)) {
    for seed in 0..seeds {
        let mut rng = Rng::with_seed(seed);
        let size = Size::new(rng.u16(1..=longest_side), rng.u16(1..=longest_side));
        let passed = catch_unwind(AssertUnwindSafe(|| test(&mut rng, size)));
        assert!(passed.is_ok(), "with seed {seed}");
    }
}

fn with_world(mut rng: Rng, size: Size, test: impl Fn(&mut World)) {
    let mut bytes = vec![0; size.area()];
    let rules = any_rules(&mut rng, size, &mut bytes);
    let mut free: Vec<_> = cells(&*rules).filter(|&cell| !rules.is_blocked(cell)).collect();
    let mut ends = || {
        let count = [1, 1, 1, 2, 5][rng.usize(..5)];
        rng.shuffle(&mut free);
        free.iter().copied().cycle().take(count).collect()
    };
    let (starts, mut goals): (_, Vec<_>) = (ends(), ends());
    if goals.len() > 1 {
        // Any cell will do among free goals, since a wall is passed over.
        goals.insert(rng.usize(..2), Cell::new(rng.u16(..size.rows), rng.u16(..size.cols)));
    }
    test(&mut World { rules: &*rules, starts, goals, rng });
}

/// Specks and bars make clutter, corners, rooms and long open lines.
pub fn any_walls(rng: &mut Rng, size: Size) -> Vec<bool> {
    let (mut walls, longest) = (vec![false; size.area()], [1, 1, 4, 30][rng.usize(..4)]);
    for _ in 0..size.area() / [3, 4, 6, 10, 30, 100][rng.usize(..6)] / longest {
        let (first, stride) = (rng.usize(..size.area()), [1, size.cols.into()][rng.usize(..2)]);
        let bar = walls[first..].iter_mut().step_by(stride).take(rng.usize(1..=longest));
        bar.for_each(|wall| *wall = true);
    }
    walls
}

pub fn free_cell(rng: &mut Rng, rules: &dyn Rules) -> Option<Cell> {
    rng.choice(Vec::from_iter(cells(rules).filter(|&cell| !rules.is_blocked(cell))))
}

/// Lends `test` a solver with room for `rules`, on storage and a queue full of rubbish.
pub fn with_solver<T>(
    rules: &dyn Rules,
    queue_len: usize,
    test: impl FnOnce(&mut Solver) -> T,
) -> T {
    let (size, max_cost, states) = (rules.size(), rules.max_cost(), rules.states());
    let mut storage = vec![0xa5; storage_len_with_states(size, max_cost, states)];
    let mut queue = vec![0x5a5a; queue_len];
    test(&mut Solver::with_states(size, max_cost, states, &mut storage, &mut queue).unwrap())
}

/// Runs `test` with queues from none at all to ample, asserts that the replies agree, and gives one.
pub fn with_every_queue<T: PartialEq + Debug>(
    rules: &dyn Rules,
    test: impl Fn(&mut Solver) -> T,
) -> T {
    let ample = with_solver(rules, 20_000, &test);
    for len in [0, 1, 2, 7, 40, 300] {
        assert_eq!(with_solver(rules, len, &test), ample, "with a queue of {len}");
    }
    ample
}

/// Each type of rules and of visitor compiles a copy of a search, which takes seconds. So the tests
/// pass both as trait objects.
pub fn erased(rules: &dyn Rules) -> &dyn Rules {
    rules
}

/// A visitor that does nothing, of the one type that the tests use.
pub fn no_visitor() -> &'static mut dyn FnMut(Cell, u32) {
    Box::leak(Box::new(|_, _| {}))
}

/// A whole search, with its route.
pub fn search(
    solver: &mut Solver,
    rules: &dyn Rules,
    from: impl AsRef<[Cell]>,
    to: impl AsRef<[Cell]>,
) -> Option<(Found, Vec<Cell>)> {
    let found = solver.search(rules, from.as_ref(), to.as_ref(), None).unwrap().found()?;
    Some((found, solver.route().unwrap().collect()))
}

fn any_rules<'a>(rng: &mut Rng, size: Size, bytes: &'a mut [u8]) -> Box<dyn Rules + 'a> {
    let density = [0, 3, 10, 25, 40][rng.usize(..5)];
    let is_wall: Vec<_> = (0..size.area()).map(|_| rng.u8(..100) < density).collect();
    match rng.u8(..10) {
        0..3 => any_way(rng, FnMap::new(size, move |cell| is_wall[size.index(cell)])),
        3 => any_way(rng, Breakable(FnMap::new(size, move |cell| is_wall[size.index(cell)]))),
        4..7 => {
            let ranges = [
                1..=2,
                1..=9,
                2..=5,
                3..=3,
                1..=32,
                1..=60,
                0..=1,
                0..=3,
                1..=255,
                60_000..=u16::MAX,
            ];
            let costs = rng.choice(ranges).unwrap();
            let number = |&is_wall: &bool| (!is_wall).then(|| rng.u16(costs.clone()).into());
            let numbers: Vec<Option<i32>> = is_wall.iter().map(number).collect();
            let map = FnMap::new(size, move |cell| numbers[size.index(cell)]);
            any_way(rng, Costs::new(map, costs))
        }
        7 => {
            let mut side = |bit: u8| u8::from(rng.u8(..150) < density) << bit;
            bytes.fill_with(|| (0..8).map(&mut side).sum());
            if rng.bool() {
                return Box::new(Maze::new(size, bytes).unwrap());
            }
            bytes.iter_mut().for_each(|byte| *byte ^= SeenMaze::ALL_SEEN);
            Box::new(SeenMaze::new(size, bytes, Unseen::Shut).unwrap())
        }
        _ => Box::new(OneWay::new(rng, size, density)),
    }
}

const MOVEMENTS: [Movement; 6] = {
    use Movement::*;
    [Four, Eight, CutCorners, King, Knight, Hex]
};

fn any_way(rng: &mut Rng, ground: impl Ground + 'static) -> Box<dyn Rules> {
    let least = u32::from(*ground.entry_costs().start());
    match rng.u8(..12) {
        0..3 => Box::new(Four(ground)),
        11 => Box::new(AnyMoves(rng.choice(MOVEMENTS).unwrap(), ground)),
        9 => Box::new(TwoWay::new(Four(ground), least)),
        10 => Box::new(TwoWay::new(Eight(ground), least * STRAIGHT)),
        3 | 4 => Box::new(Eight(ground)),
        5 => Box::new(CutCorners(ground)),
        6 => Box::new(Hex(ground)),
        7 => Box::new(King(ground)),
        _ => Box::new(Knight(ground)),
    }
}

/// Any moves, with a cost of its own for each move from each cell. Most are one-way.
struct OneWay {
    size: Size,
    moves: Vec<Offset>,
    costs: Vec<Option<u32>>,
    max_cost: u32,
    /// No move costs less for each row or column that it covers.
    rate: u32,
}

impl OneWay {
    fn new(rng: &mut Rng, size: Size, density: u8) -> Self {
        let mut moves: Vec<_> =
            (-2..=2).flat_map(|down| (-2..=2).map(move |r| (down, r))).collect();
        rng.shuffle(&mut moves);
        moves.truncate(rng.usize(0..=16));
        let max_cost = rng.choice([0, 1, 2, 5, 255, 511, 512, 65_535, MAX_COST]).unwrap();
        let rate = rng.choice([0, max_cost / 4]).unwrap();
        let mut cost = |&(down, right): &Offset| {
            let least = rate * u32::from(down.unsigned_abs() + right.unsigned_abs());
            let cost = [least, max_cost, rng.u32(least..=max_cost)][rng.usize(..3)];
            (rng.u8(..100) >= density).then_some(cost)
        };
        let costs = moves.iter().cycle().take(moves.len() * size.area()).map(&mut cost).collect();
        Self { size, moves, costs, max_cost, rate }
    }
}

impl Rules for OneWay {
    fn size(&self) -> Size {
        self.size
    }

    fn moves(&self) -> &[Offset] {
        &self.moves
    }

    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        assert!(self.size.contains(from) && self.size.contains(to));
        let offset = (to.row.wrapping_sub(from.row) as i8, to.col.wrapping_sub(from.col) as i8);
        let nth = self.moves.iter().position(|&known| known == offset).expect("it is a move");
        self.costs[self.size.index(from) * self.moves.len() + nth]
    }

    fn max_cost(&self) -> u32 {
        self.max_cost
    }

    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        self.rate * u32::from(from.row.abs_diff(to.row) + from.col.abs_diff(to.col))
    }
}

/// Runs `$ask` with `$queue` at each capacity, asserts that the replies agree, and gives one.
macro_rules! at_every_capacity {
    (|$queue:ident| $ask:expr) => {{
        use gridhop_core::Queue;
        let roomy = {
            let $queue = &mut Queue::<2000>::new();
            $ask
        };
        at_every_capacity!(roomy, $queue, $ask, 1 2 7 40);
        roomy
    }};
    ($roomy:ident, $queue:ident, $ask:expr, $($capacity:literal)*) => {$(
        let $queue = &mut Queue::<$capacity>::new();
        assert_eq!($ask, $roomy, "with a queue of {}", $capacity);
    )*};
}
pub(crate) use at_every_capacity;
