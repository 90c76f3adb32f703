//! `--port`: a board does the solving. docs/protocol.md has what goes over the wire.

mod client;
mod info;
mod path;
pub mod reply;
mod wire;

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::{Context, Result};

pub use self::client::Client;
pub use self::info::Info;
use self::wire::SerialWire;
pub use self::wire::Wire;
use super::backend::Backend;
use super::{DistanceField, FieldUse, Found};
use crate::judge::{Answer, Case};
use crate::query::RouteQuery;

pub struct Board {
    port: String,
    /// A scenario has a search for each side of a shore, and they share the board.
    client: RefCell<Client<SerialWire>>,
}

impl Board {
    pub fn connect(port: &str, baud: u32, timeout: Duration) -> Result<Self> {
        let (wire, port) = (SerialWire::open(port, baud)?, port.to_owned());
        // A random start keeps this run's replies apart from those of the one before.
        let sequence = RandomState::new().hash_one(()) as u32;
        let client = Client::connect(wire, timeout, sequence).with_context(|| port.clone())?;
        Ok(Self { port, client: client.into() })
    }

    pub fn answer(&self, case: &Case, with_route: bool) -> Result<Answer> {
        self.client.borrow_mut().answer(case, with_route).with_context(|| self.port.clone())
    }
}

/// The board finds each route. Only the shading of a picture is `local`.
pub(super) struct OnBoard<'a> {
    pub board: &'a Board,
    pub local: Box<dyn Backend + 'a>,
}

impl Backend for OnBoard<'_> {
    fn find(&mut self, query: RouteQuery, _: u32, _: bool) -> Result<Option<Found>> {
        let Board { port, client } = self.board;
        client.borrow_mut().path(query).with_context(|| port.clone())
    }

    fn distance_field(
        &mut self,
        query: RouteQuery,
        budget: u32,
        field_use: FieldUse,
    ) -> Result<DistanceField> {
        self.local.distance_field(query, budget, field_use)
    }
}
