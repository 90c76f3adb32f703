//! A scene in characters. The characters tell everything apart, and colour only helps.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::Range;

use anstyle::{Ansi256Color, Style};
use gridhop_core::{Cell, MoveKind, Size};
use terminal_size::{Height, Width, terminal_size_of};

use super::Scene;

/// The width when the output is no terminal and `COLUMNS` is not set.
const DEFAULT_WIDTH: u16 = 100;
/// Lines of the window left for the answer, the frame, the caption, the legend and the prompt.
const LINES_AROUND: u16 = 8;
const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];

const WALL: Style = Ansi256Color(244).on_default();
const REACHED: Style = Ansi256Color(37).on_default();
const STEP: Style = badge(220);
const EFFORT: Style = badge(213);
const START: Style = badge(84);
const GOAL: Style = badge(203);
const NEAREST: Style = badge(81);

const fn badge(colour: u8) -> Style {
    Style::new()
        .fg_color(Some(anstyle::Color::Ansi256(Ansi256Color(16))))
        .bg_color(Some(anstyle::Color::Ansi256(Ansi256Color(colour))))
        .bold()
}

/// One place of the picture. The second character shows only at full size.
#[derive(Clone, Copy)]
struct Glyph(Style, [char; 2]);

/// How many cells one place of the picture stands for.
#[derive(Clone, Copy, PartialEq)]
struct Scale {
    rows: u16,
    cols: u16,
}

impl Scale {
    const FULL: Self = Self { rows: 1, cols: 1 };

    /// A character is twice as tall as wide: a cell gets two, or shares one with those below it.
    fn to_fit(size: Size) -> Self {
        let (width, height) = match terminal_size_of(io::stdout()) {
            Some((Width(width), Height(height))) => (width, height),
            None => {
                let columns = std::env::var("COLUMNS").ok().and_then(|text| text.parse().ok());
                (columns.unwrap_or(DEFAULT_WIDTH), u16::MAX)
            }
        };
        let width = width.saturating_sub(2).max(2);
        let height = height.saturating_sub(LINES_AROUND).max(2);
        if size.cols <= width / 2 && size.rows <= height {
            return Self::FULL;
        }
        let cols = size.cols.div_ceil(width).max(size.rows.div_ceil(2).div_ceil(height));
        Self { rows: 2 * cols, cols }
    }

    fn place_of(self, cell: Cell) -> Cell {
        Cell::new(cell.row / self.rows, cell.col / self.cols)
    }

    fn cells_at(self, place: Cell, size: Size) -> (Range<u16>, Range<u16>) {
        let span = |at: u16, step: u16, len: u16| at * step..len.min((at + 1) * step);
        (span(place.row, self.rows, size.rows), span(place.col, self.cols, size.cols))
    }
}

/// Draws `scene` to fit the window of standard output.
pub fn draw(out: &mut dyn Write, scene: &Scene) -> io::Result<()> {
    let size = scene.grid.size();
    let scale = Scale::to_fit(size);
    let (marks, last) = (marks(scene, scale), scale.place_of(size.last_cell()));
    let solid_share = solid_share(scene);
    let chars_per_place = if scale == Scale::FULL { 2 } else { 1 };
    let edge = "─".repeat(chars_per_place * usize::from(last.col + 1));
    writeln!(out, "┌{edge}┐")?;
    for row in 0..=last.row {
        let glyphs: Vec<_> = (0..=last.col)
            .map(|col| Cell::new(row, col))
            .map(|place| {
                marks
                    .get(&place)
                    .copied()
                    .unwrap_or_else(|| ground(scene, scale, solid_share, place))
            })
            .collect();
        write!(out, "│")?;
        for run in glyphs.chunk_by(|left, right| left.0 == right.0) {
            let text: String = run.iter().flat_map(|glyph| &glyph.1[..chars_per_place]).collect();
            write!(out, "{style}{text}{style:#}", style = run[0].0)?;
        }
        writeln!(out, "│")?;
    }
    writeln!(out, "└{edge}┘\n{}\n{}", scene.caption(), legend(scene, scale))?;
    if scale != Scale::FULL {
        writeln!(out, "Each character is {}", Size { rows: scale.rows, cols: scale.cols })?;
    }
    Ok(())
}

/// The route and its ends. Where several share a place, the rarer kind shows.
fn marks(scene: &Scene, scale: Scale) -> HashMap<Cell, Glyph> {
    let mut marks = HashMap::new();
    for (from, step) in scene.legs() {
        let (place, arrow) = (scale.place_of(from), arrow(from, step.to));
        match step.kind {
            MoveKind::Jump => marks.insert(place, Glyph(EFFORT, ['J', arrow])),
            MoveKind::Climb => marks.insert(place, Glyph(EFFORT, ['+', arrow])),
            _ if marks.contains_key(&place) => None,
            _ => marks.insert(place, Glyph(STEP, [arrow, ' '])),
        };
    }
    let start = scale.place_of(scene.query.from);
    let first_move = marks.get(&start).map_or(' ', |glyph| glyph.1[0]);
    marks.extend(scene.nearest.map(|cell| (scale.place_of(cell), Glyph(NEAREST, ['N', ' ']))));
    marks.insert(scale.place_of(scene.query.to), Glyph(GOAL, ['G', ' ']));
    marks.insert(start, Glyph(START, ['S', first_move]));
    marks
}

