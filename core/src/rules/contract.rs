//! The trait, and what it asks of those who implement it.

use super::links::Links;
use super::structure::{BackingAway, Structure, Terrain, TerrainCosts};
use crate::{Cell, Size};

/// A move, as rows down and columns right.
pub type Offset = (i8, i8);

/// The moves on a grid, and their costs.
///
/// Every method must give the same replies until a search, and its route, are done with. Rules
/// that break any part of this contract get [`Error::BrokenRules`](crate::Error::BrokenRules) or a
/// poor route, but never a panic or a hang.
///
/// ```
/// use gridhop_core::rules::{Offset, Rules, STEPS};
/// use gridhop_core::{Cell, Size};
///
/// /// One can drop off any ledge, but climb only one level at a time.
/// struct Ledges([[u8; 8]; 8]);
///
/// impl Rules for Ledges {
///     fn size(&self) -> Size {
///         Size::new(8, 8)
///     }
///     fn moves(&self) -> &[Offset] {
///         &STEPS
///     }
///     fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
///         let level = |cell: Cell| self.0[usize::from(cell.row)][usize::from(cell.col)];
///         let rise = level(to).saturating_sub(level(from));
///         (rise <= 1).then_some(1 + 2 * u32::from(rise))
///     }
///     fn max_cost(&self) -> u32 {
///         3
///     }
/// }
/// ```
///
/// Rules may wrap others and change their replies. A search goes by the wrapper's replies alone:
///
/// - Pass on each method on this page that you do not change, the provided ones too.
/// - If the inner rules have [`states`](Self::states), as [`Turning`](super::Turning) does, pass those
///   on and make your change in both `cost` and [`step`](Self::step). It is simpler to put `Turning`
///   round your own rules.
/// - The faster engines of the ready-made rules are not passed on. [`TwoWay`](super::TwoWay) wins some of
///   that speed back.
/// - Put [`Clear`](super::Clear) round your rules, and not inside them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a set of rules that gridhop can search",
    note = "rules are a way to move over a map, such as `Four(&map)` or `Eight(&map)`",
    note = "copy any map into a grid with `Grid::from_fn` (feature `alloc`), or read it in place with `map::FnMap`"
)]
pub trait Rules {
    /// The extent of the map.
    fn size(&self) -> Size;

    /// The moves that can be tried from any cell: at most [`MAX_MOVES`](crate::rules::MAX_MOVES).
    fn moves(&self) -> &[Offset];

