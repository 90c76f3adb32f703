//! Rules that break their contract get an error or a poor route, never a panic or a hang.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gridhop_core::rules::{FnRules, Four, Offset, Rules, STEPS};
use gridhop_core::{Cell, Error, Queue, Size, cheapest, fewest};

use crate::fickle::search_every_way;
use crate::worlds::erased;

const SIZE: Size = Size::new(9, 9);
const START: Cell = Cell::new(0, 0);

fn search(rules: &dyn Rules) -> Result<(), Error> {
    let (mut storage, mut queue) = ([0; cheapest::storage_len(SIZE, 9)], Queue::<8>::new());
    let mut solver = cheapest::Solver::new(SIZE, 9, &mut storage, &mut queue)?;
    solver.search(rules, START, SIZE.last_cell(), None).map(drop)
}

#[test]
fn replies_that_change_never_panic_or_hang() {
    let routes = |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let bytes: Vec<_> = (0..rng.usize(8..200)).map(|_| rng.u8(..)).collect();
        catch_unwind(|| search_every_way(&bytes)).unwrap_or_else(|_| panic!("with seed {seed}"))
    };
    assert!((0..5000).map(routes).sum::<usize>() > 5000, "most searches ended too early");
}

#[test]
fn a_cost_above_the_maximum_is_an_error() {
    assert_eq!(search(&FnRules::new(SIZE, &STEPS, 3, |_, _| Some(4))), Err(Error::BrokenRules));
}

#[test]
fn a_cost_that_is_left_out_is_an_error() {
    struct Forgetful;
    impl Rules for Forgetful {
        fn size(&self) -> Size {
            SIZE
        }
        fn moves(&self) -> &[Offset] {
            &STEPS
        }
        fn max_cost(&self) -> u32 {
            1
        }
    }
    assert_eq!(search(&Forgetful), Err(Error::BrokenRules));
    let (mut storage, mut queue) = ([0; fewest::storage_len(SIZE)], Queue::<8>::new());
    let mut solver = fewest::Solver::new(SIZE, &mut storage, &mut queue).unwrap();
    let outcome = solver.search(erased(&Forgetful), START, SIZE.last_cell(), 5, None);
    assert_eq!(outcome, Err(Error::BrokenRules));
}

#[test]
fn a_bound_that_is_too_high_is_an_error() {
    struct Hopeful;
    impl Rules for Hopeful {
        fn size(&self) -> Size {
            SIZE
        }
        fn moves(&self) -> &[Offset] {
            &STEPS
        }
        fn cost(&self, _: Cell, _: Cell) -> Option<u32> {
            Some(1)
        }
        fn max_cost(&self) -> u32 {
            9
        }
        fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
            2 * u32::from(from.row.abs_diff(to.row))
        }
    }
    assert_eq!(search(&Hopeful), Err(Error::BrokenRules));
}

#[test]
fn a_solver_is_sound_after_a_panic_in_a_callback() {
    let (rules, goal) = (Four([[false; 9]; 9]), SIZE.last_cell());
    let give_up: &mut dyn FnMut(Cell, u32) = &mut |_, far: u32| assert!(far < 5);
    let (mut storage, mut queue) = ([0; fewest::storage_len(SIZE)], Queue::<2>::new());

    let mut solver = cheapest::Solver::new(SIZE, 1, &mut storage, &mut queue).unwrap();
    catch_unwind(AssertUnwindSafe(|| solver.field(erased(&rules), START, None, &mut *give_up)))
        .unwrap_err();
    assert_eq!(solver.spread(erased(&rules), 1, &mut *give_up), Err(Error::NoSearch));
    assert_eq!(solver.search(erased(&rules), goal, START, None).unwrap().found().unwrap().cost, 16);

    let mut solver = fewest::Solver::new(SIZE, &mut storage, &mut queue).unwrap();
    catch_unwind(AssertUnwindSafe(|| solver.range(erased(&rules), START, 99, None, &mut *give_up)))
        .unwrap_err();
    assert_eq!(solver.advance(erased(&rules), 1), Err(Error::NoSearch));
    assert_eq!(
        solver.search(erased(&rules), goal, START, 99, None).unwrap().found().unwrap().moves,
        16
    );
}
