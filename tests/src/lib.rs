//! What the tests and benchmarks share.

pub mod cli;
pub mod oracle;
pub mod rules;
