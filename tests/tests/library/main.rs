//! The core, through its public API.

mod api;
mod cases;
mod parser;
mod pins;
mod searches;
