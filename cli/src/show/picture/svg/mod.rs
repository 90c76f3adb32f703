//! A scene as an SVG picture, on a card of its own that suits light and dark pages.

mod end;
mod field;
mod legend;
mod maze_walls;
mod palette;
mod route;

use std::io::{self, Write};

use gridhop_core::Cell;

use self::end::{End, MAX_DISCS, waypoint};
use self::legend::Legend;
use self::palette::{CONTOUR, EFFORT, EFFORT_INK, ROUTE, ROUTE_INK};
use super::Scene;
use crate::route::Kind;
use crate::system::wording::printable;

/// How each picture begins, so that a later run knows the file for its own. A drawing program that
/// saves the picture again begins it otherwise.
pub const SVG_MARK: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" class="gridhop""#;

// Lengths are in pixels.
const MARGIN: f64 = 20.0;
const HEADING_HEIGHT: f64 = 68.0;
const MIN_WIDTH: f64 = 640.0;
const MAX_MAP_SIDE: f64 = 1024.0;
const MAX_CELL_SIDE: f64 = 40.0;
/// The width of the route with its edges, against that of its line.
const EDGE: f64 = 1.8;
const MAX_TITLE_CHARS: usize = 56;
/// Path data past this many bytes would blot out a large map, so the route colours its cells.
const MAX_ROUTE_LEN: usize = 400_000;

/// Draws `scene` under `title`, which may be any text.
pub fn write_svg(out: &mut dyn Write, scene: &Scene, title: &str) -> io::Result<()> {
    let size = scene.area.size();
    let fitting = MAX_MAP_SIDE / f64::from(size.rows.max(size.cols));
    let cell = if fitting < 1.0 { fitting } else { fitting.floor().min(MAX_CELL_SIDE) };
    let [map_width, map_height] = [size.cols, size.rows].map(|len| (cell * f64::from(len)).ceil());
    let inner_width = map_width.max(MIN_WIDTH);
    let legend = Legend::new(scene, inner_width);
    let legend_top = HEADING_HEIGHT + map_height + 12.0;
    let (width, height) = (inner_width + 2.0 * MARGIN, legend_top + legend.height() + 12.0);
    let (caption, heading) = (scene.caption(), escaped(&shortened(title)));
    writeln!(
        out,
        r##"{SVG_MARK} width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#1f2633">
<title>{}</title>
<desc>{caption}</desc>
<rect x=".5" y=".5" width="{}" height="{}" rx="10" fill="#fff" stroke="#c4c9d2"/>
<text x="{MARGIN}" y="32" font-size="17" font-weight="bold">{heading}</text>
<text x="{MARGIN}" y="53">{caption}</text>"##,
        escaped(title),
        width - 1.0,
        height - 1.0,
    )?;
    let left = MARGIN + ((inner_width - map_width) / 2.0).floor();
    // The centre of cell 0,0, which may be cropped away.
    let [x, y] = [(left, scene.area.cols.start), (HEADING_HEIGHT, scene.area.rows.start)]
        .map(|(edge, first)| edge + cell * (0.5 - f64::from(first)));
    writeln!(out, r#"<g transform="translate({x} {y}) scale({cell})" fill="none">"#)?;
    write_map(out, scene, (cell * 0.26).clamp(3.0, 6.0) / cell)?;
    writeln!(out, "</g>")?;
    let centre = |Cell { row, col }| (x + cell * f64::from(col), y + cell * f64::from(row));
    if scene.waypoints().len() <= MAX_DISCS {
        for (x, y) in scene.waypoints().iter().copied().map(centre) {
            writeln!(out, "{}", waypoint(x, y))?;
        }
    }
    for (end, at) in End::all(scene) {
        let (x, y) = centre(at);
        writeln!(out, "{}", end.marker(x, y, (cell * 0.45).clamp(9.0, 14.0)))?;
    }
    legend.write(out, MARGIN, legend_top)?;
    writeln!(out, "</svg>")
}

/// The cells and the route, with a cell as the unit of length.
fn write_map(out: &mut dyn Write, scene: &Scene, line_width: f64) -> io::Result<()> {
    let (area, mut inks) = (&scene.area, palette::inks(scene));
    let kinds = [Kind::Step, Kind::Climb, Kind::Jump, Kind::Break];
    let mut paths = kinds.map(|kind| (kind, route::path(scene, kind, MAX_ROUTE_LEN))).to_vec();
    let is_too_long = paths.iter().map(|(_, data)| data.len()).sum::<usize>() > MAX_ROUTE_LEN;
    if is_too_long {
        paths.retain(|(kind, data)| *kind == Kind::Jump && data.len() <= MAX_ROUTE_LEN);
    }
    let is_broken = |kind| kind == Kind::Break && scene.map.maze_walls.is_none();
    for one_move in scene.each_move().filter(|one_move| is_too_long || is_broken(one_move.kind)) {
        let shown = Cell::new(one_move.to.row - area.rows.start, one_move.to.col - area.cols.start);
        inks[area.size().index(shown)] =
            if one_move.kind == Kind::Step { ROUTE_INK } else { EFFORT_INK };
    }
    field::write(out, area, &inks)?;
    if let Some(contours) = &scene.contours {
        let piece =
            |&[[x, y], [to_x, to_y]]: &[[f64; 2]; 2]| format!("M{x:.2} {y:.2} {to_x:.2} {to_y:.2}");
        let data: String = contours.segments.iter().map(piece).collect();
        let pen = format!(r#"stroke="{CONTOUR}" stroke-width="{:.3}""#, line_width / 3.5);
        writeln!(out, r#"<path id="contours" {pen} d="{data}"/>"#)?;
    }
    if let Some(maze_walls) = scene.map.maze_walls.as_ref() {
        maze_walls::write(out, maze_walls, area.size(), (line_width / 2.0).min(0.25))?;
    }
    paths.retain(|(_, data)| !data.is_empty());
    writeln!(out, r#"<g stroke-linecap="round" stroke-linejoin="round">"#)?;
    // A white edge keeps the route in sight along walls and across them, unless it would hide them.
    let has_edge = line_width * EDGE < 1.0;
    let edge = format!(r##"stroke="#fff" stroke-width="{:.3}""##, line_width * EDGE);
    for (kind, _) in paths.iter().filter(|_| has_edge) {
        writeln!(out, r##"<use href="#{}s" {edge}/>"##, kind.name())?;
    }
    for (kind, data) in &paths {
        let colour = if *kind == Kind::Step || is_broken(*kind) { ROUTE } else { EFFORT };
        let pen = format!(r#"stroke="{colour}" stroke-width="{line_width:.3}""#);
        writeln!(out, r#"<g {pen}><path id="{}s" d="{data}"/></g>"#, kind.name())?;
    }
    writeln!(out, "</g>")
}

/// A long name is cut at its start, because its end tells files apart.
fn shortened(title: &str) -> String {
    match title.char_indices().nth_back(MAX_TITLE_CHARS) {
        Some((start, _)) => format!("…{}", &title[start..]),
        None => title.into(),
    }
}

/// Text for an element's content. XML has no way to write controls, U+FFFE or U+FFFF.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
