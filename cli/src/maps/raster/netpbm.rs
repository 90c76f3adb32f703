//! PBM, PGM and PPM. The decoder gets a clean header, as it stretches samples to the full range
//! and takes no comment after the greatest value.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use gridhop_core::Size;
use image::codecs::pnm::PnmDecoder;

use super::pixels::{DAMAGED, Raster, damaged, size};
use crate::case::cells;

/// The most text that a plain image may spend on a byte of its pixels.
const PLAIN_GROWTH: u64 = 16;

struct Header {
    /// The digit after the `P`.
    kind: u8,
    size: Size,
    /// The greatest value. A PBM has none.
    white: Option<u32>,
    /// Up to the last digit.
    len: usize,
}

impl Header {
    fn read(file: &[u8]) -> Result<Self> {
        let (kind, mut rest) = (file[1] - b'0', &file[2..]);
        ensure!(kind <= 6, "a PAM image is not read: convert it to PNG or PGM");
        let mut number = || {
            while let Some(after) = after_comment(rest) {
                rest = after;
            }
            let text = rest.trim_ascii_start();
            let digits;
            (digits, rest) = text.split_at(text.iter().take_while(|c| c.is_ascii_digit()).count());
            let number = String::from_utf8_lossy(digits).parse::<u32>().ok();
            number.with_context(|| format!("{DAMAGED} (its header lacks a number)"))
        };
        let size = size(number()?, number()?)?;
        let white = (kind % 3 != 1).then(number).transpose()?;
        let is_valid = white.is_none_or(|white| (1..=65535).contains(&white));
        ensure!(is_valid, "{DAMAGED} (its greatest value must be from 1 to 65535)");
        Ok(Self { kind, size, white, len: file.len() - rest.len() })
    }

    /// The bytes of the pixels, a whole one for each of a PBM.
    fn samples_len(&self) -> usize {
        let channels = if self.kind.is_multiple_of(3) { 3 } else { 1 };
        self.size.area() * channels * if self.white > Some(255) { 2 } else { 1 }
    }

    /// Binary pixels follow one blank. They may look like a comment, so the length decides.
    fn binary_pixels<'a>(&self, mut body: &'a [u8]) -> Result<&'a [u8]> {
        let packed_len = usize::from(self.size.cols.div_ceil(8)) * usize::from(self.size.rows);
        let len = if self.white.is_some() { self.samples_len() } else { packed_len };
        while let Some(after) = after_comment(body).filter(|after| after.len() > len) {
            body = after;
        }
        match body {
            [b'\r', b'\n', pixels @ ..] => Ok(pixels),
            [blank, pixels @ ..] if blank.is_ascii_whitespace() => Ok(pixels),
            _ => bail!("{DAMAGED} (no blank follows its header)"),
        }
    }
}

/// If `text` begins with blanks and a comment: the rest, from the end of that line.
fn after_comment(text: &[u8]) -> Option<&[u8]> {
    let comment = text.trim_ascii_start().strip_prefix(b"#")?;
    Some(&comment[comment.iter().position(|byte| b"\r\n".contains(byte))?..])
}

fn blank_comments(text: &mut [u8]) {
    for line in text.split_mut(|byte| b"\r\n".contains(byte)) {
        if let Some(start) = line.iter().position(|&byte| byte == b'#') {
            line[start..].fill(b' ');
        }
    }
}

pub fn max_body_len(head: &[u8]) -> Result<u64> {
    Ok(Header::read(head)?.samples_len() as u64 * PLAIN_GROWTH)
}

pub fn decode(file: &mut [u8]) -> Result<Raster> {
    let header = Header::read(file)?;
    let Header { kind, size, white, len } = header;
    let mut body = if kind <= 3 {
        blank_comments(&mut file[len..]);
        &file[len..]
    } else {
        header.binary_pixels(&file[len..])?
    };
    let full = white.map_or("", |white| if white > 255 { " 65535" } else { " 255" });
    let clean = format!("P{kind} {} {}{full}\n", size.cols, size.rows);
    let decoder = PnmDecoder::new(clean.as_bytes().chain(&mut body)).map_err(damaged)?;
    let mut image = Raster::decode(decoder)?;
    ensure!(body.trim_ascii().is_empty(), "the image holds more than its {size}");
    (image.white, image.widened) = (white.unwrap_or(image.white), white.is_none());
    if let Some(cell) = cells(size).find(|&cell| image.darkness(cell) < 0.0) {
        bail!("the pixel at {cell} is above the header's greatest value, {}", image.white);
    }
    Ok(image)
}
