//! Which method a query gets, and how it packs its words. This goes by what the rules say of
//! themselves, so for most types of rules the compiler can tell, and links only what they need.

use super::errand::Bound;
use super::tiles;
use crate::rules::{MAX_COST, MAX_MOVES, MAX_STATES, Rules, STRAIGHT, Shape, are_steps};
use crate::storage::stacks::MOST_STACKS;
use crate::storage::words::Packing;
use crate::{Cell, Error, Size, arch};

/// What a search is for. As a constant, it leaves each loop only its own work.
pub type Purpose = u8;
pub const ROUTE: Purpose = 0;
pub const RANGE: Purpose = 1;
/// A range from the goals, against the moves.
pub const FIELD: Purpose = 2;

/// The low bits of a link are a move's place in the rules' table. Any others are a state.
pub const MOVE_BITS: u8 = MAX_MOVES.ilog2() as u8;
/// The link of every method but the heap, since they have at most eight moves and no states.
const SHORT_LINK: u8 = 3;
pub const RAY_WORD: Packing = Packing { bytes: 2, link_bits: SHORT_LINK };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// `by_heap`, for any rules.
    Heap,
    /// `by_heap`, with `rays` for moves.
    Rays,
    /// `by_layers`, for two-way rules with small costs.
    Layers,
    /// `tiles`, for one four-way trip past plain walls.
    Tiles,
}

/// What narrows the choice, beside the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    /// A route from one start to one goal.
    OneTrip,
    /// Costs, in any order.
    Costs,
    /// Costs, the least first.
    CostsInOrder,
    /// The starts have costs of their own, which may lie far apart.
    StartCosts,
}

impl Needs {
    #[inline(always)]
    pub fn of_route(ends: [&[Cell]; 2]) -> Self {
        if let [[_], [_]] = ends { Self::OneTrip } else { Self::Costs }
    }
}

/// A cell may be settled once for each estimate in its layer, so wider ones can be slower than a heap.
const WIDEST_LAYER: u32 = 64;

/// How estimates fall into layers.
#[derive(Clone, Copy)]
pub struct Spacing {
    /// Each layer holds `1 << shift` estimates.
    pub shift: u8,
    /// How many layers can be in use at once, rounded up to a power of two.
    pub stacks: u8,
    /// Whether the moves are the four steps, and then the least that one costs.
    pub are_steps: bool,
    pub least: u8,
}

impl Spacing {
    const NONE: Self = Self { shift: 0, stacks: 0, are_steps: false, least: 0 };

    /// `None` if a move spans too many layers.
    #[inline(always)]
    fn new(
        rules: &(impl Rules + ?Sized),
        least: u32,
        packing: Packing,
        needs: Needs,
    ) -> Option<Self> {
        let (most, are_steps) = (rules.max_cost(), are_steps(rules));
        let slope = if needs == Needs::CostsInOrder {
            0
        } else if are_steps {
            least
        } else {
            most
        };
        let most_rise = most.saturating_add(slope);
        // A layer is no wider than a move, and a word must tell a better offer from a worse one.
        let is_narrow = are_steps || needs == Needs::CostsInOrder && least < most;
        let room = (packing.values() / 2).saturating_sub(most.saturating_add(most));
        let widest = least.min(room).min(WIDEST_LAYER);
        let shift = if is_narrow { 0 } else { widest.checked_ilog2()? };
        let stacks = match most_rise.div_ceil(1 << shift) {
            ..4 => 4,
            4..8 => 8,
            8..16 => 16,
            16..32 => 32,
            32..MOST_STACKS => MOST_STACKS,
            _ => return None,
        };
        let least = if are_steps { least as u8 } else { 0 };
        (widest > 0).then_some(Self { shift: shift as u8, stacks: stacks as u8, are_steps, least })
    }

    #[inline(always)]
    pub fn bound(self, rules: &(impl Rules + ?Sized), bound: &Bound, cell: Cell) -> u32 {
        if self.are_steps {
            u32::from(self.least) * bound.steps_to_box(cell)
        } else {
            bound.by_rules(rules, cell)
        }
    }
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub size: Size,
    pub states: u16,
    pub method: Method,
    pub packing: Packing,
    pub spacing: Spacing,
}

