use core::fmt;
use core::iter::FusedIterator;

use super::plan::{MOVE_BITS, Plan, RAY_WORD};
use super::tiles;
use super::trail::{Script, Trail, split};
use crate::rules::{MAX_MOVES, Offset, across};
use crate::{Cell, Size, arch};

/// The cells of a route, one for each move: the start is not among them, and the goal is the last.
///
/// It borrows only the solver, and each step takes a few instructions.
#[derive(Clone)]
pub struct Route<'a> {
    bytes: &'a [u8],
    moves: &'a [Offset; MAX_MOVES],
    script: Script,
    size: Size,
    /// The bytes of a word and of a cell, and the bits of a link.
    word_len: usize,
    cell_len: usize,
    link_mask: u32,
    start: Cell,
    at: Cell,
    /// The link in hand, and for how many more moves it holds.
    link: u32,
    run: u32,
    moves_left: u32,
}

impl<'a> Route<'a> {
    #[inline(always)]
    pub(super) fn new(
        bytes: &'a [u8],
        plan: Plan,
        moves: &'a [Offset; MAX_MOVES],
        trail: &Trail,
    ) -> Self {
        let (Trail { script, found, onward, run, .. }, word_len) =
            (*trail, plan.packing.bytes.into());
        let skipped =
            arch::short_cut(|| (script == Script::Moves).then(|| tiles::moves_at(plan.size)));
        Self {
            bytes: bytes.get(skipped.unwrap_or(0)..).unwrap_or_default(),
            moves,
            script,
            size: plan.size,
            word_len,
            cell_len: word_len * usize::from(plan.states),
            link_mask: (1 << plan.packing.link_bits) - 1,
            start: found.from,
            at: found.from,
            link: onward.into(),
            run: run.into(),
            moves_left: found.moves,
        }
    }

    /// The link that leads on from here, and for how many moves.
    #[inline(always)]
    fn read_on(&self) -> (u32, u32) {
        let listed = || {
            (self.script == Script::Moves).then(|| tiles::read_move(self.bytes, self.moves_left))
        };
        if let Some(link) = arch::short_cut(listed) {
            return (link.into(), 1);
        }
        // Whatever a word's width, all that a route needs lies in two bytes.
        let first = self.size.index(self.at) * self.cell_len
            + (self.link >> MOVE_BITS) as usize * self.word_len;
        let byte = |index| self.bytes.get(index).map_or(0, |&byte: &u8| u32::from(byte));
        let bits = byte(first) | byte(first.wrapping_add(1)) << 8;
        (
            bits & self.link_mask,
            if self.script == Script::Rays { RAY_WORD.value_of(bits) } else { 1 },
        )
    }

    /// The start that it leaves from.
    pub fn start(&self) -> Cell {
        self.start
    }
}

impl Iterator for Route<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.moves_left = self.moves_left.checked_sub(1)?;
        if self.run == 0 {
            (self.link, self.run) = self.read_on();
        }
        let next = across(self.at, split(self.moves, self.link as u16).0, false);
        self.run = self.run.wrapping_sub(1);
        // Only broken rules lead off the map.
        if self.size.contains(next) {
            self.at = next;
        }
        Some(self.at)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.moves_left as usize, Some(self.moves_left as usize))
    }
}

impl ExactSizeIterator for Route<'_> {}
impl FusedIterator for Route<'_> {}

impl fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
