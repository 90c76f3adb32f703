//! A sign of life at a terminal while one piece of work takes long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Runs `work`. If that passes a second, it shows a spinner and the time, and clears them at the end.
pub fn while_searching<T>(work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = mpsc::channel::<()>();
    let outlasts = move |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    thread::scope(|scope| {
        // If there is no thread to be had, the work goes on without a spinner.
        let _ = thread::Builder::new()
            .spawn_scoped(scope, || spin(ProgressDrawTarget::stderr(), outlasts));
        let _running = running;
        work()
    })
}

/// `outlasts` waits for a time, and says whether the work is still going on after it.
fn spin(screen: ProgressDrawTarget, mut outlasts: impl FnMut(Duration) -> bool) {
    let style = ProgressStyle::with_template("{spinner} searching ({elapsed})");
    let bar = ProgressBar::with_draw_target(None, screen)
        .with_style(style.expect("the template is valid"));
    let mut wait = DELAY;
    while outlasts(wait) {
        bar.tick();
        wait = TICK;
    }
    bar.finish_and_clear();
}

#[cfg(test)]
mod tests {
    use std::io::Result;
    use std::sync::{Arc, Mutex};

    use indicatif::{ProgressDrawTarget, TermLike};

    use super::{DELAY, TICK, spin};

    /// A terminal of one line.
    #[derive(Clone, Debug, Default)]
    struct Screen(Arc<Mutex<String>>);

    impl TermLike for Screen {
        fn width(&self) -> u16 {
            80
        }
        fn write_str(&self, text: &str) -> Result<()> {
            self.0.lock().unwrap().push_str(text);
            Ok(())
        }
        fn write_line(&self, text: &str) -> Result<()> {
            panic!("{text:?} would stay on the screen")
        }
        fn clear_line(&self) -> Result<()> {
            self.0.lock().unwrap().clear();
            Ok(())
        }
        fn move_cursor_up(&self, _: usize) -> Result<()> {
            Ok(())
        }
        fn move_cursor_down(&self, _: usize) -> Result<()> {
            Ok(())
        }
        fn move_cursor_right(&self, _: usize) -> Result<()> {
            Ok(())
        }
        fn move_cursor_left(&self, _: usize) -> Result<()> {
            Ok(())
        }
        fn flush(&self) -> Result<()> {
            Ok(())
        }
    }

    #[test]
    fn it_shows_only_after_the_delay_and_leaves_nothing_behind() {
        let expected = [(DELAY, false), (TICK, true), (TICK, true)];
        for last_wait in 1..=expected.len() {
            let (screen, mut waits) = (Screen::default(), Vec::new());
            spin(ProgressDrawTarget::term_like(Box::new(screen.clone())), |wait| {
                waits.push((wait, screen.0.lock().unwrap().contains("searching")));
                waits.len() < last_wait
            });
            assert_eq!(waits, expected[..last_wait]);
            assert_eq!(*screen.0.lock().unwrap(), "");
        }
    }
}
