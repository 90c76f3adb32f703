//! The core, through its public API.

mod api;
mod cases;
mod parser;
#[cfg(not(gridhop_chip))] // It runs no search.
mod pins;
mod routes;
mod searches;