#[inline(always)]
const fn state_bits(states: u16) -> u8 {
    (u16::BITS - states.saturating_sub(1).leading_zeros()) as u8
}

impl Plan {
    /// The heap's, whose memory serves every method. A move raises an estimate by at most twice
    /// `max_cost`, and a word must tell all of those apart.
    #[inline(always)]
    pub const fn for_any_rules(size: Size, max_cost: u32, states: u16) -> Self {
        let link_bits = MOVE_BITS + state_bits(states);
        let (one, two) = (Packing { bytes: 1, link_bits }, Packing { bytes: 2, link_bits });
        let packing = if states <= 1 && max_cost < one.values() / 2 {
            one
        } else if max_cost < two.values() / 2 {
            two
        } else {
            Packing { bytes: 4, link_bits }
        };
        Self { size, states, method: Method::Heap, packing, spacing: Spacing::NONE }
    }

    #[inline(always)]
    pub fn new(rules: &(impl Rules + ?Sized), needs: Needs) -> Self {
        let heap = Self::for_any_rules(rules.size(), rules.max_cost(), rules.states());
        let (bytes, is_one_trip) = (heap.packing.bytes, needs == Needs::OneTrip);
        let least = match rules.shape() {
            _ if heap.states != 1 || rules.moves().len() > 8 || needs == Needs::StartCosts => {
                return heap;
            }
            Shape::Any | Shape::Onward => return heap,
            Shape::PlainEight(_) if is_one_trip && bytes == 2 => return heap.by(Method::Rays, 2),
            Shape::PlainFour(_)
                if is_one_trip && let Some(plan) = arch::short_cut(|| tiles::plan(heap)) =>
            {
                return plan;
            }
            Shape::PlainFour(_) | Shape::Maze(_) => 1,
            Shape::PlainEight(_) => STRAIGHT,
            Shape::TwoWay { least } | Shape::FourOverCosts { least } => least,
        };
        let layers = heap.by(Method::Layers, bytes);
        Spacing::new(rules, least, layers.packing, needs)
            .map_or(heap, |spacing| Self { spacing, ..layers })
    }

    /// Said again where the method is known, this makes the words' layout a constant.
    #[inline(always)]
    pub fn by(self, method: Method, bytes: u8) -> Self {
        Self { method, states: 1, packing: Packing { bytes, link_bits: SHORT_LINK }, ..self }
    }

    /// As [`by`](Self::by), for layers.
    #[inline(always)]
    pub fn by_layers(self, rules: &(impl Rules + ?Sized), bytes: u8) -> Self {
        let are_steps = are_steps(rules);
        let spacing = Spacing {
            are_steps,
            shift: if are_steps { 0 } else { self.spacing.shift },
            ..self.spacing
        };
        Self { spacing, ..self.by(Method::Layers, bytes) }
    }

    /// Whether the two lay their memory out alike.
    #[inline(always)]
    pub fn is_same(&self, other: &Self) -> bool {
        let layout = |plan: &Self| {
            (plan.size, plan.states, plan.method, plan.packing.bytes, plan.spacing.stacks)
        };
        layout(self) == layout(other)
    }

    /// Whether the words and the heap's keys have the bits for such rules.
    #[inline(always)]
    pub fn check(self, max_cost: u32) -> Result<(), Error> {
        let sides = u32::from(self.size.rows) + u32::from(self.size.cols);
        let is_few = || self.states == 1 || sides << state_bits(self.states) <= 1 << 17;
        if !(1..=MAX_STATES).contains(&self.states) || !is_few() {
            Err(Error::TooManyStates)
        } else if max_cost > MAX_COST || max_cost >= self.packing.values() / 2 {
            Err(Error::CostTooGreat)
        } else {
            Ok(())
        }
    }

    /// The bytes of all the words.
    #[inline(always)]
    pub const fn words_len(self) -> usize {
        let (cells, per_cell) =
            (self.size.area(), self.states as usize * self.packing.bytes as usize);
        // The first case spares a chip a slow test for overflow.
        if per_cell <= 16 { cells.wrapping_mul(per_cell) } else { cells.saturating_mul(per_cell) }
    }

    #[inline(always)]
    pub fn node(self, cell: Cell, state: u8) -> usize {
        self.size.index(cell) * usize::from(self.states) + usize::from(state)
    }
}
