use anyhow::{Result, bail};

use crate::case::{Answer, Case};

#[derive(clap::Args)]
#[group(id = "board")]
pub struct Args {
    /// Let the board on this serial port do the solving
    #[arg(long)]
    pub port: Option<String>,
}

pub struct Board;

impl Board {
    /// `None` without `--port`.
    pub fn connect(args: &Args) -> Result<Option<Self>> {
        Ok(args.port.as_ref().map(|_| Self))
    }

    pub fn answer(&mut self, _: &Case, _with_route: bool) -> Result<Answer> {
        bail!("--port is not built yet")
    }
}
