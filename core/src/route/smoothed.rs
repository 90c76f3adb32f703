use core::iter::FusedIterator;

use super::legs::{Leg, Legs, legs};
use crate::Cell;
use crate::map::{Room, has_room};

/// Shortens the route from `start` through `cells` to straight lines at any angle, and gives the end
/// of each: the start is not among them, and the goal is the last.
///
/// Each line is [in sight](crate::map::in_sight) or is one of the route's own moves, and no short cut
/// has less [`Room`] than the part of the route that it replaces. The result is never longer than the
/// route, but need not be the shortest line there is. It knows nothing of costs or states.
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

impl<M: Room + ?Sized, I> Smoothed<'_, M, I> {
    /// If a line leads to the cell after so many moves of `leg`, the least room on the route to there.
    /// `least` is that up to the leg.
    fn line_to(&self, leg: &Leg, moves: u32, least: u32) -> Option<u32> {
        let on_leg = (0..=moves).map(|nth| self.map.room(leg.after(nth)));
        let least = on_leg.fold(least, u32::min);
        // Along the route itself, it is no short cut.
        let needed = if leg.from == self.at { 1 } else { least.max(1) };
        has_room(self.map, self.at, leg.after(moves), needed).then_some(least)
    }

    /// A number of moves that a line leads to, where none leads to the next.
    fn last_in_line(&self, leg: &Leg, least: u32) -> u32 {
        let (mut seen, mut hidden) = (0, leg.moves);
        while hidden - seen > 1 {
            let middle = seen + (hidden - seen) / 2;
            match self.line_to(leg, middle, least) {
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
        let (mut reached, mut least) = (None, u32::MAX);
        while let Some(leg) = self.rest.take().or_else(|| self.legs.next()) {
            if let Some(less) = self.line_to(&leg, leg.moves, least) {
                (reached, least) = (Some(leg.to), less);
            } else {
                let moves = self.last_in_line(&leg, least).max(reached.is_none().into());
                (reached, self.rest) = (Some(leg.after(moves)), leg.rest(moves));
                break;
            }
        }
        self.at = reached?;
        reached
    }
}

impl<M: Room + ?Sized, I: FusedIterator<Item = Cell>> FusedIterator for Smoothed<'_, M, I> {}
