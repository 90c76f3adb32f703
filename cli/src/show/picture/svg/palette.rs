//! The colour of each cell, as one of at most 256 inks.

use std::fmt;

use gridhop_core::Cell;

use crate::show::picture::Scene;
use crate::show::picture::scene::{BANDS, Look};

/// From the start outwards. All are light, so that a route shows on them.
const RAMP: [Rgb; 5] = [
    Rgb([253, 243, 178]),
    Rgb([190, 232, 172]),
    Rgb([136, 214, 204]),
    Rgb([144, 184, 238]),
    Rgb([192, 162, 232]),
];
pub const BLOCKED: Rgb = Rgb([52, 61, 80]);
pub const UNREACHED: Rgb = Rgb([238, 239, 242]);
pub const ROUTE: Rgb = Rgb([232, 36, 44]);
pub const EFFORT: Rgb = Rgb([0, 98, 255]);
const NEAR_WALL: Rgb = Rgb([188, 193, 205]);
const UNKNOWN: Rgb = Rgb([228, 220, 206]);

const SHADES: u8 = 11;
/// How much of its light the highest ground loses.
const DARKEST: f64 = 0.5;

/// The inks after those of the field, where each band and the unreached cells have every shade.
const BLOCKED_INK: u8 = (BANDS + 1) * SHADES;
pub const ROUTE_INK: u8 = BLOCKED_INK + 1;
pub const EFFORT_INK: u8 = BLOCKED_INK + 2;
const NEAR_WALL_INK: u8 = BLOCKED_INK + 3;
const UNKNOWN_INK: u8 = BLOCKED_INK + 4;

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
    bands.chain([UNREACHED]).flat_map(shades).chain([BLOCKED, ROUTE, EFFORT, NEAR_WALL, UNKNOWN])
}

pub fn of_obstacle(look: Look) -> Rgb {
    match look {
        Look::NearWall => NEAR_WALL,
        Look::Unknown => UNKNOWN,
        _ => BLOCKED,
    }
}

/// The ink of each cell that is drawn, row by row.
pub fn inks(scene: &Scene) -> Vec<u8> {
    let ink = |cell: Cell| match scene.look(cell) {
        Look::Wall => BLOCKED_INK,
        Look::NearWall => NEAR_WALL_INK,
        Look::Unknown => UNKNOWN_INK,
        Look::Free => {
            scene.bands[cell] * SHADES + (scene.altitude(cell) * f64::from(SHADES - 1)).ceil() as u8
        }
    };
    let mut inks = Vec::with_capacity(scene.area.size().area());
    inks.extend(scene.area.cells().map(ink));
    inks
}
