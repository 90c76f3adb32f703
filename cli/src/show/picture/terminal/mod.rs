//! A scene in characters. The characters tell everything apart, and colour only helps.

mod glyph;
mod maze;
mod view;

use std::collections::HashMap;
use std::io::{self, Write};

use anstyle::Ansi256Color;
use gridhop_core::Cell;
use terminal_size::{Height, Width, terminal_size_of};

use self::glyph::{GOAL, Glyph, NEAREST, REACHED, START, TRACE, WALL, WAYPOINT, arrow};
use self::view::View;
use super::Scene;
use super::scene::{Area, Look};
use crate::map::segments;
use crate::route::{Kind, Route};

/// The width when the output is no terminal and `COLUMNS` is not set.
const DEFAULT_WIDTH: u16 = 100;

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

/// Draws `scene` to fit the window of standard output.
pub fn draw(out: &mut dyn Write, scene: &Scene) -> io::Result<()> {
    let (size, maze_walls) = (scene.map.grid.size(), scene.map.maze_walls.as_ref());
    let maze = maze_walls.zip(maze::room(size, window().0));
    let view = if maze.is_some() { View::full(&scene.area) } else { View::to_fit(scene, window()) };
    let marks = marks(scene, &view);
    let glyph = |place| marks.get(&place).copied().unwrap_or_else(|| ground(scene, &view, place));
    match maze {
        Some((maze_walls, room)) => maze::draw(out, maze_walls, size, room, glyph)?,
        None => draw_in_frame(out, &view, glyph)?,
    }
    writeln!(out, "{}\n{}", scene.caption(), legend(scene, &view))?;
    view.remark.iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
    if maze_walls.is_some() && maze.is_none() {
        writeln!(
            out,
            "The maze's walls are left out: they need {} columns, or --svg",
            maze::width(size, 1)
        )?;
    }
    Ok(())
}

fn draw_in_frame(
    out: &mut dyn Write,
    view: &View,
    glyph: impl Fn(Cell) -> Glyph,
) -> io::Result<()> {
    let size = view.size();
    let edge = "─".repeat(view.chars * usize::from(size.cols));
    writeln!(out, "┌{edge}┐")?;
    for row in 0..size.rows {
        let glyphs: Vec<_> = (0..size.cols).map(|col| glyph(Cell::new(row, col))).collect();
        write!(out, "│")?;
        for run in glyphs.chunk_by(|left, right| left.0 == right.0) {
            let text: String = run.iter().flat_map(|glyph| &glyph.1[..view.chars]).collect();
            write!(out, "{style}{text}{style:#}", style = run[0].0)?;
        }
        writeln!(out, "│")?;
    }
    writeln!(out, "└{edge}┘")
}

/// The route and its ends. Where several moves share a place, the rarer kind shows, or else the last.
fn marks(scene: &Scene, view: &View) -> HashMap<Cell, Glyph> {
    let along_segments = scene.smoothed().map(|points| {
        let mut route = Route::new(points[0]);
        segments(points)
            .flat_map(|segment| segment.cells())
            .for_each(|cell| route.push(cell, Kind::Step));
        route
    });
    let (mut moves, mut in_wall) = (HashMap::new(), false);
    for one_move in along_segments.as_ref().or(scene.route).into_iter().flat_map(Route::each_move) {
        // A broken cell is marked itself, and a thin wall on the cell before it.
        let kind = match one_move.kind {
            _ if scene.map.maze_walls.is_some() => one_move.kind,
            _ if in_wall => Kind::Break,
            Kind::Break if one_move.segment().is_knights() => Kind::Jump,
            Kind::Break => Kind::Step,
            kind => kind,
        };
        in_wall = one_move.kind == Kind::Break;
        let shown = moves.entry(view.place_of(one_move.from)).or_insert((kind, one_move));
        if kind != Kind::Step || shown.0 == Kind::Step {
            *shown = (kind, one_move);
        }
    }
    let glyphs = moves.iter().map(|(&place, &(kind, one_move))| {
        (place, Glyph::of_move(kind, if view.is_scaled { TRACE } else { arrow(one_move) }))
    });
    let mut marks: HashMap<_, _> = glyphs.collect();
    let start = scene.route.map(|route| view.place_of(route.start()));
    let first_move = start.and_then(|start| marks.get(&start)).map_or(' ', |glyph| glyph.1[0]);
    for (cells, glyph) in [
        (scene.waypoints(), WAYPOINT),
        (scene.nearest.as_slice(), NEAREST),
        (scene.query.goals, GOAL),
        (scene.query.starts, START),
    ] {
        marks.extend(cells.iter().map(|&cell| (view.place_of(cell), glyph)));
    }
    marks.extend(start.map(|start| (start, Glyph(START.0, ['S', first_move]))));
    marks
}

