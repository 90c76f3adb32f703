//! Which cells each place of a drawing stands for.

use std::ops::Range;

use gridhop_core::{Cell, Size};

use crate::show::picture::Scene;
use crate::show::picture::scene::{Area, Look};

/// Lines of the window left for the answer, the frame, the caption, the legend and the prompt.
const LINES_AROUND: u16 = 8;
const FRAME_WIDTH: u16 = 2;
/// A plan with no more rows and columns than this is clear at any scale.
const FEW_LINES: usize = 8;

pub struct View {
    /// The first row of each line of places, and the first column of each place in a line.
    rows: Vec<u16>,
    cols: Vec<u16>,
    area: Area,
    /// For each place.
    pub chars: usize,
    /// Whether a place stands for a block of cells, in which a route may make many moves.
    pub is_scaled: bool,
    /// A note for the reader on how the view distorts the map.
    pub remark: Option<String>,
}

impl View {
    /// Two characters for each cell.
    pub fn full(area: &Area) -> Self {
        let (rows, cols) = (area.rows.clone().collect(), area.cols.clone().collect());
        Self { rows, cols, area: area.clone(), chars: 2, is_scaled: false, remark: None }
    }

    pub fn to_fit(scene: &Scene, (width, height): (u16, u16)) -> Self {
        let (area, size) = (&scene.area, scene.area.size());
        let width = width.saturating_sub(FRAME_WIDTH).max(2);
        let height = height.saturating_sub(LINES_AROUND).max(2);
        if size.cols <= width / 2 && size.rows <= height {
            return Self::full(area);
        }
        // A character is twice as tall as wide.
        let step = size.cols.div_ceil(width).max(size.rows.div_ceil(2).div_ceil(height));
        let scale = Size { rows: 2 * step, cols: step };
        let mut remark = format!("Each character is {scale}");
        // Terrain and a robot's map say more to scale.
        let is_plan = !scene.has_amounts() && scene.obstacles().all(|(look, _)| look == Look::Wall);
        if is_plan && finest_detail(scene) < scale.rows.into() {
            let merged = Self::merged(scene, width);
            // It is better to scroll a little than to lose the walls.
            let needed = if merged.rows.len() <= height.into() { 0 } else { merged.rows.len() };
            match needed.max(merged.cols.len()) {
                _ if merged.rows.len().max(merged.cols.len()) <= FEW_LINES => {}
                needed if needed <= width.into() => return merged,
                needed => {
                    remark += &format!(
                        ", which blurs the walls: they need {} columns, or --svg",
                        needed + usize::from(FRAME_WIDTH)
                    )
                }
            }
        }
        let rows = area.rows.clone().step_by(scale.rows.into()).collect();
        let cols = area.cols.clone().step_by(scale.cols.into()).collect();
        Self { rows, cols, area: area.clone(), chars: 1, is_scaled: true, remark: Some(remark) }
    }

    /// Neighbouring rows that look alike are drawn as one, and so are columns. No wall is lost, and
    /// the picture of a maze shrinks to its plan.
    fn merged(scene: &Scene, width: u16) -> Self {
        let (Area { rows, cols }, mut view) = (&scene.area, Self::full(&scene.area));
        let look = |row, col| scene.look(Cell::new(row, col));
        view.rows.retain(|&row| {
            row == rows.start || cols.clone().any(|col| look(row, col) != look(row - 1, col))
        });
        view.cols.retain(|&col| {
            col == cols.start || view.rows.iter().any(|&row| look(row, col) != look(row, col - 1))
        });
        view.chars = if view.cols.len() <= usize::from(width / 2) { 2 } else { 1 };
        view.remark = (view.size() != scene.area.size())
            .then(|| "Not to scale: rows that are alike are drawn once, as are columns".into());
        view
    }

    /// In places.
    pub fn size(&self) -> Size {
        Size::new(self.rows.len() as u16, self.cols.len() as u16)
    }

    pub fn place_of(&self, cell: Cell) -> Cell {
        let nth = |firsts: &[u16], at| firsts.partition_point(|&first| first <= at) as u16 - 1;
        Cell::new(nth(&self.rows, cell.row), nth(&self.cols, cell.col))
    }

    pub fn area_at(&self, place: Cell) -> Area {
        let span = |firsts: &[u16], nth: usize, all: &Range<u16>| {
            firsts[nth]..firsts.get(nth + 1).copied().unwrap_or(all.end)
        };
        Area {
            rows: span(&self.rows, place.row.into(), &self.area.rows),
            cols: span(&self.cols, place.col.into(), &self.area.cols),
        }
    }
}

/// The mean thickness of the walls, or of the ways between them if that is less.
fn finest_detail(scene: &Scene) -> f64 {
    let (area, is_wall) = (&scene.area, |cell| scene.look(cell) == Look::Wall);
    let edges = |cell @ Cell { row, col }| {
        let above = row > area.rows.start && is_wall(Cell::new(row - 1, col)) != is_wall(cell);
        let left = col > area.cols.start && is_wall(Cell::new(row, col - 1)) != is_wall(cell);
        f64::from(u8::from(above) + u8::from(left))
    };
    let walls = scene.count(Look::Wall);
    2.0 * walls.min(area.size().area() - walls) as f64 / area.cells().map(edges).sum::<f64>()
}
