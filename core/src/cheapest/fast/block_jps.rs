//! Jump point search on a [`Prepared`] map, for a desktop: eight-way, with or without cutting corners,
//! and four-way. It is a successor generator for [A*](crate::cheapest::astar).
//!
//! Read [`jps`](super::jps) first. This form takes twice the memory, and spends it on the pruning of
//! Harabor and Grastien (2014): a diagonal opens none of its own cells, but only the jump points that
//! straight scans find from them. With four-way moves, a vertical line takes the diagonal's part. Either
//! is called the *lead* of a jump.
//!
//! **It stores** four bytes for a cell. The parent is the whole [`Jump`] that led there.
//!
//! **Invariant.** As for A*. A jump is cut short so that it fits a record.

use super::jps::{COMPASS, NTH_MOVE, allowed_moves, canonical_successors, clockwise, gaps_ahead};
use crate::cheapest::astar::{self, AStar, Expansion, Successor, Successors};
use crate::cheapest::dimensions::{Dimensions, SHORT_PARENT_BITS};
use crate::cheapest::engine::{Engine, Status};
use crate::cheapest::mode::Mode;
use crate::cheapest::query::{Ends, Query};
use crate::cheapest::route::{Format, StoredRoute};
use crate::map::{MarkedLines, Prepared, Walls};
use crate::rules::{CutCorners, DIAGONAL, Eight, Four, Movement, Rules, STRAIGHT, Structure};
use crate::storage::records::{Layout, Records};
use crate::storage::{Memory, spend};
use crate::{Cell, Error, arch};

const MAX_LEAD: u32 = 31;
const MAX_LINE: u32 = 127;
const MAX_JUMPS: usize = 16;
const LAYOUT: Layout = Layout::of::<u32>(15);
const NEXT_MOVES: Layout = Layout::of::<u32>(SHORT_PARENT_BITS);

/// A consistent h rises by no more than g does.
const MAX_DELTA_F: u32 = 2 * (MAX_LEAD * DIAGONAL + MAX_LINE * STRAIGHT);
const _: () = assert!(MAX_DELTA_F < LAYOUT.values());

/// Four-way, bitboards beat jump points only among scattered walls. A map is not of that kind if it has so
/// many cells for each outer corner, or if its walls enclose, and so have at least half as many inner ones.
const CELLS_PER_CORNER: usize = 40;

/// A* over [`BlockJumpPoints`]. Unless the rules have a heuristic of their own, it searches under the plain
/// rules that they amount to. Those are as fast behind `dyn`, and compiled once for all types.
pub struct BlockJps;

type Inner = AStar<BlockJumpPoints>;

impl Engine for BlockJps {
    type State = astar::State;

    #[inline]
    fn begin<M: Mode>(
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        ends: Ends<'_>,
    ) -> Result<astar::State, Error> {
        Inner::begin(rules, mode, memory, query, ends)
    }

    #[inline]
    fn step<M: Mode>(
        state: &mut astar::State,
        rules: &(impl Rules + ?Sized),
        mode: &mut M,
        memory: &mut Memory<'_>,
        query: &mut Query,
        work: &mut u32,
    ) -> Result<Status, Error> {
        if rules.has_own_heuristic() {
            return Inner::step(state, rules, mode, memory, query, work);
        }
        match map_of(rules, &query.dimensions).ok_or(Error::BrokenRules)? {
            (Movement::Four, map) => Inner::step(state, &Four(map), mode, memory, query, work),
            (Movement::Eight, map) => Inner::step(state, &Eight(map), mode, memory, query, work),
            (_, map) => Inner::step(state, &CutCorners(map), mode, memory, query, work),
        }
    }

    #[inline]
    fn backtrace(
        state: &mut astar::State,
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        query: &Query,
        route: &mut StoredRoute,
        work: &mut u32,
    ) -> Result<bool, Error> {
        Inner::backtrace(state, rules, memory, query, route, work)
    }

    #[inline]
    fn layout(dimensions: &Dimensions) -> Layout {
        Inner::layout(dimensions)
    }
}

impl BlockJps {
    #[inline]
    pub fn fits(
        rules: &(impl Rules + ?Sized),
        dimensions: Dimensions,
        memory: &Memory<'_>,
    ) -> bool {
        let is_worthwhile = |(movement, map): (Movement, &Prepared<'_>)| {
            let [outer, inner] = map.corners();
            movement != Movement::Four
                || outer * CELLS_PER_CORNER <= map.size().area()
                || outer <= 2 * inner
        };
        dimensions.has_wide_records(memory) && map_of(rules, &dimensions).is_some_and(is_worthwhile)
    }
}

