//! The command loop.

use core::mem;

use embedded_hal::digital::OutputPin;
use embedded_io::{Read, Write};
use gridhop_core::Queue;
use gridhop_core::climb::MAX_PACKED_HEIGHT;

use crate::board::{Board, Stack};
use crate::capacity::Capacity;
use crate::command::{Command, Task};
use crate::editor::CTRL_D;
use crate::features::{self, HAS_CLIMB, HAS_JUDGE, HAS_JUMP, HAS_PATH};
use crate::judge::{self, Workspace};
use crate::led::{Status, StatusLed};
use crate::path::{PathCommand, PathLimits};
use crate::stop::{Failure, Stop};
use crate::terminal::Terminal;

const PROTOCOL: u32 = 1;

/// The silence after which a discarded line gets its note. The first tick may come at once.
const TICKS_AFTER_A_TYPO: u32 = 2;

/// Each line, and whether this firmware has what it describes.
const HELP: [(bool, &str); 12] = [
    (
        HAS_PATH,
        "path: draw the cheapest route on the rows of . # S G or digits, or the maze, that follow",
    ),
    (HAS_PATH, "  an empty line ends the map; `from ROW,COL` and `to ROW,COL` may stand above it"),
    (
        HAS_PATH,
        "  words: four, eight, cut-corners, king or knight; turn 1.5; heading north; costs 1..20",
    ),
    (HAS_JUMP, "jump: solve the text of Baekjoon problem 1600 that follows, from the next line on"),
    (
        HAS_CLIMB,
        "climb: solve the text of Baekjoon problem 19952 that follows, from the next line on",
    ),
    (true, "route COMMAND: the same as that command, with a list of the moves"),
    (true, "info, info path WORDS: the board and its limits"),
    (true, "echo on: show what you type; echo off: hide it, which is best for a large paste"),
    (true, "Backspace: take back the last character of the line"),
    (true, "Ctrl-D: end a text whose last line has no line end"),
    (true, "Ctrl-C: start afresh"),
    (true, "paste large cases one at a time"),
];

/// Runs the console until `serial` reads 0 bytes, which a UART never does.
///
/// While nothing comes, `serial`'s `read` should fail with `TimedOut`
/// [`TICKS_PER_SECOND`](crate::TICKS_PER_SECOND) times a second: that is the console's only clock.
/// Any other error means that input was lost at that point. `led` is lit when high, and `storage`
/// has the length that [`Capacities::storage_len`](crate::Capacities::storage_len) gives.
/// The [`serial`](crate::serial) module makes such a line from a HAL's port.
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
    terminal.note(format_args!(
        "gridhop on {} is ready; try `help`, and `echo on` to see what you type",
        board.name
    ));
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
                    Command::Solve(task) if !(HAS_JUDGE && features::has(task.problem)) => {
                        stop = Failure::NotBuilt(task.problem.name()).into();
                        continue;
                    }
                    Command::Path(Some(_), _) if !HAS_PATH => {
                        stop = Failure::NotBuilt("path").into();
                        continue;
                    }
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
                        for (_, line) in HELP.iter().filter(|(is_built, _)| *is_built) {
                            terminal.note(format_args!("{line}"));
                        }
                    }
                    Command::Echo(on) => {
                        terminal.editor.echo = on;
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

/// Reports `failure`, and drops all up to the next command. A paste must not get a reply to each of
/// its lines, so dropped lines get one note when the input falls silent.
fn discard(terminal: &mut Terminal<'_>, failure: &Failure) -> Stop {
    terminal.show(Status::Error);
    terminal.reply().line(format_args!("error: {failure}"));
    terminal.note(format_args!("discarding input until the next command or Ctrl-C"));
    let mut is_in_failed_line = terminal.editor.is_inside_line();
    let (mut is_blank, mut owes_note) = (true, false);
    loop {
        match terminal.next_within(TICKS_AFTER_A_TYPO) {
            Ok(Some(b'\n' | CTRL_D)) => {
                owes_note |= !is_blank;
                (is_blank, is_in_failed_line) = (true, false);
            }
            Ok(Some(b' ' | b'\t')) | Err(Stop::Failed(_)) => {}
            Ok(Some(_)) => is_blank = is_in_failed_line,
            Ok(None) if mem::take(&mut owes_note) => {
                terminal.note(format_args!("that was no command, so it was discarded; try `help`"));
            }
            Ok(None) => {}
            Err(stop) => return stop,
        }
    }
}

#[inline(never)]
fn info(terminal: &mut Terminal<'_>, board: &Board, limits: PathLimits, queue_len: usize) {
    let mut reply = terminal.reply();
    let (name, version) = (board.name, env!("CARGO_PKG_VERSION"));
    reply.line(format_args!("info: board={name} protocol={PROTOCOL} version={version}"));
    for task in Task::ALL.into_iter().filter(|task| features::has(task.problem)) {
        let Capacity { side, cells } = board.capacities.of(task);
        let (route, name) = (if task.with_route { "route-" } else { "" }, task.problem.name());
        reply.line(format_args!("info: {route}{name}-side={side} {route}{name}-cells={cells}"));
    }
    if HAS_PATH {
        limits.list(&mut reply);
    }
    let Stack { used, size } = (board.stack)();
    reply.finish(format_args!(
        "info: height={MAX_PACKED_HEIGHT} queue={queue_len} stack-used={used} stack-size={size}"
    ));
}
