//! A game's queries on a 64×64 map with costs from 1 to 3.

use cortex_m_semihosting::hprintln;
use fastrand::Rng;
use gridhop_core::rules::{Costs, DIAGONAL, Eight, Four, Rules};
use gridhop_core::{Cell, Queue, Size, cheapest};

use crate::counter::{Counter, Tally};

const SIZE: Size = Size::new(64, 64);
const MAX_COST: u32 = 3 * DIAGONAL;

/// In flash. A tenth of the cells are walls, which are 0.
static TERRAIN: [[u8; 64]; 64] = {
    let (mut terrain, mut nth, mut state) = ([[0; 64]; 64], 0, 1u32);
    while nth < SIZE.area() {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        terrain[nth / 64][nth % 64] = [0, 1, 1, 1, 1, 1, 2, 2, 2, 3][(state >> 16) as usize % 10];
        nth += 1;
    }
    terrain
};

fn any_cell(rng: &mut Rng) -> Cell {
    let mut cells = core::iter::repeat_with(|| Cell::new(rng.u16(..64), rng.u16(..64)));
    cells.find(|cell| TERRAIN[usize::from(cell.row)][usize::from(cell.col)] != 0).unwrap()
}

fn terrain() -> Costs<&'static [[u8; 64]; 64]> {
    Costs::new(core::hint::black_box(&TERRAIN), 1..=3)
}

#[inline(never)]
pub fn ranges(counter: &Counter) {
    let (mut storage, mut queue) = ([0; cheapest::storage_len(SIZE, 3)], Queue::<128>::new());
    let mut solver = cheapest::Solver::new(SIZE, 3, &mut storage, &mut queue).unwrap();
    let (mut rng, mut cells, mut cost) = (Rng::with_seed(1), Tally::default(), Tally::default());
    for _ in 0..200 {
        let (from, mut count) = (any_cell(&mut rng), 0);
        let (result, instructions) =
            counter.count(|| solver.range(&Four(terrain()), from, Some(7), |_, _| count += 1));
        result.unwrap();
        if (45..=55).contains(&count) {
            cells.add(count);
            cost.add(instructions);
        }
    }
    hprintln!("a range on 64x64 with costs: {}; its cells: {}", cost, cells);
}

#[inline(never)]
pub fn slices(counter: &Counter) {
    const WORK: u32 = 2;
    let (mut storage, mut queue) =
        ([0; cheapest::storage_len(SIZE, MAX_COST)], Queue::<256>::new());
    let mut solver = cheapest::Solver::new(SIZE, MAX_COST, &mut storage, &mut queue).unwrap();
    hprintln!("slices of {} steps on 64x64, from `start` to the route's last cell:", WORK);
    hprintln!("  four-way with costs: {}", slice(counter, &mut solver, &Four(terrain()), WORK));
    hprintln!("  eight-way with costs: {}", slice(counter, &mut solver, &Eight(terrain()), WORK));
    let walls = gridhop_core::map::FnMap::new(SIZE, |cell| Four(terrain()).is_blocked(cell));
    hprintln!("  eight-way past walls: {}", slice(counter, &mut solver, &Eight(walls), WORK));
}

fn slice(counter: &Counter, solver: &mut cheapest::Solver, rules: &impl Rules, work: u32) -> Tally {
    let (mut rng, mut tally) = (Rng::with_seed(2), Tally::default());
    for _ in 0..24 {
        let (from, to) = (any_cell(&mut rng), any_cell(&mut rng));
        tally.add(counter.count(|| solver.start(rules, from, to, None).unwrap()).1);
        let mut is_over = false;
        while !is_over {
            let (_, instructions) = counter.count(|| {
                is_over = solver.advance(rules, work).unwrap().is_some();
                solver.route().and_then(Iterator::last)
            });
            tally.add(instructions);
        }
    }
    tally
}
