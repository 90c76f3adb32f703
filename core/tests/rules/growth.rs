//! A search's steps grow with its cells, with the queue that the manual advises.

use gridhop_core::map::{FnMap, SliceMap};
use gridhop_core::rules::{Breakable, Costs, Eight, Four, King, Rules};
use gridhop_core::{Cell, Size};

use crate::worlds::with_solver;

fn steps_per_cell(rules: &dyn Rules, to: Cell) -> f64 {
    let Size { rows, cols } = rules.size();
    with_solver(rules, 4 * usize::from(rows + cols), |solver| {
        solver.start(rules, Cell::new(0, 0), to, None).unwrap();
        let slices = (1..).find(|_| solver.advance(rules, 100).unwrap().is_some()).unwrap();
        f64::from(slices) * 100.0 / rules.size().area() as f64
    })
}

#[test]
fn costs_that_differ_little_do_not_have_cells_settled_over_and_over() {
    for least in [3, 60, 1000] {
        let mut rng = fastrand::Rng::with_seed(1);
        let size = Size::new(100, 200);
        let numbers: Vec<_> = (0..size.area()).map(|_| least + rng.u16(..=least.min(10))).collect();
        let ground =
            Costs::new(SliceMap::new(size, &numbers).unwrap(), least..=least + least.min(10));
        let forms: [&dyn Rules; 2] = [&Eight(ground), &King(ground)];
        let steps = forms.map(|rules| steps_per_cell(rules, size.last_cell()));
        assert!(steps.iter().all(|&steps| steps < 5.0), "from {least}: {steps:?}");
    }
}

#[test]
fn ten_times_the_cells_take_at_most_fifteen_times_the_steps() {
    let [small, large] = [150, 474].map(|side: u16| {
        let (size, goal) = (Size::new(side, side), Cell::new(side - 6, side - 6));
        let is_sealed = |cell: Cell| {
            cell != goal && cell.row.abs_diff(goal.row).max(cell.col.abs_diff(goal.col)) < 5
        };
        let comb = FnMap::new(size, |cell| is_sealed(cell) || cell.col > 0 && cell.row % 3 > 0);
        let plateau = FnMap::new(size, is_sealed);
        let stripes =
            Costs::new(FnMap::new(size, |cell| Some(1 + 8 * i32::from(cell.row % 2))), 1..=9);
        let forms: [&dyn Rules; 4] =
            [&Four(Breakable(comb)), &Four(Breakable(plateau)), &Four(stripes), &Eight(stripes)];
        forms.map(|rules| steps_per_cell(rules, goal))
    });
    assert!(
        small.iter().zip(large).all(|(small, large)| large <= 1.5 * small),
        "{small:?}, {large:?}"
    );
}
