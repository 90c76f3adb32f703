//! What must be done before Ctrl-C, or another signal to stop, ends this process.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The exit code that shells report after Ctrl-C.
pub const INTERRUPTED: u8 = 130;

#[derive(PartialEq, Eq)]
pub enum Then {
    Stop,
    /// The process ends by itself, and soon.
    GoOn,
}

type Duty = Box<dyn FnMut() -> Then + Send>;

static DUTIES: Mutex<Vec<Duty>> = Mutex::new(Vec::new());

/// From now on, a signal to stop runs `duty` on another thread, unless an earlier duty says to go on.
pub fn on_signal(duty: impl FnMut() -> Then + Send + 'static) -> io::Result<()> {
    let mut duties = lock(&DUTIES);
    if duties.is_empty() {
        watch()?;
    }
    duties.push(Box::new(duty));
    Ok(())
}

/// Ignores poison, so that duties are still done while a panic unwinds.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn do_duties(stop: impl FnOnce()) {
    let mut duties = lock(&DUTIES);
    if duties.iter_mut().all(|duty| duty() == Then::Stop) {
        stop();
    }
}

#[cfg(unix)]
fn watch() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    let wanted = [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&it| !is_ignored(it));
    let mut signals = Signals::new(wanted)?;
    let serve = move || {
        for signal in &mut signals {
            // Only a death by the signal itself ends a shell's loop.
            do_duties(|| _ = emulate_default_handler(signal));
        }
    };
    std::thread::Builder::new().spawn(serve).map(drop)
}

/// `nohup` and a script's `&` start us with some signals ignored, and those must stay so.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn watch() -> io::Result<()> {
    ctrlc::set_handler(|| do_duties(|| std::process::exit(INTERRUPTED.into())))
        .map_err(io::Error::other)
}
