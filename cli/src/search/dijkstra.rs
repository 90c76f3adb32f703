//! Dijkstra's algorithm in floating point, for what the core's 32-bit totals cannot hold: a distance
//! field whose every digit is printed, and a route over costs that lie too far apart for one scale.
//!
//! A node is a cell and, if turns have a cost, the move that entered it. It takes nine bytes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use gridhop_core::rules::{Offset, Rules};
use gridhop_core::{Cell, Heading, Size};

use super::backend::Found;
use super::distance_field::DistanceField;
use super::prices::{Margin, Prices};
use crate::map::{Layer, WallGrid};
use crate::query::RouteQuery;

/// Marks a start. Any other parent has the index of its move in the high four bits, and the state
/// before the move in the low four.
const NO_PARENT: u8 = u8::MAX;

pub fn find(prices: &Prices, query: RouteQuery) -> Option<Found> {
    let mut search = Dijkstra::new(prices, Margin::Counted);
    let mut is_goal = WallGrid::open(search.size);
    query.goals.iter().for_each(|&goal| is_goal.set(goal, true));
    let (mut cell, mut state) = search.run(query, |cell| is_goal[cell])?;
    let mut backwards = Vec::new();
    while let parent = search.parents[search.node(cell, state)]
        && parent != NO_PARENT
    {
        backwards.push(cell);
        let (down, right) = prices.allowed.moves()[usize::from(parent >> 4)];
        (cell, state) = (moved(cell, (-down, -right)), parent & 15);
    }
    Some(Found::priced(query, cell, Some(backwards.into_iter().rev())))
}

pub fn distance_field(prices: &Prices, query: RouteQuery) -> DistanceField {
    let mut search = Dijkstra::new(prices, Margin::Ignored);
    search.run(query, |_| false);
    let Dijkstra { size, states, mut g, .. } = search;
    for index in 0..size.area() {
        g[index] = g[index * states..][..states].iter().copied().fold(f64::INFINITY, f64::min);
    }
    g.truncate(size.area());
    g.shrink_to_fit();
    DistanceField::real(Layer { size, cells: g })
}

struct Dijkstra<'a> {
    prices: &'a Prices<'a>,
    margin: Margin,
    size: Size,
    states: usize,
    g: Vec<f64>,
    parents: Vec<u8>,
}

impl<'a> Dijkstra<'a> {
    fn new(prices: &'a Prices<'a>, margin: Margin) -> Self {
        let (size, states) = (prices.allowed.size(), usize::from(prices.states()));
        let g = vec![f64::INFINITY; size.area() * states];
        Self { prices, margin, size, states, parents: vec![NO_PARENT; g.len()], g }
    }

    fn node(&self, cell: Cell, state: u8) -> usize {
        self.size.index(cell) * self.states + usize::from(state)
    }

    /// Closes nodes, the cheapest first, up to the first on a goal.
    fn run(&mut self, query: RouteQuery, is_goal: impl Fn(Cell) -> bool) -> Option<(Cell, u8)> {
        let (moves, has_turns) = (self.prices.allowed.moves(), self.states > 1);
        let middle = Cell::new(2, 2);
        let headings =
            Vec::from_iter(moves.iter().map(|&it| Heading::between(middle, moved(middle, it))));
        let turn = |from: u8, to: u8| match (headings[usize::from(from)], headings[usize::from(to)])
        {
            (Some(from), Some(to)) => {
                f64::from(from.eighths_to(to).abs()) * self.prices.quarter_turn / 2.0
            }
            _ => 0.0,
        };
        let (prices, margin) = (self.prices, self.margin);
        let ways_out = ways_out(&*prices.allowed, query.starts);
        let price = |from, to| match ways_out.get(&from) {
            None => prices.of_move(from, to, margin),
            Some(moves) if prices.allowed.is_blocked(to) && *ways_out.get(&to)? != moves + 1 => {
                None
            }
            Some(_) => prices.of_backing_away(from, to, margin),
        };
        // Floats that are not negative sort as their bits do, so the bits of g are the key.
        let mut open = BinaryHeap::new();
        for state in 0..self.states as u8 {
            let heading = query.heading().filter(|_| has_turns);
            if heading.is_none() || heading == headings[usize::from(state)] {
                for &start in query.starts {
                    let node = self.node(start, state);
                    self.g[node] = 0.0;
                    open.push(Reverse((0, start, state)));
                }
            }
        }
        while let Some(Reverse((key, from, state))) = open.pop() {
            let g = f64::from_bits(key);
            if g > self.g[self.node(from, state)] {
                continue;
            } else if is_goal(from) {
                return Some((from, state));
            }
            for (nth, &offset) in (0..).zip(moves) {
                let (to, after) = (moved(from, offset), if has_turns { nth } else { 0 });
                if self.size.contains(to)
                    && let node = self.node(to, after)
                    && self.g[node] > g
                    && let Some(price) = price(from, to)
                    && let total = g + price + turn(state, after)
                    && total < self.g[node]
                {
                    (self.g[node], self.parents[node]) = (total, nth << 4 | state);
                    open.push(Reverse((total.to_bits(), to, after)));
                }
            }
        }
        None
    }
}

/// The cells within the radius that a route may pass as it backs away, with the fewest moves to each.
fn ways_out(rules: &dyn Rules, starts: &[Cell]) -> BTreeMap<Cell, u32> {
    let mut ways_out = BTreeMap::new();
    let mut note = |cell, moves: u32| {
        ways_out.entry(cell).and_modify(|held| *held = moves.min(*held)).or_insert(moves);
    };
    for &start in starts.iter().filter(|&&start| rules.is_blocked(start)) {
        note(start, 0);
        rules.backing_away().inspect(|it| it.for_each_cell(start, &mut note));
    }
    ways_out
}

/// A move off the top or the left wraps round to a cell that is on no map.
fn moved(cell: Cell, (down, right): Offset) -> Cell {
    Cell::new(cell.row.wrapping_add_signed(down.into()), cell.col.wrapping_add_signed(right.into()))
}
