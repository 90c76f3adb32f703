//! The inside of the `gridhop` command, open to this workspace's tests, benchmarks and fuzzers.
//!
//! It is not a stable interface. To link the searches, use `gridhop-core`.
//!
//! Data goes from `read` through `query` and `search` to `show`, and `commands` leads it. Each
//! of those imports only from the steps before it, and from `map`, `route`, `judge` and `system`.
#![doc(hidden)]
#![allow(missing_docs)]

mod check;
mod commands;
pub mod generate;
pub mod judge;
pub mod map;
pub mod query;
pub mod read;
pub mod route;
pub mod search;
mod show;
mod system;

pub use self::commands::main;
pub use self::search::port;
pub use self::system::memory::Allocator;
