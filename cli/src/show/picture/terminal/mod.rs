//! A scene in characters. The characters tell everything apart, and colour only helps.

mod glyph;
mod maze;

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::Range;

use anstyle::Ansi256Color;
use gridhop_core::{Cell, Size};
use terminal_size::{Height, Width, terminal_size_of};

use self::glyph::{GOAL, Glyph, MARGIN, NEAREST, REACHED, START, WALL, arrow};
use super::Scene;
use crate::case::Kind;

/// The width when the output is no terminal and `COLUMNS` is not set.
const DEFAULT_WIDTH: u16 = 100;
/// Lines of the window left for the answer, the frame, the caption, the legend and the prompt.
const LINES_AROUND: u16 = 8;

/// The columns and lines of standard output.
fn window() -> (u16, u16) {
    match terminal_size_of(io::stdout()) {
        Some((Width(width), Height(height))) => (width, height),
        None => {
            let columns = std::env::var("COLUMNS").ok().and_then(|text| text.parse().ok());
            (columns.unwrap_or(DEFAULT_WIDTH), u16::MAX)
        }
    }
}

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
        let (width, height) = window();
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
    let (size, fences) = (scene.map.grid.size(), scene.map.fences.as_ref());
    let maze = fences.zip(maze::room(size, window().0));
    let scale = if maze.is_some() { Scale::FULL } else { Scale::to_fit(size) };
    let (marks, solid_share) = (marks(scene, scale), solid_share(scene));
    let glyph = |place| {
        marks.get(&place).copied().unwrap_or_else(|| ground(scene, scale, solid_share, place))
    };
    match maze {
        Some((fences, room)) => maze::draw(out, fences, size, room, glyph)?,
        None => draw_in_frame(out, size, scale, glyph)?,
    }
    writeln!(out, "{}\n{}", scene.caption(), legend(scene, scale))?;
    if scale != Scale::FULL {
        writeln!(out, "Each character is {}", Size { rows: scale.rows, cols: scale.cols })?;
    }
    if fences.is_some() && maze.is_none() {
        writeln!(out, "The maze is too wide to show its walls here: use --svg")?;
    }
    Ok(())
}

fn draw_in_frame(
    out: &mut dyn Write,
    size: Size,
    scale: Scale,
    glyph: impl Fn(Cell) -> Glyph,
) -> io::Result<()> {
    let last = scale.place_of(size.last_cell());
    let chars_per_place = if scale == Scale::FULL { 2 } else { 1 };
    let edge = "─".repeat(chars_per_place * usize::from(last.col + 1));
    writeln!(out, "┌{edge}┐")?;
    for row in 0..=last.row {
        let glyphs: Vec<_> = (0..=last.col).map(|col| glyph(Cell::new(row, col))).collect();
        write!(out, "│")?;
        for run in glyphs.chunk_by(|left, right| left.0 == right.0) {
            let text: String = run.iter().flat_map(|glyph| &glyph.1[..chars_per_place]).collect();
            write!(out, "{style}{text}{style:#}", style = run[0].0)?;
        }
        writeln!(out, "│")?;
    }
    writeln!(out, "└{edge}┘")
}

/// The route and its ends. Where several share a place, the rarer kind shows.
fn marks(scene: &Scene, scale: Scale) -> HashMap<Cell, Glyph> {
    let (mut marks, mut in_wall) = (HashMap::new(), false);
    for leg in scene.legs() {
        // A broken cell is marked itself, and a thin wall on the cell before it.
        let kind = match leg.kind {
            _ if scene.map.fences.is_some() => leg.kind,
            _ if in_wall => Kind::Break,
            Kind::Break if leg.line().is_knights() => Kind::Jump,
            Kind::Break => Kind::Step,
            kind => kind,
        };
        in_wall = leg.kind == Kind::Break;
        let glyph = Glyph::of_move(kind, arrow(leg));
        let mark = marks.entry(scale.place_of(leg.from)).or_insert(glyph);
        if kind != Kind::Step {
            *mark = glyph;
        }
    }
    let start = scene.route.map(|route| scale.place_of(route.start()));
    let first_move = start.and_then(|start| marks.get(&start)).map_or(' ', |glyph| glyph.1[0]);
    for (cells, glyph) in [
        (scene.nearest.as_slice(), NEAREST),
        (scene.question.goals, GOAL),
        (scene.question.starts, START),
    ] {
        marks.extend(cells.iter().map(|&cell| (scale.place_of(cell), glyph)));
    }
    marks.extend(start.map(|start| (start, Glyph(START.0, ['S', first_move]))));
    marks
}

