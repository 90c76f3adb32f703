//! What the tests and benchmarks share.

pub mod chunks;
pub mod cli;
pub mod oracle;
pub mod rules;
