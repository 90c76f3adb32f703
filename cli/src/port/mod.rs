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
use crate::arg_values::parse_timeout;
use crate::case::{Answer, Case};

#[derive(clap::Args)]
#[group(id = "board")]
#[command(next_help_heading = "Board")]
pub struct Args {
    /// Let the board on this serial port do the solving, such as /dev/ttyACM0 or COM3
    #[arg(long)]
    pub port: Option<String>,
    /// The port's speed; 0 for a pseudo-terminal on macOS
    #[arg(long, value_name = "RATE", default_value_t = 115_200, requires = "port")]
    baud: u32,
    /// How long the board may stay silent over a case before it is sent again
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_timeout, requires = "port", allow_negative_numbers = true)]
    timeout: Duration,
}

pub struct Board {
    port: String,
    client: Client<SerialWire>,
}

impl Board {
    /// `None` without `--port`.
    pub fn connect(args: &Args) -> Result<Option<Self>> {
        let Some(port) = args.port.clone() else { return Ok(None) };
        let wire = SerialWire::open(&port, args.baud)?;
        // A random start keeps this run's replies apart from those of the one before.
        let sequence = RandomState::new().hash_one(()) as u32;
        let client = Client::connect(wire, args.timeout, sequence).with_context(|| port.clone())?;
        Ok(Some(Self { port, client }))
    }

    pub fn answer(&mut self, case: &Case, with_route: bool) -> Result<Answer> {
        self.client.answer(case, with_route).with_context(|| self.port.clone())
    }
}
