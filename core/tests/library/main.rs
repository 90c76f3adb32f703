//! `jump`, `climb` and the judge's parser, through the public API, against naive searches.

mod api;
mod case;
mod cases;
mod chunks;
#[path = "../common/mod.rs"]
mod common;
mod drawn_maze;
mod oracle;
mod parser;
mod replay;
mod routes;
mod searches;
