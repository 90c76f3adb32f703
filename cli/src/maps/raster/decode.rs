//! From an image file of any type that is read to its pixels.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, bail, ensure};
use image::codecs::bmp::BmpDecoder;
use image::codecs::jpeg::JpegDecoder;
use image::codecs::png::PngDecoder;
use image::{ImageDecoder, ImageFormat, Limits};

use super::netpbm;
use super::pixels::{DAMAGED, MAX_METADATA_LEN, Raster, damaged, size, size_of_image};
use crate::input::Input;

/// Enough for the header of a Netpbm or BMP image.
const HEAD_LEN: u64 = 1 << 20;
/// Room for the largest grid at 16 bits, and nearly as much again.
const MAX_FILE_LEN: u64 = 250 << 20;
/// Room for the largest grid at 32 bits.
const MAX_BMP_LEN: u64 = 257 << 20;
/// The decoder copies the file, and may take six bytes a pixel beside it.
const MAX_JPEG_LEN: u64 = 60 << 20;
const TYPES: &str = "PNG, PGM, PBM, PPM, BMP or JPEG";

/// The type is told by the first bytes, whatever the file's name.
pub fn decode(Input { name, mut bytes }: Input) -> Result<Raster> {
    let mut file = Vec::new();
    let mut read_up_to = |file: &mut Vec<u8>, len: u64| {
        let mut more = (&mut bytes).take(len - file.len() as u64);
        more.read_to_end(file).with_context(|| format!("cannot read {name}"))
    };
    read_up_to(&mut file, HEAD_LEN)?;
    let (decode, max_len): (fn(&mut [u8]) -> _, _) = match image::guess_format(&file) {
        Ok(ImageFormat::Png) => (png, Ok(MAX_FILE_LEN)),
        Ok(ImageFormat::Jpeg) => (jpeg, Ok(MAX_JPEG_LEN)),
        Ok(ImageFormat::Bmp) => (bmp, max_bmp_len(&file)),
        Ok(ImageFormat::Pnm) => {
            let len = netpbm::max_body_len(&file).map(|len| MAX_FILE_LEN.min(HEAD_LEN + len));
            (netpbm::decode, len)
        }
        Ok(other) => {
            let kind = format!("{other:?}").to_uppercase();
            bail!("{name} is a {kind} image, which is not read: convert it to {TYPES}")
        }
        Err(_) => bail!("{name} is no image of a type that is read: convert it to {TYPES}"),
    };
    let max_len = max_len.with_context(|| name.clone())?;
    read_up_to(&mut file, max_len + 1)?;
    ensure!(file.len() as u64 <= max_len, "{name} is too long: over {max_len} bytes");
    decode(&mut file).context(name)
}

fn png(file: &mut [u8]) -> Result<Raster> {
    let file = &*file;
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_METADATA_LEN);
    let decoder = PngDecoder::with_limits(Cursor::new(file), limits).map_err(damaged)?;
    size_of_image(&decoder)?;
    let limits = png::Limits { bytes: MAX_METADATA_LEN as usize };
    let chunks =
        png::Decoder::new_with_limits(Cursor::new(file), limits).read_info().context(DAMAGED)?;
    let png::Info { palette, color_type, bit_depth, .. } = chunks.info();
    // The decoder would panic on it.
    let is_whole = palette.as_ref().is_none_or(|palette| palette.len().is_multiple_of(3));
    ensure!(is_whole, "{DAMAGED} (its palette ends within a colour)");
    let mut image = Raster::decode(decoder)?;
    image.widened = *color_type == png::ColorType::Grayscale && (*bit_depth as u8) < 8;
    Ok(image)
}

fn max_bmp_len(head: &[u8]) -> Result<u64> {
    // Read here, as the decoder calls a very large image damaged. The oldest header has no such.
    let word = |at| head.get(at..)?.first_chunk().copied().map(i32::from_le_bytes);
    if let (Some(40..), Some(cols), Some(rows)) = (word(14), word(18), word(22)) {
        size(cols.unsigned_abs(), rows.unsigned_abs())?;
    }
    Ok(MAX_BMP_LEN)
}

fn bmp(file: &mut [u8]) -> Result<Raster> {
    Raster::decode(BmpDecoder::new(Cursor::new(file)).map_err(damaged)?)
}

/// Turned as viewers show it.
fn jpeg(file: &mut [u8]) -> Result<Raster> {
    let mut decoder = JpegDecoder::new(Cursor::new(&*file)).map_err(damaged)?;
    size_of_image(&decoder)?;
    // The decoder would fill what is missing with grey.
    ensure!(is_whole_jpeg(file), "{DAMAGED} (it has no end mark)");
    let orientation = decoder.orientation().map_err(damaged)?;
    Raster::decode_turned(decoder, orientation)
}

/// Whether an end mark follows the first scan. A thumbnail before that has one of its own.
fn is_whole_jpeg(file: &[u8]) -> bool {
    let mut rest = &file[2..];
    loop {
        rest = match *rest {
            [0xff, 0xda, ..] => return rest.windows(2).any(|pair| pair == [0xff, 0xd9]),
            [0xff, 0xc0..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            [_, ref padded @ ..] => padded,
            [] => return false,
        };
    }
}
