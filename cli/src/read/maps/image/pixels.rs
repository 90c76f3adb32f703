//! An image's pixels, whatever its type.

use anyhow::{Result, ensure};
use gridhop_core::{Cell, Size};
use image::DynamicImage;

use crate::map::Layer;

/// An image's samples, as its file has them.
pub struct Pixels {
    pub size: Size,
    pub has_colour: bool,
    has_alpha: bool,
    channels: u8,
    samples: Vec<u8>,
    /// The greatest of the `samples`, and in the file.
    full: u32,
    pub white: u32,
    /// Whether the file's samples have under 8 bits.
    pub is_widened: bool,
}

impl Pixels {
    /// The library stretches a file's samples from its `white` to the whole range.
    pub fn new(image: DynamicImage, white: Option<u32>) -> Result<Self> {
        let (size, colour) =
            (Size::new(image.height() as u16, image.width() as u16), image.color());
        ensure!(size.area() > 0, "the image has no pixels");
        let channels = colour.channel_count();
        let full = (1 << (colour.bits_per_pixel() / u16::from(channels))) - 1;
        let (has_colour, has_alpha) = (colour.has_color(), colour.has_alpha());
        let (samples, white) = (image.into_bytes(), white.unwrap_or(full));
        Ok(Self { size, has_colour, has_alpha, channels, samples, full, white, is_widened: false })
    }

    #[inline]
    fn sample(&self, cell: Cell, channel: u8) -> u32 {
        let Self { full, white, .. } = *self;
        let index = self.size.index(cell) * usize::from(self.channels) + usize::from(channel);
        let sample: u32 = match full {
            ..=255 => self.samples[index].into(),
            _ => u16::from_ne_bytes(self.samples.as_chunks().0[index]).into(),
        };
        if white == full { sample } else { (sample * white + full / 2) / full }
    }

    /// Red, green and blue.
    #[inline]
    pub fn colours(&self, cell: Cell) -> [u32; 3] {
        match self.has_colour {
            true => [0, 1, 2].map(|channel| self.sample(cell, channel)),
            false => [self.sample(cell, 0); 3],
        }
    }

    /// The grey that looks as light, by the weights of Rec. 601.
    pub fn luma(&self, cell: Cell) -> u32 {
        let [red, green, blue] = self.colours(cell);
        (299 * red + 587 * green + 114 * blue + 500) / 1000
    }

    /// Whether a pixel is `grey` on a scale up to 255.
    #[inline]
    pub fn is_grey(&self, cell: Cell, grey: u8) -> bool {
        self.colours(cell).iter().all(|sample| sample * 255 == u32::from(grey) * self.white)
    }

    pub fn opacity(&self, cell: Cell) -> f64 {
        if !self.has_alpha {
            return 1.0;
        }
        f64::from(self.sample(cell, self.channels - 1)) / f64::from(self.white)
    }

    /// The mean of red, green and blue on white paper, from 0 to 255.
    pub fn greys_on_white(&self) -> Layer<u8> {
        let mean = |rgb: &[u8; 3]| ((rgb.map(u16::from).iter().sum::<u16>() + 1) / 3) as u8;
        // Half is added to round, since a cast cuts off.
        let by_ink = |cell| (255.5 - 85.0 * self.ink(cell).iter().sum::<f64>()) as u8;
        let cells = match (self.channels, self.white) {
            (1, 255) => self.samples.clone(),
            (3, 255) => self.samples.as_chunks().0.iter().map(mean).collect(),
            _ => return Layer::from_fn(self.size, by_ink),
        };
        Layer { size: self.size, cells }
    }

    /// How much red, green and blue a pixel takes from white paper, from 0 to 1.
    #[inline]
    pub fn ink(&self, cell: Cell) -> [f64; 3] {
        let (opacity, white) = (self.opacity(cell), f64::from(self.white));
        self.colours(cell).map(|sample| (white - f64::from(sample)) / white * opacity)
    }
}
