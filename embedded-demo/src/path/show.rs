//! A route as the reply gives it: drawn or listed, and then its cost.

use core::fmt::{self, Write};
use core::iter;

use gridhop_core::Cell;
use gridhop_core::cheapest::{Route, Solver};
use gridhop_core::rules::{DIAGONAL, Ground, Maze};

use super::cells::{Kind, Terrain, Value};
use super::ends::Ends;
use crate::command::Style;
use crate::command::path_options::{PathOptions, step_cost};
use crate::led::Status;
use crate::terminal::{Reply, Terminal};

const CELLS_IN_A_LINE: usize = 10;
/// There is no memory for a bit on every cell of the map. So the route is marked on a window of
/// this many cells, and is walked again for each window.
const WINDOW: usize = 512;

pub struct Query<'a> {
    pub options: &'a PathOptions,
    pub terrain: &'a Terrain<'a>,
    pub ends: &'a Ends,
}

/// Writes the reply. `total` is the cost of the solver's route, or `None` if there is no route.
#[inline(never)]
pub fn reply(
    terminal: &mut Terminal<'_>,
    style: Style,
    query: Query<'_>,
    total: Option<u32>,
    solver: &Solver<'_>,
) {
    let Query { options, terrain, ends } = query;
    if let Some((total, route)) = total.zip(solver.route()) {
        Answer { options, terrain, ends, total, route }.write(terminal, style);
        terminal.show(Status::Reached);
    } else {
        terminal.reply().finish(format_args!("answer: -1 moves=none"));
        terminal.show(Status::Unreachable);
    }
}

struct Answer<'a> {
    options: &'a PathOptions,
    terrain: &'a Terrain<'a>,
    ends: &'a Ends,
    /// The route's cost in the core's scaled units.
    total: u32,
    route: Route<'a>,
}

impl Answer<'_> {
    fn write(&self, terminal: &mut Terminal<'_>, style: Style) {
        let mut reply = terminal.reply();
        match (style, self.terrain.map.kind) {
            (Style::Listed, _) => self.list(&mut reply),
            (Style::Drawn, Kind::Maze) => self.draw_maze(&mut reply),
            (Style::Drawn, _) => self.draw_grid(&mut reply),
        }
        reply.finish(format_args!("answer: {} moves={}", self.true_cost(), self.route.len()));
    }

    fn list(&self, reply: &mut Reply<'_>) {
        for (nth, cell) in iter::once(self.route.start()).chain(self.route.clone()).enumerate() {
            if nth % CELLS_IN_A_LINE == 0 {
                reply.part(format_args!("{}cells:", if nth > 0 { "\r\n" } else { "" }));
            }
            reply.part(format_args!(" {cell}"));
        }
        reply.line(format_args!(""));
    }

    fn draw_grid(&self, reply: &mut Reply<'_>) {
        let (size, mut marks) = (self.terrain.map.size, Marks::new(self));
        for row in 0..size.rows {
            reply.part(format_args!("map: "));
            for cell in (0..size.cols).map(|col| Cell::new(row, col)) {
                let ground = match self.terrain.cells.get(size.index(cell)) {
                    Value::Wall => '#',
                    Value::Floor => '.',
                    Value::Number(cost) => char::from_digit(cost.into(), 10).unwrap_or('+'),
                };
                let _ = reply.write_char(marks.of(cell).unwrap_or(ground));
            }
            reply.line(format_args!(""));
        }
    }

    fn draw_maze(&self, reply: &mut Reply<'_>) {
        let (size, mut marks) = (self.terrain.map.size, Marks::new(self));
        let has =
            |row, col, side| self.terrain.cells.bytes[size.index(Cell::new(row, col))] & side != 0;
        let upright = |row, col, side| if has(row, col, side) { '|' } else { ' ' };
        let posts = |reply: &mut Reply<'_>, row, side| {
            reply.part(format_args!("map: o"));
            for col in 0..size.cols {
                let _ = reply.write_str(if has(row, col, side) { "---o" } else { "   o" });
            }
            reply.line(format_args!(""));
        };
        posts(reply, 0, Maze::NORTH);
        for row in 0..size.rows {
            reply.part(format_args!("map: {}", upright(row, 0, Maze::WEST)));
            for col in 0..size.cols {
                let mark = marks.of(Cell::new(row, col)).unwrap_or(' ');
                reply.part(format_args!(" {mark} {}", upright(row, col, Maze::EAST)));
            }
            reply.line(format_args!(""));
            posts(reply, row, Maze::SOUTH);
        }
    }

    /// The cost in steps. The search prices a diagonal at 99/70, but the answer has a true √2, as
    /// the command's does.
    fn true_cost(&self) -> Billionths {
        let (PathOptions { moves, scale, .. }, mut from) = (*self.options, self.route.start());
        let mut diagonals = 0;
        for to in self.route.clone().filter(|_| moves.has_long_diagonals()) {
            if from.row != to.row && from.col != to.col {
                diagonals += u64::from(self.terrain.entry_cost(to).unwrap_or(0));
            }
            from = to;
        }
        let rest = u64::from(self.total) - diagonals * u64::from(DIAGONAL) * u64::from(scale);
        let by_root = diagonals * 1_414_213_562 + diagonals * 373_095 / 1_000_000;
        Billionths(
            rest * 1_000_000_000 / (u64::from(step_cost(moves)) * u64::from(scale)) + by_root,
        )
    }
}

/// What is drawn over the map, for cells that are asked about in order.
struct Marks<'a> {
    answer: &'a Answer<'a>,
    window: Option<usize>,
    on_route: [u8; WINDOW / 8],
}

impl<'a> Marks<'a> {
    fn new(answer: &'a Answer<'a>) -> Self {
        Self { answer, window: None, on_route: [0; _] }
    }

    fn of(&mut self, cell: Cell) -> Option<char> {
        let Answer { terrain, ends, route, .. } = self.answer;
        let locate = |cell| {
            let index = terrain.map.size.index(cell);
            (index / WINDOW, index % WINDOW / 8, 1 << (index % 8))
        };
        let (window, byte, bit) = locate(cell);
        if self.window.replace(window) != Some(window) {
            self.on_route.fill(0);
            for (_, byte, bit) in route.clone().map(locate).filter(|place| place.0 == window) {
                self.on_route[byte] |= bit;
            }
        }
        if ends.starts.cells.contains(&cell) {
            Some('S')
        } else if ends.goals.cells.contains(&cell) {
            Some('G')
        } else {
            (self.on_route[byte] & bit != 0).then_some('*')
        }
    }
}

/// `Display` rounds to five decimals, and leaves out final zeros.
struct Billionths(u64);

impl fmt::Display for Billionths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = (self.0 + 5_000) / 10_000;
        // The cost is at most the core's total, which has 32 bits.
        let (units, mut decimals) = ((parts / 100_000) as u32, (parts % 100_000) as u32);
        write!(f, "{units}{}", if decimals > 0 { "." } else { "" })?;
        while decimals > 0 {
            write!(f, "{}", decimals / 10_000)?;
            decimals = decimals % 10_000 * 10;
        }
        Ok(())
    }
}
