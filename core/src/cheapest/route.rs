//! How a finished route lies in the lent memory, and the iterator that reads it from there.

use core::fmt;
use core::iter::FusedIterator;

use super::dimensions::{Dimensions, Node, split_parent};
use super::far_ends;
use super::query::Incumbent;
use crate::rules::{MAX_MOVES, Offset, Rules};
use crate::storage::records::Layout;
use crate::{Cell, Found, arch};

/// A node's *next move* is encoded as its parent is, but leads forwards. It is the move's place in the
/// rules' table, and the state after that move.
#[derive(Clone, Copy)]
pub enum Format {
    /// The record of each node on the route has its next move in place of its parent.
    Moves,
    /// Only the first node of each straight run has one. Its value is the number of moves in the run.
    Runs,
    /// The steps are listed from this byte on, at two bits each, from the last to the first.
    StepList { first_byte: u32 },
}

/// A backtrace builds this up from the goal, so until it is over the route is only the last part.
#[derive(Clone, Copy)]
pub struct StoredRoute {
    pub found: Found,
    pub start_state: u8,
    /// The move that leads on from the start, and for how many moves. A start's record has no room
    /// for these.
    pub first_move: u16,
    pub first_run: u16,
    pub format: Format,
    /// It is set once the route takes one of the rules' [`Links`](crate::rules::Links). As a pointer, it
    /// keeps their code out of a program that has none.
    pub far_end: Option<FarEnd>,
}

/// See [`far_ends::offset_ahead`].
type FarEnd = fn(&[u8], &Dimensions, Cell, u16, (i16, i16)) -> (i16, i16);

impl StoredRoute {
    /// No moves, on the incumbent's goal.
    #[inline]
    pub fn new(incumbent: Incumbent) -> Self {
        let (found, start_state) = (incumbent.begin_route(), incumbent.state);
        Self {
            found,
            start_state,
            first_move: 0,
            first_run: 1,
            format: Format::Moves,
            far_end: None,
        }
    }

    #[inline]
    pub fn start(&self) -> Node {
        Node { cell: self.found.from, state: self.start_state }
    }

    /// Makes it begin on `node`, from which `run` moves by `next_move` lead to where it began.
    #[inline]
    pub fn prepend(&mut self, node: Node, next_move: u16, run: u16) {
        (self.found.from, self.start_state) = (node.cell, node.state);
        (self.first_move, self.first_run) = (next_move, run);
        self.found.moves = self.found.moves.wrapping_add(run.into());
    }

    /// Whether `rules` allow its ends, and each of its `cells` at the total that was found.
    #[inline]
    pub fn is_allowed(&self, mut cells: Route<'_>, rules: &(impl Rules + ?Sized)) -> bool {
        let (mut from, mut total) = (self.start(), 0_u32);
        while let Some(cell) = cells.next() {
            let step = match rules
                .links()
                .filter(|_| far_ends::is_link(cells.dimensions, cells.next_move))
            {
                Some(links) => {
                    let hops = links.hops_at(from.cell, false).filter(|hop| hop.to == cell);
                    let cost = hops.map(|hop| hop.cost).min().filter(|_| !rules.is_blocked(cell));
                    cost.map(|cost| (cost, from.state))
                }
                None if rules.backing_away().is_some() && rules.is_blocked(from.cell) => {
                    rules.step_backing_away(from.cell, cell, from.state)
                }
                None => rules.step(from.cell, cell, from.state),
            };
            let Some((cost, state)) = step else { return false };
            (from, total) = (Node { cell, state }, total.wrapping_add(cost));
        }
        total == self.found.cost && self.has_allowed_ends(rules)
    }

    #[inline]
    pub fn has_allowed_ends(&self, rules: &(impl Rules + ?Sized)) -> bool {
        rules.may_start(self.found.from, self.start_state) && !rules.is_blocked(self.found.to)
    }
}

/// The step of a [`Format::StepList`] after which so many are `left`.
#[inline]
pub fn read_step(list: &[u8], left: u32) -> u8 {
    list.get(left as usize / 4).map_or(0, |byte| byte >> (left % 4 * 2) & 3)
}

