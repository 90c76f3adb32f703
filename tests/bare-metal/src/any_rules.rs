//! Every call of `rules`, `cheapest`, `fewest` and `route`, with each ready form and with unknown rules.

use core::hint::black_box;
use core::ops::RangeInclusive;

use gridhop_core::cheapest::{Landmarks, Table};
use gridhop_core::map::{
    BitMap, Clearance, Footprint, Prepared, Regions, RobotMap, SliceMap, Survey, Walls, in_sight,
};
use gridhop_core::rules::{
    BackingAway, Breakable, Clear, Costs, CutCorners, Eight, FnRules, Four, Ground, Hex, King,
    Knight, Link, Linked, Links, Maze, Offset, Opened, Rules, SeenMaze, SquareUnit, Structure,
    Turning, Unseen, WithRegions,
};
use gridhop_core::{Cell, Error, Heading, Outcome, Queue, Size, cheapest, fewest, route};

use crate::searches::{any_slice, query, size};

fn any<T: Default>() -> T {
    black_box(T::default())
}

fn cell() -> Cell {
    black_box(Cell::new(0, 0))
}

fn cells() -> &'static [Cell] {
    any_slice()
}

fn keep<T>(value: T) {
    black_box(value);
}

fn visit(cell: Cell, total: u32) {
    keep((cell, total));
}

/// Any reply is possible, and each may differ from the last.
struct Unknown;

impl Rules for Unknown {
    fn size(&self) -> Size {
        size()
    }

    fn moves(&self) -> &[Offset] {
        any_slice()
    }

    fn cost(&self, _: Cell, _: Cell) -> Option<u32> {
        any()
    }

    fn max_cost(&self) -> u32 {
        any()
    }

    fn lower_bound(&self, _: Cell, _: Cell) -> u32 {
        any()
    }

    fn is_blocked(&self, _: Cell) -> bool {
        any()
    }

    fn structure(&self) -> Structure<'_> {
        black_box(Structure::Any)
    }

    fn region(&self, _: Cell) -> u32 {
        any()
    }

    fn links(&self) -> Option<&Links<'_>> {
        any()
    }

    fn backing_away(&self) -> Option<&dyn BackingAway> {
        any()
    }

    fn step_backing_away(&self, _: Cell, _: Cell, _: u8) -> Option<(u32, u8)> {
        any()
    }

    fn minds_corners(&self) -> bool {
        any()
    }

    fn states(&self) -> u16 {
        any()
    }

    fn step(&self, _: Cell, _: Cell, _: u8) -> Option<(u32, u8)> {
        any()
    }

    fn may_start(&self, _: Cell, _: u8) -> bool {
        any()
    }

    fn may_end(&self, _: u8) -> bool {
        any()
    }
}

impl Ground for Unknown {
    fn extent(&self) -> Size {
        size()
    }

    fn entry_cost(&self, _: Cell) -> Option<u16> {
        any()
    }

    fn entry_costs(&self) -> RangeInclusive<u16> {
        any()..=any()
    }
}

pub fn run() -> Result<(), Error> {
    keep((cheapest::storage_len(size(), any()), fewest::storage_len(size())));
    keep((fewest::scratch_len(size()), cheapest::storage_len_with_states(size(), any(), any())));

    let walls = BitMap::new(size(), any_slice())?;
    let numbers = SliceMap::<u16>::new(size(), any_slice())?;
    let mut prepared = Prepared::new(&walls, any_slice())?;
    keep((Prepared::storage_len(size()), black_box(&mut prepared).set_wall(cell(), any())));
    let heading = black_box(Heading::North);
    keep((
        Heading::between(cell(), cell()),
        heading.eighths_to(black_box(heading)),
        heading.name(),
    ));

    keep(black_box(Survey::new()).advance::<u8>(&walls, any_slice(), any_slice(), any()));
    let clearance = Clearance::<u32>::measure(&walls, any_slice(), any_slice())?;
    let footprint = Footprint::new(any(), any(), any());
    keep(clearance.grown(footprint)?.is_wall(cell()));
    keep(clearance.half_cells_squared_along(cell(), cell()));
    let clear = Clear::new(Unknown, clearance, footprint)?;
    keep(in_sight(&walls, cell(), cell()));
    route::legs(cell(), cells().iter().copied()).for_each(keep);
    route::smoothed(&clear, cell(), cells().iter().copied()).for_each(keep);

    keep(route::is_clear(&Unknown, cell(), cells().iter().copied()));

    let mut robot = RobotMap::<u8>::new(size(), footprint, any_slice())?.prepared(any_slice())?;
    keep(black_box(&mut robot).set_wall(cell(), any()));
    keep(black_box(&mut robot).update(&walls, cell(), cell()));
    keep(black_box(&robot).inflated().is_wall(cell()));
    reply(&black_box(&robot).keep_clear(Unknown)?);
    reply(&black_box(&robot).rules_from(cell()));
    keep(in_sight(&black_box(&robot).rules_from(cell()), cell(), cell()));
    keep((Regions::storage_len(size()), Regions::with_diagonals(&prepared, any_slice()).is_ok()));
    let mut regions = Regions::new(&walls, any_slice())?;
    keep(black_box(&mut regions).set_wall(cell(), any()));
    keep(black_box(&regions).are_connected(cell(), cell()));
    let unit = SquareUnit::new(Unknown, size())?;
    keep(unit.walls().is_wall(cell()));
    unit.places_over(cell()).for_each(keep);
    let links = Links::new(any_slice(), any_slice())?;
    keep((Links::storage_len(any()), Link::two_way(cell(), cell(), any())));
    keep(cheapest::storage_len_with_links(size(), any()));
    keep(cheapest::Solver::with_links(size(), any(), any_slice(), any_slice::<u32>()));
    keep(black_box(&mut cheapest::Storage::<99, 9>::new()).solver(&Unknown));

    // Unknown rules reach every method of the searches. These have code of their own in them too.
    ask(&Unknown)?;
    ask(&Four(&walls))?;
    ask(&Eight(&prepared))?;
    ask(&Eight(Costs::new(&numbers, any()..=any())))?;
    ask(&Maze::new(size(), any_slice())?)?;

    // No reply can make a search panic, so it is enough that these give theirs.
    reply(&King(Unknown));
    reply(&Knight(&walls));
    reply(&Hex(Breakable(&walls)));
    reply(&CutCorners(Opened(Unknown, cells())));
    SeenMaze::note_walls(size(), any_slice(), query().from, black_box(0))?;
    reply(&SeenMaze::new(size(), any_slice(), black_box(Unseen::Shut))?);
    reply(&FnRules::new(size(), any_slice(), any(), |_, _| any()).with_bound(|_, _| any()));
    reply(&Turning::scaled(Unknown, any(), any())?.facing(heading)?);
    reply(&clear);
    reply(&Four(unit));
    reply(&WithRegions::new(Unknown, black_box(&regions))?);
    reply(&Linked::new(Unknown, black_box(&links))?);
    Ok(())
}