#[inline]
fn map_of<'a>(
    rules: &'a (impl Rules + ?Sized),
    dimensions: &Dimensions,
) -> Option<(Movement, &'a Prepared<'a>)> {
    let (movement, map) = match rules.structure() {
        Structure::PlainFour(map) => (Movement::Four, map?),
        Structure::PlainEight(map) => (Movement::Eight, map?),
        Structure::PlainCutCorners(map) => (Movement::CutCorners, map?),
        _ => return None,
    };
    (map.size() == dimensions.size).then_some((movement, map))
}

struct BlockJumpPoints;

impl Successors for BlockJumpPoints {
    type Width = u32;

    #[inline]
    fn layout(_: &Dimensions) -> Layout {
        LAYOUT
    }

    #[inline]
    fn route_layout(_: &Dimensions) -> Layout {
        NEXT_MOVES
    }

    #[inline]
    fn max_delta_f(_: &Dimensions) -> u32 {
        MAX_DELTA_F
    }

    #[inline]
    fn expand<R: Rules + ?Sized, M: Mode>(expansion: &mut Expansion<'_, '_, R, Self, M>) {
        let Some((movement, map)) = map_of(expansion.rules, &expansion.query.dimensions) else {
            expansion.is_broken = true;
            return;
        };
        let (cell, goal) = (expansion.node.cell, expansion.query.heuristic.goal);
        let jump_from = match movement {
            Movement::Four => jump_from::<FourWay>,
            Movement::Eight => jump_from::<EightWay>,
            _ => jump_from::<CuttingCorners>,
        };
        let mut jumps = [Jump(0); MAX_JUMPS];
        let len = jump_from(map, cell, expansion.parent.map(Jump), goal, &mut jumps);
        for &jump in jumps.iter().take(len) {
            let (node, cost) = (jump.end(cell, movement).into(), jump.cost(movement));
            expansion.relax(Successor { node, cost, parent: jump.0 });
        }
    }

    fn backtrace(
        rules: &(impl Rules + ?Sized),
        memory: &mut Memory<'_>,
        query: &Query,
        route: &mut StoredRoute,
        parent: &mut u16,
        work: &mut u32,
    ) -> Result<bool, Error> {
        let (size, mut records) =
            (query.dimensions.size, Records::<u32>::new(&mut memory.blocks, LAYOUT));
        let (movement, _) = map_of(rules, &query.dimensions).ok_or(Error::BrokenRules)?;
        route.format = Format::Runs;
        while route.found.from != query.start {
            if !spend(work) {
                return Ok(false);
            }
            let legs = [Jump(*parent).line(), Jump(*parent).lead(movement)];
            for (direction, run) in legs.into_iter().filter(|&(_, run)| run > 0) {
                let (cell, next_move) =
                    (moved(route.found.from, direction ^ 4, run), NTH_MOVE[direction]);
                if !size.contains(cell) || route.found.moves as usize > size.area() {
                    return Err(Error::BrokenRules);
                }
                route.prepend(cell.into(), next_move, run as u16);
                *parent = LAYOUT.parent(records.get(size.index(cell)));
                records.set(size.index(cell), NEXT_MOVES.closed(run, next_move));
            }
            if legs.iter().all(|&(_, run)| run == 0) {
                return Err(Error::BrokenRules);
            }
        }
        Ok(true)
    }
}

/// A lead and then a straight line, either of which may have no moves.
///
/// ```text
/// | the line's direction, halved: 2 bits | the lead is clockwise of it | lead: 5 bits | line: 7 bits |
/// ```
#[derive(Clone, Copy)]
struct Jump(u16);

impl Jump {
    /// A line that is too long is cut short.
    #[inline]
    fn new(direction: usize, is_lead_clockwise: bool, lead: u32, line: u32) -> Self {
        let directions = (direction as u32 / 2) << 13 | u32::from(is_lead_clockwise) << 12;
        Self((directions | lead << 7 | line.min(MAX_LINE)) as u16)
    }

    #[inline]
    fn end(self, from: Cell, movement: Movement) -> Cell {
        // What a move in each direction adds to a packed cell.
        const DELTAS: [u32; 8] = {
            let (mut deltas, mut nth) = ([0; 8], 0);
            while nth < 8 {
                deltas[nth] = (((COMPASS[nth].0 as i32) << 16) + COMPASS[nth].1 as i32) as u32;
                nth += 1;
            }
            deltas
        };
        let legs = [self.lead(movement), self.line()];
        let [lead, line] = legs.map(|(direction, moves)| DELTAS[direction % 8].wrapping_mul(moves));
        Cell::unpack(from.pack().wrapping_add(lead).wrapping_add(line))
    }

    #[inline]
    fn cost(self, movement: Movement) -> u32 {
        let (step, diagonal) = movement.lengths();
        self.lead(movement).1 * diagonal + self.line().1 * step
    }

