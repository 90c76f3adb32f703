//! The characters and colours of a drawing.

use anstyle::{Ansi256Color, Style};

use crate::map::Grid;
use crate::route::{Kind, RouteMove};
use crate::show::picture::scene::{Look, Scene};

/// A full block is always a wall.
const SHADES: [char; 4] = [' ', '░', '▒', '▓'];
/// From dark green to sand, as grey is for walls.
const EARTH: [u8; 7] = [233, 22, 28, 64, 100, 136, 180];

/// A step in a scaled picture, where one arrow would be true of only one of a place's moves.
pub const TRACE: char = '*';

pub const WALL: Style = Ansi256Color(244).on_default();
pub const REACHED: Style = Ansi256Color(37).on_default();
const STEP: Style = badge(220);
const EFFORT: Style = badge(213);

pub const START: Glyph = Glyph(badge(84), ['S', ' ']);
pub const GOAL: Glyph = Glyph(badge(203), ['G', ' ']);
pub const NEAREST: Glyph = Glyph(badge(81), ['N', ' ']);
pub const WAYPOINT: Glyph = Glyph(EFFORT, ['o', ' ']);

const fn badge(colour: u8) -> Style {
    Style::new()
        .fg_color(Some(anstyle::Color::Ansi256(Ansi256Color(16))))
        .bg_color(Some(anstyle::Color::Ansi256(Ansi256Color(colour))))
        .bold()
}

/// One place of the picture. The second character shows only at full size.
#[derive(Clone, Copy)]
pub struct Glyph(pub Style, pub [char; 2]);

impl Glyph {
    pub fn of_move(kind: Kind, arrow: char) -> Self {
        match kind {
            Kind::Step => Self(STEP, [arrow, ' ']),
            Kind::Jump => Self(EFFORT, ['J', arrow]),
            Kind::Climb => Self(EFFORT, ['+', arrow]),
            Kind::Break => Self(EFFORT, ['B', arrow]),
        }
    }

    pub fn of_obstacle(look: Look, scene: &Scene) -> Self {
        match look {
            Look::NearWall => Self(Ansi256Color(137).on_default(), [':'; 2]),
            Look::Unknown => Self(Ansi256Color(60).on_default(), ['/'; 2]),
            _ if matches!(scene.map.grid, Grid::Heights(_)) => Self(WALL, ['x', ' ']),
            _ => Self(WALL, ['█'; 2]),
        }
    }

    /// In colour the ink matches its background, which has finer grades than the characters.
    pub fn shaded(altitude: f64) -> Self {
        let earth = Ansi256Color(EARTH[(altitude * (EARTH.len() - 1) as f64).round() as usize]);
        // Only the lowest ground is blank, so that the smallest obstacle shows.
        let shade = SHADES[(altitude * (SHADES.len() - 1) as f64).ceil() as usize];
        Self(earth.on(earth), [shade; 2])
    }

    /// The first character, in its style.
    pub fn sample(self) -> String {
        let Self(style, [symbol, _]) = self;
        format!("{style}{symbol}{style:#}")
    }
}

/// A jump points along its longer side.
pub fn arrow(one_move: RouteMove) -> char {
    let (across, down) = one_move.segment().offset();
    let part = |this: i32, other: i32| if this.abs() >= other.abs() { this.signum() } else { 0 };
    let arrows = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];
    arrows[(part(down, across) + 1) as usize][(part(across, down) + 1) as usize]
}
