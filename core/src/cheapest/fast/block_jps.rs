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

use super::jps::{COMPASS, NTH_MOVE, allowed_moves, canonical_successors, clockwise, scan};
use crate::cheapest::astar::{Expansion, Successor, Successors};
use crate::cheapest::dimensions::{Dimensions, SHORT_PARENT_BITS};
use crate::cheapest::mode::Mode;
use crate::cheapest::query::Query;
use crate::cheapest::route::{Format, StoredRoute};
use crate::map::{Prepared, Walls};
use crate::rules::{DIAGONAL, Movement, Rules, STRAIGHT, Structure};
use crate::storage::records::{Layout, Records};
use crate::storage::{Memory, spend};
use crate::{Cell, Error};

const MAX_LEAD: u32 = 31;
const MAX_LINE: u32 = 127;
const MAX_JUMPS: usize = 16;
const LAYOUT: Layout = Layout::of::<u32>(15);
const NEXT_MOVES: Layout = Layout::of::<u32>(SHORT_PARENT_BITS);

/// A consistent h rises by no more than g does.
const MAX_DELTA_F: u32 = 2 * (MAX_LEAD * DIAGONAL + MAX_LINE * STRAIGHT);
const _: () = assert!(MAX_DELTA_F < LAYOUT.values());

/// Four-way jump points beat bitboards only on maps with at least so many cells for each corner.
const CELLS_PER_CORNER: usize = 40;

pub struct BlockJumpPoints;

impl BlockJumpPoints {
    #[inline]
    pub fn fits(
        rules: &(impl Rules + ?Sized),
        dimensions: Dimensions,
        memory: &Memory<'_>,
    ) -> bool {
        let is_worthwhile = |(movement, map): (Movement, &Prepared<'_>)| {
            movement != Movement::Four || map.corners() * CELLS_PER_CORNER <= map.size().area()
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
        let mut jumps = Jumps { list: [Jump(0); MAX_JUMPS], len: 0 };
        jump_from(map, cell, expansion.parent.map(Jump), goal, &mut jumps);
        for &jump in jumps.list.iter().take(jumps.len) {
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
    /// A jump with no line yet.
    #[inline]
    fn after_lead(line: usize, is_lead_clockwise: bool, lead: u32) -> Self {
        Self((line as u16 / 2) << 13 | u16::from(is_lead_clockwise) << 12 | (lead as u16) << 7)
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
struct Jumps {
    list: [Jump; MAX_JUMPS],
    len: usize,
}

impl Jumps {
    /// Whether a scan finds a jump point is too random to branch on.
    #[inline]
    fn push_if(&mut self, is_wanted: bool, jump: Jump) {
        self.list[self.len % MAX_JUMPS] = jump;
        self.len += usize::from(is_wanted);
    }
}

#[inline]
fn jump_from<P: Pruning>(
    map: &Prepared<'_>,
    cell: Cell,
    parent: Option<Jump>,
    goal: Cell,
    jumps: &mut Jumps,
) {
    let arrival = parent.map_or(AT_START as usize, |jump| match jump.line() {
        (_, 0) => jump.lead(P::MOVEMENT).0,
        (direction, _) => direction,
    });
    let directions = P::SUCCESSORS[arrival.min(8)][map.three_by_three(cell) % 512];
    let (bits, jumper) = (Bits::of(map, cell), Jumper { map, goal: Bits::of(map, goal) });
    // Written out, so that each direction is a constant in its own scan.
    macro_rules! jump {
        ($($direction:literal)*) => {$(
            if directions >> $direction & 1 == 0 {
            } else if $direction % (2 * lead_turn(P::MOVEMENT)) == 0 {
                jumper.line::<P>($direction, bits, Jump::after_lead($direction, false, 0), jumps);
            } else if P::MOVEMENT != Movement::Four || $direction % 2 == 0 {
                jumper.lead::<P, $direction>(bits, jumps);
            }
        )*};
    }
    jump!(0 4 2 6 1 3 5 7);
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
    goal: Bits,
}

impl Jumper<'_> {
    /// Scans a straight line from the cell that `jump` has led to, and says whether its first cell is
    /// free.
    #[inline(always)]
    fn line<P: Pruning>(
        &self,
        direction: usize,
        from: Bits,
        jump: Jump,
        jumps: &mut Jumps,
    ) -> bool {
        let (lines, bit, goal) = match direction % 4 {
            0 => (self.map.rows(), from.in_rows, self.goal.in_rows),
            _ => (self.map.cols(), from.in_cols, self.goal.in_cols),
        };
        let is_forward = direction < 4;
        let (steps, is_jump_point) =
            scan(lines, bit, is_forward, P::MOVEMENT == Movement::CutCorners);
        // Every line ends at a wall, so a goal on another line is further away than that.
        let to_goal = if is_forward { goal.wrapping_sub(bit) } else { bit.wrapping_sub(goal) };
        let line = to_goal.min(steps.min(MAX_LINE) as usize) as u16;
        jumps.push_if(is_jump_point | (to_goal < steps as usize), Jump(jump.0 | line));
        is_jump_point | (steps > 1)
    }

    /// Follows a lead whose first move is allowed, and scans to both sides from each of its cells. One
    /// that is cut short ends on a jump point, from which it may go on later.
    #[inline(always)]
    fn lead<P: Pruning, const DIRECTION: usize>(&self, mut at: Bits, jumps: &mut Jumps) {
        let (map, turn) = (self.map, lead_turn(P::MOVEMENT));
        let (left, right) = ((DIRECTION + 8 - turn) % 8, (DIRECTION + turn) % 8);
        for moves in 1..=MAX_LEAD {
            at = at.moved(map, DIRECTION);
            let is_free =
                |turn: usize| map.rows().is_free(at.moved(map, (DIRECTION + turn) % 8).in_rows);
            let has_forced_neighbour = P::MOVEMENT == Movement::CutCorners
                && (!is_free(3) & is_free(2) | !is_free(5) & is_free(6));
            // The list keeps room for the other leads to end, and for the lines from the cell itself.
            let is_cut_short = moves == MAX_LEAD || jumps.len >= MAX_JUMPS - 8;
            let to_the_left = Jump::after_lead(left, true, moves);
            if is_cut_short || at.in_rows == self.goal.in_rows || has_forced_neighbour {
                return jumps.push_if(true, to_the_left);
            }
            let is_left_free = self.line::<P>(left, at, to_the_left, jumps);
            let is_right_free =
                self.line::<P>(right, at, Jump::after_lead(right, false, moves), jumps);
            let may_pass = P::MOVEMENT != Movement::Eight || is_left_free & is_right_free;
            if !(may_pass & is_free(0)) {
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
