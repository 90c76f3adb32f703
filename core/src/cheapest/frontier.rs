use super::words::Words;
use crate::Cell;

/// The waiting cells, in order of estimate. One that does not fit the queue is spilled: it waits in
/// the grid alone, and [`restock`](Self::restock) finds it there in time.
///
/// A cell whose estimate falls is pushed again, so `pop` may give one that is already settled.
pub trait Frontier {
    /// Whether cells of equal estimate come in the same order at every capacity.
    const IS_ORDERED: bool;

    fn push(&mut self, words: &mut Words<'_, '_>, cell: Cell, estimate: u32);

    /// The next cell and its estimate, or `None` if it is time to restock.
    fn pop(&mut self) -> Option<(Cell, u32)>;

    /// Does one step of work towards the next `pop`. False if no cell is waiting. `floor` is the
    /// estimate of the last cell settled.
    fn restock(&mut self, words: &mut Words<'_, '_>, floor: u32) -> bool;
}
