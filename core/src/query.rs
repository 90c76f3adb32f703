use crate::Cell;

/// What to search for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Query {
    /// The start.
    pub from: Cell,
    /// The goal.
    pub to: Cell,
    /// The most knight jumps for [`jump`](crate::jump), the strength for [`climb`](crate::climb).
    pub budget: u32,
}

/// One move of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Move {
    /// Where the move lands.
    pub to: Cell,
    /// How it gets there.
    pub kind: MoveKind,
    /// The jumps or strength left after it.
    pub budget_left: u32,
}

/// How a [`Move`] is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MoveKind {
    /// To one of the four neighbours, level or downhill.
    Step,
    /// A knight's jump.
    Jump,
    /// To a higher neighbour.
    Climb,
}

impl MoveKind {
    /// `"step"`, `"jump"` or `"climb"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::Jump => "jump",
            Self::Climb => "climb",
        }
    }
}

/// Where a search in time slices stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Progress {
    /// No result yet: advance again.
    Searching,
    /// The goal is this many moves away.
    Found(u32),
    /// The goal cannot be reached within the budget.
    Unreachable,
}

impl Progress {
    pub(crate) fn moves(self) -> Option<u32> {
        if let Self::Found(moves) = self { Some(moves) } else { None }
    }
}