    /// The direction and the moves of the line.
    #[inline]
    fn line(self) -> (usize, u32) {
        (usize::from(self.0 >> 13) % 4 * 2, u32::from(self.0) & MAX_LINE)
    }

    /// The same of the lead.
    #[inline]
    fn lead(self, movement: Movement) -> (usize, u32) {
        let turn =
            if self.0 >> 12 & 1 == 1 { lead_turn(movement) } else { 8 - lead_turn(movement) };
        ((self.line().0 + turn) % 8, u32::from(self.0 >> 7) & MAX_LEAD)
    }
}

/// The eighths of a circle between a lead and the lines that are scanned to either side of it.
#[inline]
const fn lead_turn(movement: Movement) -> usize {
    if let Movement::Four = movement { 2 } else { 1 }
}

/// A bit for each direction in which a cheapest route can go on. A direction is a place in [`COMPASS`].
/// `free` has a bit for each neighbour that is no wall, and `arrival` is the direction that the route
/// came in, or [`AT_START`].
const fn successors(movement: Movement, free: u8, arrival: u32) -> u8 {
    const STEPS: u8 = 0b0101_0101;
    // Turned so that bit 0 is ahead, bit 2 the right and bit 6 the left.
    let walls = !free.rotate_right(arrival);
    let (allowed, onward): (_, u8) = match movement {
        // After a vertical line: on, or to either side.
        Movement::Four if arrival % 4 == 2 => (free & STEPS, 0b0100_0101_u8.rotate_left(arrival)),
        Movement::Four => (free & STEPS, canonical_successors(free, arrival)),
        Movement::Eight => (allowed_moves(free), canonical_successors(free, arrival)),
        // With cut corners, the diagonal that passes a wall at one's side is forced.
        _ if arrival.is_multiple_of(2) => (
            free,
            (1 | (walls & 0b0000_0100) >> 1 | (walls & 0b0100_0000) << 1).rotate_left(arrival),
        ),
        _ => {
            let forced = (walls & 0b0000_1000) >> 1 | (walls & 0b0010_0000) << 1;
            (free, (0b1000_0011 | forced).rotate_left(arrival))
        }
    };
    if arrival == AT_START { allowed } else { allowed & onward }
}

const AT_START: u32 = 8;

/// A movement as a type, so that each has scans of its own.
trait Pruning {
    const MOVEMENT: Movement;

    /// [`successors`] for each arrival, and each [square](Prepared::three_by_three) round a cell.
    const SUCCESSORS: &[[u8; 512]; 9] = &{
        let (mut table, mut nth) = ([[0; 512]; 9], 0);
        while nth < 9 * 512 {
            let (arrival, square) = (nth / 512, nth % 512);
            table[arrival][square] = successors(Self::MOVEMENT, clockwise(square), arrival as u32);
            nth += 1;
        }
        table
    };
}

struct FourWay;
struct EightWay;
struct CuttingCorners;

impl Pruning for FourWay {
    const MOVEMENT: Movement = Movement::Four;
}

impl Pruning for EightWay {
    const MOVEMENT: Movement = Movement::Eight;
}

impl Pruning for CuttingCorners {
    const MOVEMENT: Movement = Movement::CutCorners;
}

/// The jumps from one cell that end on a jump point.
struct Jumps<'a> {
    /// It is borrowed so that `len` can stay in a register.
    list: &'a mut [Jump; MAX_JUMPS],
    len: usize,
}

impl Jumps<'_> {
    /// Whether a scan finds a jump point is too random to branch on.
    #[inline]
    fn push_if(&mut self, is_wanted: bool, jump: Jump) {
        self.list[self.len % MAX_JUMPS] = jump;
        self.len += usize::from(is_wanted);
    }
}

/// Fills the front of `list`, and says how far.
#[inline]
fn jump_from<P: Pruning>(
    map: &Prepared<'_>,
    cell: Cell,
    parent: Option<Jump>,
    goal: Cell,
    list: &mut [Jump; MAX_JUMPS],
) -> usize {
    let jumps = &mut Jumps { list, len: 0 };
    let arrival = parent.map_or(AT_START as usize, |jump| match jump.line() {
        (_, 0) => jump.lead(P::MOVEMENT).0,
        (direction, _) => direction,
    });
    let directions = P::SUCCESSORS[arrival.min(8)][map.three_by_three(cell) % 512];
    let Some(lines) = map.marked_lines() else { return 0 };
    let jumper = Jumper { map, lines, cell, bits: Bits::of(map, cell), goal };
    // Written out, so that each direction is a constant in its own scan.
    macro_rules! jump {
        ($($direction:literal)*) => {$(
            if directions >> $direction & 1 == 0 {
            } else if $direction % (2 * lead_turn(P::MOVEMENT)) == 0 {
                jumper.line::<P>($direction, jumps);
            } else if P::MOVEMENT != Movement::Four || $direction % 2 == 0 {
                jumper.lead::<P, $direction>(jumps);
            }
        )*};
    }
    jump!(0 4 2 6 1 3 5 7);
    jumps.len
}

