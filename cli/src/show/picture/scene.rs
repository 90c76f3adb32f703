//! What both kinds of picture show, and their words for it.

use std::ops::Range;

use gridhop_core::judge::Problem;
use gridhop_core::{Cell, Size};

use super::contours::Contours;
use crate::map::{Layer, Map, Obstacle, Point, Units, cells};
use crate::query::{RouteForm, RouteQuery, Task};
use crate::route::{Route, RouteMove};
use crate::search::{DistanceField, Solution};
use crate::system::wording::counted;

/// How many grades of distance a picture tells apart.
pub const BANDS: u8 = 20;

/// How much unknown space is shown around the rest.
const BORDER: u16 = 3;

/// What a cell is drawn as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// Free ground. The other side of a shore is drawn as this too, since it is only out of reach.
    Free,
    /// Also a cell with no height.
    Wall,
    NearWall,
    Unknown,
}

/// A rectangle of cells.
#[derive(Clone)]
pub struct Area {
    pub rows: Range<u16>,
    pub cols: Range<u16>,
}

impl Area {
    /// All of `map` but the unknown space around it, which may be most of a ROS map.
    fn known(RouteQuery { map, starts, goals, .. }: RouteQuery, route: Option<&Route>) -> Self {
        let size = map.grid.size();
        let known = cells(size).filter(|&cell| map.obstacle(cell) != Some(Obstacle::Unknown));
        let shown = known
            .chain(starts.iter().chain(goals).copied())
            .chain(route.into_iter().flat_map(Route::cells));
        let span = |at: u16, len: u16| at.saturating_sub(BORDER)..len.min(at + BORDER + 1);
        let union = |a: Range<u16>, b: Range<u16>| a.start.min(b.start)..a.end.max(b.end);
        let around =
            shown.map(|it| Self { rows: span(it.row, size.rows), cols: span(it.col, size.cols) });
        let all =
            around.reduce(|a, b| Self { rows: union(a.rows, b.rows), cols: union(a.cols, b.cols) });
        all.expect("there is a start")
    }

    pub fn size(&self) -> Size {
        Size::new(self.rows.len() as u16, self.cols.len() as u16)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
    }
}

/// A query, and everything that the search found out.
pub struct Scene<'a> {
    pub(super) map: &'a Map,
    pub(super) query: RouteQuery<'a>,
    solution: &'a Solution,
    pub(super) route: Option<&'a Route>,
    /// The part of the map that is drawn.
    pub(super) area: Area,
    /// From 0 at a start to `BANDS - 1` at the furthest cell, and `BANDS` out of reach.
    pub(super) bands: Layer<u8>,
    furthest: f64,
    /// Over terrain, these show the distance in place of the bands.
    pub(super) contours: Option<Contours>,
    /// The reachable cell nearest to a goal, if none can be reached. A route may lead there.
    pub(super) nearest: Option<Cell>,
    /// How many cells of the area have each look.
    counts: [usize; 4],
    /// The least and the greatest of the heights or costs.
    range: Option<(f64, f64)>,
}

impl<'a> Scene<'a> {
    pub fn new(query: RouteQuery<'a>, solution: &'a Solution, distances: DistanceField) -> Self {
        let (map, route, furthest) = (query.map, solution.route(), distances.furthest());
        let (size, last) = (map.grid.size(), f64::from(BANDS - 1));
        let nearest = if route.is_none() { distances.nearest(query) } else { solution.nearest };
        let amounts = cells(size).filter_map(|cell| map.amount(cell)).map(|it| (it, it));
        let range = amounts.reduce(|(low, high), (it, _)| (low.min(it), high.max(it)));
        let band = |distance: f64| (distance / furthest * last).round() as u8;
        let bands = Layer::from_fn(size, |cell| distances.distance(cell).map_or(BANDS, band));
        let area = Area::known(query, route);
        let contours = range.filter(|(low, high)| low < high).and_then(|_| {
            let printed = |cell| Some(distances.distance(cell)? * map.factor());
            let least_interval = if is_priced(query, solution) { 0.0 } else { 1.0 };
            Contours::new(&area, printed, furthest * map.factor(), least_interval)
        });
        let (shown, counts) = (area.cells(), [0; 4]);
        let mut scene = Self {
            map,
            query,
            solution,
            route,
            area,
            bands,
            furthest,
            contours,
            nearest,
            counts,
            range,
        };
        shown.for_each(|cell| scene.counts[scene.look(cell) as usize] += 1);
        scene
    }

    #[inline]
    pub(super) fn look(&self, cell: Cell) -> Look {
        match self.map.obstacle(cell) {
            Some(Obstacle::NearWall) => Look::NearWall,
            Some(Obstacle::Unknown) => Look::Unknown,
            Some(obstacle) if !obstacle.is_other_side() => Look::Wall,
            _ => Look::Free,
        }
    }

    pub(super) fn count(&self, look: Look) -> usize {
        self.counts[look as usize]
    }

    /// The waypoints between the start and the goal.
    pub(super) fn waypoints(&self) -> &[Cell] {
        match self.solution.waypoints.as_deref() {
            Some([_, between @ .., _]) => between,
            _ => &[],
        }
    }

