//! What a board says of itself, and so which cases it can be given.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use gridhop_core::Cell;
use gridhop_core::map::Heights;

use crate::judge::Case;
use crate::map::{Grid, cells};

/// The `NAME=VALUE` pairs of a reply to `info`.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Info(HashMap<String, String>);

impl Info {
    pub(super) fn new(text: &str) -> Self {
        let pairs = text.split(' ').filter_map(|pair| pair.split_once('='));
        Self(pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
    }

    pub fn board(&self) -> &str {
        self.0.get("board").map_or("the board", String::as_str)
    }

    pub fn number(&self, name: &str) -> Result<usize> {
        let number = self.0.get(name).and_then(|value| value.parse().ok());
        number.with_context(|| {
            let board = self.board();
            format!("the firmware on {board} gives no `{name}`, so it lacks this command: build it and flash it again")
        })
    }

    /// Refuses a case before any time is spent on sending it.
    pub(super) fn check(&self, Case { grid, query }: &Case, with_route: bool) -> Result<()> {
        let (board, size, problem) = (self.board(), grid.size(), grid.problem().name());
        let (prefix, purpose) = if with_route { ("route-", " with a route") } else { ("", "") };
        let side = self.number(&format!("{prefix}{problem}-side"))?;
        let most = self.number(&format!("{prefix}{problem}-cells"))?;
        ensure!(
            usize::from(size.rows.max(size.cols)) <= side && size.area() <= most,
            "the grid of {size} is too large for {board}: \
             its limit for {problem}{purpose} is {most} cells and {side} a side"
        );
        match grid {
            Grid::Walls(_) => ensure!(
                (query.from, query.to) == (Cell::new(0, 0), size.last_cell()),
                "a board takes jump cases from corner to corner"
            ),
            Grid::Heights(heights) => {
                let limit = self.number("height")?;
                for cell in cells(size) {
                    let height = heights.height(cell).and_then(|height| height.try_into().ok());
                    ensure!(
                        height.is_some_and(|height: usize| height <= limit),
                        "the height at X = {}, Y = {} is past the limit of {board}, 0 to {limit}",
                        cell.row + 1,
                        cell.col + 1
                    );
                }
            }
        }
        Ok(())
    }
}
