//! Jump point search (Harabor and Grastien, 2011), for one eight-way route past plain walls. It is a
//! successor generator for [A*](crate::cheapest::astar).
//!
//! Any cheapest route can be rearranged to make its diagonals first, and to leave a straight line only
//! just past a wall's corner, where a cell has a *forced neighbour*. So a line can be followed, with no
//! open list and no write, to the next *jump point*: a cell where a route may turn. Only jump points
//! are opened.
//!
//! **It stores** two bytes for a cell, as A* does. The parent is the direction of the jump that led
//! there. There is no room for the jump's length, so a closed node's value has a bit for each direction
//! in which its own jump was the best way to where it landed. The backtrace looks for that bit.
//!
//! **Invariant.** As for A*. A jump is cut short before it adds more than [`MAX_DELTA_F`] to f.

mod by_cell;
mod by_word;

use self::by_cell::ByCell;
pub use self::by_word::clockwise;
use crate::cheapest::astar::{Expansion, Successor, Successors};
use crate::cheapest::dimensions::{Dimensions, SHORT_PARENT_BITS};
use crate::cheapest::mode::Mode;
use crate::cheapest::query::Query;
use crate::cheapest::route::{Format, StoredRoute};
use crate::map::Walls;
use crate::rules::{DIAGONAL, Offset, Rules, STRAIGHT, Structure, across};
use crate::storage::records::{Layout, Records};
use crate::storage::{Memory, spend};
use crate::{Cell, Error, Size};