/// A place with no mark on it.
fn ground(scene: &Scene, view: &View, place: Cell) -> Glyph {
    let block = view.area_at(place);
    let count = |area: &Area, look| area.cells().filter(|&cell| scene.look(cell) == look).count();
    // Less must be blocked on an open map, whose thin walls would vanish under a majority.
    let solid_share =
        (1.5 * scene.count(Look::Wall) as f64 / scene.area.size().area() as f64).min(0.5);
    let looks_blocked = |area: &Area| {
        let blocked = count(area, Look::Wall);
        blocked > 0 && blocked as f64 >= solid_share * area.size().area() as f64
    };
    let reached = shows_reach(scene, view) && block.cells().any(|cell| scene.is_reached(cell));
    let free = count(&block, Look::Free);
    let prevails = |&look: &Look| count(&block, look) >= free.max(1);
    let other = [Look::NearWall, Look::Unknown].into_iter().find(prevails);
    let other = other.map(|look| Glyph::of_obstacle(look, scene));
    if !scene.has_amounts() {
        let Area { rows, cols } = block;
        let half = rows.len() as u16 / 2;
        let halves = [rows.start..rows.end - half, rows.start + half..rows.end];
        return match halves.map(|rows| looks_blocked(&Area { rows, cols: cols.clone() })) {
            [true, true] => Glyph(WALL, ['█'; 2]),
            [true, false] => Glyph(WALL, ['▀'; 2]),
            [false, true] => Glyph(WALL, ['▄'; 2]),
            [false, false] => {
                other.unwrap_or(Glyph(REACHED, [if reached { '·' } else { ' ' }, ' ']))
            }
        };
    }
    let wall = looks_blocked(&block).then(|| Glyph::of_obstacle(Look::Wall, scene));
    if let Some(obstacle) = wall.or(other).filter(|_| !reached) {
        return obstacle;
    }
    let open = block.cells().filter(|&cell| scene.look(cell) == Look::Free);
    let altitude = open.map(|cell| scene.altitude(cell)).sum::<f64>() / free as f64;
    if reached {
        // The palette's five teals, from dark to light.
        let teal = Ansi256Color(23 + 7 * (altitude * 4.0).round() as u8);
        return Glyph(Ansi256Color(16).on(teal), ['·', ' ']);
    }
    Glyph::shaded(altitude)
}

/// Dots would crowd a route, except among walls at full size, where they help to count cells.
fn shows_reach(scene: &Scene, view: &View) -> bool {
    let is_full_size = view.chars == 2 && view.remark.is_none();
    scene.nearest.is_some()
        || is_full_size && !scene.has_amounts() && scene.map.maze_walls.is_none()
}

fn legend(scene: &Scene, view: &View) -> String {
    let entry = |glyph: Glyph, meaning| format!("{} {meaning}", glyph.sample());
    let mut entries = vec![entry(START, "start"), entry(GOAL, "goal")];
    entries.extend(scene.nearest.map(|_| entry(NEAREST, "nearest")));
    let (plain, effort) = scene.query.options.kinds();
    let kinds =
        [scene.route.map(|_| plain), scene.route.and(scene.query.options.budget).map(|_| effort)];
    let step = if view.is_scaled { TRACE } else { '→' };
    entries.extend(
        kinds.into_iter().flatten().map(|kind| entry(Glyph::of_move(kind, step), kind.name())),
    );
    entries.extend(scene.waypoints().first().map(|_| entry(WAYPOINT, "waypoint")));
    if shows_reach(scene, view) {
        entries.push(entry(Glyph(REACHED, ['·'; 2]), "reachable"));
    }
    if let Some((amount, low, high)) = scene.amounts() {
        let ramp = [0.0, 0.3, 0.6, 1.0].map(Glyph::shaded).map(Glyph::sample).concat();
        entries.push(match low < high {
            true => format!("{amount} {low} {ramp} {high}"),
            false => format!("{amount} {low} everywhere"),
        });
    }
    entries
        .extend(scene.obstacles().map(|(look, noun)| entry(Glyph::of_obstacle(look, scene), noun)));
    entries.join("  ")
}
