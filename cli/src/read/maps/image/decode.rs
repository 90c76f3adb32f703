//! From an image file to its pixels. The library decodes; this refuses what it would misread.

use std::io::{Cursor, Read};

use anyhow::{Result, anyhow, bail, ensure};
use gridhop_core::MAX_SIDE;
use image::ImageFormat::{Bmp, Jpeg, Png, Pnm};
use image::codecs::pnm::{PnmDecoder, SampleEncoding};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits};

use super::pixels::Pixels;
use crate::read::input::Input;

/// Room for the largest grid at 32 bits a pixel.
const MAX_FILE_LEN: usize = 257 << 20;
/// What a PNG's colour profile and texts may unpack to. The pixels do not count.
const MAX_METADATA_LEN: u64 = 16 << 20;
const DAMAGED: &str = "the image is damaged or cut short";
const CONVERT: &str = "convert it to .asc if it holds heights or costs, or to PNG for walls";

/// The type is told by the first bytes. A JPEG may be turned `as_shown` by viewers.
pub fn decode(mut input: Input, as_shown: bool) -> Result<Pixels> {
    let format = match image::guess_format(&input.head()?) {
        Ok(format @ (Png | Jpeg | Bmp | Pnm)) => format,
        Ok(other) => {
            bail!("a {} image is not read: {CONVERT}", format!("{other:?}").to_uppercase())
        }
        Err(_) => bail!("this is not a PNG, PGM, PBM, PPM, BMP or JPEG image: {CONVERT}"),
    };
    let mut file = Vec::new();
    input.bytes.take(MAX_FILE_LEN as u64 + 1).read_to_end(&mut file)?;
    ensure!(file.len() <= MAX_FILE_LEN, "the image is too long: over {} MiB", MAX_FILE_LEN >> 20);
    file.shrink_to_fit();
    if format == Pnm {
        return netpbm(&file);
    }
    let mut reader = ImageReader::with_format(Cursor::new(&file), format);
    reader.limits(limits());
    let decoder = reader.into_decoder().map_err(explained)?;
    let last = |mark: &[u8]| file.windows(mark.len()).rposition(|bytes| bytes == mark);
    // With no end mark after the last scan, the library fills in grey.
    ensure!(format != Jpeg || last(b"\xff\xd9") > last(b"\xff\xda"), "{DAMAGED} (it has no end)");
    ensure!(format != Png || !has_broken_palette(&file), "{DAMAGED} (in its palette)");
    let mut pixels = Pixels::new(pixels(decoder, as_shown && format == Jpeg)?, None)?;
    // The bit depth and the colour type in a PNG's header.
    pixels.is_widened = format == Png && matches!(file[24..26], [..8, 0]);
    Ok(pixels)
}

fn netpbm(file: &[u8]) -> Result<Pixels> {
    let (mut body, header) = PnmDecoder::new(file).map_err(explained)?.into_inner();
    let (head, white) = (&file[..file.len() - body.len()], header.maximal_sample());
    // One byte ends the header, so the rest of a CRLF would be a pixel.
    if head.ends_with(b"\r") {
        body = body.strip_prefix(b"\n").unwrap_or(body);
    }
    let mut rest = body;
    let decoder = PnmDecoder::new(head.chain(&mut rest)).map_err(explained)?;
    let mut pixels = Pixels::new(pixels(decoder, false)?, Some(white))?;
    pixels.is_widened = header.as_bitmap().is_some();
    ensure!(
        rest.trim_ascii().is_empty(),
        "the image holds more pixels than the {} in its header",
        pixels.size
    );
    // The library would cut such a sample down.
    let body = &body[..body.len() - rest.len()];
    let greatest = match header.subtype().sample_encoding() {
        _ if pixels.is_widened => None,
        SampleEncoding::Ascii => body
            .split(u8::is_ascii_whitespace)
            .filter_map(|word| str::from_utf8(word).ok()?.parse().ok())
            .max(),
        _ if white < 256 => body.iter().max().map(|&sample| sample.into()),
        _ => body.as_chunks().0.iter().map(|&sample| u16::from_be_bytes(sample).into()).max(),
    };
    ensure!(greatest <= Some(white), "a pixel is above the header's greatest value, {white}");
    Ok(pixels)
}

fn pixels(mut decoder: impl ImageDecoder, is_turned: bool) -> Result<DynamicImage> {
    decoder.set_limits(limits()).map_err(explained)?;
    let turn = if is_turned { decoder.orientation() } else { Ok(Orientation::NoTransforms) };
    let mut image = DynamicImage::from_decoder(decoder).map_err(explained)?;
    image.apply_orientation(turn.map_err(explained)?);
    Ok(image)
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE.into());
    limits.max_image_height = Some(MAX_SIDE.into());
    limits.max_alloc = Some(MAX_METADATA_LEN);
    limits
}

/// The library panics on a palette that ends within a colour.
fn has_broken_palette(png: &[u8]) -> bool {
    png.windows(8).any(|chunk| match *chunk {
        [0, 0, high, low, b'P', b'L', b'T', b'E'] => u16::from_be_bytes([high, low]) % 3 != 0,
        _ => false,
    })
}

fn explained(error: ImageError) -> anyhow::Error {
    match error {
        ImageError::Limits(_) => anyhow!(
            "the image is past the limit of {MAX_SIDE} pixels a side, or {} MiB of metadata",
            MAX_METADATA_LEN >> 20
        ),
        _ => anyhow!("{DAMAGED} ({error})"),
    }
}
