//! The route as SVG paths, in which a cell's centre is at its column and row.

use gridhop_core::{Cell, MoveKind};

use crate::picture::Scene;

/// How far the control point of a jump's arc stands off, as a share of its length.
const BULGE: f64 = 0.35;

/// The path data for all the moves of one kind.
pub fn path(scene: &Scene, kind: MoveKind) -> String {
    let legs: Vec<_> = scene
        .legs()
        .filter(|(_, step)| step.kind == kind)
        .map(|(from, step)| (from, step.to))
        .collect();
    let goes_on = |first: &(Cell, Cell), second: &(Cell, Cell)| {
        kind != MoveKind::Jump && first.1 == second.0 && offset(*first) == offset(*second)
    };
    let (mut data, mut pen) = (String::new(), None);
    for run in legs.chunk_by(goes_on) {
        let (from, to) = (run[0].0, run[run.len() - 1].1);
        if pen.replace(to) != Some(from) {
            data += &format!("M{} {}", from.col, from.row);
        }
        data += &match offset((from, to)) {
            (across, 0) => format!("h{across}"),
            (0, down) => format!("v{down}"),
            (across, down) => arc(across, down),
        };
    }
    data
}

fn offset((from, to): (Cell, Cell)) -> (i32, i32) {
    (i32::from(to.col) - i32::from(from.col), i32::from(to.row) - i32::from(from.row))
}

/// Bends upwards, as a thrown thing does.
fn arc(across: i32, down: i32) -> String {
    let (x, y) = (f64::from(across), f64::from(down));
    let bulge = BULGE * x.signum();
    format!("q{:.2} {:.2} {across} {down}", x / 2.0 + y * bulge, y / 2.0 - x * bulge)
}
