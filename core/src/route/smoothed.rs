use core::iter::FusedIterator;

use super::legs::{Leg, Legs, legs};
use crate::Cell;
use crate::map::{Room, all_touched};

/// Shortens the route from `start` through `cells` to straight lines at any angle, and gives the end
/// of each: the start is not among them, and the goal is the last.
///
/// Each line is [in sight](crate::map::in_sight) or is one of the route's own moves, so under
/// [`Clear`](crate::rules::Clear) it keeps the radius as the route does. A short cut has no
/// less [`Room`] at its tightest than the part of the route that it replaces, and nearly as much on
/// average. The result is never longer than the route, but need not be the shortest line there is. It
/// knows nothing of costs or states, so it may turn more sharply, and may cut out the way to a key.
pub fn smoothed<M: Room + ?Sized, I: IntoIterator<Item = Cell>>(
    map: &M,
    start: Cell,
    cells: I,
) -> Smoothed<'_, M, I::IntoIter> {
    Smoothed { map, legs: legs(start, cells), rest: None, at: start }
}

/// See [`smoothed`].
#[derive(Clone, Debug)]
pub struct Smoothed<'a, M: ?Sized, I> {
    map: &'a M,
    legs: Legs<I>,
    /// Of the leg on which the last waypoint lies.
    rest: Option<Leg>,
    at: Cell,
}

/// The room on some cells.
#[derive(Clone, Copy)]
struct Rooms {
    least: u32,
    sum: u64,
    count: u64,
}

impl Rooms {
    const NONE: Self = Self { least: u32::MAX, sum: 0, count: 0 };

    fn with(self, room: u32) -> Self {
        let sum = self.sum.saturating_add(room.into());
        Self { least: self.least.min(room), sum, count: self.count + 1 }
    }

    /// A line is never quite as roomy as a route that can bend, so it may fall short by an eighth.
    fn is_about_as_roomy_as(self, route: Self) -> bool {
        self.sum.saturating_mul(8 * route.count) >= route.sum.saturating_mul(7 * self.count)
    }
}

impl<M: Room + ?Sized, I> Smoothed<'_, M, I> {
    /// If a line leads to the cell after so many moves of `leg`, the room on the route to there.
    /// `before` is that up to the leg.
    fn line_to(&self, leg: &Leg, moves: u32, before: Rooms) -> Option<Rooms> {
        let route = (0..=moves).map(|nth| self.map.room(leg.after(nth))).fold(before, Rooms::with);
        let is_short_cut = leg.from != self.at;
        let (needed, mut line) = (if is_short_cut { route.least.max(1) } else { 1 }, Rooms::NONE);
        let is_free = all_touched(self.at, leg.after(moves), |cell| {
            line = line.with(self.map.room(cell));
            line.least >= needed
        });
        let is_roomy = is_free && (!is_short_cut || line.is_about_as_roomy_as(route));
        (is_roomy && self.map.fits_between(self.at, leg.after(moves))).then_some(route)
    }

    /// A number of moves that a line leads to, where none leads to the next.
    fn last_in_line(&self, leg: &Leg, before: Rooms) -> u32 {
        let (mut seen, mut hidden) = (0, leg.moves);
        while hidden - seen > 1 {
            let middle = seen + (hidden - seen) / 2;
            match self.line_to(leg, middle, before) {
                Some(_) => seen = middle,
                None => hidden = middle,
            }
        }
        seen
    }
}

impl<M: Room + ?Sized, I: Iterator<Item = Cell>> Iterator for Smoothed<'_, M, I> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let (mut reached, mut before) = (None, Rooms::NONE);
        while let Some(leg) = self.rest.take().or_else(|| self.legs.next()) {
            if let Some(rooms) = self.line_to(&leg, leg.moves, before) {
                (reached, before) = (Some(leg.to), rooms);
            } else {
                let moves = self.last_in_line(&leg, before).max(reached.is_none().into());
                (reached, self.rest) = (Some(leg.after(moves)), leg.rest(moves));
                break;
            }
        }
        self.at = reached?;
        reached
    }
}

impl<M: Room + ?Sized, I: FusedIterator<Item = Cell>> FusedIterator for Smoothed<'_, M, I> {}
