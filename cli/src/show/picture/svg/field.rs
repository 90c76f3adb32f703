//! The cells: shapes for a small grid, and an embedded image for a large one.

use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use gridhop_core::Size;

use super::palette;
use crate::show::picture::scene::Area;

/// Shapes stay sharp in every viewer, but take up to 12 bytes a cell.
const MAX_SHAPED_CELLS: usize = 1 << 16;

pub fn write(out: &mut dyn Write, area: &Area, inks: &[u8]) -> io::Result<()> {
    let write = if inks.len() <= MAX_SHAPED_CELLS { shapes } else { image };
    write(out, area, inks)
}

/// One path for each ink, with a stroke for each run of cells.
fn shapes(out: &mut dyn Write, area: &Area, inks: &[u8]) -> io::Result<()> {
    let mut paths = BTreeMap::<u8, String>::new();
    for (row, inks) in area.rows.clone().zip(inks.chunks(area.cols.len())) {
        let mut col = usize::from(area.cols.start);
        for run in inks.chunk_by(PartialEq::eq) {
            paths.entry(run[0]).or_default().push_str(&format!("M{col} {row}h{}", run.len()));
            col += run.len();
        }
    }
    let colours: Vec<_> = palette::colours().collect();
    writeln!(out, r#"<g id="field" transform="translate(-.5)" shape-rendering="crispEdges">"#)?;
    for (ink, path) in paths {
        writeln!(out, r#"<path stroke="{}" d="{path}"/>"#, colours[usize::from(ink)])?;
    }
    writeln!(out, "</g>")
}

fn image(out: &mut dyn Write, area: &Area, inks: &[u8]) -> io::Result<()> {
    let Size { rows, cols } = area.size();
    let [x, y] = [area.cols.start, area.rows.start].map(|first| f64::from(first) - 0.5);
    write!(
        out,
        r#"<image id="field" x="{x}" y="{y}" width="{cols}" height="{rows}" image-rendering="optimizeSpeed" style="image-rendering:pixelated" href="data:image/png;base64,"#
    )?;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, cols.into(), rows.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette::colours().flat_map(|colour| colour.0).collect::<Vec<_>>());
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(inks)?;
    writer.finish()?;
    writeln!(out, r#"{}"/>"#, Base64Display::new(&file, &STANDARD))
}
