//! The trait that every search algorithm implements, and the one function that picks among them.
//!
//! To add an engine, implement [`Engine`] in a new file and give it an arm in [`choose`]. If it keeps
//! a new type of state between time slices, add that type to the list in `saved_states!`. An arm that
//! does not ask for `M::HAS_GOAL` must serve ranges and fields too.

use super::astar::{self, AStar};
use super::bucket_astar::{self, BucketAStar, Buckets};
#[cfg(not(target_os = "none"))]
use super::bucket_dijkstra::{self, BucketDijkstra};
use super::dimensions::Dimensions;
use super::fast::bitboard::{self, Bitboard};
use super::fast::block_jps::BlockJps;
use super::fast::jps::JumpPoints;
use super::fast::maze::{self, SmallMaze};
#[cfg(not(target_os = "none"))]
use super::fast::windows::{self, Windows};
use super::linked_astar::{self, LinkedAStar};
use super::mode::{Kind, Mode};
use super::moves::Moves;
use super::query::{Ends, Query};
use super::route::StoredRoute;
#[cfg(not(target_os = "none"))]
use super::sealed_goal::{self, GoalFlood};
use super::table_starts::{self, TableStarts};
use crate::rules::{Rules, Structure};
use crate::storage::Memory;
use crate::storage::records::{AnyWidth, Layout};
use crate::{Error, arch};

/// A search algorithm that can pause after any step.
///
/// For each query, [`Search`](super::search::Search) calls `begin` once, then `step` until that is no
/// longer [`Status::Paused`], and then, if there is an incumbent, `backtrace` until the route is whole.
/// A call [`spend`](crate::storage::spend)s one unit of `work` for each small piece that it does.
///
/// What an engine must do:
///
/// - Keep within [`Dimensions::record_bytes`], unless its arm in [`choose`] checks that there is more.
/// - Flag each block before it first writes there, or the next search will find its leavings.
///   [`Records::set`](crate::storage::records::Records::set) does that, and `rewrite` does not.
/// - Stop at [`Query::f_limit`]. `Search` then tells an unreachable goal from one that is over the limit,
///   as far as the engine has found out. Under a limit, two engines may differ in which they report.
/// - Find the same route with every size of queue, and neither panic nor hang, whatever the rules reply.
///
/// What it can reuse:
///
/// - [`Query::mark_starts`] and [`Query::mark_goals`] write the records of the ends. They also deal with
///   a start that is a goal.
/// - [`Layout::open`] makes an open record from f and a parent, which
///   [`join_parent`](super::dimensions::join_parent) packs. [`Layout::excess`] recovers f from its low bits.
/// - [`Tree::follow`](super::parents::Tree::follow) is a whole backtrace, if each node of the route
///   but the goal is closed. Each but the start must have its parent.
pub trait Engine {
    /// All that it keeps from one call to the next, beside what is in `memory`.
    type State: Saved;

    /// Puts the starts on the open list. The last search is still in `memory`, so any byte used here
    /// must first be [claimed](crate::storage::dirty_blocks::DirtyBlocks::claim).
    fn begin<M: Mode>(
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        ends: Ends<'_>,
    ) -> Result<Self::State, Error>;

    /// Expands nodes, and [offers](Query::offer_incumbent) each way into a goal. By now, the bytes
    /// that `begin` did not claim are zeros.
    fn step<M: Mode>(
        state: &mut Self::State,
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        work: &mut u32,
    ) -> Result<Status, Error>;

    /// Lengthens `route` backwards, and says whether it has come to a start. At first, `route` is the
    /// incumbent's goal alone. Its moves go into `memory`, where a [`Route`](super::Route) reads them.
    fn backtrace(
        state: &mut Self::State,
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        query: &Query,
        route: &mut StoredRoute,
        work: &mut u32,
    ) -> Result<bool, Error>;

    /// How to read the records that it leaves: the moves of a route, or after a range or a field, the
    /// parent of each closed node.
    #[inline]
    fn layout(dimensions: &Dimensions) -> Layout {
        dimensions.layout()
    }
}

/// Why [`Engine::step`] returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// The work of this time slice is spent.
    Paused,
    /// The open list is empty.
    Exhausted,
    /// Every open node's f has reached [`Query::f_limit`].
    ReachedLimit,
}

/// Where the costs are constants, only one of the copies is linked. A desktop leaves most work over costs to
/// windows, and the copies would only slow its build.
const HAS_A_COPY_FOR_EACH_WIDTH: bool = !arch::IS_DESKTOP && !cfg!(feature = "compact");

/// What [`choose`] gives for the engine that it picks.
pub trait Chosen {
    fn of<E: Engine>() -> Self;
}

