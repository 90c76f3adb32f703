//! The command loop.

use embedded_hal::digital::OutputPin;
use embedded_io::{Read, Write};
use gridhop_core::Queue;
use gridhop_core::climb::MAX_PACKED_HEIGHT;

use crate::board::{Board, Stack};
use crate::capacity::Capacity;
use crate::command::{Command, Task};
use crate::judge::{self, Workspace};
use crate::led::{Status, StatusLed};
use crate::path::{PathCommand, PathLimits};
use crate::stop::{Failure, Stop};
use crate::terminal::{CTRL_D, Terminal};

const PROTOCOL: u32 = 1;

const HELP: [&str; 10] = [
    "path: draw the cheapest route on the rows of . # S G or digits, or the maze, that follow",
    "  an empty line ends the map; `from ROW,COL` and `to ROW,COL` may stand above it",
    "  words: four, eight, cut-corners, king or knight; turn 1.5; heading north; costs 1..20",
    "jump, climb: solve the judge's text that follows, from the next line on",
    "route path, route jump, route climb: the same, with a list of the moves",
    "info, info path WORDS: the board and its limits",
    "echo on, echo off: show what you type, or not",
    "Ctrl-D: end a text whose last line has no line end",
    "Ctrl-C: start afresh",
    "paste large cases one at a time",
];

/// Runs the console until `serial` reads 0 bytes, which a UART never does.
///
/// While nothing comes, `serial`'s `read` should fail with `TimedOut`
/// [`TICKS_PER_SECOND`](crate::TICKS_PER_SECOND) times a second: that is the console's only clock.
/// Any other error means that input was lost at that point. `led` is lit when high, and `storage`
/// has the length that [`Capacities::storage_len`](crate::Capacities::storage_len) gives.
pub fn serve<const N: usize>(
    board: &Board,
    serial: impl Read + Write,
    led: impl OutputPin,
    storage: &mut [u8],
    queue: &mut Queue<N>,
) {
    let mut hardware = (serial, StatusLed::new(led));
    let terminal = &mut Terminal::new(&mut hardware);
    let limits = PathLimits { walls: board.capacities.route_jump, storage_len: storage.len() };
    let mut workspace = Workspace { storage, queue };
    terminal.note(format_args!("gridhop on {} is ready; try `help`", board.name));
    let mut stop = await_command(terminal);
    loop {
        stop = match stop {
            Stop::Closed => return,
            Stop::Failed(failure) => discard(terminal, &failure),
            Stop::TextEnded => await_command(terminal),
            Stop::Cancelled => {
                terminal.show(Status::Ready);
                terminal.note(format_args!("ready"));
                await_command(terminal)
            }
            Stop::Command(command) => {
                terminal.show(Status::Ready);
                match command {
                    Command::Solve(task) => {
                        stop =
                            judge::run(terminal, &mut workspace, task, board.capacities.of(task));
                        continue;
                    }
                    Command::Path(_, Err(error)) => {
                        stop = Failure::BadOptions(error).into();
                        continue;
                    }
                    Command::Path(Some(style), Ok(options)) => {
                        let (storage, queue) = (&mut *workspace.storage, workspace.queue.as_mut());
                        stop = PathCommand { options, style, limits, storage, queue }.run(terminal);
                        continue;
                    }
                    Command::Path(None, Ok(options)) => limits.describe(&options, terminal.reply()),
                    Command::Info => info(terminal, board, limits, N),
                    Command::Help => {
                        HELP.iter().for_each(|line| terminal.note(format_args!("{line}")))
                    }
                    Command::Echo(on) => {
                        terminal.echo = on;
                        terminal.note(format_args!("echo is {}", if on { "on" } else { "off" }));
                    }
                }
                await_command(terminal)
            }
        };
    }
}

fn await_command(terminal: &mut Terminal<'_>) -> Stop {
    let mut is_blank = true;
    loop {
        match terminal.next() {
            Ok(Some(b'\n' | CTRL_D)) if !is_blank => return Failure::NotACommand.into(),
            Ok(Some(b'\n' | CTRL_D | b' ' | b'\t') | None) => {}
            Ok(Some(_)) => is_blank = false,
            Err(stop) => return stop,
        }
    }
}

fn discard(terminal: &mut Terminal<'_>, failure: &Failure) -> Stop {
    terminal.show(Status::Error);
    terminal.reply().line(format_args!("error: {failure}"));
    terminal.note(format_args!("discarding input until the next command or Ctrl-C"));
    loop {
        match terminal.next() {
            Ok(_) | Err(Stop::Failed(_)) => {}
            Err(stop) => return stop,
        }
    }
}

#[inline(never)]
fn info(terminal: &mut Terminal<'_>, board: &Board, limits: PathLimits, queue_len: usize) {
    let mut reply = terminal.reply();
    let (name, version) = (board.name, env!("CARGO_PKG_VERSION"));
    reply.line(format_args!("info: board={name} protocol={PROTOCOL} version={version}"));
    for task in Task::ALL {
        let Capacity { side, cells } = board.capacities.of(task);
        let (route, name) = (if task.with_route { "route-" } else { "" }, task.problem.name());
        reply.line(format_args!("info: {route}{name}-side={side} {route}{name}-cells={cells}"));
    }
    limits.list(&mut reply);
    let Stack { used, size } = (board.stack)();
    reply.finish(format_args!(
        "info: height={MAX_PACKED_HEIGHT} queue={queue_len} stack-used={used} stack-size={size}"
    ));
}
