//! The real firmware images, built and emulated by the documented script.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serialport::SerialPort;

use crate::cli::workspace;

/// The speed to ask of a pseudo-terminal.
pub const PTY_BAUD: u32 = if cfg!(target_os = "macos") { 0 } else { 115_200 };

/// `embedded-demo/board ACTION BOARD`.
pub fn board_script(action: &str, board: &str) -> Command {
    let mut command = Command::new(workspace().join("embedded-demo/board"));
    command.args([action, board]).env("CARGO_TERM_QUIET", "true");
    command
}

/// A process that ends with its owner.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// A board in QEMU, with its serial line on a pseudo-terminal.
pub struct Emulator {
    /// The pseudo-terminal's path.
    pub port: String,
    /// Once the port has been closed, QEMU looks at it only every second.
    _held_open: File,
    _qemu: Process,
}

impl Emulator {
    /// Builds and starts `board`, with further arguments for QEMU.
    pub fn start(board: &str, arguments: &[&str]) -> Self {
        let mut command = board_script("pty", board);
        command.args(arguments).stdin(Stdio::null()).stdout(Stdio::piped());
        let mut qemu = Process(command.spawn().expect("the script starts"));
        let mut line = String::new();
        let stdout = qemu.0.stdout.as_mut().expect("stdout is piped");
        BufReader::new(stdout).read_line(&mut line).expect("QEMU writes text");
        let port = line.split(' ').find(|word| word.starts_with("/dev/"));
        let port = port.expect("QEMU starts and names its port").to_owned();
        let held_open = File::open(&port).expect("the port opens");
        Self { port, _held_open: held_open, _qemu: qemu }
    }

    /// Opens the port as a terminal program would, and waits until the board listens.
    pub fn terminal(&self) -> Terminal {
        let port = serialport::new(&self.port, PTY_BAUD).timeout(Duration::from_millis(500));
        let mut terminal = Terminal(BufReader::new(port.open().expect("the port is free")));
        // What comes before the UART is enabled is lost.
        let listens = (0..240).any(|_| {
            terminal.send(b"\x03");
            let mut lines = terminal.0.by_ref().lines().map_while(Result::ok);
            lines.any(|line| line == "note: ready")
        });
        assert!(listens, "the board never answers Ctrl-C");
        terminal.0.get_mut().set_timeout(Duration::from_secs(120)).expect("the timeout is set");
        terminal
    }
}

/// A serial line to type on and read from.
pub struct Terminal(BufReader<Box<dyn SerialPort>>);

impl Terminal {
    /// Sends `bytes` as they are.
    pub fn send(&mut self, bytes: &[u8]) {
        self.0.get_mut().write_all(bytes).expect("the board reads");
    }

    /// Reads up to the next line that starts with `start`, and returns that line.
    pub fn line(&mut self, start: &str) -> String {
        let mut lines = self.0.by_ref().lines().map(|line| line.expect("the board writes text"));
        lines.find(|line| line.starts_with(start)).expect("the port stays open")
    }

    /// The number that `info` gives for `name`, which must be on its last line.
    pub fn info(&mut self, name: &str) -> usize {
        self.send(b"info\r");
        let line = self.line("info: height");
        let value = line.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
        value.and_then(|value| value.parse().ok()).expect("info has the number")
    }
}
