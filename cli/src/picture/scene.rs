//! What both kinds of picture show.

use gridhop_core::Cell;
use gridhop_core::map::{Heights, Walls};

use super::reach::{Bands, Reach};
use crate::case::{Grid, WallGrid, cells};
use crate::maps::{Fences, Map};
use crate::route::{Kind, Leg, Route};
use crate::solution::Ends;
use crate::units::Units;
use crate::wording::counted;

/// The map of a picture.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub(super) grid: &'a Grid,
    /// Whether the grid's heights are costs.
    pub(super) has_costs: bool,
    pub(super) fences: Option<&'a Fences>,
    margin: Option<&'a WallGrid>,
    units: Units,
}

impl<'a> Setting<'a> {
    /// Of jump or climb.
    pub fn plain(grid: &'a Grid) -> Self {
        Self { grid, has_costs: false, fences: None, margin: None, units: Units::Cells }
    }

    pub fn of_path(map: &'a Map) -> Self {
        let (grid, fences, margin) = (&map.grid, map.fences.as_ref(), map.margin.as_ref());
        Self { grid, has_costs: matches!(grid, Grid::Heights(_)), fences, margin, units: map.units }
    }
}

/// What only the search can put into words.
pub struct Words {
    /// What follows "with" in the caption: the budget, or the cost.
    pub terms: Option<String>,
    /// The range of the reach.
    pub furthest: String,
    /// The moves that a route may have.
    pub kinds: Vec<Kind>,
}

impl Words {
    /// For a reach that is counted in moves.
    pub fn of_moves(reach: &Reach, kinds: Vec<Kind>) -> Self {
        let furthest = format!("0 to {} away", counted(reach.furthest() as usize, "move"));
        Self { terms: None, furthest, kinds }
    }
}

/// A map, a question and everything that the search found out.
pub struct Scene<'a> {
    pub(super) setting: Setting<'a>,
    pub(super) ends: Ends<'a>,
    pub(super) route: Option<&'a Route>,
    pub(super) bands: Bands,
    pub(super) words: Words,
    /// The reachable cell nearest to a goal, if none can be reached.
    pub(super) nearest: Option<Cell>,
    /// How many cells are walls, and how many are in their margin.
    pub(super) walls: usize,
    pub(super) margin: usize,
    /// The least and the greatest of a grid of heights or costs.
    pub(super) range: Option<(i32, i32)>,
}

impl<'a> Scene<'a> {
    pub fn new(
        setting: Setting<'a>,
        ends: Ends<'a>,
        route: Option<&'a Route>,
        reach: Reach,
        words: Words,
    ) -> Self {
        let size = setting.grid.size();
        let nearest = if route.is_none() { reach.nearest(ends.goals) } else { None };
        let range = match setting.grid {
            Grid::Walls(_) => None,
            Grid::Heights(heights) => heights.range(),
        };
        let margin =
            setting.margin.map_or(0, |it| cells(size).filter(|&at| it.is_wall(at)).count());
        let walls = cells(size).filter(|&cell| setting.grid.is_blocked(cell)).count() - margin;
        Self {
            setting,
            ends,
            route,
            bands: reach.into_bands(),
            words,
            nearest,
            walls,
            margin,
            range,
        }
    }

    /// Whether only the radius shuts `cell`.
    pub(super) fn is_margin(&self, cell: Cell) -> bool {
        self.setting.margin.is_some_and(|margin| margin.is_wall(cell))
    }

    /// Also a cell with no height.
    pub(super) fn is_wall(&self, cell: Cell) -> bool {
        self.setting.grid.is_blocked(cell) && !self.is_margin(cell)
    }

    /// From 0 at the lowest or cheapest cell to 1 at the other end. A grid of walls is flat.
    pub(super) fn altitude(&self, cell: Cell) -> f64 {
        if let (Grid::Heights(heights), Some((low, high))) = (self.setting.grid, self.range)
            && let Some(height) = heights.height(cell)
            && low < high
        {
            return f64::from(height.abs_diff(low)) / f64::from(high.abs_diff(low));
        }
        0.0
    }

    /// What the legend calls the grid's numbers, and its cells that cannot be entered.
    pub(super) fn nouns(&self) -> (&'static str, &'static str) {
        match self.range {
            Some(_) if !self.setting.has_costs => ("height", "no data"),
            _ => ("cost", "wall"),
        }
    }

    pub(super) fn legs(&self) -> impl Iterator<Item = Leg> {
        self.route.into_iter().flat_map(Route::legs)
    }

    /// The outcome in one line.
    pub(super) fn caption(&self) -> String {
        let show = |cell| self.setting.units.show(cell);
        let terms = self.words.terms.as_ref().map(|terms| format!("with {terms}"));
        if let Some(route) = self.route {
            let moves = counted(route.moves() as usize, "move");
            let terms = terms.map(|terms| format!(", {terms}")).unwrap_or_default();
            return format!("{moves} from {} to {}{terms}", show(route.start()), show(route.end()));
        }
        let name = |ends: &[Cell], noun| match ends {
            [only] => show(*only).to_string(),
            _ => format!("any of {}", counted(ends.len(), noun)),
        };
        let (from, to) = (name(self.ends.starts, "start"), name(self.ends.goals, "goal"));
        let terms = terms.map(|terms| format!(" {terms}")).unwrap_or_default();
        let nearest = self.nearest.map(|cell| format!("; nearest is {}", show(cell)));
        format!("No route from {from} to {to}{terms}{}", nearest.unwrap_or_default())
    }
}
