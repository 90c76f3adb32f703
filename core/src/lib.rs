#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

// Nothing here may panic, so slices are reached through `get` and a miss does nothing. The
// constructors size every slice, which makes a miss impossible. Debug builds assert that, and a link
// test proves the rest.

const _: () = assert!(usize::BITS >= 32, "an index into the largest grid needs 27 bits");

#[cfg(feature = "alloc")]
extern crate alloc;

mod arch;
mod breadth_first;
pub mod cheapest;
pub mod climb;
mod distance;
mod error;
pub mod fewest;
mod grid;
mod heading;
pub mod judge;
pub mod jump;
mod limits;
pub mod map;
mod miss;
mod outcome;
#[cfg(feature = "alloc")]
mod owned;
mod query;
mod queue;
pub mod route;
pub mod rules;
mod storage;
pub mod typed;

pub use breadth_first::{Engine, Searcher};
pub use distance::{Distance, UNREACHED};
pub use error::Error;
pub use grid::{Cell, MAX_SIDE, Size};
pub use heading::Heading;
pub use outcome::{Found, Outcome};
#[cfg(feature = "alloc")]
pub use owned::{FlowField, Grid, LinkList, Path, Pathfinder, Reachable, ToCell, ToCells};
pub use query::{Move, MoveKind, Progress, Query};
pub use queue::Queue;
