//! `--port`: a board does the solving. docs/protocol.md has what goes over the wire.

mod client;
mod info;
pub mod reply;
mod wire;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::{Context, Result};

pub use self::client::Client;
pub use self::info::Info;
use self::wire::SerialWire;
pub use self::wire::Wire;
use crate::case::{Answer, Case};

pub struct Board {
    port: String,
    client: Client<SerialWire>,
}

impl Board {
    pub fn connect(port: &str, baud: u32, timeout: Duration) -> Result<Self> {
        let (wire, port) = (SerialWire::open(port, baud)?, port.to_owned());
        // A random start keeps this run's replies apart from those of the one before.
        let sequence = RandomState::new().hash_one(()) as u32;
        let client = Client::connect(wire, timeout, sequence).with_context(|| port.clone())?;
        Ok(Self { port, client })
    }

    pub fn answer(&mut self, case: &Case, with_route: bool) -> Result<Answer> {
        self.client.answer(case, with_route).with_context(|| self.port.clone())
    }
}
