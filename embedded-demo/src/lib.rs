#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod board;
mod capacity;
mod command;
mod console;
mod editor;
mod features;
mod hardware;
mod judge;
mod led;
mod map_error;
mod path;
pub mod serial;
mod stop;
mod storage;
mod terminal;

pub use board::{Board, Capacities, Stack};
pub use capacity::Capacity;
pub use console::serve;
pub use led::{ActiveLow, NoLed};
pub use terminal::TICKS_PER_SECOND;