fn reply(rules: &impl Rules) {
    keep((rules.size(), rules.moves(), rules.max_cost(), rules.is_blocked(cell())));
    keep((rules.cost(cell(), cell()), rules.lower_bound(cell(), cell())));
    keep((
        rules.structure(),
        rules.minds_corners(),
        rules.states(),
        rules.step(cell(), cell(), any()),
    ));
    keep((rules.may_start(cell(), any()), rules.may_end(any())));
    keep((rules.region(cell()), rules.links()));
    keep((rules.backing_away(), rules.step_backing_away(cell(), cell(), any())));
}

fn ask(rules: &impl Rules) -> Result<(), Error> {
    reply(rules);
    ask_cheapest(rules)?;
    ask_fewest(rules)
}

// Each call gets a solver in an unknown state, so that no order of calls is assumed.

fn ask_cheapest(rules: &impl Rules) -> Result<(), Error> {
    let mut solver =
        cheapest::Solver::with_states(size(), any(), any(), any_slice(), any_slice::<u32>())?;
    keep(black_box(&mut solver).search(rules, cells(), cells(), any()).map(Outcome::found));
    keep(black_box(&mut solver).start(rules, cells(), cells(), any()));
    keep(black_box(&mut solver).advance(rules, any()));
    keep(black_box(&mut solver).find(rules, cells(), any(), |_| any()));
    keep(black_box(&mut solver).start_find(rules, cells(), any()));
    keep(black_box(&mut solver).advance_find(rules, any(), |_| any()));
    keep(black_box(&mut solver).nearest(rules, cells(), cell(), any()));
    keep(black_box(&mut solver).range(rules, cells(), any(), visit));
    keep(black_box(&mut solver).range_by_state(rules, cells(), any(), |_, state, _| keep(state)));
    keep(black_box(&mut solver).field(rules, cells(), any(), visit));
    keep(black_box(&mut solver).start_field(rules, cells(), any()));
    keep(black_box(&mut solver).spread(rules, any(), visit));
    keep(black_box(&mut solver).next_move(cell()));
    keep(black_box(&mut solver).route_to(cell()));
    let table = &mut Table::<u16>::new(size(), any_slice())?;
    keep(black_box(&mut solver).range_costs(rules, cells(), any(), black_box(table)));
    keep(black_box(&mut solver).field_costs(rules, cells(), any(), black_box(table)));
    keep(black_box(&mut solver).relax(rules, any(), black_box(table)));
    keep((black_box(&*table).greatest(), table.as_slice()));
    keep(black_box(&mut *table).reprice(|_, _| any()));
    keep(black_box(table).downhill(rules, cell()));
    if let Some(route) = black_box(&solver).route() {
        keep((route.start(), route.len()));
        route.for_each(keep);
    }
    reply(&Landmarks::<_, 3>::new(rules, cell(), black_box(&mut solver), any_slice())?);
    Ok(())
}

fn ask_fewest(rules: &impl Rules) -> Result<(), Error> {
    let mut queue = Queue::<64>::new();
    let mut solver = fewest::Solver::new(size(), any_slice(), black_box(&mut queue))?;
    keep(black_box(&mut solver).search(rules, cells(), cells(), any(), any()));
    keep(black_box(&mut solver).start(rules, cells(), cells(), any(), any()));
    keep(black_box(&mut solver).advance(rules, any()));
    keep(black_box(&mut solver).range(rules, cells(), any(), any(), visit));
    if let Some(route) = black_box(&mut solver).route(rules, any_slice())? {
        keep(route.len());
        route.for_each(keep);
    }
    Ok(())
}