/// How much of a place must be blocked for it to look so. It is less on an open map, whose thin
/// walls would vanish under a majority.
fn solid_share(scene: &Scene) -> f64 {
    (1.5 * scene.walls as f64 / scene.map.grid.size().area() as f64).min(0.5)
}

/// A place with no mark on it.
fn ground(scene: &Scene, scale: Scale, solid_share: f64, place: Cell) -> Glyph {
    let (rows, cols) = scale.cells_at(place, scene.map.grid.size());
    let block = |rows: Range<u16>| {
        let cols = cols.clone();
        rows.flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
    };
    let looks_blocked = |rows: Range<u16>| {
        let blocked = block(rows.clone()).filter(|&cell| scene.is_wall(cell)).count();
        blocked > 0 && blocked as f64 >= solid_share * (rows.len() * cols.len()) as f64
    };
    let reached =
        shows_reach(scene, scale) && block(rows.clone()).any(|cell| scene.is_reached(cell));
    let looks_like_margin = || {
        let margin = block(rows.clone()).filter(|&cell| scene.is_margin(cell)).count();
        margin > 0 && 2 * margin >= block(rows.clone()).filter(|&cell| !scene.is_wall(cell)).count()
    };
    if !scene.has_amounts() {
        let half = scale.rows / 2;
        let top = rows.start..rows.end.min(rows.start + half.max(1));
        return match (looks_blocked(top), looks_blocked(rows.start + half..rows.end)) {
            (true, true) => Glyph(WALL, ['█'; 2]),
            (true, false) => Glyph(WALL, ['▀'; 2]),
            (false, true) => Glyph(WALL, ['▄'; 2]),
            (false, false) if looks_like_margin() => MARGIN,
            (false, false) => Glyph(REACHED, [if reached { '·' } else { ' ' }, ' ']),
        };
    }
    if !reached && looks_blocked(rows.clone()) {
        return missing(scene);
    }
    if !reached && looks_like_margin() {
        return MARGIN;
    }
    let open = || block(rows.clone()).filter(|&cell| !scene.map.grid.is_blocked(cell));
    let altitude = open().map(|cell| scene.altitude(cell)).sum::<f64>() / open().count() as f64;
    if reached {
        // The palette's five teals, from dark to light.
        let teal = Ansi256Color(23 + 7 * (altitude * 4.0).round() as u8);
        return Glyph(Ansi256Color(16).on(teal), ['·', ' ']);
    }
    Glyph::shaded(altitude)
}

/// Among shades, a cell that cannot be entered.
fn missing(scene: &Scene) -> Glyph {
    Glyph(WALL, if scene.map.costs.is_some() { ['#'; 2] } else { ['x', ' '] })
}

/// Dots would crowd a route, except among walls at full size, where they help to count cells.
fn shows_reach(scene: &Scene, scale: Scale) -> bool {
    scene.nearest.is_some()
        || scale == Scale::FULL && !scene.has_amounts() && scene.map.fences.is_none()
}

fn legend(scene: &Scene, scale: Scale) -> String {
    let entry = |glyph: Glyph, meaning| format!("{} {meaning}", glyph.sample());
    let mut entries = vec![entry(START, "start"), entry(GOAL, "goal")];
    let (plain, effort) = scene.question.rules.kinds();
    let kinds = [Some(plain), scene.question.rules.budget.map(|_| effort)].into_iter().flatten();
    match scene.nearest {
        Some(_) => entries.push(entry(NEAREST, "nearest")),
        None => entries.extend(kinds.map(|kind| entry(Glyph::of_move(kind, '→'), kind.name()))),
    }
    if shows_reach(scene, scale) {
        entries.push(entry(Glyph(REACHED, ['·'; 2]), "reachable"));
    }
    let wall = scene.wall_noun();
    if let Some((amount, low, high)) = scene.amounts() {
        let ramp = [0.0, 0.25, 0.5, 0.75, 1.0].map(Glyph::shaded).map(Glyph::sample).concat();
        entries.push(format!("{amount} {low} {ramp} {high}"));
        entries.extend((scene.walls > 0).then(|| entry(missing(scene), wall)));
    } else if scene.map.fences.is_none() {
        entries.push(entry(Glyph(WALL, ['█'; 2]), wall));
    }
    entries.extend((scene.margin > 0).then(|| entry(MARGIN, "within the radius")));
    entries.join("  ")
}
