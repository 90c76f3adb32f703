//! `--field`: the least cost to every cell, as a spreadsheet or an ESRI grid.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use gridhop_core::{Cell, Size};

use super::number;
use crate::map::{Map, Site};
use crate::search::DistanceField;
use crate::system::save::{Replaceable, Target};

const NO_DATA: &str = "-9999";

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub target: Target<'a>,
    is_esri: bool,
}

impl<'a> Field<'a> {
    pub fn new(path: &'a Path, inputs: &[&Path], is_forced: bool) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_esri = match extension.to_str() {
            Some("asc") => true,
            Some("csv") => false,
            _ => bail!("--field writes .csv or .asc, and {} is neither", path.display()),
        };
        let target = Target::new("--field", path, inputs, Replaceable::Empty.or_any_if(is_forced))?;
        Ok(Self { target, is_esri })
    }

    /// Where the file says that the map lies, if it says so.
    pub fn site(self, map: &Map) -> Result<Option<Site>> {
        let site = self.is_esri.then(|| map.site.clone()).transpose();
        site.map_err(|cause| {
            anyhow!("an .asc needs the map's position, but {cause}: give --field a .csv instead")
        })
    }

    pub fn save(self, map: &Map, distances: &DistanceField) -> Result<()> {
        let (size, site) = (map.grid.size(), self.site(map)?);
        let (between, nothing) = if self.is_esri { (b' ', NO_DATA) } else { (b',', "") };
        let is_whole = map.factor() == distances.scale;
        self.target.write(|out| {
            site.map_or(Ok(()), |site| write_header(out, size, site))?;
            let (mut line, mut digits) = (Vec::new(), itoa::Buffer::new());
            (0..size.rows).try_for_each(|row| {
                line.clear();
                for col in 0..size.cols {
                    let start = line.len();
                    let cell = Cell::new(row, col);
                    if let Some(total) = distances.whole_total(cell).filter(|_| is_whole) {
                        line.extend_from_slice(digits.format(total).as_bytes());
                    } else if let Some(distance) = distances.distance(cell) {
                        number::write(&mut line, map.printed(distance))?;
                    } else {
                        line.extend(nothing.bytes());
                    }
                    if self.is_esri && overflows_int32(&line[start..]) {
                        line.extend(b".0");
                    }
                    line.push(if col + 1 < size.cols { between } else { b'\n' });
                }
                out.write_all(&line)
            })
        })
    }
}

/// GDAL reads a grid as 32-bit integers unless some value has a point, so such a number needs one.
fn overflows_int32(number: &[u8]) -> bool {
    const GREATEST: &[u8] = b"2147483647";
    (number.len(), number) > (GREATEST.len(), GREATEST) && !number.contains(&b'.')
}

fn write_header(out: &mut dyn Write, Size { rows, cols }: Size, site: Site) -> io::Result<()> {
    let Site { x, y, is_centre, dx, dy } = site;
    let place = if is_centre { "center" } else { "corner" };
    let sides = if dx == dy { format!("cellsize {dx}") } else { format!("dx {dx}\ndy {dy}") };
    writeln!(out, "ncols {cols}\nnrows {rows}\nxll{place} {x}\nyll{place} {y}\n{sides}")?;
    writeln!(out, "NODATA_value {NO_DATA}")
}
