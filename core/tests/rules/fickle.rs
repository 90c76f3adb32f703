//! Rules that break their contract, and every query to put to them. Tests and a fuzzer share this.

use std::cell::Cell as Counter;
use std::ops::RangeInclusive;

use gridhop_core::cheapest::Table;
use gridhop_core::map::{FnMap, Prepared};
use gridhop_core::rules::{
    Eight, Four, Ground, King, Offset, Rules, STEPS, Structure, Turning, TwoWayMoves,
};
use gridhop_core::{Cell, Size, cheapest, fewest};

/// Far more than any search of these small maps asks.
const MOST_QUESTIONS: usize = 3_000_000;
const LARGEST: Size = Size::new(9, 9);

/// Takes each reply from the next of some bytes, round and round.
struct Fickle<'a> {
    bytes: &'a [u8],
    asked: Counter<usize>,
    moves: Vec<Offset>,
    /// Of some other map.
    prepared: &'a Prepared<'a>,
}

impl Fickle<'_> {
    fn setting(&self, nth: usize) -> u8 {
        self.bytes[nth % self.bytes.len()]
    }

    fn next(&self) -> u8 {
        let asked = self.asked.replace(self.asked.get() + 1);
        assert!(asked < MOST_QUESTIONS, "the search does not end");
        self.setting(asked)
    }

    /// Whether to break the part of the contract that `bit` stands for, this time.
    fn lies(&self, bit: u8) -> bool {
        self.setting(0) >> bit & 1 == 1 && self.next() < self.setting(1) / 8
    }

    fn number(&self) -> u32 {
        u32::MAX.unbounded_shr(u32::from(self.next() % 33))
    }
}

impl Rules for Fickle<'_> {
    fn size(&self) -> Size {
        let side = |nth| u16::from(if self.lies(0) { self.next() } else { self.setting(nth) } % 10);
        Size::new(side(2), side(3))
    }

    fn moves(&self) -> &[Offset] {
        if !self.lies(1) && self.setting(10).is_multiple_of(4) {
            return &STEPS;
        }
        let skipped = if self.lies(1) { self.next().into() } else { 2 };
        &self.moves[skipped % self.moves.len()..]
    }

    fn cost(&self, _: Cell, _: Cell) -> Option<u32> {
        let cost = if self.lies(2) { self.number() } else { u32::from(self.next()) % 4 };
        (self.next() > 40).then_some(cost)
    }

    fn max_cost(&self) -> u32 {
        if self.lies(3) { self.number() } else { [3, 600, 1][usize::from(self.setting(4) % 3)] }
    }

    fn lower_bound(&self, _: Cell, _: Cell) -> u32 {
        if self.lies(4) { self.number() } else { 0 }
    }

    fn is_blocked(&self, _: Cell) -> bool {
        self.lies(5)
    }

    fn structure(&self) -> Structure<'_> {
        let least = if self.lies(6) { self.number() } else { 1 };
        match if self.lies(6) { self.next() } else { self.setting(8) } % 12 {
            0..3 => Structure::TwoWay(TwoWayMoves { least_cost: least, max_delta_h: least }),
            3 => Structure::PlainFour(None),
            4 => Structure::PlainFour(Some(self.prepared)),
            5 => Structure::PlainEight(None),
            6 => Structure::PlainEight(Some(self.prepared)),
            9 => Structure::PlainCutCorners(Some(self.prepared)),
            7 => Structure::NeverReverses,
            8 => Structure::Maze(self.bytes),
            _ => Structure::Any,
        }
    }

    fn states(&self) -> u16 {
        if self.lies(7) {
            self.number() as u16
        } else {
            [1, 1, 1, 3][usize::from(self.setting(9) % 4)]
        }
    }

    fn step(&self, from: Cell, to: Cell, _: u8) -> Option<(u32, u8)> {
        Some((self.cost(from, to)?, if self.lies(7) { self.next() } else { self.next() % 3 }))
    }
}

/// The same under a ready form, whose faster search trusts more.
#[derive(Clone, Copy)]
struct Quicksand<'a>(&'a Fickle<'a>);

