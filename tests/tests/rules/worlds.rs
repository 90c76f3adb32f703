//! Seeded rules of every kind, with ends to search between.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use gridhop_core::map::FnMap;
use gridhop_core::rules::{
    Breakable, Costs, Eight, Four, Ground, King, Knight, MAX_COST, Maze, Offset, Rules,
};
use gridhop_core::{Cell, Size};

use crate::naive::cells;

pub struct World<'a> {
    pub rules: &'a dyn Rules,
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub rng: Rng,
}

/// Calls `test` with a world for each seed, and names the seed of one that fails.
pub fn for_each(seeds: u64, longest_side: u16, test: impl Fn(&mut World)) {
    for seed in 0..seeds {
        let passed = catch_unwind(AssertUnwindSafe(|| with_world(seed, longest_side, &test)));
        assert!(passed.is_ok(), "with seed {seed}");
    }
}

fn with_world(seed: u64, longest_side: u16, test: impl Fn(&mut World)) {
    let mut rng = Rng::with_seed(seed);
    let size = Size::new(rng.u16(1..=longest_side), rng.u16(1..=longest_side));
    let mut bytes = vec![0; size.area()];
    let rules = any_rules(&mut rng, size, &mut bytes);
    let mut free: Vec<_> = cells(&*rules).filter(|&cell| !rules.is_blocked(cell)).collect();
    let mut ends = || {
        let count = [1, 1, 1, 2, 5][rng.usize(..5)];
        rng.shuffle(&mut free);
        free.iter().copied().cycle().take(count).collect()
    };
    let (starts, goals) = (ends(), ends());
    test(&mut World { rules: &*rules, starts, goals, rng });
}

fn any_rules<'a>(rng: &mut Rng, size: Size, bytes: &'a mut [u8]) -> Box<dyn Rules + 'a> {
    let density = [0, 3, 10, 25, 40][rng.usize(..5)];
    let is_wall: Vec<_> = (0..size.area()).map(|_| rng.u8(..100) < density).collect();
    match rng.u8(..10) {
        0..3 => any_way(rng, FnMap::new(size, move |cell| is_wall[size.index(cell)])),
        3 => any_way(rng, Breakable(FnMap::new(size, move |cell| is_wall[size.index(cell)]))),
        4..7 => {
            let ranges = [1..=2, 1..=9, 2..=5, 3..=3, 1..=32, 0..=3, 1..=255, 60_000..=u16::MAX];
            let costs = rng.choice(ranges).unwrap();
            let number = |&is_wall: &bool| (!is_wall).then(|| rng.u16(costs.clone()).into());
            let numbers: Vec<Option<i32>> = is_wall.iter().map(number).collect();
            let map = FnMap::new(size, move |cell| numbers[size.index(cell)]);
            any_way(rng, Costs::new(map, costs))
        }
        7 => {
            let mut side = |bit: u8| u8::from(rng.u8(..150) < density) << bit;
            bytes.fill_with(|| (0..8).map(&mut side).sum());
            Box::new(Maze::new(size, bytes).unwrap())
        }
        _ => Box::new(Table::new(rng, size, density)),
    }
}

fn any_way(rng: &mut Rng, ground: impl Ground + 'static) -> Box<dyn Rules> {
    match rng.u8(..6) {
        0 | 1 => Box::new(Four(ground)),
        2 | 3 => Box::new(Eight(ground)),
        4 => Box::new(King(ground)),
        _ => Box::new(Knight(ground)),
    }
}

/// Any moves, with a cost of its own for each move from each cell. Most are one-way.
struct Table {
    size: Size,
    moves: Vec<Offset>,
    costs: Vec<Option<u32>>,
    max_cost: u32,
    /// No move costs less for each row or column that it covers.
    rate: u32,
}

impl Table {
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

impl Rules for Table {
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
