#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod capacity;
mod command;
mod console;
mod hardware;
mod light;
mod path;
mod solve;
mod stop;
mod terminal;
mod text;

pub use capacity::{Capacities, Capacity};
pub use console::{Board, Stack, serve};
pub use light::NoLed;
pub use terminal::TICKS_PER_SECOND;
