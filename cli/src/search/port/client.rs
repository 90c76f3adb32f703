//! The conversation with a board: shake hands, send a case, and start over if it goes wrong.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use gridhop_core::Size;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::path::Request;
use super::reply::{Reply, ReplyReader};
use super::{Info, Wire};
use crate::judge::{Answer, Case, write_cases};
use crate::query::RouteQuery;
use crate::search::Found;

const PROTOCOL: usize = 1;
const TRIES: u32 = 4;

/// How long a greeting waits for its reply. An idle board takes a few milliseconds.
const GREETING_WAIT: Duration = Duration::from_secs(2);

/// A larger write could block past any timeout when the other end stops reading.
const CHUNK_LEN: usize = 128;

/// Twice the time of a chunk at 115200 baud. There is no flow control, so a board that fell behind
/// once would do so on every try at the same pace.
const REST_IN_A_RETRY: Duration = Duration::from_millis(23);

/// Why one try failed.
enum Failure {
    Silence,
    Garbled,
    /// The board's own words.
    Refused(String),
    Unplugged(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WriteZero => Self::Silence,
            _ => Self::Unplugged(error),
        }
    }
}

/// A command and its text, about a grid of `size`.
struct Transfer {
    command: String,
    text: Vec<u8>,
    size: Size,
}

pub struct Client<W> {
    wire: W,
    timeout: Duration,
    sequence: u32,
    received: VecDeque<u8>,
    info: Info,
}

impl<W: Wire> Client<W> {
    /// Shakes hands. Requests are numbered from `sequence` on.
    pub fn connect(wire: W, timeout: Duration, sequence: u32) -> Result<Self> {
        let mut client =
            Self { wire, timeout, sequence, received: VecDeque::new(), info: Info::default() };
        client.info = client.shake_hands("info", TRIES, &progress_bar())?;
        let protocol = client.info.number("protocol")?;
        ensure!(
            protocol == PROTOCOL,
            "the board speaks protocol {protocol} and this gridhop {PROTOCOL}: update the older one"
        );
        Ok(client)
    }

    /// What the board said when hands were shaken.
    pub fn info(&self) -> &Info {
        &self.info
    }

    pub fn answer(&mut self, case: &Case, with_route: bool) -> Result<Answer> {
        self.info.check(case, with_route)?;
        let route = if with_route { "route " } else { "" };
        let (command, mut text) = (format!("{route}{}", case.grid.problem().name()), Vec::new());
        write_cases(&mut text, std::slice::from_ref(case))?;
        self.ask_with_retries(Transfer { command, text, size: case.grid.size() }, |reply| {
            let Reply::Answer(mut answer) = reply else { return None };
            if with_route && answer.moves == Some(0) {
                answer.route = Some(Vec::new());
            }
            (answer.route.is_some() == (with_route && answer.moves.is_some())).then_some(answer)
        })
    }

    /// The cheapest route, if there is one. No end of `question` is shut.
    pub fn path(&mut self, query: RouteQuery) -> Result<Option<Found>> {
        let request = Request::new(query, &self.info)?;
        let info = format!("info path {}", request.words);
        let limits = self.shake_hands(&info, TRIES, &progress_bar())?;
        request.check_size(self.info.board(), &limits)?;
        let (command, text) = (format!("route path {}", request.words), request.text().into());
        self.ask_with_retries(Transfer { command, text, size: request.size() }, |reply| match reply
        {
            Reply::Cells(cells) => request.priced(&cells).map(Some),
            Reply::Answer(Answer { moves: None, .. }) => Some(None),
            _ => None,
        })
    }

    /// Asks until a reply comes that has the right checksum, and that `accept` makes sense of.
    fn ask_with_retries<T>(
        &mut self,
        transfer: Transfer,
        accept: impl Fn(Reply) -> Option<T>,
    ) -> Result<T> {
        let (progress, timeout) = (progress_bar(), self.timeout);
        let mut tries = 0;
        loop {
            tries += 1;
            let reply = self.ask(&transfer, tries > 1, &progress);
            let cause = match reply.and_then(|reply| accept(reply).ok_or(Failure::Garbled)) {
                Ok(answer) => return Ok(answer),
                Err(Failure::Unplugged(error)) => return Err(unplugged(&error)),
                Err(Failure::Silence) => {
                    format!("the board was silent for {timeout:?}; see --timeout")
                }
                Err(Failure::Garbled) => "the reply was garbled or had a bad checksum".into(),
                Err(Failure::Refused(words)) => format!("the board said: {words}"),
            };
            ensure!(tries < TRIES, "no answer in {TRIES} tries; in the last, {cause}");
            progress.set_prefix(format!("try {} of {TRIES}: ", tries + 1));
            // The board may be busy with the case for as long as it may take to answer.
            let greetings = TRIES.max(timeout.div_duration_f32(GREETING_WAIT) as u32);
            // `info path` has a shorter reply than `info`, so a bad line is less likely to damage it.
            self.shake_hands("info path", greetings, &progress)
                .map_err(|error| error.context(cause))?;
        }
    }

