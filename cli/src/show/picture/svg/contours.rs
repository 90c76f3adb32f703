//! Lines of equal distance from the start, by marching squares.

use std::fmt::Write;

use gridhop_core::Cell;

use crate::show::picture::Scene;

/// A larger map is sampled at so many points a side, which bounds the size of the file.
const MAX_SAMPLES: u16 = 128;

/// Path data, with a cell as the unit of length.
pub fn path(scene: &Scene) -> String {
    let (area, size, mut data) = (&scene.area, scene.area.size(), String::new());
    let stride = size.rows.max(size.cols).div_ceil(MAX_SAMPLES);
    for top in (area.rows.start..area.rows.end - stride.min(size.rows)).step_by(stride.into()) {
        for left in (area.cols.start..area.cols.end - stride.min(size.cols)).step_by(stride.into())
        {
            let (bottom, right) = (top + stride, left + stride);
            let square = [(top, left), (top, right), (bottom, right), (bottom, left)];
            add_square(&mut data, scene, square.map(Cell::from));
        }
    }
    data
}

/// Joins the middles of the sides at whose two ends the distance is in different bands.
fn add_square(data: &mut String, scene: &Scene, corners: [Cell; 4]) {
    if !corners.iter().all(|&cell| scene.is_reached(cell)) {
        return;
    }
    let furthest = corners.map(|cell| scene.bands[cell]).into_iter().max();
    let is_beyond = |cell| Some(scene.bands[cell]) == furthest;
    let sides = (0..4).map(|nth| (corners[nth], corners[(nth + 1) % 4]));
    let crossed = sides.filter(|&(one, other)| is_beyond(one) != is_beyond(other));
    for ((one, other), command) in crossed.zip(['M', 'L'].into_iter().cycle()) {
        let [x, y] = [one.col + other.col, one.row + other.row].map(|sum| f64::from(sum) / 2.0);
        write!(data, "{command}{x} {y}").expect("a String takes any text");
    }
}
