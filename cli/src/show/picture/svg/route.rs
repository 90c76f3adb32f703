//! The route as SVG paths, in which a cell's centre is at its column and row.

use gridhop_core::Cell;

use crate::map::Segment;
use crate::route::{Kind, RouteMove};
use crate::show::picture::Scene;

/// How far the control point of a jump's arc stands off, as a share of its length.
const BULGE: f64 = 0.35;

/// The path data for all the moves of one kind. It is given up soon after `max_len` bytes.
pub fn path(scene: &Scene, kind: Kind, max_len: usize) -> String {
    if let Some(points) = scene.smoothed().filter(|_| kind == Kind::Step) {
        let point = |(nth, cell): (usize, &Cell)| {
            format!("{}{} {}", if nth == 0 { 'M' } else { 'L' }, cell.col, cell.row)
        };
        return points.iter().enumerate().map(point).take(max_len).collect();
    }
    let mut moves = scene
        .each_move()
        .filter(|one_move| one_move.kind == kind)
        .map(RouteMove::segment)
        .peekable();
    let (mut data, mut pen) = (String::new(), None);
    while let Some(first) = moves.next().filter(|_| data.len() <= max_len) {
        let mut run = first;
        let is_like_first =
            |one_move: &Segment| !one_move.is_knights() && one_move.offset() == first.offset();
        while let Some(one_move) =
            moves.next_if(|one_move| one_move.from == run.to && is_like_first(one_move))
        {
            run.to = one_move.to;
        }
        if pen.replace(run.to) != Some(run.from) {
            data += &format!("M{} {}", run.from.col, run.from.row);
        }
        data += &match run.offset() {
            (across, 0) => format!("h{across}"),
            (0, down) => format!("v{down}"),
            (across, down) if run.is_diagonal() => format!("l{across} {down}"),
            (across, down) => arc(across, down),
        };
    }
    data
}

/// Bends upwards, as a thrown thing does.
fn arc(across: i32, down: i32) -> String {
    let (x, y) = (f64::from(across), f64::from(down));
    let bulge = BULGE * x.signum();
    format!("q{:.2} {:.2} {across} {down}", x / 2.0 + y * bulge, y / 2.0 - x * bulge)
}
