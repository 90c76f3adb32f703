//! What the tests and benchmarks share.

#[path = "../../core/tests/library/chunks.rs"]
pub mod chunks;
pub mod cli;
pub mod console;
#[cfg(unix)]
pub mod instructions;
pub mod manual;
pub mod oracle;
pub mod qemu;
#[path = "../../core/tests/library/replay.rs"]
pub mod rules;
pub mod six_maps;
#[cfg(unix)]
pub mod terminal;

// The modules from the core's tests find their `Case` here.
mod case {
    pub use gridhop::judge::Case;
    pub use gridhop::map::Grid;
}

/// Runs the Rust examples in the pages that belong to no package.
#[cfg(doctest)]
#[doc = concat!(include_str!("../../README.md"), include_str!("../../docs/library.md"), include_str!("../../docs/games.md"))]
struct Pages;
