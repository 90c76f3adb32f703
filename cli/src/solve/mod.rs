//! `gridhop jump` and `gridhop climb`: from inputs to queries.

mod batch;
mod ends;
mod respond;
mod svg_file;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use gridhop_core::judge::Problem;
use gridhop_core::{Cell, Query};

use self::batch::Batch;
use self::respond::{Responder, Response};
use crate::args::{HeightArgs, SolveArgs};
use crate::case::Case;
use crate::input::Input;
use crate::judge_text::Reader;
use crate::maps::scenario::{self, Trip};
use crate::maps::{self, Format, Map};
use crate::port::Board;
use crate::report::{self, counted, printable};
use crate::solver::Workspace;

/// All that the command line asks for.
pub struct Job {
    pub problem: Problem,
    /// `--jumps` or `--strength`.
    pub budget: Option<u32>,
    pub heights: HeightArgs,
    pub args: SolveArgs,
}

pub fn run(job: &Job) -> Result<ExitCode> {
    job.check_usage()?;
    if let Some(scenario) = &job.args.scen {
        job.answer_scenario(scenario)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut workspace = Workspace::default();
    let mut board = Board::connect(&job.args.board)?;
    for path in job.inputs() {
        if job.format_of(path) == Format::Judge {
            let mut reader = Reader::new(Input::open(path)?, job.problem);
            let outcome = job.answer_cases(&mut reader, &mut workspace, &mut board);
            reader.note_skipped_lines();
            outcome?;
        } else {
            job.answer_map(path, &mut workspace)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl Job {
    fn inputs(&self) -> impl Iterator<Item = &Path> {
        let stdin =
            (self.args.files.is_empty() && self.args.scen.is_none()).then(|| Path::new("-"));
        self.args.files.iter().map(AsRef::as_ref).chain(stdin)
    }

    fn format_of(&self, path: &Path) -> Format {
        self.args.format.unwrap_or_else(|| Format::of(path))
    }

    /// The rules that depend on the inputs' names, which clap cannot state.
    fn check_usage(&self) -> Result<()> {
        let args = &self.args;
        ensure!(
            args.board.port.is_none()
                || self.problem == Problem::Climb
                || args.from.or(args.to).is_none(),
            "--from and --to cannot be used with --port: a board takes jump cases from corner to corner"
        );
        let single = [
            ("--scen", args.scen.is_some()),
            ("--svg", args.svg.is_some()),
            ("--case", args.case.is_some()),
        ];
        for (flag, given) in single {
            ensure!(!given || args.files.len() <= 1, "{flag} takes one input, not several");
        }
        if let Some(svg) = &args.svg {
            svg_file::check_name(svg, self.inputs().chain(args.scen.as_deref()))?;
        }
        self.inputs().try_for_each(|path| self.check_input(path))
    }

    fn check_input(&self, path: &Path) -> Result<()> {
        let args = &self.args;
        let name = if path == Path::new("-") { "<stdin>".into() } else { path.to_string_lossy() };
        if self.format_of(path) != Format::Judge {
            ensure!(args.board.port.is_none(), "--port takes only judge text, and {name} is a map");
            return Ok(());
        }
        let is_scenario = path.extension().is_some_and(|text| text.eq_ignore_ascii_case("scen"));
        ensure!(args.format.is_some() || !is_scenario, "{name} is a scenario: give it with --scen");
        let for_maps = [
            ("--scen", args.scen.is_some()),
            ("--height-scale", self.heights.height_scale.is_some()),
            ("--decimal-mark", self.heights.decimal_mark.is_some()),
        ];
        if let Some((flag, _)) = for_maps.into_iter().find(|&(_, given)| given) {
            bail!("{flag} is for maps, but {name} is taken as judge text: see --format");
        }
        Ok(())
    }

    fn answer_cases(
        &self,
        reader: &mut Reader,
        workspace: &mut Workspace,
        board: &mut Option<Board>,
    ) -> Result<()> {
        let responder = Responder::for_judge_text(&self.args, self.problem);
        let mut count = 0;
        while let Some(mut case) = reader.next_case()? {
            count += 1;
            if self.args.case.is_some_and(|wanted| wanted.get() != count) {
                continue;
            }
            let place = reader.place();
            if self.args.svg.is_some() && self.args.case.is_none() {
                ensure!(reader.next_case()?.is_none(), "{}: {CHOOSE_A_CASE}", reader.place());
            }
            self.override_query(&mut case).with_context(|| place.clone())?;
            ends::excuse_walled(&mut case, &place);
            if let Some(board) = board {
                let answer = board.answer(&case, responder.wants_route()).context(place)?;
                responder.print(|out| responder.write(out, &Response::new(case.query, answer)))?;
            } else {
                responder.respond(&mut workspace.load(&case.grid)?, case.query, &place)?;
            }
            if self.args.case.is_some() {
                return Ok(());
            }
        }
        self.check_case(count)
    }

    fn override_query(&self, Case { grid, query }: &mut Case) -> Result<()> {
        *query = Query {
            from: self
                .args
                .from
                .map_or(Ok(query.from), |cell| ends::given(grid, "--from", cell))?,
            to: self.args.to.map_or(Ok(query.to), |cell| ends::given(grid, "--to", cell))?,
            budget: self.budget.unwrap_or(query.budget),
        };
        Ok(())
    }

    fn check_case(&self, count: usize) -> Result<()> {
        match self.args.case {
            Some(nth) if nth.get() > count => {
                bail!("--case {nth} is past the end: the input has {}", counted(count, "case"))
            }
            _ => Ok(()),
        }
    }

    fn answer_map(&self, path: &Path, workspace: &mut Workspace) -> Result<()> {
        self.check_case(1)?;
        let (name, Map { grid, start, goal, .. }, budget) = self.load_map(path)?;
        let end = |flag, given: Option<Cell>, marked: Option<Cell>, corner| match (given, marked) {
            (Some(cell), _) => ends::given(&grid, flag, cell).with_context(|| name.clone()),
            (None, Some(cell)) => Ok(cell),
            (None, None) => ends::corner(&grid, flag, corner).with_context(|| name.clone()),
        };
        let from = end("--from", self.args.from, start, Cell::new(0, 0));
        let to = end("--to", self.args.to, goal, grid.size().last_cell());
        if let (Err(first), Err(second)) = (&from, &to) {
            bail!("{first:#}; {}", second.root_cause());
        }
        let query = Query { from: from?, to: to?, budget };
        Responder::for_maps(&self.args).respond(&mut workspace.load(&grid)?, query, &name)
    }

    /// The map's name, the map, and the budget for it.
    fn load_map(&self, path: &Path) -> Result<(String, Map, u32)> {
        let input = Input::open(path)?;
        let name = input.name.clone();
        let options = maps::Options {
            problem: self.problem,
            height_scale: self.heights.height_scale.unwrap_or(1.0),
            decimal_mark: self.heights.decimal_mark,
            folder: path.parent().unwrap_or(Path::new("")),
        };
        let map = maps::load(input, self.format_of(path), options)?;
        ensure!(
            self.problem == Problem::Jump || self.budget.is_some() || self.args.min_budget,
            "{name} is a map, which gives no strength: add --strength F, or --min-budget"
        );
        map.notes.iter().for_each(|note| report::note(format_args!("{name}: {note}")));
        Ok((name, map, self.budget.unwrap_or(0)))
    }

    fn answer_scenario(&self, path: &Path) -> Result<()> {
        let input = Input::open(path)?;
        let scenario_name = input.name.clone();
        let scenario = scenario::read(input)?;
        self.check_case(scenario.trips.len())?;
        let trips = match self.args.case {
            Some(nth) => &scenario.trips[nth.get() - 1..nth.get()],
            None => &scenario.trips,
        };
        ensure!(self.args.svg.is_none() || trips.len() == 1, "{scenario_name}: {CHOOSE_A_CASE}");

        let named = path.with_file_name(&scenario.map);
        let map_path = self.args.files.first().unwrap_or(&named);
        self.check_input(map_path)?;
        let (name, Map { grid, .. }, budget) = self.load_map(map_path)?;
        let (size, meant) = (grid.size(), scenario.size);
        ensure!(size == meant, "{scenario_name} is for a map of {meant}, but {name} has {size}");
        if map_path != Path::new("-") && map_path.file_stem() != named.file_stem() {
            let meant = printable(&scenario.map);
            report::note(format_args!("{scenario_name} was made for {meant}, not for {name}"));
        }
        for Trip { line, from, to } in trips {
            let check =
                ends::open(&grid, "the start", *from).and(ends::open(&grid, "the goal", *to));
            check.with_context(|| format!("{scenario_name}:{line}"))?;
        }

        let mut workspace = Workspace::default();
        let mut solver = workspace.load(&grid)?;
        let responder = Responder::for_maps(&self.args);
        let mut batch = Batch::new(&responder, trips.len());
        let outcome = trips.iter().try_for_each(|&Trip { from, to, .. }| {
            batch.respond(&mut solver, Query { from, to, budget }, &name)
        });
        batch.flush()?;
        outcome
    }
}

const CHOOSE_A_CASE: &str = "--svg draws one case, but there are several: choose with --case N";