/// A jump points along its longer side.
fn arrow(from: Cell, to: Cell) -> char {
    match from.row.abs_diff(to.row) > from.col.abs_diff(to.col) {
        true if to.row > from.row => '↓',
        true => '↑',
        false if to.col > from.col => '→',
        false => '←',
    }
}

/// How much of a place must be blocked for it to look so. It is less on an open map, whose thin
/// walls would vanish under a majority.
fn solid_share(scene: &Scene) -> f64 {
    (1.5 * scene.blocked as f64 / scene.grid.size().area() as f64).min(0.5)
}

/// A place with no mark on it.
fn ground(scene: &Scene, scale: Scale, solid_share: f64, place: Cell) -> Glyph {
    let (rows, cols) = scale.cells_at(place, scene.grid.size());
    let block = |rows: Range<u16>| {
        let cols = cols.clone();
        rows.flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
    };
    let looks_blocked = |rows: Range<u16>| {
        let blocked = block(rows.clone()).filter(|&cell| scene.grid.is_blocked(cell)).count();
        blocked > 0 && blocked as f64 >= solid_share * (rows.len() * cols.len()) as f64
    };
    let reached =
        shows_reach(scene, scale) && block(rows.clone()).any(|cell| scene.distance(cell).is_some());
    if scene.height_range.is_none() {
        let half = scale.rows / 2;
        let top = rows.start..rows.end.min(rows.start + half.max(1));
        return match (looks_blocked(top), looks_blocked(rows.start + half..rows.end)) {
            (true, true) => Glyph(WALL, ['█'; 2]),
            (true, false) => Glyph(WALL, ['▀'; 2]),
            (false, true) => Glyph(WALL, ['▄'; 2]),
            (false, false) => Glyph(REACHED, [if reached { '·' } else { ' ' }, ' ']),
        };
    }
    if !reached && looks_blocked(rows.clone()) {
        return Glyph(WALL, ['x', ' ']);
    }
    let open = || block(rows.clone()).filter(|&cell| !scene.grid.is_blocked(cell));
    let altitude = open().map(|cell| scene.altitude(cell)).sum::<f64>() / open().count() as f64;
    if reached {
        // The palette's five teals, from dark to light.
        let teal = Ansi256Color(23 + 7 * (altitude * 4.0).round() as u8);
        return Glyph(Ansi256Color(16).on(teal), ['·', ' ']);
    }
    shaded(altitude)
}

/// In colour the ink matches its background, which has finer grades than the characters.
fn shaded(altitude: f64) -> Glyph {
    let grey = Ansi256Color(234 + (altitude * 19.0).round() as u8);
    // Only the lowest ground is blank, so that the smallest obstacle shows.
    let shade = SHADES[(altitude * (SHADES.len() - 1) as f64).ceil() as usize];
    Glyph(grey.on(grey), [shade; 2])
}

/// Dots would crowd a route, except among walls at full size, where they help to count cells.
fn shows_reach(scene: &Scene, scale: Scale) -> bool {
    scene.nearest.is_some() || scale == Scale::FULL && scene.height_range.is_none()
}

fn legend(scene: &Scene, scale: Scale) -> String {
    let sample = |Glyph(style, [symbol, _])| format!("{style}{symbol}{style:#}");
    let entry = |style, symbol, meaning| format!("{} {meaning}", sample(Glyph(style, [symbol; 2])));
    let mut entries = vec![entry(START, 'S', "start"), entry(GOAL, 'G', "goal")];
    match (scene.nearest, scene.height_range) {
        (Some(_), _) => entries.push(entry(NEAREST, 'N', "nearest")),
        (None, None) => entries.extend([entry(STEP, '→', "step"), entry(EFFORT, 'J', "jump")]),
        (None, Some(_)) => entries.extend([entry(STEP, '→', "step"), entry(EFFORT, '+', "climb")]),
    }
    if shows_reach(scene, scale) {
        entries.push(entry(REACHED, '·', "reachable"));
    }
    match scene.height_range {
        None => entries.push(entry(WALL, '█', "wall")),
        Some((low, high)) => {
            let ramp = [0.0, 0.25, 0.5, 0.75, 1.0].map(shaded).map(sample).concat();
            entries.push(format!("height {low} {ramp} {high}"));
            if scene.blocked > 0 {
                entries.push(entry(WALL, 'x', "no data"));
            }
        }
    }
    entries.join("  ")
}
