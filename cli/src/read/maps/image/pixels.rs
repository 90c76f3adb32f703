//! An image's pixels, whatever its type.

use anyhow::{Result, ensure};
use gridhop_core::{Cell, Size};
use image::{ColorType, DynamicImage};

/// An image's samples, as its file has them.
pub struct Pixels {
    pub size: Size,
    pub colour: ColorType,
    image: DynamicImage,
    /// The greatest sample in `image`, and in the file.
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
        let full = (1 << (colour.bits_per_pixel() / u16::from(colour.channel_count()))) - 1;
        Ok(Self { size, colour, image, full, white: white.unwrap_or(full), is_widened: false })
    }

    fn sample(&self, cell: Cell, channel: u8) -> u32 {
        let Self { full, white, .. } = *self;
        let channels = usize::from(self.colour.channel_count());
        let index = self.size.index(cell) * channels + usize::from(channel);
        let sample: u32 = match full {
            ..=255 => self.image.as_bytes()[index].into(),
            _ => u16::from_ne_bytes(self.image.as_bytes().as_chunks().0[index]).into(),
        };
        if white == full { sample } else { (sample * white + full / 2) / full }
    }

    /// Red, green and blue.
    pub fn colours(&self, cell: Cell) -> [u32; 3] {
        match self.colour.has_color() {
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
    pub fn is_grey(&self, cell: Cell, grey: u8) -> bool {
        self.colours(cell).iter().all(|sample| sample * 255 == u32::from(grey) * self.white)
    }

    pub fn opacity(&self, cell: Cell) -> f64 {
        if !self.colour.has_alpha() {
            return 1.0;
        }
        f64::from(self.sample(cell, self.colour.channel_count() - 1)) / f64::from(self.white)
    }

    /// The mean of red, green and blue on white paper, from 0 to 255.
    pub fn grey_on_white(&self, cell: Cell) -> u8 {
        // Half is added to round, since a cast cuts off.
        (255.5 - 85.0 * self.ink(cell).iter().sum::<f64>()) as u8
    }

    /// How much red, green and blue a pixel takes from white paper, from 0 to 1.
    pub fn ink(&self, cell: Cell) -> [f64; 3] {
        let (opacity, white) = (self.opacity(cell), f64::from(self.white));
        self.colours(cell).map(|sample| (white - f64::from(sample)) / white * opacity)
    }
}
