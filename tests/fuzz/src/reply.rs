//! The client's reply reader: it believes no answer whose checksum is wrong.
//!
//! The fuzzer could not guess a checksum, so a line that ends in `crc=` is given the right one.

use crc::{CRC_32_ISO_HDLC, Crc};
use gridhop::port::reply::{Reply, ReplyReader};

const REQUEST: &[u8] = b"jump #1\r0\r1 1\r0\r";
/// The reader cuts longer lines into several.
const LONG_LINE: usize = 1000;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Of a last line through `crc=`, and the lines of the reply before it.
fn checksum(before: &[String], last: &str) -> String {
    let before: String = before.iter().flat_map(|line| [line, "\r\n"]).collect();
    format!("{:08x}", CRC.checksum(&[REQUEST, before.as_bytes(), last.as_bytes()].concat()))
}

pub fn check(bytes: &[u8]) -> bool {
    let mut is_accepted = false;
    let mut raw = ReplyReader::new(REQUEST);
    bytes.iter().for_each(|&byte| _ = raw.push(byte));

    let (mut reader, mut sent) = (ReplyReader::new(REQUEST), Vec::<String>::new());
    let text = String::from_utf8_lossy(bytes);
    for line in text.split(['\r', '\n']).filter(|line| (1..LONG_LINE).contains(&line.len())) {
        let mut line = line.to_owned();
        if line.ends_with("crc=") {
            let kind = if line.starts_with("info") { "info" } else { "move" };
            let is_part = |line: &&String| line.starts_with(kind) && !line.contains("crc=");
            let parts = sent.iter().rev().take_while(is_part).count();
            line += &checksum(&sent[sent.len() - parts..], &line);
        }
        assert!(line.bytes().all(|byte| reader.push(byte).is_none()));
        if let Some(Reply::Answer(answer)) = reader.push(b'\n') {
            is_accepted = true;
            let moves = answer.route.as_ref().map_or(0, Vec::len);
            assert!(answer.route.is_none() || answer.moves == Some(moves as u32));
            let (covered, crc) = line.split_at(line.len() - 8);
            assert_eq!(crc, checksum(&sent[sent.len() - moves..], covered));
        }
        sent.push(line);
    }
    is_accepted
}
