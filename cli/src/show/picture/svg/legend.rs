//! The key under the map.

use std::io::{self, Write};

use super::end::{End, waypoint};
use super::palette::{self, BLOCKED, CONTOUR, EFFORT, ROUTE, Rgb, UNREACHED};
use crate::route::Kind;
use crate::show::picture::scene::{Look, Scene};

const LINE_HEIGHT: f64 = 26.0;
/// No font is at hand to measure, so this is on the wide side.
const CHAR_WIDTH: f64 = 7.8;
const GAP: f64 = 20.0;
const SAMPLE_WIDTH: f64 = 18.0;
const RAMP_STEPS: u8 = 12;
const RAMP_STEP_WIDTH: f64 = 6.0;

struct Entry {
    /// Drawn rightwards from the origin, and centred on it in height.
    sample: String,
    sample_width: f64,
    label: String,
}

impl Entry {
    fn new(sample: String, label: &str) -> Self {
        Self { sample, sample_width: SAMPLE_WIDTH, label: label.into() }
    }

    fn end(end: End) -> Self {
        Self::new(end.marker(SAMPLE_WIDTH / 2.0, 0.0, SAMPLE_WIDTH / 2.0), end.name())
    }

    fn line(colour: Rgb, data: &str, label: &str) -> Self {
        let style = r#"fill="none" stroke-width="3" stroke-linecap="round""#;
        Self::new(format!(r#"<path d="{data}" stroke="{colour}" {style}/>"#), label)
    }

    fn swatch(colour: Rgb, label: &str) -> Self {
        let shape = r##"x="2" y="-7" width="14" height="14" stroke="#c4c9d2""##;
        Self::new(format!(r#"<rect {shape} fill="{colour}"/>"#), label)
    }

    fn ramp(colour: impl Fn(f64) -> Rgb, label: String) -> Self {
        let step = |nth| {
            let x = f64::from(nth) * RAMP_STEP_WIDTH;
            let colour = colour(f64::from(nth) / f64::from(RAMP_STEPS - 1));
            format!(
                r#"<rect x="{x}" y="-7" width="{RAMP_STEP_WIDTH}" height="14" fill="{colour}"/>"#
            )
        };
        let steps: String = (0..RAMP_STEPS).map(step).collect();
        let sample = format!(r#"<g shape-rendering="crispEdges">{steps}</g>"#);
        Self { sample, sample_width: f64::from(RAMP_STEPS) * RAMP_STEP_WIDTH, label }
    }
}

/// Entries with their places, in as many lines as the width calls for.
pub struct Legend(Vec<(f64, f64, Entry)>);

impl Legend {
    pub fn new(scene: &Scene, width: f64) -> Self {
        let (mut x, mut y) = (0.0, LINE_HEIGHT / 2.0);
        let place = |entry: Entry| {
            let needed = entry.sample_width + 6.0 + entry.label.len() as f64 * CHAR_WIDTH;
            if x + needed > width {
                (x, y) = (0.0, y + LINE_HEIGHT);
            }
            let left = x;
            x = (x + needed + GAP).round();
            (left, y, entry)
        };
        Self(entries(scene).into_iter().map(place).collect())
    }

    pub fn height(&self) -> f64 {
        self.0.last().map_or(0.0, |(_, y, _)| y + LINE_HEIGHT / 2.0)
    }

    pub fn write(&self, out: &mut dyn Write, left: f64, top: f64) -> io::Result<()> {
        writeln!(out, r#"<g id="legend" transform="translate({left} {top})">"#)?;
        for (x, y, Entry { sample, sample_width, label }) in &self.0 {
            let text = format!(r#"<text x="{}" y="4.5">{label}</text>"#, sample_width + 6.0);
            writeln!(out, r#"<g transform="translate({x} {y})">{sample}{text}</g>"#)?;
        }
        writeln!(out, "</g>")
    }
}

fn entries(scene: &Scene) -> Vec<Entry> {
    let mut entries = vec![Entry::end(End::Start), Entry::end(End::Goal)];
    entries.extend(scene.nearest.map(|_| Entry::end(End::Nearest)));
    let is_used = |&kind: &Kind| scene.route.is_some_and(|route| route.count(kind) > 0);
    entries.extend(Kind::ALL.into_iter().filter(is_used).map(|kind| match kind {
        Kind::Step if scene.smoothed().is_some() => Entry::line(ROUTE, "M1 0h16", "leg"),
        Kind::Step => Entry::line(ROUTE, "M1 0h16", kind.name()),
        Kind::Jump => Entry::line(EFFORT, "M1 5q8-18 16 0", kind.name()),
        Kind::Break if scene.map.maze_walls.is_none() => Entry::swatch(EFFORT, "broken wall"),
        Kind::Climb | Kind::Break => Entry::line(EFFORT, "M1 0h16", kind.name()),
    }));
    let dot = |_| Entry::new(waypoint(SAMPLE_WIDTH / 2.0, 0.0), "waypoint");
    entries.extend(scene.waypoints().first().map(dot));
    entries.extend(scene.map.maze_walls.as_ref().map(|_| Entry::line(BLOCKED, "M1 0h16", "wall")));
    entries.extend(
        scene.obstacles().map(|(look, noun)| Entry::swatch(palette::of_obstacle(look), noun)),
    );
    if scene.area.cells().any(|cell| !scene.is_reached(cell) && scene.look(cell) == Look::Free) {
        let label = "out of reach";
        entries.push(match scene.shows_terrain() {
            true => Entry::ramp(palette::of_unreached_terrain, label.into()),
            false => Entry::swatch(UNREACHED, label),
        });
    }
    if let Some((amount, low, high)) = scene.amounts().filter(|_| scene.shows_terrain()) {
        entries.push(Entry::ramp(palette::of_terrain, format!("{amount} {low} to {high}")));
        let sample = format!(r#"<path d="M1 4l5-5h5l6-4" fill="none" stroke="{CONTOUR}"/>"#);
        entries.extend(scene.contour_label().map(|label| Entry::new(sample, &label)));
    } else {
        entries.push(Entry::ramp(palette::of_distance, scene.reach_label()));
    }
    entries
}
