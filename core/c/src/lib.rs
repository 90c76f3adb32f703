//! gridhop-core for C and C++. cbindgen makes `include/gridhop.h` from this crate, so the comments
//! on what is exported are written for C. What every function asks of its caller is in `cbindgen.toml`.
#![no_std]
#![allow(unsafe_code, non_camel_case_types)]
#![allow(clippy::missing_safety_doc, reason = "the header says it once for all functions")]

mod any_rules;
mod cell;
mod cheapest;
mod clearance;
mod climb;
mod dispatch;
mod fewest;
mod jump;
mod map;
mod maze;
mod memory;
mod pointers;
mod prepared;
mod prepared_header;
mod regions;
mod results;
mod robot;
mod route;
mod rules;
mod square_unit;
mod status;
mod table;

pub use self::cheapest::{cheapest_bytes, cheapest_links_bytes};
pub use self::climb::climb_bytes;
pub use self::fewest::fewest_bytes;
pub use self::jump::jump_bytes;
pub use self::prepared::prepared_bytes;
pub use self::regions::regions_bytes;
pub use self::robot::robot_bytes;

/// No code can panic, so this is never called. A test checks that in each library.
#[cfg(all(feature = "standalone", not(test)))]
#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