    /// The start and the end of each leg, if they lead at any angle in place of the route's moves.
    pub(super) fn smoothed(&self) -> Option<&[Cell]> {
        self.solution.waypoints.as_deref().filter(|_| self.query.options.form == RouteForm::Smooth)
    }

    pub(super) fn is_reached(&self, cell: Cell) -> bool {
        self.bands[cell] < BANDS
    }

    pub(super) fn has_amounts(&self) -> bool {
        self.range.is_some()
    }

    /// Whether the heights or costs vary, so that colour is for them and not for the distance.
    pub(super) fn shows_terrain(&self) -> bool {
        self.range.is_some_and(|(low, high)| low < high)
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

    /// Each kind of cell in the picture that cannot be entered, and what the legend calls it.
    pub(super) fn obstacles(&self) -> impl Iterator<Item = (Look, &'static str)> {
        let is_climb = self.query.options.task == Task::Judged(Problem::Climb);
        let noun = match self.map.costs {
            _ if is_climb => "no data",
            // It may be a wall, a cell with no data, or a cost that `--walls` names.
            Some(_) => "impassable",
            None => "wall",
        };
        let wall = (Look::Wall, noun);
        let all = [wall, (Look::Unknown, "unknown"), (Look::NearWall, "within the radius")];
        all.into_iter().filter(|&(look, _)| self.count(look) > 0)
    }

    pub(super) fn each_move(&self) -> impl Iterator<Item = RouteMove> {
        self.route.into_iter().flat_map(Route::each_move)
    }

    fn is_priced(&self) -> bool {
        is_priced(self.query, self.solution)
    }

    fn unit(&self) -> &'static str {
        if self.map.units == Units::Cells { "" } else { " m" }
    }

    /// What the colours of the distance field stand for.
    pub(super) fn reach_label(&self) -> String {
        if !self.is_priced() {
            return format!("0 to {} away", counted(self.furthest as usize, "move"));
        }
        let most = self.map.printed(self.furthest);
        let most = if most < 1.0 { most } else { (most * 10.0).ceil() / 10.0 };
        format!("0 to {most}{} from the start", self.unit())
    }

    /// What the contours stand for, if there are any.
    pub(super) fn contour_label(&self) -> Option<String> {
        self.contours.as_ref().map(|&Contours { interval, .. }| match self.is_priced() {
            true => format!("every {interval}{} of cost from the start", self.unit()),
            false => format!("every {} from the start", counted(interval as usize, "move")),
        })
    }

    /// What follows "with" in the caption: the budget, or the cost.
    fn terms(&self) -> Option<String> {
        let (options, Some(budget)) = (self.query.options, self.solution.budget) else {
            let found = self.solution.found.as_ref().filter(|_| self.is_priced())?;
            let noun = if self.smoothed().is_some() { "length" } else { "cost" };
            let cost = self.map.units.to_nearest_cell(self.map.printed(found.cost));
            return Some(format!("a {noun} of {}{}", cost, self.unit()));
        };
        let used = self.route.map(|route| format!("{} of ", route.count(options.kinds().1)));
        let spent = |noun| used.unwrap_or_default() + &counted(budget as usize, noun);
        Some(match options.task {
            Task::Judged(Problem::Jump) => spent("jump"),
            Task::Judged(Problem::Climb) if budget == u32::MAX => "any strength".into(),
            Task::Judged(Problem::Climb) => format!("strength {budget}"),
            Task::Path(_) => spent("wall") + " broken",
        })
    }

    /// The outcome in one line.
    pub(super) fn caption(&self) -> String {
        let show = |cell| match (self.map.units, self.map.units.show(cell)) {
            // With no space, "0.6,3.9" could be read as decimal commas.
            (Units::Metres(_), Point(x, y)) => format!("({x}, {y})"),
            (Units::Cells, point) => point.to_string(),
        };
        let terms = |before| self.terms().map(|terms| format!("{before} with {terms}"));
        if let Some(route) = self.route {
            let moves = match &self.solution.waypoints {
                Some(points) => counted(points.len() - 1, "leg"),
                None => counted(route.moves() as usize, "move"),
            };
            let terms = terms(",").unwrap_or_default();
            return format!("{moves} from {} to {}{terms}", show(route.start()), show(route.end()));
        }
        let name = |ends: &[Cell], noun| match ends {
            [only] => show(*only),
            _ => format!("any of {}", counted(ends.len(), noun)),
        };
        let (from, to) = (name(self.query.starts, "start"), name(self.query.goals, "goal"));
        let nearest = self.nearest.map(|cell| format!("; nearest is {}", show(cell)));
        let (terms, nearest) = (terms("").unwrap_or_default(), nearest.unwrap_or_default());
        format!("No route from {from} to {to}{terms}{nearest}")
    }
}

/// Whether a cost says more than the number of moves.
fn is_priced(RouteQuery { map, options, .. }: RouteQuery, solution: &Solution) -> bool {
    let has_lengths = options.has_long_diagonals() || map.units != Units::Cells;
    let has_costs = map.costs.is_some() || options.turn_cost.is_some();
    solution.budget.is_none() && (has_lengths || has_costs || options.form == RouteForm::Smooth)
}
