//! Standard output: each answer at once, or many in portions under a progress bar.

use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A write for each answer would cost more than a short query.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);
const LONG_RUN: Duration = Duration::from_millis(500);

pub struct Screen {
    out: BufWriter<UnderBar>,
    /// How many answers of a batch are yet to come.
    pending: u64,
    flushed_at: Instant,
}

impl Screen {
    /// A drawing loses its colours where they are not wanted.
    pub fn new(has_colour: bool) -> Self {
        let stdout: Box<dyn Write> =
            if has_colour { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
        let out = BufWriter::new(UnderBar { stdout, bar: ProgressBar::hidden() });
        Self { out, pending: 0, flushed_at: Instant::now() }
    }

    /// Announces a batch of this many answers.
    pub fn expect(&mut self, answers: usize) {
        self.pending = answers as u64;
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} queries, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(self.pending), ProgressDrawTarget::hidden());
        self.out.get_mut().bar = bar
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
    }

    pub fn answer(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        write(&mut self.out)?;
        self.pending = self.pending.saturating_sub(1);
        if self.pending > 0 && self.flushed_at.elapsed() < FLUSH_INTERVAL {
            return Ok(());
        }
        let bar = &self.out.get_ref().bar;
        if let Some(len) = bar.length() {
            bar.set_position(len - self.pending);
            if bar.is_hidden() && bar.elapsed() >= LONG_RUN {
                // This target stays hidden unless it is a terminal.
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
        }
        self.flushed_at = Instant::now();
        self.out.flush()
    }
}

/// Takes the bar off the terminal for each write.
struct UnderBar {
    stdout: Box<dyn Write>,
    bar: ProgressBar,
}

impl Write for UnderBar {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Standard output holds back the part of a line, which the bar would draw over.
        self.bar.suspend(|| self.stdout.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}
