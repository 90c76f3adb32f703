//! MovingAI `.scen`: many queries about one map.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gridhop_core::{Cell, Size};

use super::cells::side;
use super::number::is_number;
use crate::read::input::{Input, Line, Text, is_space};
use crate::system::wording::quoted;

const MAX_QUERIES: usize = 1_000_000;

#[derive(Debug, PartialEq, Eq)]
pub struct Scenario {
    /// The map's path, as the first query has it.
    map: String,
    pub size: Size,
    /// The map and its size between tabs, as most lines repeat them.
    repeated: String,
    /// At least one.
    pub trips: Vec<Trip>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Trip {
    pub line: u32,
    pub from: Cell,
    pub to: Cell,
}

impl Scenario {
    pub fn map_name(&self) -> &str {
        file_name(&self.map)
    }

    /// The map beside the scenario at `own_path`, or else at its path from there or from here.
    pub fn find_map(&self, own_path: &Path) -> Option<PathBuf> {
        let (path, folder) = (self.map.replace('\\', "/"), own_path.parent()?);
        let places = [folder.join(self.map_name()), folder.join(&path), path.into()];
        places.into_iter().find(|place| place.is_file())
    }

    /// The fast path for an ordinary line. The full parser would take as long as the line's search.
    fn add_plain(&mut self, Line { text, at }: &Line) -> Option<()> {
        let after_bucket = text
            .strip_prefix(|c: char| c.is_ascii_digit())?
            .trim_start_matches(|c: char| c.is_ascii_digit());
        let mut fields = after_bucket.strip_prefix(&self.repeated)?.splitn(5, ['\t']);
        let mut cell = || {
            let (col, row) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
            Some(Cell { row, col }).filter(|&cell| self.size.contains(cell))
        };
        let trip = Trip { line: at.line, from: cell()?, to: cell()? };
        (is_number(fields.next()?) && self.trips.len() < MAX_QUERIES).then(|| self.trips.push(trip))
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub fn read(input: Input) -> Result<Scenario> {
    input.read_with(|input| {
        let mut text = Text::new(input);
        let mut next = text.line()?;
        let is_version = |word: &str| word.eq_ignore_ascii_case("version");
        if next.as_ref().is_some_and(|line| line.words().next().is_some_and(is_version)) {
            next = text.line()?;
        }
        let mut scenario = None;
        while let Some(line) = next {
            if scenario.as_mut().and_then(|it: &mut Scenario| it.add_plain(&line)).is_none() {
                add_query(&mut scenario, &line).map_err(|cause| line.error(&line.text, cause))?;
            }
            next = text.line()?;
        }
        scenario.context("the scenario holds no query")
    })
}

fn add_query(scenario: &mut Option<Scenario>, line: &Line) -> Result<()> {
    // Tabs let a map's name hold spaces.
    let has_tabs = line.trimmed().contains('\t');
    let mut fields = Vec::with_capacity(9);
    let parts = line.text.split(|c| if has_tabs { c == '\t' } else { is_space(c) });
    fields.extend(parts.map(|part| part.trim_matches(is_space)).filter(|part| !part.is_empty()));
    let [_, map, width, height, start_x, start_y, goal_x, goal_y, length] = fields[..] else {
        bail!(
            "a query has 9 fields (bucket, map, width, height, start x and y, goal x and y, \
             length), but this has {}",
            fields.len()
        );
    };
    ensure!(is_number(length), "the length {} is not a number", quoted(length));
    let size = Size { rows: side("the height", height)?, cols: side("the width", width)? };
    let scenario = scenario.get_or_insert_with(|| {
        let repeated = format!("\t{map}\t{width}\t{height}\t");
        Scenario { map: map.into(), size, repeated, trips: Vec::new() }
    });
    ensure!(
        size == scenario.size && (map == scenario.map || file_name(map) == scenario.map_name()),
        "a scenario is about one map, but the first query has {} of {}",
        quoted(scenario.map_name()),
        scenario.size
    );
    ensure!(scenario.trips.len() < MAX_QUERIES, "the limit is {MAX_QUERIES} queries");
    let cell = |what, x: &str, y: &str| {
        let cell = y.parse().ok().zip(x.parse().ok()).map(|(row, col)| Cell::new(row, col));
        cell.filter(|&cell| size.contains(cell)).with_context(|| {
            format!("the {what}, x {} and y {}, is not on a map of {size}", quoted(x), quoted(y))
        })
    };
    let (from, to) = (cell("start", start_x, start_y)?, cell("goal", goal_x, goal_y)?);
    scenario.trips.push(Trip { line: line.at.line, from, to });
    Ok(())
}
