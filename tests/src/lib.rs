//! What the tests and benchmarks share.

pub mod chunks;
pub mod cli;
pub mod console;
pub mod oracle;
pub mod qemu;
pub mod rules;
