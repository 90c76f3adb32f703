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

use super::jps::{COMPASS, NTH_MOVE, Scan, allowed_moves, canonical_successors, gaps_ahead, scan};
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
/// A lead that does not head for the goal is cut short sooner, as its further cells may never be needed.
const LEAD_AWAY: u32 = 31;
const MAX_JUMPS: usize = 32;
const LAYOUT: Layout = Layout::of::<u32>(15);
const LINKS: Layout = Layout::of::<u32>(SHORT_PARENT_BITS);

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
            movement != Movement::Four
                || rules.has_own_heuristic()
                || map.corners() * CELLS_PER_CORNER <= map.size().area()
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
    fn parent_bits(_: &Dimensions) -> u8 {
        LAYOUT.parent_bits
    }

    #[inline]
    fn link_bits(_: &Dimensions) -> u8 {
        LINKS.parent_bits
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
        let jumps = jump_from(map, cell, expansion.parent.map(Jump), goal);
        let (step_cost, lead_cost) = movement.lengths();
        for &jump in jumps.list.iter().take(jumps.len) {
            let ((line, steps), (lead, leads)) = (jump.line(), jump.lead(movement));
            let node = moved(moved(cell, lead, leads), line, steps).into();
            let cost = leads * lead_cost + steps * step_cost;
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
            (query.dimensions.size, Records::<u32>::new(&mut memory.blocks, LAYOUT.parent_bits));
        let (movement, _) = map_of(rules, &query.dimensions).ok_or(Error::BrokenRules)?;
        route.format = Format::Runs;
        while route.found.from != query.start {
            if !spend(work) {
                return Ok(false);
            }
            let legs = [Jump(*parent).line(), Jump(*parent).lead(movement)];
            for (direction, run) in legs.into_iter().filter(|&(_, run)| run > 0) {
                let (cell, link) =
                    (moved(route.found.from, direction ^ 4, run), NTH_MOVE[direction]);
                if !size.contains(cell) || route.found.moves as usize > size.area() {
                    return Err(Error::BrokenRules);
                }
                route.prepend(cell.into(), link, run as u16);
                *parent = LAYOUT.parent(records.get(size.index(cell)));
                records.set(size.index(cell), LINKS.closed(run, link));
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

/// What sets the three movements apart. A direction is a place in [`COMPASS`].
trait Pruning {
    const MOVEMENT: Movement;

    /// A bit for each direction in which a cheapest route can go on, after it came in `direction`.
    /// `free` has a bit for each neighbour that is no wall.
    fn successors(free: u8, direction: Option<usize>) -> u8;
}

struct FourWay;
struct EightWay;
struct CuttingCorners;

impl Pruning for FourWay {
    const MOVEMENT: Movement = Movement::Four;

    #[inline]
    fn successors(free: u8, direction: Option<usize>) -> u8 {
        let directions = match direction {
            None => u8::MAX,
            // After a vertical line: on, or to either side.
            Some(direction @ (2 | 6)) => 0b0100_0101_u8.rotate_left(direction as u32),
            Some(direction) => canonical_successors(free, direction as u32),
        };
        directions & free & 0b0101_0101
    }
}

impl Pruning for EightWay {
    const MOVEMENT: Movement = Movement::Eight;

    #[inline]
    fn successors(free: u8, direction: Option<usize>) -> u8 {
        allowed_moves(free) & direction.map_or(u8::MAX, |it| canonical_successors(free, it as u32))
    }
}

impl Pruning for CuttingCorners {
    const MOVEMENT: Movement = Movement::CutCorners;

    #[inline]
    fn successors(free: u8, direction: Option<usize>) -> u8 {
        let Some(direction) = direction else { return free };
        // Turned so that bit 0 is ahead. The diagonal just in front of a wall at one's side is forced.
        let walls = !free.rotate_right(direction as u32);
        let directions = if direction % 2 == 0 {
            1 | (walls & 0b0000_0100) >> 1 | (walls & 0b0100_0000) << 1
        } else {
            0b1000_0011 | (walls & 0b0000_1000) >> 1 | (walls & 0b0010_0000) << 1
        };
        directions.rotate_left(direction as u32) & free
    }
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

fn jump_from<P: Pruning>(
    map: &Prepared<'_>,
    cell: Cell,
    arrival: Option<Jump>,
    goal: Cell,
) -> Jumps {
    let direction = arrival.map(|jump| match jump.line() {
        (_, 0) => jump.lead(P::MOVEMENT).0,
        (direction, _) => direction,
    });
    let directions = P::successors(map.free_neighbours(cell), direction);
    let mut jumps = Jumps { list: [Jump(0); MAX_JUMPS], len: 0 };
    let (bits, jumper) = (Bits::of(map, cell), Jumper { map, goal: Bits::of(map, goal) });
    // Written out, so that each direction is a constant in its own scan.
    macro_rules! jump {
        ($($direction:literal)*) => {$(
            if directions >> $direction & 1 == 0 {
            } else if $direction % (2 * lead_turn(P::MOVEMENT)) == 0 {
                jumper.line::<P>($direction, bits, Jump::after_lead($direction, false, 0), &mut jumps);
            } else {
                let gaps = gaps_ahead(cell, COMPASS[$direction], goal);
                let is_goalward = if P::MOVEMENT == Movement::Four { gaps[0] > 0 } else { gaps[0].min(gaps[1]) > 0 };
                jumper.lead::<P, $direction>(bits, if is_goalward { MAX_LEAD } else { LEAD_AWAY }, &mut jumps);
            }
        )*};
    }
    jump!(0 4 2 6 1 3 5 7);
    jumps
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
    fn lead<P: Pruning, const DIRECTION: usize>(
        &self,
        mut at: Bits,
        longest: u32,
        jumps: &mut Jumps,
    ) {
        let (map, turn) = (self.map, lead_turn(P::MOVEMENT));
        let (left, right) = ((DIRECTION + 8 - turn) % 8, (DIRECTION + turn) % 8);
        for moves in 1..=MAX_LEAD {
            at = at.moved(map, DIRECTION);
            let is_free =
                |turn: usize| map.rows().is_free(at.moved(map, (DIRECTION + turn) % 8).in_rows);
            let has_forced_neighbour = P::MOVEMENT == Movement::CutCorners
                && (!is_free(3) & is_free(2) | !is_free(5) & is_free(6));
            // The list keeps room for the other leads to end, and for the lines from the cell itself.
            let is_cut_short = moves >= longest || jumps.len >= MAX_JUMPS - 8;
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
