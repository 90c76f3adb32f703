//! PGM and PNG images.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridhop_core::{Cell, MAX_SIDE, Size};
use image::codecs::png::PngDecoder;
use image::codecs::pnm::{PnmDecoder, PnmSubtype, SampleEncoding};
use image::{ColorType, ImageDecoder, ImageError, ImageFormat, Limits};

use super::Map;
use super::number::height;
use crate::case::{Grid, HeightGrid, WallGrid, cells};
use crate::input::Input;

/// Room for the largest grid at 16 bits, and nearly as much again.
const MAX_FILE_LEN: u64 = 250 << 20;
/// What a PNG's colour profile and texts may unpack to. The pixels do not count.
const MAX_METADATA_LEN: u64 = 16 << 20;
/// Enough for any PGM header.
const HEAD_LEN: u64 = 1 << 20;
/// The most text that a plain PGM may spend on a byte of its pixels.
const PLAIN_PGM_GROWTH: u64 = 16;
const DAMAGED: &str = "the image is damaged or cut short";

/// Darker than mid-grey is a wall. The image lies on white, so transparent is free.
pub fn read_walls(input: Input) -> Result<Map> {
    let image = Raster::read(input)?;
    let is_dark = |cell| image.opacity(cell) * image.darkness(cell) > 0.5;
    Ok(Grid::Walls(WallGrid::from_fn(image.size, is_dark)).into())
}

/// A pixel's value is its height, and a transparent pixel has none.
pub fn read_heights(input: Input, scale: f64) -> Result<Map> {
    let name = input.name.clone();
    let image = Raster::read(input)?;
    ensure!(!image.widened, "{name}: heights need an image of 8 or 16 bits, and this has fewer");
    let mut heights = HeightGrid::flat(image.size);
    for cell in cells(image.size) {
        if image.opacity(cell) == 0.0 {
            heights.set(cell, None);
            continue;
        }
        let grey = image.sample(cell, 0);
        ensure!(
            image.colours(cell).all(|sample| sample == grey),
            "{name}: heights need a grey image, but the pixel at {cell} has colour"
        );
        let height = height(grey.into(), scale).with_context(|| format!("{name}: at {cell}"))?;
        heights.set(cell, Some(height));
    }
    Ok(Grid::Heights(heights).into())
}

/// An image's samples, as its file has them.
pub struct Raster {
    pub size: Size,
    colour: ColorType,
    bytes: Vec<u8>,
    white: u32,
    /// Whether samples of under 8 bits were stretched to 8.
    widened: bool,
}

impl Raster {
    pub fn read(Input { name, mut bytes }: Input) -> Result<Self> {
        let mut file = Vec::new();
        let mut read_up_to = |file: &mut Vec<u8>, len: u64| {
            let mut more = (&mut bytes).take(len - file.len() as u64);
            more.read_to_end(file).with_context(|| format!("cannot read {name}"))
        };
        read_up_to(&mut file, HEAD_LEN)?;
        let (decode, max_len): (fn(&[u8]) -> _, _) = match image::guess_format(&file) {
            Ok(ImageFormat::Png) => (Self::from_png, MAX_FILE_LEN),
            Ok(ImageFormat::Pnm) => {
                (Self::from_pgm, max_pgm_len(&file).with_context(|| name.clone())?)
            }
            _ => bail!("{name} is neither a PGM nor a PNG image"),
        };
        read_up_to(&mut file, max_len + 1)?;
        ensure!(file.len() as u64 <= max_len, "{name} is too long: over {max_len} bytes");
        decode(&file).context(name)
    }

    fn from_png(file: &[u8]) -> Result<Self> {
        let mut limits = Limits::default();
        limits.max_alloc = Some(MAX_METADATA_LEN);
        let decoder = PngDecoder::with_limits(Cursor::new(file), limits).map_err(damaged)?;
        size_of_image(&decoder)?;
        let limits = png::Limits { bytes: MAX_METADATA_LEN as usize };
        let chunks = png::Decoder::new_with_limits(Cursor::new(file), limits)
            .read_info()
            .context(DAMAGED)?;
        let png::Info { palette, color_type, bit_depth, .. } = chunks.info();
        // The decoder would panic on it.
        let is_whole = palette.as_ref().is_none_or(|palette| palette.len().is_multiple_of(3));
        ensure!(is_whole, "{DAMAGED} (its palette ends within a colour)");
        let widened = *color_type == png::ColorType::Grayscale && (*bit_depth as u8) < 8;
        Ok(Self { widened, ..Self::decode(decoder)? })
    }

