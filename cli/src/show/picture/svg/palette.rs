//! The colour of each cell, as one of at most 256 inks.

use std::fmt;

use gridhop_core::Cell;

use crate::case::Layer;
use crate::show::picture::Scene;
use crate::show::picture::scene::BANDS;

/// From the start outwards. All are light, so that a dark route shows on them.
const RAMP: [Rgb; 5] = [
    Rgb([253, 243, 178]),
    Rgb([190, 232, 172]),
    Rgb([136, 214, 204]),
    Rgb([144, 184, 238]),
    Rgb([192, 162, 232]),
];
pub const BLOCKED: Rgb = Rgb([52, 61, 80]);
pub const UNREACHED: Rgb = Rgb([238, 239, 242]);
pub const ROUTE: Rgb = Rgb([24, 62, 196]);
pub const EFFORT: Rgb = Rgb([214, 24, 84]);
pub const MARGIN_GREY: Rgb = Rgb([176, 181, 194]);

const SHADES: u8 = 12;
/// How much of its light the highest ground loses.
const DARKEST: f64 = 0.5;

/// The inks after those of the field, where each band and the unreached cells have every shade.
const BLOCKED_INK: u8 = (BANDS + 1) * SHADES;
pub const ROUTE_INK: u8 = BLOCKED_INK + 1;
pub const EFFORT_INK: u8 = BLOCKED_INK + 2;
const MARGIN_INK: u8 = BLOCKED_INK + 3;

#[derive(Clone, Copy)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    fn towards(self, other: Self, share: f64) -> Self {
        let mix = |from: u8, to: u8| f64::from(from) * (1.0 - share) + f64::from(to) * share;
        Self(std::array::from_fn(|nth| mix(self.0[nth], other.0[nth]).round() as u8))
    }

    pub fn at_altitude(self, altitude: f64) -> Self {
        self.towards(Self([0; 3]), altitude * DARKEST)
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// The colour at `share` of the way from the start to the furthest cell.
pub fn ramp(share: f64) -> Rgb {
    let place = share * (RAMP.len() - 1) as f64;
    let below = (place as usize).min(RAMP.len() - 2);
    RAMP[below].towards(RAMP[below + 1], place - below as f64)
}

/// The colour of each ink.
pub fn colours() -> impl Iterator<Item = Rgb> {
    let bands = (0..BANDS).map(|band| ramp(f64::from(band) / f64::from(BANDS - 1)));
    let shades = |colour: Rgb| {
        (0..SHADES).map(move |shade| colour.at_altitude(f64::from(shade) / f64::from(SHADES - 1)))
    };
    bands.chain([UNREACHED]).flat_map(shades).chain([BLOCKED, ROUTE, EFFORT, MARGIN_GREY])
}

/// The ink of each cell, row by row.
pub fn inks(scene: &Scene) -> Vec<u8> {
    let ink = |cell: Cell| match cell {
        _ if scene.is_wall(cell) => BLOCKED_INK,
        _ if scene.is_margin(cell) => MARGIN_INK,
        _ => {
            scene.bands[cell] * SHADES + (scene.altitude(cell) * f64::from(SHADES - 1)).ceil() as u8
        }
    };
    Layer::from_fn(scene.bands.size, ink).cells
}
