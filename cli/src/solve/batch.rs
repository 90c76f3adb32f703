//! Many queries in a row: output in portions, and a progress bar once the run proves long.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::respond::{Responder, Response};

/// A write for each answer would cost more than a short query.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);
const LONG_RUN: Duration = Duration::from_millis(500);

pub struct Batch<'a> {
    responder: &'a Responder<'a>,
    pending: Vec<Response<'a>>,
    flushed_at: Instant,
    bar: ProgressBar,
}

impl<'a> Batch<'a> {
    pub fn new(responder: &'a Responder<'a>, queries: usize) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} queries, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(queries as u64), ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
        Self { responder, pending: Vec::new(), flushed_at: Instant::now(), bar }
    }

    pub fn add(&mut self, response: Response<'a>) -> Result<()> {
        self.pending.push(response);
        self.bar.inc(1);
        if self.flushed_at.elapsed() < FLUSH_INTERVAL {
            return Ok(());
        }
        if self.bar.is_hidden() && self.bar.elapsed() >= LONG_RUN {
            // This target stays hidden unless it is a terminal.
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.flush()
    }

    pub fn flush(&mut self) -> Result<()> {
        self.bar.suspend(|| self.responder.print(&std::mem::take(&mut self.pending)))?;
        self.flushed_at = Instant::now();
        Ok(())
    }
}
