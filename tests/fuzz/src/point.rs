//! Coordinates: a point, an origin, and a yaw with a resolution, a line each. A point is off the
//! map or in one of its cells, and that cell's centre, as it is printed, names the same cell.

use gridhop::map::{Frame, Point, Units};
use gridhop_core::Size;

pub fn check(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let points: Vec<Point> = text.lines().filter_map(|line| line.parse().ok()).collect();
    let size = Size::new(8192, 300);
    let (point, units) = match points[..] {
        [point] => (point, Units::Cells),
        [point, origin, Point(yaw, resolution)] if resolution >= 1e-6 => {
            (point, Units::Metres(Frame { origin, yaw, resolution, rows: size.rows }))
        }
        _ => return false,
    };
    let Some(cell) = units.cell(point, size) else { return false };
    assert!(size.contains(cell));
    // At the edge of the range, a centre may be past it.
    if let Ok(centre) = units.show(cell).to_string().parse() {
        assert_eq!(units.cell(centre, size), Some(cell));
    }
    true
}
