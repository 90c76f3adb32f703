//! What an emulator prints, read so that a firmware that hangs fails its test.

use std::io::{BufRead, BufReader};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use gridhop_tests::qemu::Process;

/// The first line may have to wait for a build.
const TIMEOUT: Duration = Duration::from_secs(300);

pub struct Lines(Receiver<String>);

impl Lines {
    pub fn of(emulator: &mut Process) -> Self {
        let (sender, receiver) = mpsc::channel();
        let mut lines =
            BufReader::new(emulator.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        Self(receiver)
    }

    #[track_caller]
    pub fn next(&self) -> String {
        self.0.recv_timeout(TIMEOUT).expect("the emulator writes a line")
    }
}
