//! Seeded random cases.

use gridhop_core::{Cell, Query, Size};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::case::{Case, Grid, HeightGrid, WallGrid};

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for a longer or another run.
pub fn config() -> ProptestConfig {
    let config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    match config.rng_seed {
        RngSeed::Random => ProptestConfig { rng_seed: RngSeed::Fixed(1600), ..config },
        RngSeed::Fixed(_) => config,
    }
}

/// Small sizes, and widths on both sides of each vector size and of one, two and three patches.
fn size() -> impl Strategy<Value = Size> {
    let edges =
        vec![15, 16, 17, 29, 30, 31, 32, 33, 34, 35, 61, 62, 63, 64, 65, 66, 67, 95, 96, 97, 98];
    let rows = prop_oneof![3 => 1..10u16, 1 => 10..45u16];
    (rows, prop_oneof![1..12u16, select(edges)]).prop_map(|(rows, cols)| Size { rows, cols })
}

fn queries(size: Size, budget: impl Strategy<Value = u32>) -> impl Strategy<Value = Vec<Query>> {
    let cell = move || (0..size.rows, 0..size.cols).prop_map(|(row, col)| Cell { row, col });
    let query = (cell(), cell(), budget).prop_map(|(from, to, budget)| Query { from, to, budget });
    prop::collection::vec(query, 1..4)
}

fn is_end(queries: &[Query], cell: Cell) -> bool {
    queries.iter().any(|query| query.from == cell || query.to == cell)
}

/// Queries about one grid.
#[derive(Clone, Debug)]
pub struct Batch {
    pub grid: Grid,
    pub queries: Vec<Query>,
}

impl Batch {
    pub fn cases(&self) -> impl Iterator<Item = Case> {
        self.queries.iter().map(|&query| Case { grid: self.grid.clone(), query })
    }
}

pub fn jump() -> impl Strategy<Value = Batch> {
    let budget = || prop_oneof![12 => 0..5u32, 6 => 5..32u32, 1 => 249..=250u32];
    let parts = size()
        .prop_flat_map(move |size| (Just(size), queries(size, budget()), 0..75u8, any::<u64>()));
    parts.prop_map(|(size, queries, percent, seed)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let walls =
            WallGrid::from_fn(size, |cell| rng.u8(..100) < percent && !is_end(&queries, cell));
        Batch { grid: Grid::Walls(walls), queries }
    })
}

/// Heights from `low` to `high` on a share of the cells, and `holes` percent with none.
fn climb(low: i32, high: i32, holes: u8, budgets: &'static [u32]) -> impl Strategy<Value = Batch> {
    let budget = move || prop_oneof![0..90u32, select(budgets)];
    let parts = size()
        .prop_flat_map(move |size| (Just(size), queries(size, budget()), 0..=100u8, any::<u64>()));
    parts.prop_map(move |(size, queries, percent, seed)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let heights = HeightGrid::from_fn(size, |cell| {
            let drawn = rng.i32(low..=high);
            let height = rng.choice([low, high, drawn, drawn]).filter(|_| rng.u8(..100) < percent);
            (rng.u8(..100) >= holes || is_end(&queries, cell)).then_some(height.unwrap_or(0))
        });
        Batch { grid: Grid::Heights(heights), queries }
    })
}

/// Heights that fit a packed grid.
pub fn low_climb() -> impl Strategy<Value = Batch> {
    climb(0, 63, 0, &[0, 1, 40, 63, 10_000])
}

pub fn any_climb() -> impl Strategy<Value = Batch> {
    const HUGE: &[u32] = &[1 << 31, (1 << 31) + 5, u32::MAX - 2, u32::MAX];
    prop_oneof![low_climb(), climb(-40, 40, 25, &[200]), climb(-i32::MAX, i32::MAX, 5, HUGE)]
}