impl Ground for Quicksand<'_> {
    fn extent(&self) -> Size {
        self.0.size()
    }

    fn entry_cost(&self, _: Cell) -> Option<u16> {
        (self.0.next() > 40).then(|| if self.0.lies(2) { self.0.number() as u16 } else { 1 })
    }

    fn entry_costs(&self) -> RangeInclusive<u16> {
        let end = |honest| if self.0.lies(3) { self.0.number() as u16 } else { honest };
        end(1)..=end(1 + u16::from(self.0.setting(4) % 2))
    }
}

/// Puts every query to rules made from `bytes`. It panics if the core does, or goes on too long.
/// Returns how many of the searches found a route.
pub fn search_every_way(bytes: &[u8]) -> usize {
    if bytes.len() < 8 {
        return 0;
    }
    let offset = |&byte: &u8| ((byte % 5) as i8 - 2, (byte / 5 % 5) as i8 - 2);
    let moves = bytes.iter().cycle().skip(8).take(3 + usize::from(bytes[5] % 16)).map(offset);
    // Often of the size that the rules give, so that a search trusts it.
    let size =
        Size::new(u16::from(bytes[2] % 10).max(1), u16::from(bytes[3] % 10 + bytes[4] % 2).max(1));
    let other_map = FnMap::new(size, |cell| cell.col % 4 == cell.row);
    let mut storage = vec![0; Prepared::storage_len(size)];
    let prepared = &Prepared::new(&other_map, &mut storage).expect("it fits");
    let fickle = Fickle { bytes, asked: Counter::new(0), moves: moves.collect(), prepared };
    let ground = Quicksand(&fickle);
    let turning = Turning::scaled(Four(ground), 3, 2).expect("the steps have headings");
    let rules: [&dyn Rules; 6] =
        [&fickle, &fickle, &Four(ground), &Eight(ground), &King(ground), &turning];
    let cells: Vec<_> =
        bytes[..6].iter().map(|&b| Cell::new((b % 4).into(), (b / 64).into())).collect();
    let count = |shift: u8| [1, 1, 2, 3][usize::from(bytes[6] >> shift & 3)];
    let (from, to) = (&cells[..count(0)], &cells[3..3 + count(2)]);
    let rules = rules[usize::from(bytes[7] % 6)];
    [1, 6, 200].map(|len| ask(rules, from, to, &mut vec![0; len])).iter().sum()
}

fn ask(rules: &dyn Rules, from: &[Cell], to: &[Cell], queue: &mut [u32]) -> usize {
    let ignore: &mut dyn FnMut(Cell, u32) = &mut |_, _| {};
    let mut routes = 0;
    let mut take = |route: Option<&mut dyn Iterator<Item = Cell>>| {
        routes += usize::from(route.is_some());
        route.into_iter().flatten().for_each(|cell| assert!(LARGEST.contains(cell)));
    };
    let mut storage = vec![0; cheapest::storage_len_with_states(LARGEST, u32::MAX, 4)];
    let mut solver =
        cheapest::Solver::with_states(LARGEST, u32::MAX, 4, &mut storage, queue).expect("it fits");
    let _ = solver.start(rules, from, to, None);
    while solver.advance(rules, 3) == Ok(None) {}
    take(solver.route().as_mut().map(|route| route as _));
    let _ = solver.nearest(rules, from, to[0], Some(20));
    take(solver.route().as_mut().map(|route| route as _));
    let _ = solver.range(rules, from, None, &mut *ignore);
    for &cell in to {
        take(solver.route_to(cell).ok().flatten().as_mut().map(|route| route as _));
    }
    let _ = (solver.field(rules, to, None, &mut *ignore), solver.next_move(from[0]));
    let mut costs = [0u16; LARGEST.area()];
    let table = &mut Table::new(rules.size(), &mut costs).expect("it fits");
    let _ = (solver.range_costs(rules, from, None, table), solver.relax(rules, None, table));
    let _ = (solver.field_costs(rules, to, Some(9), table), table.downhill(rules, from[0]));

    let mut scratch = vec![7; fewest::scratch_len(LARGEST)];
    let mut solver = fewest::Solver::with_words(LARGEST, &mut storage, queue).expect("it fits");
    let _ = solver.range(rules, from, 9, None, &mut *ignore);
    let _ = solver.search(rules, from, to, 30, None);
    take(solver.route(rules, &mut scratch).ok().flatten().as_mut().map(|route| route as _));
    routes
}
