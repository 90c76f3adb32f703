//! How large a grid a board takes, and the storage that this calls for.

use gridhop_core::judge::Problem;
use gridhop_core::{Size, climb, jump};

use crate::command::Task;
use crate::path;

/// The grids that one command takes.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    /// The most rows, and the most columns.
    pub side: u16,
    /// The most cells.
    pub cells: usize,
}

impl Capacity {
    pub(crate) fn holds(self, size: Size) -> bool {
        size.rows.max(size.cols) <= self.side && size.area() <= self.cells
    }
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

    /// What fits a chip with 16 KB of RAM.
    pub const SMALL: Self = Self {
        jump: Capacity { side: 200, cells: 10_000 },
        climb: Capacity { side: 200, cells: 10_000 },
        route_jump: Capacity { side: 100, cells: 4_096 },
        route_climb: Capacity { side: 100, cells: 4_096 },
    };

    /// The bytes of storage that [`serve`](crate::serve) needs for these grids.
    pub const fn storage_len(&self) -> usize {
        let (mut most, mut nth) = (0, 0);
        while nth < Task::ALL.len() {
            let task = Task::ALL[nth];
            let Capacity { side, cells } = self.of(task);
            // Borders make the need depend on the shape, so try the widest grid of each height.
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

/// A grid turned so that its rows are the short side, which takes the least storage.
pub const fn narrowed(size @ Size { rows, cols }: Size) -> Size {
    if cols > rows { Size { rows: cols, cols: rows } } else { size }
}

const fn storage_len(task: Task, size: Size) -> usize {
    match (task.problem, task.with_route) {
        (Problem::Jump, false) => jump::storage_len(narrowed(size)),
        (Problem::Climb, false) => climb::storage_len(size),
        (Problem::Jump, true) => {
            let for_jump = jump::storage_len(size) + jump::scratch_len(size);
            let for_path = path::walls_storage_len(size);
            if for_jump > for_path { for_jump } else { for_path }
        }
        (Problem::Climb, true) => climb::storage_len(size) + size.area(),
    }
}
