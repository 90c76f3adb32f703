//! The discs on starts, goals and waypoints.

use gridhop_core::Cell;

use super::palette::ROUTE;
use crate::route::Route;
use crate::show::picture::Scene;

/// More discs than this, of one kind, would bury the map.
pub const MAX_DISCS: usize = 1000;

pub fn waypoint(x: f64, y: f64) -> String {
    format!(
        r##"<circle cx="{x:.1}" cy="{y:.1}" r="4.5" fill="#fff" stroke="{ROUTE}" stroke-width="2.5"/>"##
    )
}

/// A cell that gets a lettered disc.
#[derive(Clone, Copy)]
pub enum End {
    Start,
    Goal,
    Nearest,
}

impl End {
    pub fn all(scene: &Scene) -> impl Iterator<Item = (Self, Cell)> {
        let some = |end, all: &[Cell], used: Option<Cell>| {
            let is_patch = scene.query.patches[end as usize];
            let most = if is_patch { usize::from(used.is_none()) } else { MAX_DISCS };
            let others = all.iter().copied().filter(|&cell| Some(cell) != used).take(most);
            others.chain(used).map(|cell| (end, cell)).collect::<Vec<_>>()
        };
        let starts = some(Self::Start, scene.query.starts, scene.route.map(Route::start));
        let goals = some(
            Self::Goal,
            scene.query.goals,
            scene.route.map(Route::end).filter(|_| scene.nearest.is_none()),
        );
        starts.into_iter().chain(goals).chain(scene.nearest.map(|cell| (Self::Nearest, cell)))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Nearest => "nearest",
        }
    }

    pub fn marker(self, x: f64, y: f64, radius: f64) -> String {
        let (letter, colour) = match self {
            Self::Start => ('S', "#13803c"),
            Self::Goal => ('G', "#c2410c"),
            Self::Nearest => ('N', "#6d28d9"),
        };
        format!(
            r##"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}" stroke="#fff" stroke-width="1.5"/><text x="{x:.1}" y="{:.1}" font-size="{:.1}" font-weight="bold" text-anchor="middle" fill="#fff">{letter}</text>"##,
            y + radius * 0.45,
            radius * 1.25,
        )
    }
}
