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
pub const CONTOUR: Rgb = Rgb([24, 84, 150]);
/// From the lowest or cheapest ground upwards. None is near the colour of a wall.
const EARTH: [Rgb; 4] =
    [Rgb([252, 250, 236]), Rgb([206, 226, 168]), Rgb([228, 192, 120]), Rgb([188, 130, 84])];
const GRADES: u8 = 17;

// The inks are those of the bands, of unreached cells, of terrain, of unreached terrain, and the rest.
const TERRAIN_INK: u8 = BANDS + 1;
const BLOCKED_INK: u8 = TERRAIN_INK + 2 * GRADES;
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
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

fn along(stops: &[Rgb], share: f64) -> Rgb {
    let place = share * (stops.len() - 1) as f64;
    let below = (place as usize).min(stops.len() - 2);
    stops[below].towards(stops[below + 1], place - below as f64)
}

/// The colour at `share` of the way from the start to the furthest cell.
pub fn of_distance(share: f64) -> Rgb {
    along(&RAMP, share)
}

pub fn of_terrain(altitude: f64) -> Rgb {
    along(&EARTH, altitude)
}

/// Terrain that is out of reach keeps its shape, in grey.
pub fn of_unreached_terrain(altitude: f64) -> Rgb {
    UNREACHED.towards(BLOCKED, altitude * 0.4)
}

/// The colour of each ink.
pub fn colours() -> impl Iterator<Item = Rgb> {
    let shares = |count: u8| (0..count).map(move |nth| f64::from(nth) / f64::from(count - 1));
    (shares(BANDS).map(of_distance).chain([UNREACHED]))
        .chain(shares(GRADES).map(of_terrain))
        .chain(shares(GRADES).map(of_unreached_terrain))
        .chain([BLOCKED, ROUTE, EFFORT, NEAR_WALL, UNKNOWN])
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
        Look::Free if scene.shows_terrain() => {
            let grade = (scene.altitude(cell) * f64::from(GRADES - 1)).ceil() as u8;
            TERRAIN_INK + grade + if scene.is_reached(cell) { 0 } else { GRADES }
        }
        Look::Free => scene.bands[cell],
    };
    let mut inks = Vec::with_capacity(scene.area.size().area());
    inks.extend(scene.area.cells().map(ink));
    inks
}