    fn from_pgm(file: &[u8]) -> Result<Self> {
        let (mut body, header) = PnmDecoder::new(file).map_err(damaged)?.into_inner();
        let (PnmSubtype::Graymap(encoding) | PnmSubtype::Pixmap(encoding)) = header.subtype()
        else {
            bail!("this kind of Netpbm image is not read: convert it to PGM or PNG");
        };
        if encoding == SampleEncoding::Binary && file[..file.len() - body.len()].ends_with(b"\r") {
            body = body.strip_prefix(b"\n").unwrap_or(body);
        }
        // The decoder stretches samples to the full range, unless the header already claims it.
        let white = header.maximal_sample();
        let (magic, full) = (char::from(file[1]), if white > 255 { 65535 } else { 255 });
        let header = format!("P{magic} {} {} {full}\n", header.width(), header.height());
        let decoder = PnmDecoder::new(header.as_bytes().chain(&mut body)).map_err(damaged)?;
        let image = Self { white, ..Self::decode(decoder)? };
        ensure!(body.trim_ascii().is_empty(), "the image holds more than its {}", image.size);
        if let Some(cell) = cells(image.size).find(|&cell| image.darkness(cell) < 0.0) {
            bail!("the pixel at {cell} is above the header's greatest value, {white}");
        }
        Ok(image)
    }

    fn decode(decoder: impl ImageDecoder) -> Result<Self> {
        let (size, colour) = (size_of_image(&decoder)?, decoder.color_type());
        let mut bytes = vec![0; decoder.total_bytes() as usize];
        decoder.read_image(&mut bytes).map_err(damaged)?;
        let white = (1 << (colour.bits_per_pixel() / u16::from(colour.channel_count()))) - 1;
        Ok(Self { size, colour, bytes, white, widened: false })
    }

    fn sample(&self, cell: Cell, channel: u8) -> u32 {
        let channels = usize::from(self.colour.channel_count());
        let index = self.size.index(cell) * channels + usize::from(channel);
        match self.white {
            ..=255 => self.bytes[index].into(),
            _ => u16::from_ne_bytes(self.bytes.as_chunks().0[index]).into(),
        }
    }

    fn colours(&self, cell: Cell) -> impl ExactSizeIterator<Item = u32> {
        (0..if self.colour.has_color() { 3 } else { 1 }).map(move |nth| self.sample(cell, nth))
    }

    /// The sum of a pixel's colours, and that of a white one.
    fn brightness(&self, cell: Cell) -> (f64, f64) {
        let colours = self.colours(cell);
        let white = self.white * colours.len() as u32;
        (colours.sum::<u32>().into(), white.into())
    }

    /// From 0 for black to 1 for white.
    pub fn lightness(&self, cell: Cell) -> f64 {
        let (sum, white) = self.brightness(cell);
        sum / white
    }

    /// Not `1 - lightness`, whose rounding could cross a threshold.
    pub fn darkness(&self, cell: Cell) -> f64 {
        let (sum, white) = self.brightness(cell);
        (white - sum) / white
    }

    pub fn opacity(&self, cell: Cell) -> f64 {
        if !self.colour.has_alpha() {
            return 1.0;
        }
        f64::from(self.sample(cell, self.colour.channel_count() - 1)) / f64::from(self.white)
    }
}

fn size_of_image(decoder: &impl ImageDecoder) -> Result<Size> {
    let (cols, rows) = decoder.dimensions();
    ensure!(
        [rows, cols].iter().all(|side| (1..=MAX_SIDE.into()).contains(side)),
        "the image is {cols} pixels wide and {rows} high, but each must be from 1 to {MAX_SIDE}"
    );
    Ok(Size { rows: rows as u16, cols: cols as u16 })
}

fn max_pgm_len(head: &[u8]) -> Result<u64> {
    let decoder = PnmDecoder::new(head).map_err(damaged)?;
    size_of_image(&decoder)?;
    Ok((HEAD_LEN + decoder.total_bytes() * PLAIN_PGM_GROWTH).min(MAX_FILE_LEN))
}

fn damaged(error: ImageError) -> anyhow::Error {
    match error {
        ImageError::Limits(_) => {
            let metadata = MAX_METADATA_LEN >> 20;
            anyhow!(
                "the image is past the limit of {MAX_SIDE} pixels a side, or {metadata} MiB of metadata"
            )
        }
        _ => anyhow!("{DAMAGED} ({error})"),
    }
}