/// Picks the fastest engine that suits a query. Inlined into the caller, where the rules are mostly
/// known, it folds to one arm. A program then links only the engines that its rules can need.
#[inline(always)]
pub fn choose<M: Mode, C: Chosen>(
    rules: &(impl Rules + ?Sized),
    dimensions: Dimensions,
    memory: &Memory<'_>,
    is_one_to_one: bool,
) -> C {
    // Conditions that are `const` come first, so that an engine which cannot be chosen is not compiled.
    if const { matches!(M::KIND, Kind::Relax) } {
        C::of::<TableStarts>()
    } else {
        choose_for_ends::<M, C>(rules, dimensions, memory, is_one_to_one)
    }
}

#[inline(always)]
fn choose_for_ends<M: Mode, C: Chosen>(
    rules: &(impl Rules + ?Sized),
    dimensions: Dimensions,
    memory: &Memory<'_>,
    is_one_to_one: bool,
) -> C {
    #[cfg(not(target_os = "none"))]
    if const { arch::IS_DESKTOP && Windows::serves::<M>() }
        && Windows::fits::<M>(rules, dimensions, memory, is_one_to_one)
    {
        return C::of::<Windows>();
    }
    if dimensions.has_links {
        return if const { M::HAS_GOAL } {
            C::of::<LinkedAStar>()
        } else {
            C::of::<AStar<Moves>>()
        };
    }
    if const { M::HAS_GOAL && arch::IS_DESKTOP }
        && is_one_to_one
        && BlockJps::fits(rules, dimensions, memory)
    {
        return C::of::<BlockJps>();
    }
    let structure = rules.structure();
    // Even with landmarks at hand, bitboards are faster than any engine that would use them.
    if const { M::HAS_GOAL && arch::IS_DESKTOP }
        && matches!(structure, Structure::PlainFour(_))
        && is_one_to_one
        && Bitboard::fits(dimensions)
    {
        return C::of::<Bitboard>();
    }
    // These have a heuristic built in.
    if const { M::HAS_GOAL } && !rules.has_own_heuristic() {
        match structure {
            Structure::PlainEight(_) if is_one_to_one && JumpPoints::fits(dimensions) => {
                return C::of::<AStar<JumpPoints>>();
            }
            Structure::Maze(_) if SmallMaze::fits(dimensions) => return C::of::<SmallMaze>(),
            #[cfg(not(target_os = "none"))]
            Structure::NeverReverses if arch::IS_DESKTOP && dimensions.states > 1 => {
                return match dimensions.layout().bits {
                    16 => C::of::<GoalFlood<u16>>(),
                    _ => C::of::<GoalFlood<AnyWidth>>(),
                };
            }
            _ => {}
        }
    }
    if Buckets::of::<M>(structure, dimensions).is_some() {
        return match dimensions.layout().bytes {
            1 => C::of::<BucketAStar<u8>>(),
            _ if const { !HAS_A_COPY_FOR_EACH_WIDTH } => C::of::<BucketAStar<AnyWidth>>(),
            2 => C::of::<BucketAStar<u16>>(),
            _ => C::of::<BucketAStar<u32>>(),
        };
    }
    #[cfg(not(target_os = "none"))]
    if const { arch::IS_DESKTOP && !matches!(M::KIND, Kind::Find) }
        && bucket_dijkstra::fits(dimensions)
        && rules.backing_away().is_none()
    {
        return C::of::<BucketDijkstra>();
    }
    // With the width as a constant, a micromouse's turn costs take a tenth less flash.
    if const { M::HAS_GOAL && HAS_A_COPY_FOR_EACH_WIDTH } && dimensions.layout().bits == 16 {
        return C::of::<AStar<Moves<u16>>>();
    }
    C::of::<AStar<Moves>>()
}

/// An engine's state, which a [`Solver`](super::Solver) can hold without knowing the engine.
pub trait Saved {
    fn save(self) -> SavedState;

    /// `None` if the state is of another type, because the rules changed between time slices.
    fn restore(saved: &mut SavedState) -> Option<&mut Self>;
}

macro_rules! saved_states {
    ($($(#[$cfg:meta])? $variant:ident($state:ty),)*) => {
        pub enum SavedState {
            NotBegun,
            $($(#[$cfg])? $variant($state),)*
        }

        $($(#[$cfg])? impl Saved for $state {
            #[inline]
            fn save(self) -> SavedState {
                SavedState::$variant(self)
            }

            #[inline]
            fn restore(saved: &mut SavedState) -> Option<&mut Self> {
                if let SavedState::$variant(state) = saved { Some(state) } else { None }
            }
        })*
    };
}

saved_states! {
    AStar(astar::State),
    BucketAStar(bucket_astar::State),
    Bitboard(bitboard::State),
    SmallMaze(maze::State),
    #[cfg(not(target_os = "none"))]
    BucketDijkstra(bucket_dijkstra::State),
    #[cfg(not(target_os = "none"))]
    GoalFlood(sealed_goal::State),
    LinkedAStar(linked_astar::State),
    TableStarts(table_starts::State),
    #[cfg(not(target_os = "none"))]
    Windows(windows::State),
}
