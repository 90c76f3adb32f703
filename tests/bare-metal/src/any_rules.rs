//! Every call of `rules`, `cheapest` and `fewest`, with each ready form and with unknown rules.

use core::hint::black_box;
use core::ops::RangeInclusive;

use gridhop_core::map::{BitMap, SliceMap};
use gridhop_core::rules::{
    Breakable, Costs, Eight, FnRules, Four, Ground, King, Knight, Maze, Offset, Rules,
};
use gridhop_core::{Cell, Error, Outcome, Queue, Size, cheapest, fewest};

use crate::searches::{any_slice, size};

fn any<T: Default>() -> T {
    black_box(T::default())
}

fn cell() -> Cell {
    black_box(Cell::new(0, 0))
}

fn cells() -> &'static [Cell] {
    any_slice()
}

fn keep<T>(value: T) {
    black_box(value);
}

fn visit(cell: Cell, total: u32) {
    keep((cell, total));
}

/// Any reply is possible, and each may differ from the last.
struct Unknown;

impl Rules for Unknown {
    fn size(&self) -> Size {
        size()
    }

    fn moves(&self) -> &[Offset] {
        any_slice()
    }

    fn cost(&self, _: Cell, _: Cell) -> Option<u32> {
        any()
    }

    fn max_cost(&self) -> u32 {
        any()
    }

    fn lower_bound(&self, _: Cell, _: Cell) -> u32 {
        any()
    }

    fn is_blocked(&self, _: Cell) -> bool {
        any()
    }
}

impl Ground for Unknown {
    fn extent(&self) -> Size {
        size()
    }

    fn entry_cost(&self, _: Cell) -> Option<u16> {
        any()
    }

    fn entry_costs(&self) -> RangeInclusive<u16> {
        any()..=any()
    }
}

pub fn run() -> Result<(), Error> {
    keep((cheapest::storage_len(size(), any()), fewest::storage_len(size())));
    keep(fewest::scratch_len(size()));

    let walls = BitMap::new(size(), any_slice())?;
    let numbers = SliceMap::<u16>::new(size(), any_slice())?;
    ask(&Four(&walls))?;
    ask(&Eight(&walls))?;
    ask(&King(Unknown))?;
    ask(&Knight(&walls))?;
    ask(&Four(Breakable(&walls)))?;
    ask(&Eight(Costs::new(&numbers, any()..=any())))?;
    ask(&Maze::new(size(), any_slice())?)?;
    ask(&FnRules::new(size(), any_slice(), any(), |_, _| any()))?;
    ask(&Unknown)
}

fn ask(rules: &impl Rules) -> Result<(), Error> {
    keep((rules.size(), rules.moves(), rules.max_cost(), rules.is_blocked(cell())));
    keep((rules.cost(cell(), cell()), rules.lower_bound(cell(), cell())));
    ask_cheapest(rules)?;
    ask_fewest(rules)
}

// Each call gets a solver in an unknown state, so that no order of calls is assumed.

fn ask_cheapest(rules: &impl Rules) -> Result<(), Error> {
    let mut queue = Queue::<64>::new();
    let mut solver = cheapest::Solver::new(size(), any(), any_slice(), black_box(&mut queue))?;
    keep(black_box(&mut solver).search(rules, cells(), cells(), any()).map(Outcome::found));
    keep(black_box(&mut solver).start(rules, cells(), cells(), any()));
    keep(black_box(&mut solver).advance(rules, any()));
    keep(black_box(&mut solver).nearest(rules, cells(), cell(), any()));
    keep(black_box(&mut solver).range(rules, cells(), any(), visit));
    keep(black_box(&mut solver).field(rules, cells(), any(), visit));
    keep(black_box(&mut solver).start_field(rules, cells(), any()));
    keep(black_box(&mut solver).spread(rules, any(), visit));
    keep(black_box(&mut solver).next_move(cell()));
    keep(black_box(&mut solver).route_to(cell()));
    if let Some(route) = black_box(&solver).route() {
        keep((route.start(), route.len()));
        route.for_each(keep);
    }
    Ok(())
}

fn ask_fewest(rules: &impl Rules) -> Result<(), Error> {
    let mut queue = Queue::<64>::new();
    let mut solver = fewest::Solver::new(size(), any_slice(), black_box(&mut queue))?;
    keep(black_box(&mut solver).search(rules, cells(), cells(), any(), any()));
    keep(black_box(&mut solver).start(rules, cells(), cells(), any(), any()));
    keep(black_box(&mut solver).advance(rules, any()));
    keep(black_box(&mut solver).range(rules, cells(), any(), any(), visit));
    if let Some(route) = black_box(&mut solver).route(rules, any_slice())? {
        keep(route.len());
        route.for_each(keep);
    }
    Ok(())
}
