//! One case, from its header to its answer. Cells go straight into the solver's storage.

use gridhop_core::climb::MAX_PACKED_HEIGHT;
use gridhop_core::judge::{Event, Header, Problem, WalledEnd};
use gridhop_core::map::{SliceMap, Walls};
use gridhop_core::{Cell, Error, Move, Query, Queue, Size, climb, jump};

use super::input::JudgeInput;
use crate::capacity::Capacity;
use crate::command::Task;
use crate::features::{HAS_CLIMB, HAS_JUMP};
use crate::led::Status;
use crate::stop::{Failure, Stop};
use crate::storage::split;
use crate::terminal::Terminal;

/// The bytes of storage that `task` needs for a grid of `size`.
pub const fn storage_len(task: Task, size: Size) -> usize {
    match (task.problem, task.with_route) {
        (Problem::Jump, false) => jump::storage_len(narrowed(size)),
        (Problem::Climb, false) => climb::storage_len(size),
        (Problem::Jump, true) => jump::storage_len(size) + jump::scratch_len(size),
        (Problem::Climb, true) => climb::storage_len(size) + size.area(),
    }
}

/// The size, transposed if need be so that its rows are the short side. That takes the least
/// storage.
const fn narrowed(size @ Size { rows, cols }: Size) -> Size {
    if cols > rows { Size { rows: cols, cols: rows } } else { size }
}

pub struct Workspace<'a, const N: usize> {
    pub storage: &'a mut [u8],
    pub queue: &'a mut Queue<N>,
}

// The three ways of solving are never inlined, so that the stack holds one solver at a time.
impl<const N: usize> Workspace<'_, N> {
    pub fn solve_next_case(
        &mut self,
        text: &mut JudgeInput<'_, '_>,
        task: Task,
        capacity: Capacity,
    ) -> Result<(), Stop> {
        let header @ Header { line, size, .. } = text.next_header()?;
        if !capacity.holds(size) {
            return Err(Failure::TooLarge { line, size, capacity }.into());
        }
        text.terminal.show(Status::Busy);
        match (task.problem, task.with_route) {
            (Problem::Jump, with_route) if HAS_JUMP => self.jump(text, &header, with_route),
            (Problem::Climb, false) if HAS_CLIMB => self.climb(text, &header),
            (Problem::Climb, true) if HAS_CLIMB => self.climb_route(text, &header),
            (problem, _) => Err(Failure::NotBuilt(problem.name()).into()),
        }
    }

    #[inline(never)]
    fn jump(
        &mut self,
        text: &mut JudgeInput<'_, '_>,
        header: &Header,
        with_route: bool,
    ) -> Result<(), Stop> {
        // Swapping rows and columns keeps the distance, but may pick another of the shortest routes.
        let size = if with_route { header.size } else { narrowed(header.size) };
        let is_transposed = size != header.size;
        let place = |cell: Cell| if is_transposed { Cell::new(cell.col, cell.row) } else { cell };
        let query = Query { to: place(header.query.to), ..header.query };
        let (storage, scratch) = split(self.storage, jump::storage_len(size))?;
        let mut solver = jump::Solver::new(size, storage, self.queue)?;
        while let Event::Cells(run) = text.next_event()? {
            run.walls().try_for_each(|cell| solver.set_wall(place(cell), true))?;
        }
        let terminal = &mut *text.terminal;
        for end in WalledEnd::of(query, &|cell| solver.is_wall(cell)) {
            terminal.note(format_args!("{end}"));
        }
        solver.set_wall(query.from, false)?;
        if solver.is_wall(query.to) {
            answer(terminal, Problem::Jump, None, None);
        } else if with_route {
            answer_route(terminal, Problem::Jump, &mut solver.route(query, scratch))?;
        } else {
            answer(terminal, Problem::Jump, solver.distance(query)?, None);
        }
        Ok(())
    }

    #[inline(never)]
    fn climb(&mut self, text: &mut JudgeInput<'_, '_>, header: &Header) -> Result<(), Stop> {
        let mut solver = climb::Solver::packed(header.size, self.storage, self.queue)?;
        while let Some((cell, height)) = next_obstacle(text)? {
            solver.set_height(cell, height.into())?;
        }
        answer(text.terminal, Problem::Climb, solver.distance(header.query)?, None);
        Ok(())
    }

    /// A packed solver cannot give a route, since its heights fill the bits that a route needs. So
    /// here the heights get a byte each, in front of the solver's storage.
    #[inline(never)]
    fn climb_route(&mut self, text: &mut JudgeInput<'_, '_>, header: &Header) -> Result<(), Stop> {
        let size = header.size;
        let (heights, storage) = split(self.storage, size.area())?;
        heights.fill(0);
        while let Some((cell, height)) = next_obstacle(text)? {
            heights[size.index(cell)] = height;
        }
        let map = SliceMap::new(size, heights)?;
        let mut solver = climb::Solver::from_map(map, storage, self.queue)?;
        answer_route(text.terminal, Problem::Climb, &mut solver.route(header.query))
    }
}

fn next_obstacle(text: &mut JudgeInput<'_, '_>) -> Result<Option<(Cell, u8)>, Stop> {
    match text.next_event()? {
        Event::Obstacle { cell, height: height @ ..=MAX_PACKED_HEIGHT, .. } => {
            Ok(Some((cell, height as u8)))
        }
        Event::Obstacle { at, .. } => Err(Failure::TooHigh(at).into()),
        _ => Ok(None),
    }
}

/// Borrows the route, because it is large and each copy of it would take stack.
fn answer_route(
    terminal: &mut Terminal<'_>,
    problem: Problem,
    route: &mut Result<Option<impl ExactSizeIterator<Item = Move>>, Error>,
) -> Result<(), Stop> {
    match route {
        Ok(Some(route)) => answer(terminal, problem, Some(route.len() as u32), Some(route)),
        Ok(None) => answer(terminal, problem, None, None),
        Err(error) => return Err((*error).into()),
    }
    Ok(())
}

fn answer(
    terminal: &mut Terminal<'_>,
    problem: Problem,
    moves: Option<u32>,
    route: Option<&mut dyn Iterator<Item = Move>>,
) {
    let mut reply = terminal.reply();
    for Move { to, kind, budget_left } in route.into_iter().flatten() {
        reply.line(format_args!("move: {} {to} left {budget_left}", kind.name()));
    }
    let verdict = problem.verdict(moves);
    match moves {
        Some(moves) => reply.finish(format_args!("answer: {verdict} moves={moves}")),
        None => reply.finish(format_args!("answer: {verdict} moves=none")),
    }
    terminal.show(if moves.is_some() { Status::Reached } else { Status::Unreachable });
}