    /// The cost of one move, or `None` if it is not allowed. 0 is a cost like any other.
    ///
    /// Both cells are on the map, and one of the [`moves`](Self::moves) leads from the one to the
    /// other.
    ///
    /// Only rules with two or more [`states`](Self::states) may leave this out. Any others then get
    /// [`Error::BrokenRules`](crate::Error::BrokenRules).
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        let _ = from;
        (!self.is_blocked(to)).then_some(u32::MAX)
    }

    /// No move costs more. It is at most [`MAX_COST`](crate::rules::MAX_COST), and sets the bytes
    /// that `cheapest` needs for a cell.
    fn max_cost(&self) -> u32;

    /// The heuristic: no route between the two cells costs less. The closer it is to the true cost, the
    /// less `cheapest` explores.
    ///
    /// It must be consistent: across a move from `from`, it may fall by no more than that move's cost,
    /// and rise by no more than [`max_cost`](Self::max_cost). The cost with no obstacles is such a bound, if each move
    /// has an opposite.
    fn lower_bound(&self, from: Cell, to: Cell) -> u32 {
        let _ = (from, to);
        0
    }

    /// Whether `cell` is a wall, on which no move from a free cell may land. As the only goal it is
    /// [`Error::Blocked`](crate::Error::Blocked), and as a start too unless one
    /// [`may_start`](Self::may_start) there.
    fn is_blocked(&self, cell: Cell) -> bool {
        let _ = cell;
        false
    }

    /// No moves lead between two free cells whose numbers differ, so `cheapest` answers such a query
    /// without a search. [`WithRegions`](super::WithRegions) gives rules these numbers.
    #[inline]
    fn region(&self, cell: Cell) -> u32 {
        let _ = cell;
        0
    }

    /// Further moves between any two cells, as [`Linked`](super::Linked) adds them. The other methods
    /// speak only of the [`moves`](Self::moves): a search corrects the heuristic and the regions itself.
    #[inline]
    fn links(&self) -> Option<&Links<'_>> {
        None
    }

    /// For the ready-made rules alone. It is not stable, and rules that wrap others must not pass it on.
    #[doc(hidden)]
    #[inline]
    fn structure(&self) -> Structure<'_> {
        Structure::Any
    }

    /// As `structure`: whether moves cost what their landing cell does, which `terrain_costs` then says.
    #[doc(hidden)]
    #[inline]
    fn terrain(&self) -> Option<Terrain> {
        None
    }

    /// For the square whose top left cell is `corner`, which is on the map.
    #[doc(hidden)]
    fn terrain_costs(&self, corner: Cell) -> TerrainCosts {
        let _ = corner;
        TerrainCosts::default()
    }

    /// As `structure`: whether `lower_bound` is better than the distance that the structure implies.
    #[doc(hidden)]
    #[inline]
    fn has_own_heuristic(&self) -> bool {
        false
    }

    /// As `structure`: a number that changes with each edit of the map, if that keeps count.
    #[doc(hidden)]
    #[inline]
    fn edits(&self) -> u32 {
        0
    }

    /// As `structure`: how a route may leave a start that is blocked. A search from there then asks
    /// `step_backing_away` for each move from a blocked cell.
    #[doc(hidden)]
    #[inline]
    fn backing_away(&self) -> Option<&dyn BackingAway> {
        None
    }

    /// As [`step`](Self::step), but it leaves the bound on backing away to the caller.
    #[doc(hidden)]
    #[inline]
    fn step_backing_away(&self, from: Cell, to: Cell, state: u8) -> Option<(u32, u8)> {
        let _ = (from, to, state);
        None
    }

    /// Whether a diagonal move needs both cells beside it to be free.
    /// [`Clear`](crate::rules::Clear) then keeps its distance at those as well.
    fn minds_corners(&self) -> bool {
        false
    }

    /// Whether a diagonal is driven along as a line, unlike a king's move, where only the cells count.
    /// [`Clear`](crate::rules::Clear) then keeps its radius all along it.
    fn has_long_diagonals(&self) -> bool {
        self.minds_corners()
    }

    /// How many states a traveller can be in, such as headings or sets of keys: from 1 to
    /// [`MAX_STATES`](crate::rules::MAX_STATES). They are numbered from 0.
    ///
    /// With more than one, `cheapest` asks [`step`](Self::step) and not [`cost`](Self::cost), and
    /// needs [storage for each](crate::cheapest::storage_len_with_states). Fields and `fewest` refuse
    /// such rules.
    ///
    /// ```
    /// use gridhop_core::rules::{Offset, Rules, STEPS};
    /// use gridhop_core::{Cell, Queue, Size, cheapest};
    ///
    /// /// A corridor with a key at one end and a door at the other. State 1 holds the key.
    /// struct Corridor(&'static [u8; 5]);
    ///
    /// impl Rules for Corridor {
    ///     fn size(&self) -> Size {
    ///         Size::new(1, 5)
    ///     }
    ///     fn moves(&self) -> &[Offset] {
    ///         &STEPS
    ///     }
    ///     fn max_cost(&self) -> u32 {
    ///         1
    ///     }
    ///     fn states(&self) -> u16 {
    ///         2
    ///     }
    ///     fn step(&self, _: Cell, to: Cell, state: u8) -> Option<(u32, u8)> {
    ///         match self.0[usize::from(to.col)] {
    ///             b'k' => Some((1, 1)),
    ///             b'D' if state == 0 => None,
    ///             _ => Some((1, state)),
    ///         }
    ///     }
    /// }
    ///
    /// const SIZE: Size = Size::new(1, 5);
    /// let mut storage = [0; cheapest::storage_len_with_states(SIZE, 1, 2)];
    /// let mut queue = Queue::<16>::new();
    /// let mut solver = cheapest::Solver::with_states(SIZE, 1, 2, &mut storage, &mut queue)?;
    /// let outcome = solver.search(&Corridor(b"k..D."), Cell::new(0, 2), Cell::new(0, 4), None)?;
    /// assert_eq!(outcome.found().map(|found| found.moves), Some(6));
    /// # Ok::<(), gridhop_core::Error>(())
    /// ```
    fn states(&self) -> u16 {
        1
    }

    /// As [`cost`](Self::cost), for a move that begins in `state`: its cost, and the state after it.
    #[inline]
    fn step(&self, from: Cell, to: Cell, state: u8) -> Option<(u32, u8)> {
        Some((self.cost(from, to)?, state))
    }

    /// Whether a route may begin on `cell` in `state`.
    #[inline]
    fn may_start(&self, cell: Cell, state: u8) -> bool {
        state == 0 && !self.is_blocked(cell)
    }

    /// Whether a route may end in `state`.
    fn may_end(&self, state: u8) -> bool {
        let _ = state;
        true
    }
}

/// Writes methods of [`Rules`] that only ask the rules in `$inner`. It is for gridhop's own packages.
#[doc(hidden)]
#[macro_export]
macro_rules! forward_rules {
    (|$self:ident| $inner:expr; $($method:ident($($name:ident: $type:ty),*) -> $reply:ty;)*) => {$(
        #[inline]
        fn $method(&$self, $($name: $type),*) -> $reply {
            $inner.$method($($name),*)
        }
    )*};
}
pub use forward_rules as forward;

/// Forwards all but `links` and `region`, for a wrapper that leaves each move as it is and so can keep
/// the fast engines.
macro_rules! forward_moves {
    (|$self:ident| $inner:expr) => {
        $crate::rules::forward! { |$self| $inner;
            size() -> $crate::Size;
            moves() -> &[$crate::rules::Offset];
            cost(from: $crate::Cell, to: $crate::Cell) -> Option<u32>;
            max_cost() -> u32;
            lower_bound(from: $crate::Cell, to: $crate::Cell) -> u32;
            is_blocked(cell: $crate::Cell) -> bool;
            structure() -> $crate::rules::Structure<'_>;
            terrain() -> Option<$crate::rules::Terrain>;
            terrain_costs(corner: $crate::Cell) -> $crate::rules::TerrainCosts;
            has_own_heuristic() -> bool;
            edits() -> u32;
            backing_away() -> Option<&dyn $crate::rules::BackingAway>;
            step_backing_away(from: $crate::Cell, to: $crate::Cell, state: u8) -> Option<(u32, u8)>;
            minds_corners() -> bool;
            has_long_diagonals() -> bool;
            states() -> u16;
            step(from: $crate::Cell, to: $crate::Cell, state: u8) -> Option<(u32, u8)>;
            may_start(cell: $crate::Cell, state: u8) -> bool;
            may_end(state: u8) -> bool;
        }
    };
}
pub(super) use forward_moves;

impl<R: Rules + ?Sized> Rules for &R {
    forward_moves! { |self| **self }
    forward! { |self| **self;
        links() -> Option<&Links<'_>>;
        region(cell: Cell) -> u32;
    }
}
