//! What the tests and benchmarks share.

pub mod chunks;
pub mod cli;
pub mod console;
pub mod fickle;
pub mod oracle;
pub mod qemu;
pub mod rules;
pub mod six_maps;
#[cfg(unix)]
pub mod terminal;

/// Runs the Rust examples in the pages that belong to no package.
#[cfg(doctest)]
#[doc = concat!(include_str!("../../README.md"), include_str!("../../docs/library.md"))]
struct Pages;

#[cfg(doctest)]
#[doc = include_str!("released.md")]
struct Released;
