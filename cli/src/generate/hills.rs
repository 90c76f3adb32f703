use gridhop_core::{Cell, Size};

use super::Dice;
use crate::map::cells;

/// The cells from one post to the next.
const SPAN: u16 = 6;

/// Ground that slopes evenly between posts of random height.
pub struct Hills {
    goal: Cell,
    top: u32,
    post_grid: Size,
    posts: Vec<u32>,
}

impl Hills {
    pub fn new(size: Size, top: u32, dice: &mut Dice) -> Self {
        let post_grid = Size { rows: size.rows / SPAN + 2, cols: size.cols / SPAN + 2 };
        let posts = cells(post_grid).map(|_| dice.roll(0..=top)).collect();
        Self { goal: size.last_cell(), top, post_grid, posts }
    }

    pub fn height(&self, Cell { row, col }: Cell) -> u32 {
        let weighted = |at: u16| [(at / SPAN, SPAN - at % SPAN), (at / SPAN + 1, at % SPAN)];
        let mut sum = 0;
        for (post_row, row_weight) in weighted(row) {
            for (post_col, col_weight) in weighted(col) {
                let post = self.posts[self.post_grid.index(Cell::new(post_row, post_col))];
                sum += u64::from(post) * u64::from(row_weight * col_weight);
            }
        }
        // The ends have height 0, so the ground falls towards them instead of leaving a pit.
        let to_end = (row + col).min(self.goal.row - row + self.goal.col - col);
        let ceiling = u64::from(self.top) * u64::from(to_end) * u64::from(SPAN);
        let whole = u64::from(SPAN * SPAN);
        ((sum.min(ceiling) + whole / 2) / whole) as u32
    }
}
