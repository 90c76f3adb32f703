//! How [A*](super::astar) lays its nodes out in the lent queue.
//!
//! The queue begins with a word for each amount of budget left, which is the top of that stack of the
//! open list. The arrivals follow, three words each, in the order in which they were made. None is ever
//! removed, so each can name its parent by number.

use crate::Cell;
use crate::breadth_first::NOTHING_LEFT;
use crate::rules::Rules;

/// The number of no arrival. Those of arrivals are lower, so that they fit in 24 bits.
pub const NONE: u32 = (1 << 24) - 1;

#[derive(Clone, Copy)]
pub struct Arrival {
    pub cell: Cell,
    /// The budget left, in the form of a record. `UNSEEN` marks an arrival that was dominated while
    /// it was open.
    pub left: u8,
    pub parent: u32,
    /// The move from the parent, as its place among the rules' moves.
    pub by: u8,
    /// The arrival under this one on its stack.
    pub next: u32,
}

impl Arrival {
    #[inline]
    pub fn pack(self) -> [u32; 3] {
        [
            self.cell.pack(),
            self.parent << 8 | u32::from(self.by),
            self.next << 8 | u32::from(self.left),
        ]
    }

    #[inline]
    pub fn unpack([cell, parent, rest]: [u32; 3]) -> Self {
        Self {
            cell: Cell::unpack(cell),
            left: rest as u8,
            parent: parent >> 8,
            by: parent as u8,
            next: rest >> 8,
        }
    }
}

/// The queue, as the top of the stack for each value of a record, and the room for arrivals.
#[inline]
pub fn split(queue: &mut [u32], budget: u8) -> Option<(&mut [u32], &mut [[u32; 3]])> {
    let (tops, rest) = queue.split_at_mut_checked(usize::from(NOTHING_LEFT + budget) + 1)?;
    let arrivals = rest.as_chunks_mut().0;
    Some((tops, arrivals.get_mut(..arrivals.len().min(NONE as usize))?))
}

/// Follows the parents back from arrival number `goal`, and writes each move as its place among the
/// rules' moves. `None` unless they fill `route` exactly, and the rules still allow them for `cost` in all.
pub fn backtrace(
    rules: &(impl Rules + ?Sized),
    arrivals: &[[u32; 3]],
    goal: u32,
    cost: u8,
    route: &mut [u8],
) -> Option<()> {
    let mut arrival = Arrival::unpack(*arrivals.get(goal as usize)?);
    let mut cost_left = u32::from(cost);
    for by in route.iter_mut().rev() {
        let parent = Arrival::unpack(*arrivals.get(arrival.parent as usize)?);
        cost_left = cost_left.checked_sub(rules.cost(parent.cell, arrival.cell)?)?;
        (*by, arrival) = (arrival.by, parent);
    }
    (arrival.parent == NONE && cost_left == 0).then_some(())
}
