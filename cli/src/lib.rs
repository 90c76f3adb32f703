//! The inside of the `gridhop` command, open to this workspace's tests, benchmarks and fuzzers.
//!
//! It is not a stable interface. To link the searches, use `gridhop-core`.
//!
//! Data goes from `read` through `question` and `search` to `show`, and `commands` leads it. Each
//! of those imports only from the steps before it, and from `case` and `system`.
#![doc(hidden)]
#![allow(missing_docs)]

pub mod case;
mod commands;
pub mod question;
pub mod read;
pub mod search;
mod show;
mod system;

pub use self::commands::{generate, main};
pub use self::search::port;