    /// Sends Ctrl-C and some `info`. All that comes before that reply is stale, so it drains the line.
    fn shake_hands(&mut self, info: &str, greetings: u32, progress: &ProgressBar) -> Result<Info> {
        progress.set_message("calling the board");
        let wait = self.timeout.min(GREETING_WAIT);
        let mut heard = false;
        for _ in 0..greetings {
            let request = self.request(info);
            let greeting = [b"\x03echo off\n", &request[..]].concat();
            let mut reader = ReplyReader::new(&request);
            let deadline = Instant::now() + wait;
            let mut outcome = self.wire.send(&greeting, wait).map_err(Failure::from);
            while outcome.is_ok() {
                outcome = match self.next_byte(deadline).map(|byte| reader.push(byte)) {
                    Ok(Some(Reply::Info(info))) => return Ok(info),
                    other => other.map(|_| heard = true),
                };
            }
            if let Err(Failure::Unplugged(error)) = outcome {
                return Err(unplugged(&error));
            }
        }
        if heard {
            bail!(
                "what comes from the port is not a reply from gridhop's firmware: \
                 check --baud and the wiring, or wait if the board is busy with an earlier case"
            );
        }
        bail!(
            "the port is silent: check that the board runs gridhop's firmware, \
             or wait if it is busy with an earlier case"
        )
    }

    fn ask(
        &mut self,
        transfer: &Transfer,
        is_retry: bool,
        progress: &ProgressBar,
    ) -> Result<Reply, Failure> {
        let mut request = self.request(&transfer.command);
        request.extend(&transfer.text);
        let mut reader = ReplyReader::new(&request);
        // If part of the case goes missing, Ctrl-D makes the board say so and not wait.
        request.push(b'\x04');
        for (nth, chunk) in request.chunks(CHUNK_LEN).enumerate() {
            progress.set_message(format!("sending, {}%", 100 * nth * CHUNK_LEN / request.len()));
            if is_retry && nth > 0 {
                self.wire.rest(REST_IN_A_RETRY);
            }
            self.wire.send(chunk, self.timeout)?;
        }
        progress.set_message("the board is searching");
        let mut deadline = Instant::now() + self.timeout;
        let mut lines = 0;
        loop {
            match reader.push(self.next_byte(deadline)?) {
                None => {}
                // No route has more lines than the grid has cells.
                Some(Reply::Move) if lines < transfer.size.area() => {
                    lines += 1;
                    deadline = Instant::now() + self.timeout;
                    progress.set_message(format!("receiving the route, line {lines}"));
                }
                Some(Reply::Error(words)) => return Err(Failure::Refused(words)),
                Some(reply) => return Ok(reply),
            }
        }
    }

    /// A command line with a number of its own, which the checksum of its reply will cover.
    fn request(&mut self, command: &str) -> Vec<u8> {
        self.sequence = self.sequence.wrapping_add(1);
        format!("{command} #{}\n", self.sequence).into_bytes()
    }

    fn next_byte(&mut self, deadline: Instant) -> Result<u8, Failure> {
        if self.received.is_empty() {
            let timeout =
                deadline.checked_duration_since(Instant::now()).ok_or(Failure::Silence)?;
            let mut buffer = [0; 1024];
            let len = self.wire.receive(&mut buffer, timeout)?;
            self.received.extend(&buffer[..len]);
        }
        self.received.pop_front().ok_or_else(|| Failure::Unplugged(ErrorKind::UnexpectedEof.into()))
    }
}

fn unplugged(error: &io::Error) -> anyhow::Error {
    anyhow!("the port has gone: was the board unplugged? ({error})")
}

/// It shows only at a terminal, and clears itself before the answer is printed.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {prefix}{msg} ({elapsed})");
    let bar = ProgressBar::new_spinner()
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}
