//! A route, stored at one byte a move. Each output decodes it as it writes.

use std::iter;

use gridhop_core::{Cell, Move, MoveKind};

use crate::map::Segment;

/// What a move is called in the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Step,
    Jump,
    Climb,
    /// Into a wall, or through one.
    Break,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Step, Self::Jump, Self::Climb, Self::Break];

    pub fn name(self) -> &'static str {
        match self {
            Self::Step => MoveKind::Step.name(),
            Self::Jump => MoveKind::Jump.name(),
            Self::Climb => MoveKind::Climb.name(),
            Self::Break => "break",
        }
    }
}

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RouteMove {
    pub from: Cell,
    pub to: Cell,
    pub kind: Kind,
}

impl RouteMove {
    #[inline]
    pub fn segment(self) -> Segment {
        Segment { from: self.from, to: self.to }
    }
}

/// No move goes further along a row or a column.
const REACH: u16 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    start: Cell,
    end: Cell,
    /// Each byte has the kind in its top two bits. Then come three bits each for the change of row
    /// and of column, with `REACH` added.
    moves: Vec<u8>,
}

impl Route {
    pub fn new(start: Cell) -> Self {
        Self { start, end: start, moves: Vec::new() }
    }

    /// A route of jump or climb.
    pub fn of_moves(start: Cell, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut route = Self::new(start);
        for Move { to, kind, .. } in moves {
            let kind = match kind {
                MoveKind::Jump => Kind::Jump,
                MoveKind::Climb => Kind::Climb,
                _ => Kind::Step,
            };
            route.push(to, kind);
        }
        route
    }

    #[inline]
    pub fn is_in_reach(from: Cell, to: Cell) -> bool {
        from != to && from.row.abs_diff(to.row).max(from.col.abs_diff(to.col)) <= REACH
    }

    pub fn push(&mut self, to: Cell, kind: Kind) {
        let part = |from: u16, to: u16| {
            assert!(from.abs_diff(to) <= REACH, "a move from {} is too long", self.end);
            (to + REACH - from) as u8
        };
        let offset = part(self.end.row, to.row) << 3 | part(self.end.col, to.col);
        self.moves.push((kind as u8) << 6 | offset);
        self.end = to;
    }

    pub fn start(&self) -> Cell {
        self.start
    }

    pub fn end(&self) -> Cell {
        self.end
    }

    pub fn moves(&self) -> u32 {
        self.moves.len() as u32
    }

    pub fn each_move(&self) -> impl Iterator<Item = RouteMove> + Clone {
        self.moves.iter().scan(self.start, |at, &code| {
            let moved = |from: u16, part: u8| from + u16::from(part & 7) - REACH;
            let to = Cell::new(moved(at.row, code >> 3), moved(at.col, code));
            let from = std::mem::replace(at, to);
            Some(RouteMove { from, to, kind: Kind::ALL[usize::from(code >> 6)] })
        })
    }

    /// From the start to the goal.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        iter::once(self.start).chain(self.each_move().map(|one_move| one_move.to))
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.moves.iter().filter(|&&code| code >> 6 == kind as u8).count()
    }
}
