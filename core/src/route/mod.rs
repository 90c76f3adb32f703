//! A route as a robot wants it: a few straight legs, and not a list of cells.
//!
//! These adaptors take the start and the cells after it, from any search, and need no buffer.
//!
//! ```
//! use gridhop_core::{Cell, Heading, route};
//!
//! let start = Cell::new(0, 0);
//! let cells = [(0, 1), (0, 2), (0, 3), (1, 3)].map(Cell::from);
//!
//! let legs = route::legs(start, cells).map(|leg| (leg.heading, leg.moves));
//! assert!(legs.eq([(Some(Heading::East), 3), (Some(Heading::South), 1)]));
//!
//! let walls = [[false; 4]; 2];
//! assert!(route::smoothed(&walls, start, cells).eq([Cell::new(1, 3)]));
//! ```

mod check;
mod legs;
mod smoothed;

pub use self::check::is_clear;
pub use self::legs::{Leg, Legs, legs};
pub use self::smoothed::{Smoothed, smoothed};