/// The counterpart of [`read_step`]. It returns the byte of the list that it wrote.
#[inline]
pub fn write_step(list: &mut [u8], left: u32, step: u8) -> Option<usize> {
    let (index, shift) = (left as usize / 4, left % 4 * 2);
    let byte = list.get_mut(index)?;
    *byte = *byte & !(3 << shift) | step << shift;
    Some(index)
}

/// The cells of a route, one for each move: the start is not among them, and the goal is the last.
///
/// It borrows only the solver, and each step takes a few instructions.
#[derive(Clone)]
pub struct Route<'a> {
    bytes: &'a [u8],
    moves: &'a [Offset; MAX_MOVES],
    dimensions: &'a Dimensions,
    layout: Layout,
    format: Format,
    far_end: Option<FarEnd>,
    start: Cell,
    at: Cell,
    /// The move in hand, for how many more moves it holds, and its encoding, which has the state after it.
    offset: (i16, i16),
    run: u32,
    next_move: u16,
    /// The length of the first run, until that has begun.
    first_run: Option<u16>,
    /// The moves after this run.
    later_moves: u32,
}

impl<'a> Route<'a> {
    #[inline]
    pub(super) fn new(
        stored: &StoredRoute,
        bytes: &'a [u8],
        dimensions: &'a Dimensions,
        layout: Layout,
        moves: &'a [Offset; MAX_MOVES],
    ) -> Self {
        let StoredRoute { found, first_move, first_run, format, far_end, .. } = *stored;
        let (start, at, later_moves) = (found.from, found.from, found.moves);
        let (offset, run, next_move) = ((0, 0), 0, first_move);
        let first_run = Some(first_run);
        Self {
            bytes,
            moves,
            dimensions,
            layout,
            format,
            far_end,
            start,
            at,
            offset,
            run,
            next_move,
            first_run,
            later_moves,
        }
    }

    /// For a route that has moves left.
    #[inline]
    fn begin_run(&mut self, (next_move, run): (u16, u32)) {
        let (down, right) = split_parent(next_move, self.moves).0;
        (self.offset, self.next_move) = ((down.into(), right.into()), next_move);
        if let Some(correct) = self.far_end {
            self.offset = correct(self.bytes, self.dimensions, self.at, next_move, self.offset);
        }
        self.run = run.max(1).min(self.later_moves);
        self.later_moves -= self.run;
        // Only broken rules lead off the map. The route then stays where it is.
        let far = |way: i16| way.wrapping_mul(self.run as i16);
        if !self.dimensions.size.contains(self.at.moved((far(self.offset.0), far(self.offset.1)))) {
            self.offset = (0, 0);
        }
    }

    /// The move that leads on from here, and for how many moves. After the first, so many are `left`.
    #[inline]
    fn next_run(&self, left: u32) -> (u16, u32) {
        if arch::IS_DESKTOP
            && let Format::StepList { first_byte } = self.format
        {
            let list = self.bytes.get(first_byte as usize..).unwrap_or_default();
            return (read_step(list, left).into(), 1);
        }
        let node = Node { cell: self.at, state: split_parent(self.next_move, self.moves).1 };
        let record = self.layout.read_low(self.bytes, self.dimensions.index(node));
        let run = if let Format::Runs = self.format { self.layout.value(record) } else { 1 };
        (self.layout.parent(record), run)
    }

    /// The start that it leaves from.
    pub fn start(&self) -> Cell {
        self.start
    }
}

impl Iterator for Route<'_> {
    type Item = Cell;

    // A call for each cell can add a fifth to a search by jump points. On a microcontroller, flash counts more.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline)]
    fn next(&mut self) -> Option<Cell> {
        if self.run == 0 {
            let left = self.later_moves.checked_sub(1)?;
            let first = self.first_run.take().map(|run| (self.next_move, run.into()));
            self.begin_run(first.unwrap_or_else(|| self.next_run(left)));
        }
        self.run -= 1;
        self.at = self.at.moved(self.offset);
        Some(self.at)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = (self.run + self.later_moves) as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Route<'_> {}
impl FusedIterator for Route<'_> {}

impl fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
