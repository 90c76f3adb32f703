//! Adapters from the serial ports that HALs offer to the one that [`serve`](crate::serve) takes.
//!
//! | The HAL's port has | Give [`with_delay`] or [`with_tick`] |
//! | --- | --- |
//! | `embedded-hal-nb`'s traits, and no buffer, like most UARTs | [`ReceiveBuffer::with`] |
//! | `embedded-hal-nb`'s traits, and a buffer or flow control | The port itself |
//! | `embedded-io`'s `Read`, `ReadReady` and `Write`, and a buffer or flow control | [`Io`] |
//!
//! ```
//! use embedded_hal::delay::DelayNs;
//! use embedded_hal_nb::serial::{Read, Write};
//! use gridhop_demo::serial::{self, ReceiveBuffer};
//!
//! static RECEIVED: ReceiveBuffer = ReceiveBuffer::new();
//!
//! fn on_uart_interrupt(rx: &mut impl Read) {
//!     RECEIVED.fill(rx);
//! }
//!
//! fn for_serve(tx: impl Write, delay: impl DelayNs) -> impl embedded_io::Read + embedded_io::Write {
//!     serial::with_delay(RECEIVED.with(tx), delay)
//! }
//! ```

mod buffer;
mod io;
mod timeout;

pub use self::buffer::{Lost, ReceiveBuffer};
pub use self::io::Io;
pub use self::timeout::{with_delay, with_tick};
