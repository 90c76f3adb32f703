//! MovingAI `.scen`: many queries about one map.

use anyhow::{Context, Result, bail, ensure};
use gridhop_core::{Cell, Size};

use super::map::side;
use super::number::is_number;
use super::text::{Piece, Text, is_space};
use crate::input::Input;
use crate::wording::quoted;

const MAX_QUERIES: usize = 1_000_000;

#[derive(Debug, PartialEq, Eq)]
pub struct Scenario {
    /// The map's file name, without its folders.
    pub map: String,
    pub size: Size,
    /// At least one.
    pub trips: Vec<Trip>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Trip {
    pub line: u32,
    pub from: Cell,
    pub to: Cell,
}

pub fn read(input: Input) -> Result<Scenario> {
    let mut text = Text::new(input.into_text());
    let mut next = text.line()?;
    let is_version = |word: &str| word.eq_ignore_ascii_case("version");
    if next.as_ref().is_some_and(|line| line.words().next().is_some_and(is_version)) {
        next = text.line()?;
    }
    let mut scenario = None;
    while let Some(line) = next {
        add_query(&mut scenario, &line).map_err(|cause| text.error_in(&line, 0, cause))?;
        next = text.line()?;
    }
    scenario.ok_or_else(|| text.error("the scenario holds no query"))
}

fn add_query(scenario: &mut Option<Scenario>, line: &Piece) -> Result<()> {
    // Tabs let a map's name hold spaces.
    let has_tabs = line.text.trim_matches(is_space).contains('\t');
    let fields = line.text.split(|c| if has_tabs { c == '\t' } else { is_space(c) });
    let fields: Vec<_> =
        fields.map(|field| field.trim_matches(is_space)).filter(|f| !f.is_empty()).collect();
    let [_, map, width, height, start_x, start_y, goal_x, goal_y, length] = fields[..] else {
        bail!(
            "a query has 9 fields (bucket, map, width, height, start x and y, goal x and y, \
             length), but this has {}",
            fields.len()
        );
    };
    ensure!(is_number(length), "the length {} is not a number", quoted(length));
    let map = map.rsplit(['/', '\\']).next().unwrap_or(map);
    let size = Size { rows: side("the height", height)?, cols: side("the width", width)? };
    let scenario =
        scenario.get_or_insert_with(|| Scenario { map: map.into(), size, trips: Vec::new() });
    ensure!(
        (map, size) == (&scenario.map, scenario.size),
        "a scenario is about one map, but the first query has {} of {}",
        quoted(&scenario.map),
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
