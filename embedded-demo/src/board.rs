//! What a port says about its board: its name, the grids that it takes, and its stack.

use gridhop_core::Size;
use gridhop_core::judge::Problem;

use crate::capacity::Capacity;
use crate::command::Task;
use crate::features::{self, HAS_PATH};
use crate::{judge, path};

/// What `info` says about a board.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    /// One word.
    pub name: &'static str,
    /// The grids that it takes.
    pub capacities: Capacities,
    /// Measures the stack.
    pub stack: fn() -> Stack,
}

/// The use of the stack, in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stack {
    /// The most in use at any time so far.
    pub used: usize,
    /// The room for it.
    pub size: usize,
}

/// The grids that a board takes.
#[derive(Clone, Copy, Debug)]
pub struct Capacities {
    /// For `jump`.
    pub jump: Capacity,
    /// For `climb`.
    pub climb: Capacity,
    /// For `route jump`, and for `path` past walls. With costs or turns, `path` takes what the
    /// storage has room for.
    pub route_jump: Capacity,
    /// For `route climb`.
    pub route_climb: Capacity,
}

impl Capacities {
    /// Every judge grid, with its route.
    pub const FULL: Self = {
        let all = Capacity { side: 200, cells: 40_000 };
        Self { jump: all, climb: all, route_jump: all, route_climb: all }
    };

    /// The grids that fit a microcontroller with 16 KB of RAM.
    pub const SMALL: Self = Self {
        jump: Capacity { side: 200, cells: 10_000 },
        climb: Capacity { side: 200, cells: 10_000 },
        route_jump: Capacity { side: 100, cells: 4_096 },
        route_climb: Capacity { side: 100, cells: 4_096 },
    };

    /// The bytes of storage that [`serve`](crate::serve) needs for these grids. Commands that
    /// Cargo's features have left out need none.
    pub const fn storage_len(&self) -> usize {
        let (mut most, mut nth) = (0, 0);
        while nth < Task::ALL.len() {
            let task = Task::ALL[nth];
            let Capacity { side, cells } = self.of(task);
            // A solver pads each row, so its storage depends on the grid's shape as well as its
            // area. This tries the widest grid of each height.
            let mut rows = side;
            while rows > 0 {
                let widest = cells / rows as usize;
                let cols = if widest < side as usize { widest as u16 } else { side };
                let needed = storage_len(task, Size { rows, cols });
                most = if needed > most { needed } else { most };
                rows -= 1;
            }
            nth += 1;
        }
        most
    }

    pub(crate) const fn of(&self, task: Task) -> Capacity {
        match (task.problem, task.with_route) {
            (Problem::Jump, false) => self.jump,
            (Problem::Climb, false) => self.climb,
            (Problem::Jump, true) => self.route_jump,
            (Problem::Climb, true) => self.route_climb,
        }
    }
}

const fn storage_len(task: Task, size: Size) -> usize {
    let for_judge = if features::has(task.problem) { judge::storage_len(task, size) } else { 0 };
    let for_path = match (task.problem, task.with_route) {
        (Problem::Jump, true) if HAS_PATH => path::storage_len(size),
        _ => 0,
    };
    if for_judge > for_path { for_judge } else { for_path }
}
