//! All that the command line asks for, in one form for the three commands.

use std::path::Path;

use gridhop_core::judge::Problem;

use crate::args::{CaseArgs, PathArgs, SolveArgs};
use crate::maps::{self, Content, Format, Key};
use crate::port;
use crate::search::PathRules;
use crate::units::Point;

pub enum Task {
    Judged {
        problem: Problem,
        /// `--jumps` or `--strength`.
        budget: Option<u32>,
        board: port::Args,
    },
    Path {
        rules: PathRules,
        costs: bool,
        radius: Option<f64>,
        world: bool,
    },
}

pub struct Job {
    pub task: Task,
    pub from: Vec<Point>,
    pub to: Vec<Point>,
    /// `--height-scale` or `--cost-scale`.
    pub scale: Option<f64>,
    pub key: Key,
    pub args: SolveArgs,
}

impl Job {
    pub fn judged(problem: Problem, budget: Option<u32>, args: CaseArgs) -> Self {
        let CaseArgs { from, to, args, board } = args;
        let [from, to] = [from, to].map(|cell| cell.into_iter().map(Point::from).collect());
        let task = Task::Judged { problem, budget, board };
        Self { task, from, to, scale: None, key: Key::default(), args }
    }

    pub fn path(args: PathArgs) -> Self {
        let PathArgs { moves, costs, cost_scale, breaks, radius, world, from, to, key, args } =
            args;
        let rules = PathRules { moves, breaks, min_budget: args.min_budget };
        Self {
            task: Task::Path { rules, costs, radius, world },
            from,
            to,
            scale: cost_scale,
            key,
            args,
        }
    }

    pub(super) fn inputs(&self) -> impl Iterator<Item = &Path> {
        let stdin =
            (self.args.files.is_empty() && self.args.scen.is_none()).then(|| Path::new("-"));
        self.args.files.iter().map(AsRef::as_ref).chain(stdin)
    }

    pub(super) fn format_of(&self, path: &Path) -> Format {
        self.args.format.unwrap_or_else(|| Format::of(path))
    }

    pub(super) fn board(&self) -> Option<&port::Args> {
        match &self.task {
            Task::Judged { board, .. } => Some(board).filter(|board| board.port.is_some()),
            Task::Path { .. } => None,
        }
    }

    /// The budget of jump or climb where an input has `default`, or `None` for `--min-budget`.
    pub(super) fn budget_or(&self, default: u32) -> Option<u32> {
        let given = if let Task::Judged { budget, .. } = self.task { budget } else { None };
        (!self.args.min_budget).then_some(given.unwrap_or(default))
    }

    /// Whether an end may be a wall.
    pub(super) fn breaks_walls(&self) -> bool {
        matches!(self.task, Task::Path { rules, .. } if rules.breaks_walls())
    }

    pub(super) fn content(&self) -> Content {
        match self.task {
            Task::Judged { problem, .. } => problem.into(),
            Task::Path { costs: true, .. } => Content::Costs,
            Task::Path { costs: false, .. } => Content::Walls,
        }
    }

    pub(super) fn map_options<'a>(&'a self, path: &'a Path) -> maps::Options<'a> {
        maps::Options {
            content: self.content(),
            scale: self.scale,
            decimal_mark: self.args.decimal_mark,
            key: &self.key,
            header: self.args.header,
            row_labels: self.args.row_labels,
            several_ends: matches!(self.task, Task::Path { .. }),
            world: matches!(self.task, Task::Path { world: true, .. }),
            folder: path.parent().unwrap_or(Path::new("")),
        }
    }
}
