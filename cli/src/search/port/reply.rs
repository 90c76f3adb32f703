//! Reads what a board sends, and believes only what its checksum covers.

use gridhop_core::judge::Checksum;
use gridhop_core::{Cell, Move, MoveKind};

use super::Info;
use crate::judge::Answer;

/// Far more than any line of a board.
const MAX_LINE_LEN: usize = 1024;
const MAX_INFO_LEN: usize = 16 * 1024;

/// What a line from the board means to the client.
#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    /// The answer to the request, with the route if one came.
    Answer(Answer),
    /// The answer to `route path` if there is a route: its cells, from the start on.
    Cells(Vec<Cell>),
    /// The reply to the request, if that was `info`.
    Info(Info),
    /// One more line of a route, which the answer has yet to vouch for.
    Move,
    /// The board's own words, which no checksum covers.
    Error(String),
    /// A line that makes no sense, or an answer with the wrong checksum.
    Damaged,
}

/// Reads the replies to one request.
pub struct ReplyReader {
    request: Checksum,
    /// Over the request and the lines of the reply so far.
    digest: Checksum,
    line: Vec<u8>,
    route: Vec<Move>,
    cells: Vec<Cell>,
    info: String,
}

impl ReplyReader {
    /// `request` is the bytes that the reply's checksum must begin with.
    pub fn new(request: &[u8]) -> Self {
        let mut digest = Checksum::default();
        digest.update(request);
        Self::after(digest)
    }

    fn after(request: Checksum) -> Self {
        let digest = request.clone();
        let (line, route, cells, info) = Default::default();
        Self { request, digest, line, route, cells, info }
    }

    /// Takes the next byte from the board. Notes, and `info` for other requests, give nothing.
    pub fn push(&mut self, byte: u8) -> Option<Reply> {
        if byte != b'\r' && byte != b'\n' && self.line.len() < MAX_LINE_LEN {
            self.line.push(byte);
            return None;
        }
        let line = String::from_utf8_lossy(&self.line).into_owned();
        self.line.clear();
        let reply = match line.split_once(": ") {
            None if line.is_empty() => return None,
            Some(("move", text)) if let Some(step) = parse_move(text) => {
                self.cover(&line);
                self.route.push(step);
                return Some(Reply::Move);
            }
            Some(("cells", text)) if let Some(cells) = parse_cells(text) => {
                self.cover(&line);
                self.cells.extend(cells);
                return Some(Reply::Move);
            }
            Some(("info", text)) if !text.contains("crc=") && self.info.len() < MAX_INFO_LEN => {
                self.cover(&line);
                self.info.extend([text, " "]);
                return None;
            }
            Some(("info", text)) => self
                .has_right_checksum(&line)
                .then(|| Reply::Info(Info::new(&(self.info.clone() + text)))),
            Some(("answer", _)) => Some(self.answer(&line).unwrap_or(Reply::Damaged)),
            Some(("note", _)) => None,
            Some(("error", text)) => Some(Reply::Error(text.to_owned())),
            _ => Some(Reply::Damaged),
        };
        *self = Self::after(self.request.clone());
        reply
    }

    fn cover(&mut self, line: &str) {
        self.digest.update(line.as_bytes());
        self.digest.update(b"\r\n");
    }

    fn has_right_checksum(&self, line: &str) -> bool {
        let Some((covered, crc)) = line.rsplit_once("crc=") else { return false };
        let mut digest = self.digest.clone();
        digest.update(covered.as_bytes());
        digest.update(b"crc=");
        crc == digest.to_string()
    }

    fn answer(&mut self, line: &str) -> Option<Reply> {
        let moves = match line.split(' ').find_map(|word| word.strip_prefix("moves="))? {
            "none" => None,
            number => Some(number.parse().ok()?),
        };
        let route = Some(std::mem::take(&mut self.route)).filter(|route| !route.is_empty());
        let (listed, reply) = match std::mem::take(&mut self.cells) {
            cells if cells.is_empty() => {
                (route.as_ref().map(Vec::len), Reply::Answer(Answer { moves, route }))
            }
            cells => (Some(cells.len() - 1), Reply::Cells(cells)),
        };
        let fits = listed.is_none_or(|listed| moves == Some(listed as u32));
        (fits && self.has_right_checksum(line)).then_some(reply)
    }
}

fn parse_cell(text: &str) -> Option<Cell> {
    let (row, col) = text.split_once(',')?;
    Some(Cell::new(row.parse().ok()?, col.parse().ok()?))
}

fn parse_cells(text: &str) -> Option<Vec<Cell>> {
    text.split(' ').map(parse_cell).collect()
}

/// Reads `KIND ROW,COL left BUDGET`.
fn parse_move(text: &str) -> Option<Move> {
    let (name, rest) = text.split_once(' ')?;
    let (cell, left) = rest.split_once(" left ")?;
    let kinds = [MoveKind::Step, MoveKind::Jump, MoveKind::Climb];
    Some(Move {
        to: parse_cell(cell)?,
        kind: kinds.into_iter().find(|kind| kind.name() == name)?,
        budget_left: left.parse().ok()?,
    })
}
