//! A sign of life at a terminal while one piece of work takes long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Runs `work`. If that passes a second, it shows a spinner and the time, and clears them at the end.
pub fn while_searching<T>(work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = mpsc::channel::<()>();
    let spin = move || {
        let style = ProgressStyle::with_template("{spinner} searching ({elapsed})");
        let bar = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
        let mut wait = DELAY;
        while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            bar.tick();
            wait = TICK;
        }
        if wait == TICK {
            bar.finish_and_clear();
        }
    };
    thread::scope(|scope| {
        // If there is no thread to be had, the work goes on without a spinner.
        let _ = thread::Builder::new().spawn_scoped(scope, spin);
        let _running = running;
        work()
    })
}
