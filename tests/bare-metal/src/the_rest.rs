//! Every other call of the public API.

use core::hint::black_box;

use gridhop_core::judge::{Event, ParseError, Parser, Problem};
use gridhop_core::map::{FnMap, SliceMap, TextMap, Walls};
use gridhop_core::typed::maze;
use gridhop_core::{Engine, Error, Query, Queue, Searcher, climb, jump, typed};

use crate::searches::{any_slice, query, size};

fn keep<T>(value: T) {
    black_box(value);
}

fn search_every_way(solver: &mut Searcher<impl Engine>) {
    let Query { from, budget, .. } = query();
    keep(black_box(&mut *solver).distance(query()));
    keep(black_box(&mut *solver).start(query()));
    keep(black_box(&mut *solver).advance());
    keep(black_box(&mut *solver).nearest(query()));
    keep(black_box(&mut *solver).distances(from, budget, any_slice()));
    keep(black_box(&mut *solver).distances_as::<u8>(from, budget, any_slice()));
    keep(black_box(&mut *solver).reach(from, budget, |cell, moves| keep((cell, moves))));
}

pub fn run() {
    keep((jump(), climb(), parse(), parse_grid(), parse_maze()));
}

fn jump() -> Result<(), Error> {
    let mut queue = Queue::<64>::new();
    keep(jump::Solver::from_map(
        &SliceMap::<bool>::new(size(), any_slice())?,
        any_slice(),
        &mut queue,
    ));
    keep(jump::Solver::from_map(&TextMap::new(any_slice())?, any_slice(), &mut queue));
    keep(jump::Solver::from_map(black_box(&[[0_u8; 3]; 2]), any_slice(), &mut queue));
    keep(jump::Solver::with_words(&[[false]], any_slice(), any_slice()));
    let mut solver = jump::Solver::new(size(), any_slice(), &mut queue)?;
    solver.set_wall(query().from, black_box(true))?;
    keep(solver.is_wall(query().to));
    search_every_way(&mut solver);
    black_box(&mut solver).route(query(), any_slice())?.into_iter().flatten().for_each(keep);
    Ok(())
}

fn climb() -> Result<(), Error> {
    let mut queue = Queue::<64>::new();
    let mut solver = climb::Solver::packed(size(), any_slice(), &mut queue)?;
    solver.set_height(query().from, query().budget)?;
    search_every_way(&mut solver);
    keep(solver.height(query().to));
    let heights = FnMap::new(size(), |_| black_box(Some(0)));
    keep(climb::Solver::with_words(heights, any_slice(), any_slice()));
    let mut solver = climb::Solver::from_map(heights, any_slice(), &mut queue)?;
    search_every_way(&mut solver);
    keep(solver.map_mut());
    black_box(&mut solver).route(query())?.into_iter().flatten().for_each(keep);
    Ok(())
}

fn parse() -> Result<(), ParseError> {
    let mut parser = Parser::new(black_box(Problem::Jump));
    let mut bytes: &[u8] = any_slice();
    while let Some(event) = black_box(&mut parser).push(&mut bytes)? {
        if let Event::Cells(run) = black_box(event) {
            run.walls().for_each(keep);
        }
    }
    keep((parser.expected(), parser.skipped_lines(), parser.finish()));
    Ok(())
}

fn parse_grid() -> Result<(), typed::ParseError> {
    let (mut parser, mut bytes): (_, &[u8]) = (typed::Parser::new(), any_slice());
    while let Some(event) = black_box(&mut parser).push(&mut bytes)? {
        keep((event, parser.position(), parser.size()));
    }
    Ok(())
}

fn parse_maze() -> Result<(), typed::ParseError> {
    let (mut parser, mut bytes): (_, &[u8]) = (maze::Parser::new(), any_slice());
    while let Some(event) = black_box(&mut parser).push(&mut bytes)? {
        keep((event, parser.position(), parser.index(query().from)));
    }
    keep((parser.finish(), maze::outer_gaps(size(), any_slice()), maze::contest_start(size())));
    maze::contest_goals(size()).for_each(keep);
    Ok(())
}