/// A *direction* is a place here: clockwise, with each diagonal between its two steps.
pub const COMPASS: [Offset; 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
/// The place of each direction in [`KING_MOVES`](crate::rules::KING_MOVES), the rules' own table.
pub const NTH_MOVE: [u16; 8] = [0, 4, 1, 5, 2, 6, 3, 7];

const LAYOUT: Layout = Layout::of::<u16>(SHORT_PARENT_BITS);
const MAX_DELTA_F: u32 = LAYOUT.values() - 1;

// The most that one move adds to f: a step towards the goal's row or column, any step, a diagonal that
// shortens the longer side of the way to the goal, and any diagonal.
const STEP_TOWARDS: u32 = 2 * STRAIGHT - DIAGONAL;
const STEP_AWAY: u32 = 2 * STRAIGHT;
const DIAGONAL_TOWARDS: u32 = 2 * (DIAGONAL - STRAIGHT);
const DIAGONAL_AWAY: u32 = 2 * DIAGONAL;

/// A map to jump over.
trait Scan {
    /// A bit for each direction in which the next cell is free.
    fn free_neighbours(&self, cell: Cell) -> u8;

    /// The moves to the next jump point, or 0 if the line ends at a wall. The first move is known to be
    /// allowed. `free` is [`free_neighbours`](Self::free_neighbours), turned so that bit 0 is ahead.
    fn straight<const DOWN: i8, const RIGHT: i8>(&self, cell: Cell, free: u8, goal: Cell) -> u32;

    /// The same for a diagonal.
    fn diagonal<const DOWN: i8, const RIGHT: i8>(&self, cell: Cell, free: u8, goal: Cell) -> u32;
}

pub struct JumpPoints;

impl JumpPoints {
    #[inline]
    pub fn fits(dimensions: Dimensions) -> bool {
        dimensions.states == 1 && dimensions.layout().bytes >= LAYOUT.bytes
    }
}

impl Successors for JumpPoints {
    type Width = u16;

    #[inline]
    fn layout(_: &Dimensions) -> Layout {
        LAYOUT
    }

    #[inline]
    fn max_delta_f(_: &Dimensions) -> u32 {
        MAX_DELTA_F
    }

    #[inline]
    fn expand<R: Rules + ?Sized, M: Mode>(expansion: &mut Expansion<'_, '_, R, Self, M>) {
        let (size, cell) = (expansion.open.dimensions.size, expansion.node.cell);
        let goal = expansion.query.heuristic.goal;
        let wanted = expansion.parent.map_or(Wanted::All, Wanted::After);
        let mut best_directions = 0;
        for jump in jumps(expansion.rules, size, cell, wanted, goal).iter() {
            let (node, cost, parent) = (jump.end(cell).into(), jump.cost(), jump.direction());
            best_directions |=
                u32::from(expansion.relax(Successor { node, cost, parent })) << parent;
        }
        expansion.open.set_value(expansion.node, best_directions);
    }

    fn backtrace(
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        query: &Query,
        route: &mut StoredRoute,
        direction: &mut u16,
        work: &mut u32,
    ) -> Result<bool, Error> {
        let mut records = Records::<u16>::new(&mut memory.blocks, LAYOUT);
        route.format = Format::Runs;
        while route.found.from != query.start {
            if !spend(work) {
                return Ok(false);
            }
            let (cell, run) = find_parent(rules, &records, query, route.found.from, *direction)
                .filter(|_| route.found.moves as usize <= query.dimensions.nodes())
                .ok_or(Error::BrokenRules)?;
            let (index, next_move) =
                (query.dimensions.size.index(cell), NTH_MOVE[usize::from(*direction % 8)]);
            route.prepend(cell.into(), next_move, run);
            *direction = LAYOUT.parent(records.get(index));
            records.rewrite(index, LAYOUT.closed(run.into(), next_move));
        }
        Ok(true)
    }
}

/// The jump point that `end` was reached from in `direction`, and the moves between them. The jump may
/// have passed over other closed cells, so the parent is the nearest whose own best jump lands on `end`.
#[inline]
fn find_parent(
    rules: &(impl Rules + ?Sized),
    records: &Records<'_, u16>,
    query: &Query,
    end: Cell,
    direction: u16,
) -> Option<(Cell, u16)> {
    let (size, mut cell) = (query.dimensions.size, end);
    for run in 1..MAX_DELTA_F as u16 {
        cell = across(cell, COMPASS[usize::from(direction % 8)], true);
        let record = size.contains(cell).then(|| records.get(size.index(cell)))?;
        let lands_on_end = || {
            // Jumps by the cell are cut at fixed places, so all on one line land alike.
            if !matches!(rules.structure(), Structure::PlainEight(Some(_))) {
                return true;
            }
            let jumps = jumps(rules, size, cell, Wanted::Only(direction), query.heuristic.goal);
            jumps.iter().any(|jump| jump.end(cell) == end)
        };
        if record.is_closed() && LAYOUT.value(record) >> direction & 1 == 1 && lands_on_end() {
            return Some((cell, run));
        }
    }
    None
}

/// The directions to jump in.
#[derive(Clone, Copy)]
enum Wanted {
    /// From the start.
    All,
    /// Those in which a cheapest route can go on, after a jump in this one.
    After(u16),
    Only(u16),
}

/// A direction and a number of moves, as `8 * moves + direction`.
#[derive(Clone, Copy)]
struct Jump(u32);

impl Jump {
    #[inline]
    fn direction(self) -> u16 {
        self.0 as u16 % 8
    }

    #[inline]
    fn cost(self) -> u32 {
        self.0 / 8 * (STRAIGHT + self.0 % 2 * (DIAGONAL - STRAIGHT))
    }

    #[inline]
    fn end(self, from: Cell) -> Cell {
        let (moves, (down, right)) = ((self.0 / 8) as i16, COMPASS[usize::from(self.direction())]);
        from.moved((moves * i16::from(down), moves * i16::from(right)))
    }
}

/// The jumps from one cell that found a jump point.
struct Jumps {
    list: [Jump; 8],
    len: usize,
}

impl Jumps {
    #[inline]
    fn iter(&self) -> impl Iterator<Item = Jump> {
        self.list.iter().take(self.len).copied()
    }
}

/// Jumps by the word if the map is prepared, and else by the cell.
fn jumps(
    rules: &(impl Rules + ?Sized),
    size: Size,
    cell: Cell,
    wanted: Wanted,
    goal: Cell,
) -> Jumps {
    match rules.structure() {
        Structure::PlainEight(Some(map)) if map.size() == size => jumps_on(map, cell, wanted, goal),
        _ => {
            let map = ByCell(|cell| size.contains(cell) && !rules.is_blocked(cell));
            jumps_on(&map, cell, wanted, goal)
        }
    }
}

#[inline]
fn jumps_on(map: &impl Scan, cell: Cell, wanted: Wanted, goal: Cell) -> Jumps {
    let free = map.free_neighbours(cell);
    let directions = allowed_moves(free)
        & match wanted {
            Wanted::All => u8::MAX,
            Wanted::After(direction) => canonical_successors(free, direction.into()),
            Wanted::Only(direction) => 1 << (direction % 8),
        };
    let mut jumps = Jumps { list: [Jump(0); 8], len: 0 };
    // Written out, so that each direction is a constant in its own scan.
    macro_rules! jump {
        ($($direction:literal $kind:ident,)*) => {$(
            if directions >> $direction & 1 == 1 {
                const OFFSET: Offset = COMPASS[$direction];
                let moves = map.$kind::<{ OFFSET.0 }, { OFFSET.1 }>(cell, free.rotate_right($direction), goal);
                jumps.list[jumps.len % 8] = Jump(8 * moves + $direction);
                jumps.len += usize::from(moves > 0);
            }
        )*};
    }
    jump!(0 straight, 4 straight, 2 straight, 6 straight, 1 diagonal, 3 diagonal, 5 diagonal, 7 diagonal,);
    jumps
}

/// A bit for each direction that can be moved in. A diagonal also needs the steps on either side free.
#[inline]
pub const fn allowed_moves(free: u8) -> u8 {
    const STEPS: u8 = 0b0101_0101;
    free & (STEPS | free.rotate_left(1) & free.rotate_right(1))
}

/// A bit for each direction in which a cheapest route can go on, after it came in `direction`.
#[inline]
pub const fn canonical_successors(free: u8, direction: u32) -> u8 {
    // Turned so that bit 0 is ahead, bit 2 the right and bit 6 the left.
    let free = free.rotate_right(direction);
    // A side is a forced neighbour if it is free and the cell behind it is a wall.
    let right = if free & 0b0000_1100 == 0b0000_0100 { 0b0000_0110 } else { 0 };
    let left = if free & 0b0110_0000 == 0b0100_0000 { 0b1100_0000 } else { 0 };
    let successors: u8 = if direction % 2 == 1 { 0b1000_0011 } else { 1 | right | left };
    successors.rotate_left(direction)
}

/// How many rows, and how many columns, the goal lies ahead in a direction.
#[inline]
pub fn gaps_ahead(cell: Cell, (down, right): Offset, goal: Cell) -> [i32; 2] {
    let gap = |from: u16, to: u16| i32::from(to) - i32::from(from);
    [i32::from(down) * gap(cell.row, goal.row), i32::from(right) * gap(cell.col, goal.col)]
}