/// A cell's bit in a prepared map's rows, and in its columns.
#[derive(Clone, Copy)]
struct Bits {
    in_rows: usize,
    in_cols: usize,
}

impl Bits {
    #[inline]
    fn of(map: &Prepared<'_>, Cell { row, col }: Cell) -> Self {
        Self { in_rows: map.rows().bit_of(row, col), in_cols: map.cols().bit_of(col, row) }
    }

    #[inline]
    fn moved(self, map: &Prepared<'_>, direction: usize) -> Self {
        let (down, right) = COMPASS[direction];
        let in_rows = map.rows().moved(self.in_rows, down, right);
        Self { in_rows, in_cols: map.cols().moved(self.in_cols, right, down) }
    }
}

struct Jumper<'a> {
    map: &'a Prepared<'a>,
    lines: [MarkedLines<'a>; 4],
    /// The cell to jump from, and its bits.
    cell: Cell,
    bits: Bits,
    goal: Cell,
}

impl Jumper<'_> {
    #[inline(always)]
    fn scan<P: Pruning>(&self, direction: usize, from: Bits) -> (u32, bool) {
        let bit = if direction.is_multiple_of(4) { from.in_rows } else { from.in_cols };
        self.lines[direction / 2 % 4].scan(bit, P::MOVEMENT == Movement::CutCorners)
    }

    /// A jump with no lead. Only this kind looks out for the goal.
    #[inline(always)]
    fn line<P: Pruning>(&self, direction: usize, jumps: &mut Jumps<'_>) {
        let (mut steps, mut is_jump_point) = self.scan::<P>(direction, self.bits);
        let [rows, cols] = gaps_ahead(self.cell, COMPASS[direction], self.goal);
        let is_in_line = match direction % 4 {
            0 => self.cell.row == self.goal.row,
            _ => self.cell.col == self.goal.col,
        };
        if is_in_line && (1..steps).contains(&((rows + cols) as u32)) {
            (steps, is_jump_point) = ((rows + cols) as u32, true);
        }
        jumps.push_if(is_jump_point, Jump::new(direction, false, 0, steps));
    }

    /// Follows a lead whose first move is allowed, and scans to both sides from each of its cells. One
    /// that is cut short ends on a jump point, from which it may go on later.
    #[inline(always)]
    fn lead<P: Pruning, const DIRECTION: usize>(&self, jumps: &mut Jumps<'_>) {
        let (map, turn, mut at) = (self.map, lead_turn(P::MOVEMENT), self.bits);
        let (left, right) = ((DIRECTION + 8 - turn) % 8, (DIRECTION + turn) % 8);
        // It is cut short where a scan from it could meet the goal.
        let [rows, cols] = gaps_ahead(self.cell, COMPASS[DIRECTION], self.goal);
        let to_goal = if P::MOVEMENT == Movement::Four { rows } else { rows.min(cols) };
        let last_move = (to_goal as u32).wrapping_sub(1).min(MAX_LEAD - 1) + 1;
        for moves in 1..MAX_LEAD + 1 {
            at = at.moved(map, DIRECTION);
            let is_free =
                |turn: usize| map.rows().is_free(at.moved(map, (DIRECTION + turn) % 8).in_rows);
            let has_forced_neighbour = P::MOVEMENT == Movement::CutCorners
                && (!is_free(3) & is_free(2) | !is_free(5) & is_free(6));
            // The list keeps room for the other leads to end, and for the lines from the cell itself.
            if moves == last_move || jumps.len >= MAX_JUMPS - 8 || has_forced_neighbour {
                return jumps.push_if(true, Jump::new(left, true, moves, 0));
            }
            let mut are_sides_free = true;
            arch::unrolled(
                &[left, right],
                #[inline(always)]
                |side| {
                    let (steps, is_jump_point) = self.scan::<P>(side, at);
                    jumps.push_if(is_jump_point, Jump::new(side, side == left, moves, steps));
                    are_sides_free &= is_jump_point | (steps > 1);
                },
            );
            if !((P::MOVEMENT != Movement::Eight || are_sides_free) & is_free(0)) {
                return;
            }
        }
    }
}

#[inline]
fn moved(cell: Cell, direction: usize, moves: u32) -> Cell {
    let (down, right) = COMPASS[direction % 8];
    cell.moved((moves as i16 * i16::from(down), moves as i16 * i16::from(right)))
}
