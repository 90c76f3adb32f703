//! Ctrl-C and the other signals to stop. They end the check at once, but a failure that was already
//! found is reported first.

use std::process;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use anyhow::{Context, Result};
use indicatif::WeakProgressBar;

use super::process::kill_all_then;
use crate::system::interrupt::{self, INTERRUPTED, Then};

#[derive(Default)]
pub struct Stop {
    is_deferred: AtomicBool,
    is_asked: AtomicBool,
}

impl Stop {
    /// From here on, a signal to stop kills every run, clears `bar` and ends this process.
    pub fn watch(bar: WeakProgressBar) -> Result<Arc<Self>> {
        let stop = Arc::new(Self::default());
        let shared = Arc::clone(&stop);
        let duty = move || {
            if !shared.is_deferred.load(SeqCst) || shared.is_asked.swap(true, SeqCst) {
                kill_all_then(|| {
                    bar.upgrade().inspect(|bar| bar.finish_and_clear());
                    process::exit(INTERRUPTED.into())
                });
            }
            Then::GoOn
        };
        interrupt::on_signal(duty).context("cannot watch for Ctrl-C")?;
        Ok(stop)
    }

    /// The next signal only sets [`is_asked`](Self::is_asked). The one after it ends the process.
    pub fn defer(&self) {
        self.is_deferred.store(true, SeqCst);
    }

    pub fn is_asked(&self) -> bool {
        self.is_asked.load(SeqCst)
    }
}
