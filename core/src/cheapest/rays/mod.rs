//! Eight-way moves past plain walls, as jump points (Harabor and Grastien, 2011).
//!
//! Any cheapest route can be rearranged to make its diagonals first, and to turn off a straight
//! line only just past a wall's corner. So a line has one way on, and is followed as one *ray*, with
//! no queue and no write, to the next *junction*: a cell where a route can turn off it.

mod by_cell;
mod by_word;

use self::by_cell::ByCell;
use crate::map::Walls;
use crate::rules::{DIAGONAL, Offset, Rules, STRAIGHT, Shape};
use crate::{Cell, Size};

/// A ray's number is its place here: clockwise, with each diagonal between its two steps.
pub const COMPASS: [Offset; 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// A ray is cut short before it raises the estimate by more than a word can tell.
const MOST_RISE: u32 = 2047;
/// The most that one move raises it by: a step towards the goal's row or column, any step, a diagonal
/// that shortens the longer side of the way, and any diagonal.
const RISES: [u32; 4] =
    [2 * STRAIGHT - DIAGONAL, 2 * STRAIGHT, 2 * (DIAGONAL - STRAIGHT), 2 * DIAGONAL];

/// A map to cast rays over. Each first step is known to be free.
trait Scan {
    /// A bit for each free neighbour, as in [`COMPASS`].
    fn around(&self, cell: Cell) -> u8;

    /// The steps after which a ray is cut short.
    fn longest(&self, cell: Cell, ray: Offset, goal: Cell) -> u32;

    /// The steps that a ray makes, or 0 if it leads nowhere. `ahead` is [`around`](Self::around),
    /// turned so that the ray is bit 0.
    fn straight<const DOWN: i8, const RIGHT: i8>(&self, cell: Cell, ahead: u8, goal: Cell) -> u32;

    fn diagonal<const DOWN: i8, const RIGHT: i8>(&self, cell: Cell, ahead: u8, goal: Cell) -> u32;

    fn ends_a_diagonal(&self, cell: Cell, ray: Offset) -> bool;
}

/// Evaluates `$body` with the fastest `$map` that the rules allow.
macro_rules! with_scan {
    ($rules:ident, $size:ident, |$map:ident| $body:expr) => {
        match $rules.shape() {
            Shape::PlainEight(Some($map)) if $map.size() == $size => $body,
            _ => {
                let $map = &ByCell(|cell| $size.contains(cell) && !$rules.is_blocked(cell));
                $body
            }
        }
    };
}

/// Offers each cell worth queueing beyond `cell`, with the ray to it and the cost from `cell`.
/// Returns a bit for each ray whose offer was taken.
#[inline(always)]
pub fn cast(
    rules: &(impl Rules + ?Sized),
    size: Size,
    cell: Cell,
    arrived_by: Option<u32>,
    goal: Cell,
    mut offer: impl FnMut(u32, Cell, u32) -> bool,
) -> u8 {
    let mut ends = [0; 8];
    let count = with_scan!(rules, size, |map| list_ends(map, cell, arrived_by, goal, &mut ends));
    let mut improving = 0;
    for &end in ends.iter().take(count) {
        let (ray, steps) = (end % 8, end / 8);
        let (down, right) = COMPASS[ray as usize];
        let end = cell.moved((steps as i16 * i16::from(down), steps as i16 * i16::from(right)));
        let cost = steps * (STRAIGHT + ray % 2 * (DIAGONAL - STRAIGHT));
        improving |= u8::from(offer(ray, end, cost)) << ray;
    }
    improving
}

/// Lists each ray that leads somewhere as `8 * steps + ray`, and says how many there are.
#[inline(always)]
fn list_ends(
    map: &impl Scan,
    cell: Cell,
    arrived_by: Option<u32>,
    goal: Cell,
    ends: &mut [u32; 8],
) -> usize {
    let free = map.around(cell);
    let open = free & (0b0101_0101 | free.rotate_left(1) & free.rotate_right(1));
    let rays = open & arrived_by.map_or(u8::MAX, |ray| onward(free, ray));
    let mut count = 0;
    // Written out, since a loop would work out for every ray what few of them need.
    macro_rules! cast {
        ($($ray:literal $kind:ident)*) => {$(
            if rays >> $ray & 1 == 1 {
                let steps = map.$kind::<{ COMPASS[$ray].0 }, { COMPASS[$ray].1 }>(cell, free.rotate_right($ray), goal);
                ends[count % 8] = 8 * steps + $ray;
                count += usize::from(steps > 0);
            }
        )*};
    }
    cast!(0 straight 4 straight 2 straight 6 straight 1 diagonal 3 diagonal 5 diagonal 7 diagonal);
    count
}

/// A bit for each ray that a cheapest route can go on by. `free` has one for each free neighbour.
#[inline(always)]
fn onward(free: u8, ray: u32) -> u8 {
    // Seen along the ray: ahead is bit 0, and a corner is a free side with a wall behind it.
    let ahead = free.rotate_right(ray);
    let right = if ahead & 0b0000_1100 == 0b0000_0100 { 0b0000_0110 } else { 0 };
    let left = if ahead & 0b0110_0000 == 0b0100_0000 { 0b1100_0000 } else { 0 };
    let rays: u8 = if ray % 2 == 1 { 0b1000_0011 } else { 1 | right | left };
    rays.rotate_left(ray)
}

/// Whether a ray that has come `steps` from `source` ends at `cell`.
#[inline(always)]
pub fn ends_at(
    rules: &(impl Rules + ?Sized),
    size: Size,
    [source, cell, goal]: [Cell; 3],
    ray: u32,
    steps: u32,
) -> bool {
    let offset = COMPASS[ray as usize % 8];
    with_scan!(rules, size, |map| {
        let is_junction = || match ray % 2 {
            0 => !onward(map.around(cell), ray).is_power_of_two(),
            _ => map.ends_a_diagonal(cell, offset),
        };
        cell == goal || is_junction() || steps == map.longest(source, offset, goal)
    })
}

/// How many rows, and how many columns, the goal lies ahead along a ray.
#[inline(always)]
fn gaps(cell: Cell, (down, right): Offset, goal: Cell) -> [i32; 2] {
    let gap = |from: u16, to: u16| i32::from(to) - i32::from(from);
    [i32::from(down) * gap(cell.row, goal.row), i32::from(right) * gap(cell.col, goal.col)]
}
