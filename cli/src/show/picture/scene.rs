//! What both kinds of picture show, and their words for it.

use gridhop_core::Cell;
use gridhop_core::judge::Problem;

use crate::case::{Layer, Leg, Map, Obstacle, Route, Units, cells};
use crate::question::{Question, Task};
use crate::search::{Reach, Solution};
use crate::system::wording::counted;

/// How many grades of distance a picture tells apart.
pub const BANDS: u8 = 20;

/// A question, and everything that the search found out.
pub struct Scene<'a> {
    pub(super) map: &'a Map,
    pub(super) question: Question<'a>,
    solution: &'a Solution,
    pub(super) route: Option<&'a Route>,
    /// From 0 at a start to `BANDS - 1` at the furthest cell, and `BANDS` out of reach.
    pub(super) bands: Layer<u8>,
    furthest: f64,
    /// The reachable cell nearest to a goal, if none can be reached.
    pub(super) nearest: Option<Cell>,
    /// How many cells are walls, and how many are in their margin.
    pub(super) walls: usize,
    pub(super) margin: usize,
    /// The least and the greatest of the heights or costs.
    range: Option<(f64, f64)>,
}

impl<'a> Scene<'a> {
    pub fn new(question: Question<'a>, solution: &'a Solution, reach: Reach) -> Self {
        let (map, route, furthest) = (question.map, solution.route(), reach.furthest());
        let (size, last) = (map.grid.size(), f64::from(BANDS - 1));
        let band = |distance: f64| (distance / furthest * last).round() as u8;
        let bands = Layer::from_fn(size, |cell| reach.distance(cell).map_or(BANDS, band));
        let nearest = if route.is_none() { reach.nearest(question) } else { solution.nearest };
        let amounts = cells(size).filter_map(|cell| map.amount(cell)).map(|it| (it, it));
        let range = amounts.reduce(|(low, high), (it, _)| (low.min(it), high.max(it)));
        let (walls, margin) = (0, 0);
        let mut scene =
            Self { map, question, solution, route, bands, furthest, nearest, walls, margin, range };
        scene.walls = cells(size).filter(|&cell| scene.is_wall(cell)).count();
        scene.margin = cells(size).filter(|&cell| scene.is_margin(cell)).count();
        scene
    }

    /// Whether only the radius shuts `cell`.
    pub(super) fn is_margin(&self, cell: Cell) -> bool {
        self.map.obstacle(cell) == Some(Obstacle::NearWall)
    }

    /// Also a cell with no height, and unknown space. The other side is only out of reach.
    pub(super) fn is_wall(&self, cell: Cell) -> bool {
        self.map.obstacle(cell).is_some_and(|it| it != Obstacle::NearWall && !it.is_other_side())
    }

    pub(super) fn is_reached(&self, cell: Cell) -> bool {
        self.bands[cell] < BANDS
    }

    pub(super) fn has_amounts(&self) -> bool {
        self.range.is_some()
    }

    /// From 0 at the lowest or cheapest cell to 1 at the other end. A grid of walls is flat.
    pub(super) fn altitude(&self, cell: Cell) -> f64 {
        match (self.range, self.map.amount(cell)) {
            (Some((low, high)), Some(amount)) if low < high => (amount - low) / (high - low),
            _ => 0.0,
        }
    }

    /// What the legend calls the grid's numbers, with the least and the greatest.
    pub(super) fn amounts(&self) -> Option<(&'static str, f64, f64)> {
        self.range.map(|(low, high)| match self.map.costs {
            Some(_) => ("cost", self.map.printed(low), self.map.printed(high)),
            None => ("height", low, high),
        })
    }

    /// What the legend calls the cells that cannot be entered.
    pub(super) fn wall_noun(&self) -> &'static str {
        match self.question.rules.task {
            Task::Judged(Problem::Climb) => "no data",
            _ if self.map.has(|obstacle| obstacle == Obstacle::Unknown) => "wall or unknown",
            _ => "wall",
        }
    }

    pub(super) fn legs(&self) -> impl Iterator<Item = Leg> {
        self.route.into_iter().flat_map(Route::legs)
    }

    /// Whether a cost says more than the number of moves.
    fn is_priced(&self) -> bool {
        let has_lengths =
            self.question.rules.has_long_diagonals() || self.map.units != Units::Cells;
        self.solution.budget.is_none() && (has_lengths || self.map.costs.is_some())
    }

    fn unit(&self) -> &'static str {
        if self.map.units == Units::Cells { "" } else { " m" }
    }

    /// What the colours of the reach stand for.
    pub(super) fn reach_label(&self) -> String {
        if !self.is_priced() {
            return format!("0 to {} away", counted(self.furthest as usize, "move"));
        }
        let most = self.map.printed(self.furthest);
        let most = if most < 1.0 { most } else { (most * 10.0).ceil() / 10.0 };
        format!("0 to {most}{} from the start", self.unit())
    }

    /// What follows "with" in the caption: the budget, or the cost.
    fn terms(&self) -> Option<String> {
        let (rules, Some(budget)) = (self.question.rules, self.solution.budget) else {
            let found = self.solution.found.as_ref().filter(|_| self.is_priced())?;
            return Some(format!("a cost of {}{}", self.map.printed(found.cost), self.unit()));
        };
        let used = self.route.map(|route| format!("{} of ", route.count(rules.kinds().1)));
        let spent = |noun| used.unwrap_or_default() + &counted(budget as usize, noun);
        Some(match rules.task {
            Task::Judged(Problem::Jump) => spent("jump"),
            Task::Judged(Problem::Climb) if budget == u32::MAX => "any strength".into(),
            Task::Judged(Problem::Climb) => format!("strength {budget}"),
            Task::Path(_) => spent("wall") + " broken",
        })
    }

    /// The outcome in one line.
    pub(super) fn caption(&self) -> String {
        let show = |cell| self.map.units.show(cell);
        let terms = |before| self.terms().map(|terms| format!("{before} with {terms}"));
        if let Some(route) = self.route {
            let moves = counted(route.moves() as usize, "move");
            let terms = terms(",").unwrap_or_default();
            return format!("{moves} from {} to {}{terms}", show(route.start()), show(route.end()));
        }
        let name = |ends: &[Cell], noun| match ends {
            [only] => show(*only).to_string(),
            _ => format!("any of {}", counted(ends.len(), noun)),
        };
        let (from, to) = (name(self.question.starts, "start"), name(self.question.goals, "goal"));
        let nearest = self.nearest.map(|cell| format!("; nearest is {}", show(cell)));
        let (terms, nearest) = (terms("").unwrap_or_default(), nearest.unwrap_or_default());
        format!("No route from {from} to {to}{terms}{nearest}")
    }
}
