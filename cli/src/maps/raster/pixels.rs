//! An image's pixels, whatever its type.

use anyhow::{Result, anyhow, ensure};
use gridhop_core::{Cell, MAX_SIDE, Size};
use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError};

/// What a PNG's colour profile and texts may unpack to. The pixels do not count.
pub const MAX_METADATA_LEN: u64 = 16 << 20;
pub const DAMAGED: &str = "the image is damaged or cut short";

/// An image's samples, as its file has them.
pub struct Raster {
    pub size: Size,
    colour: ColorType,
    pixels: DynamicImage,
    pub white: u32,
    /// Whether samples of under 8 bits were stretched to 8.
    pub widened: bool,
}

impl Raster {
    pub fn decode(decoder: impl ImageDecoder) -> Result<Self> {
        Self::decode_turned(decoder, Orientation::NoTransforms)
    }

    pub fn decode_turned(decoder: impl ImageDecoder, orientation: Orientation) -> Result<Self> {
        size_of_image(&decoder)?;
        let mut pixels = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        pixels.apply_orientation(orientation);
        let (size, colour) = (size(pixels.width(), pixels.height())?, pixels.color());
        let white = (1 << (colour.bits_per_pixel() / u16::from(colour.channel_count()))) - 1;
        Ok(Self { size, colour, pixels, white, widened: false })
    }

    pub fn sample(&self, cell: Cell, channel: u8) -> u32 {
        let channels = usize::from(self.colour.channel_count());
        let index = self.size.index(cell) * channels + usize::from(channel);
        match self.white {
            ..=255 => self.pixels.as_bytes()[index].into(),
            _ => u16::from_ne_bytes(self.pixels.as_bytes().as_chunks().0[index]).into(),
        }
    }

    pub fn colours(&self, cell: Cell) -> impl ExactSizeIterator<Item = u32> {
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

    /// Whether a pixel is `grey` on a scale up to 255.
    pub fn is_grey(&self, cell: Cell, grey: u8) -> bool {
        self.colours(cell).all(|sample| sample * 255 == u32::from(grey) * self.white)
    }

    pub fn opacity(&self, cell: Cell) -> f64 {
        if !self.colour.has_alpha() {
            return 1.0;
        }
        f64::from(self.sample(cell, self.colour.channel_count() - 1)) / f64::from(self.white)
    }
}

pub fn size_of_image(decoder: &impl ImageDecoder) -> Result<Size> {
    let (cols, rows) = decoder.dimensions();
    size(cols, rows)
}

pub fn size(cols: u32, rows: u32) -> Result<Size> {
    ensure!(
        [rows, cols].iter().all(|side| (1..=MAX_SIDE.into()).contains(side)),
        "the image is {cols} pixels wide and {rows} high, but each must be from 1 to {MAX_SIDE}"
    );
    Ok(Size { rows: rows as u16, cols: cols as u16 })
}

pub fn damaged(error: ImageError) -> anyhow::Error {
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
