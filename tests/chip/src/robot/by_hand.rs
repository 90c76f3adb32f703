//! The search for the nearest unknown cell that a robot's builder would write.

use gridhop_core::Cell;
use gridhop_core::map::Walls;

use super::flat::SIZE;

const STEPS: [(i16, i16); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// Its queue holds every cell, so that it can clear just those that it has reached.
pub struct Bfs {
    /// One more than the place in `STEPS` of the step that led to each cell, or 0 if none has.
    came_by: [u8; SIZE.area()],
    queue: [Cell; SIZE.area()],
}

fn moved(cell: Cell, down: i16, right: i16) -> Cell {
    Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right))
}

impl Bfs {
    pub fn new() -> Self {
        Self { came_by: [0; SIZE.area()], queue: [Cell::new(0, 0); SIZE.area()] }
    }

    /// The moves to the nearest goal. They are written to `route`, from the last to the first.
    pub fn nearest(
        &mut self,
        walls: impl Walls,
        from: Cell,
        is_goal: impl Fn(Cell) -> bool,
        route: &mut [Cell],
    ) -> Option<usize> {
        let (mut head, mut tail) = (0, 1);
        (self.queue[0], self.came_by[SIZE.index(from)]) = (from, 1);
        while head < tail && !is_goal(self.queue[head]) {
            let cell = self.queue[head];
            head += 1;
            for (came_by, (down, right)) in (1..).zip(STEPS) {
                let next = moved(cell, down, right);
                if SIZE.contains(next)
                    && self.came_by[SIZE.index(next)] == 0
                    && !walls.is_wall(next)
                {
                    (self.came_by[SIZE.index(next)], self.queue[tail]) = (came_by, next);
                    tail += 1;
                }
            }
        }
        let moves = (head < tail).then(|| {
            let (mut cell, mut moves) = (self.queue[head], 0);
            while cell != from {
                (route[moves], moves) = (cell, moves + 1);
                let (down, right) = STEPS[usize::from(self.came_by[SIZE.index(cell)] - 1)];
                cell = moved(cell, -down, -right);
            }
            moves
        });
        self.queue[..tail].iter().for_each(|&cell| self.came_by[SIZE.index(cell)] = 0);
        moves
    }
}
