//! A read buffer that keeps enough of the past to quote the line of an error.

use std::io::{self, ErrorKind, Read};

use gridhop_core::judge::{MAX_LINE_LEN, Position};

const CHUNK_LEN: usize = 1 << 15;
const KEPT_LEN: usize = 2 * MAX_LINE_LEN as usize;

#[derive(Default)]
pub struct RecentText {
    bytes: Vec<u8>,
    /// The line ends that stood before `bytes`.
    lines_dropped: usize,
}

impl RecentText {
    /// Reads once, so that a typed line is not kept waiting, and returns how much came.
    pub fn read_more(&mut self, source: &mut impl Read) -> io::Result<usize> {
        if self.bytes.len() > 2 * KEPT_LEN {
            let dropped = self.bytes.len() - KEPT_LEN;
            self.lines_dropped +=
                line_ends(&self.bytes[..=dropped]).filter(|&end| end < dropped).count();
            self.bytes.drain(..dropped);
        }
        let mut chunk = [0; CHUNK_LEN];
        let len = loop {
            match source.read(&mut chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.bytes.extend_from_slice(&chunk[..len]);
        Ok(len)
    }

    pub fn last(&self, len: usize) -> &[u8] {
        &self.bytes[self.bytes.len() - len..]
    }

    /// As much of a line as has been read, if its start is still here.
    pub fn line(&self, number: u32) -> Option<String> {
        let start = match (number as usize).checked_sub(self.lines_dropped + 2) {
            Some(nth) => line_ends(&self.bytes).nth(nth)? + 1,
            None if self.lines_dropped == 0 => 0,
            None => return None,
        };
        let line = self.bytes[start..].split(|&byte| byte == b'\n' || byte == b'\r').next()?;
        Some(String::from_utf8_lossy(line).into_owned())
    }

    /// The place of the first character still here that is not white space.
    pub fn start(&self) -> Position {
        self.position(self.bytes.len() - self.bytes.trim_ascii_start().len())
    }

    /// The place after the last character that is not white space.
    pub fn end(&self) -> Position {
        self.position(self.bytes.trim_ascii_end().len())
    }

    fn position(&self, offset: usize) -> Position {
        let before = &self.bytes[..offset];
        let line = self.lines_dropped + line_ends(before).count() + 1;
        let in_line = &before[line_ends(before).last().map_or(0, |end| end + 1)..];
        let column = String::from_utf8_lossy(in_line).chars().count() + 1;
        Position { line: line.try_into().unwrap_or(u32::MAX), column: column as u32 }
    }
}

/// The index of the last byte of each line end.
fn line_ends(bytes: &[u8]) -> impl Iterator<Item = usize> {
    (0..bytes.len())
        .filter(|&at| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
}
