//! What a command shows on a pseudo-terminal.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::fd::OwnedFd;
use std::process::Command;
use std::thread;

/// Runs `command` with its standard output on `slave`, and gives its exit code and its lines.
///
/// Reading `master` can fail before the last line once `slave` is closed. So that stays open, and
/// a line of our own marks the end.
pub fn shown(command: &mut Command, master: OwnedFd, slave: OwnedFd) -> (Option<i32>, Vec<String>) {
    const END: &str = "the command has ended";
    let reader = thread::spawn(|| {
        let lines = BufReader::new(File::from(master)).lines().map(Result::unwrap);
        lines.take_while(|line| !line.ends_with(END)).collect()
    });
    let mut slave = File::from(slave);
    let status = command.stdout(slave.try_clone().unwrap()).status().unwrap();
    slave.write_all(format!("{END}\n").as_bytes()).unwrap();
    (status.code(), reader.join().unwrap())
}
