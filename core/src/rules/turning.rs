use super::contract::{Offset, Rules, forward};
use super::links::Links;
use super::neighbours::are_steps;
use super::structure::{BackingAway, Structure};
use crate::{Cell, Error, Heading, Size};

/// Other rules, with a cost for turning. The heading is a [state](Rules::states), so the solver needs
/// [storage](crate::cheapest::storage_len_with_states) for 4 states, or 8 with diagonals, and a
/// `max_cost` of the dearest move plus two quarter turns.
///
/// A move costs half a quarter turn more for each eighth of a circle between it and the move before,
/// the shorter way round. The first move is free of turning unless one is [`facing`](Self::facing)
/// some way, and no turn is needed at the goal.
///
/// ```
/// use gridhop_core::rules::{Four, Turning};
/// use gridhop_core::{Cell, Heading, Queue, Size, cheapest};
///
/// const SIZE: Size = Size::new(3, 3);
/// let mut storage = [0; cheapest::storage_len_with_states(SIZE, 1 + 2 * 5, 4)];
/// let mut queue = Queue::<48>::new();
/// let mut solver = cheapest::Solver::with_states(SIZE, 1 + 2 * 5, 4, &mut storage, &mut queue)?;
///
/// let rules = Turning::new(Four([[false; 3]; 3]), 5)?.facing(Heading::South)?;
/// let outcome = solver.search(&rules, Cell::new(0, 0), Cell::new(2, 2), None)?;
/// assert_eq!(outcome.found().map(|found| found.cost), Some(4 + 5));
/// assert_eq!(solver.route().and_then(|mut route| route.next()), Some(Cell::new(1, 0)));
/// # Ok::<(), gridhop_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Turning<R> {
    rules: R,
    move_scale: u32,
    /// The greatest h that can be scaled.
    max_h: u32,
    /// The cost of a turn from one heading that the rules have to the next.
    least_turn: u32,
    first: Option<Heading>,
}

impl<R: Rules> Turning<R> {
    /// `quarter_turn` is in the rules' own units: under [`Eight`](super::Eight) a step is 70, and
    /// with [`Clear`](super::Clear) round that, 560.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchHeading`] unless the moves are the four steps, or those and the four diagonals.
    /// With diagonals, [`Error::OddTurnCost`].
    #[inline]
    pub fn new(rules: R, quarter_turn: u32) -> Result<Self, Error> {
        Self::scaled(rules, 1, quarter_turn)
    }

    /// As [`new`](Self::new), with each move's cost multiplied by `move_scale`, so that a turn can
    /// cost a fraction of a step: 2 and 3 make it one and a half.
    #[inline]
    pub fn scaled(rules: R, move_scale: u32, quarter_turn: u32) -> Result<Self, Error> {
        let has_diagonals = rules.moves().len() == 8;
        let is_on_compass = |&(down, right): &Offset| {
            matches!((down, right), (0, -1 | 1) | (-1 | 1, 0))
                || has_diagonals && matches!((down, right), (-1 | 1, -1 | 1))
        };
        if !(has_diagonals || rules.moves().len() == 4)
            || !are_steps(&rules) && !rules.moves().iter().all(is_on_compass)
        {
            Err(Error::NoSuchHeading)
        } else if has_diagonals && quarter_turn % 2 == 1 {
            Err(Error::OddTurnCost)
        } else {
            Ok(Self {
                rules,
                move_scale,
                max_h: u32::MAX / move_scale.max(1),
                least_turn: quarter_turn >> u8::from(has_diagonals),
                first: None,
            })
        }
    }

    /// Sets the way that one faces at the start. `None` leaves the first move free of turning.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchHeading`] for a diagonal heading without diagonal moves.
    #[inline]
    pub fn facing(self, heading: impl Into<Option<Heading>>) -> Result<Self, Error> {
        let first = heading.into();
        if self.headings() == 4 && first.is_some_and(Heading::is_diagonal) {
            return Err(Error::NoSuchHeading);
        }
        Ok(Self { first, ..self })
    }

    #[inline]
    fn headings(&self) -> u8 {
        if self.rules.moves().len() == 8 { 8 } else { 4 }
    }

    /// A heading's place among those that the rules have, clockwise from north.
    #[inline]
    fn number_of(&self, heading: Heading) -> u8 {
        heading as u8 >> u8::from(self.headings() == 4)
    }

    /// A state holds the inner rules' state, above the heading's number.
    #[inline]
    fn split(&self, state: u8) -> (u8, u8) {
        (state >> self.headings().trailing_zeros(), state & (self.headings() - 1))
    }

    /// Adds the turn from the heading `before` to a step of the inner rules.
    #[inline]
    fn with_turn(&self, from: Cell, to: Cell, before: u8, (cost, inner): (u32, u8)) -> (u32, u8) {
        let headings = self.headings();
        let gap = |from: u16, to: u16| i32::from(to) - i32::from(from);
        let after = self.number_of(Heading::of_move(gap(from.row, to.row), gap(from.col, to.col)));
        let clockwise = after.wrapping_sub(before) & (headings - 1);
        let turn = self.least_turn.wrapping_mul(clockwise.min(headings - clockwise).into());
        let state = inner.wrapping_mul(headings) | after;
        (cost.wrapping_mul(self.move_scale).wrapping_add(turn), state)
    }
}

impl<R: Rules> Rules for Turning<R> {
    forward! { |self| self.rules;
        size() -> Size;
        moves() -> &[Offset];
        is_blocked(cell: Cell) -> bool;
        region(cell: Cell) -> u32;
        edits() -> u32;
        links() -> Option<&Links<'_>>;
        minds_corners() -> bool;
        has_long_diagonals() -> bool;
        backing_away() -> Option<&dyn BackingAway>;
    }

    /// With no turn.
    #[inline]
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        Some(self.rules.cost(from, to)?.wrapping_mul(self.move_scale))
    }

    /// A search refuses rules for which this saturates, so a move's own sums need not.
    #[inline]
    fn max_cost(&self) -> u32 {
        let about_turn = self.least_turn.saturating_mul(u32::from(self.headings() / 2));
        self.rules.max_cost().saturating_mul(self.move_scale).saturating_add(about_turn)
    }

    #[inline]
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        self.rules.lower_bound(from, to).min(self.max_h).wrapping_mul(self.move_scale)
    }

    /// There and back takes the dearest turn there is, and gains only a heading.
    #[inline]
    fn structure(&self) -> Structure<'_> {
        if self.rules.states() == 1 { Structure::NeverReverses } else { Structure::Any }
    }

    #[inline]
    fn states(&self) -> u16 {
        self.rules.states().saturating_mul(self.headings().into())
    }

    #[inline]
    fn step(&self, from: Cell, to: Cell, state: u8) -> Option<(u32, u8)> {
        let (inner, heading) = self.split(state);
        Some(self.with_turn(from, to, heading, self.rules.step(from, to, inner)?))
    }

    #[inline]
    fn step_backing_away(&self, from: Cell, to: Cell, state: u8) -> Option<(u32, u8)> {
        let (inner, heading) = self.split(state);
        Some(self.with_turn(from, to, heading, self.rules.step_backing_away(from, to, inner)?))
    }

    #[inline]
    fn may_start(&self, cell: Cell, state: u8) -> bool {
        let (inner, heading) = self.split(state);
        self.first.is_none_or(|first| self.number_of(first) == heading)
            && self.rules.may_start(cell, inner)
    }

    #[inline]
    fn may_end(&self, state: u8) -> bool {
        self.rules.may_end(self.split(state).0)
    }
}
