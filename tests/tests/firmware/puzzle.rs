//! Random questions for `path`, as a person types them and as the command takes them, and a naive
//! search that answers them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use gridhop::map::{Map, cells};
use gridhop::query::{RouteOptions, RouteQuery, Task};
use gridhop::read::Input;
use gridhop::read::maps::{self, Content, Format, Options};
use gridhop_core::rules::Movement;
use gridhop_core::{Cell, Heading, Size};

/// Each kind of moves, and its word on a board.
pub const MOVES: [(Movement, &str); 5] = [
    (Movement::Four, "four"),
    (Movement::Eight, "eight"),
    (Movement::CutCorners, "cut-corners"),
    (Movement::King, "king"),
    (Movement::Knight, "knight"),
];
/// Clockwise from north.
const COMPASS: [(i16, i16); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
const JUMPS: [(i16, i16); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// What a map holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Free cells and walls.
    Walls,
    /// Walls between cells.
    Maze,
    /// Walls, and costs from the one number to the other.
    Costs(u16, u16),
}

/// All of a question but its map.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// What the map holds.
    pub ground: Ground,
    /// One of [`MOVES`].
    pub moves: (Movement, &'static str),
    /// The cost of a quarter turn.
    pub turn: Option<f64>,
    /// At the start.
    pub heading: Option<Heading>,
}

impl Kind {
    /// With no turn cost, and moves by their word.
    pub fn new(ground: Ground, moves: &str) -> Self {
        let moves = MOVES.into_iter().find(|it| it.1 == moves).expect("there are such moves");
        Self { ground, moves, turn: None, heading: None }
    }

    /// Each ground under each kind of moves, without a turn cost and with a random one.
    pub fn all(random: &mut fastrand::Rng) -> Vec<Self> {
        let wide = if random.bool() { Ground::Costs(0, 12) } else { Ground::Costs(1, 600) };
        let plain = [Ground::Walls, Ground::Costs(1, 9), wide]
            .into_iter()
            .flat_map(|ground| MOVES.map(|moves| Self::new(ground, moves.1)))
            .chain([Self::new(Ground::Maze, "four")]);
        let turning = plain.clone().filter(|kind| kind.moves.0 != Movement::Knight).map(|kind| {
            let heading = random.usize(..8) & if kind.moves.0 == Movement::Four { 6 } else { 7 };
            let turn = random.choice([0.3, 0.5, 1.0, 1.25, 3.0, 70.0]);
            Self { turn, heading: random.bool().then_some(Heading::ALL[heading]), ..kind }
        });
        plain.chain(turning).collect()
    }

    /// What follows `path` on a board.
    pub fn words(self) -> String {
        let ground = match self.ground {
            Ground::Walls => String::new(),
            Ground::Maze => " maze".into(),
            Ground::Costs(least, most) => format!(" costs {least}..{most}"),
        };
        format!("{}{ground}{}", self.moves.1, self.turn_words(" turn", " heading"))
    }

    /// What follows `gridhop path`.
    pub fn options(self) -> String {
        let format = match self.ground {
            Ground::Walls => "grid",
            Ground::Maze => "maze",
            Ground::Costs(_, ..10) => "grid --costs --walls none --no-header",
            Ground::Costs(..) => "csv --costs --walls none --no-header --no-row-labels",
        };
        let moves = self.moves.1.replace("cut", "eight --cut");
        format!(
            "--moves {moves} --format {format}{}",
            self.turn_words(" --turn-cost", " --heading")
        )
    }

    fn turn_words(self, turn: &str, heading: &str) -> String {
        let turn = self.turn.map(|cost| format!("{turn} {cost}"));
        turn.into_iter().chain(self.heading.map(|way| format!("{heading} {way}"))).collect()
    }

    /// A random map of at least two cells, with up to `most_ends` starts and as many goals.
    pub fn puzzle(self, random: &mut fastrand::Rng, size: Size, most_ends: usize) -> Puzzle {
        let percent = random.u8(..45);
        let mut is_wall = || random.u8(..100) < percent;
        let fences = cells(size).map(|_| [is_wall(), is_wall()]).collect();
        let walls: Vec<_> = cells(size).map(|_| is_wall() && self.ground != Ground::Maze).collect();
        let range = if let Ground::Costs(least, most) = self.ground { least..=most } else { 1..=1 };
        let costs = walls.iter().map(|&wall| (!wall).then(|| random.u16(range.clone()))).collect();
        let mut goals: Vec<_> = cells(size).collect();
        random.shuffle(&mut goals);
        let starts =
            goals.split_off(goals.len() - random.usize(1..=most_ends.min(goals.len() - 1)));
        goals.truncate(random.usize(1..=most_ends));
        let mut puzzle = Puzzle { kind: self, size, costs, fences, starts, goals };
        for &end in puzzle.starts.iter().chain(&puzzle.goals) {
            puzzle.costs[size.index(end)] = Some(1);
        }
        puzzle
    }
}

/// A map with its ends marked, and the rules on it.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// The rules.
    pub kind: Kind,
    size: Size,
    costs: Vec<Option<u16>>,
    /// In a maze, whether a wall is right of each cell and below it.
    fences: Vec<[bool; 2]>,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
}

impl Puzzle {
    /// A random map of up to `side` rows and columns.
    pub fn small(random: &mut fastrand::Rng, kind: Kind, side: u16) -> Self {
        let size = Size::new(random.u16(1..=side), random.u16(2..=side));
        let most_ends = if random.bool() { 1 } else { 3 };
        kind.puzzle(random, size, most_ends)
    }

    /// A random map, from one corner to the other, with a way round its edge.
    pub fn across(random: &mut fastrand::Rng, kind: Kind, size: Size) -> Self {
        let mut puzzle = kind.puzzle(random, size, 1);
        (puzzle.starts, puzzle.goals) = (vec![Cell::new(0, 0)], vec![size.last_cell()]);
        for cell in cells(size).filter(|cell| cell.row < 3 || cell.col + 3 >= size.cols) {
            puzzle.costs[size.index(cell)].get_or_insert(1);
            puzzle.fences[size.index(cell)] = [false; 2];
        }
        (puzzle.costs[0], puzzle.costs[size.area() - 1]) = (Some(1), Some(1));
        if let Ground::Costs(_, most) = kind.ground {
            puzzle.costs[1] = Some(most);
        }
        puzzle
    }

    /// The map, as a file or a terminal has it.
    pub fn text(&self) -> String {
        let (Size { rows, cols }, ground) = (self.size, self.kind.ground);
        let symbol = |cell| match (self.costs[self.size.index(cell)], ground) {
            _ if self.starts.contains(&cell) => "S".into(),
            _ if self.goals.contains(&cell) => "G".into(),
            (None, _) => "#".into(),
            (_, Ground::Walls) => ".".into(),
            (_, Ground::Maze) => " ".into(),
            (Some(cost), _) => cost.to_string(),
        };
        let mut text = String::new();
        if ground == Ground::Maze {
            text = "o---".repeat(cols.into()) + "o\n";
        }
        for row in 0..rows {
            let row = (0..cols).map(|col| Cell::new(row, col));
            if ground != Ground::Maze {
                let gap = if matches!(ground, Ground::Costs(_, 10..)) { " " } else { "" };
                text += &(row.map(symbol).collect::<Vec<_>>().join(gap) + "\n");
                continue;
            }
            let right = |cell| if self.step(cell, (0, 1)).is_some() { ' ' } else { '|' };
            let below = |cell| if self.step(cell, (1, 0)).is_some() { "   o" } else { "---o" };
            let inside: String =
                row.clone().map(|it| format!(" {} {}", symbol(it), right(it))).collect();
            text += &format!("|{inside}\no{}\n", row.map(below).collect::<String>());
        }
        text
    }

    /// The map as the command reads it.
    pub fn map(&self) -> Map {
        let (format, content) = match self.kind.ground {
            Ground::Walls => (Format::Grid, Content::Walls),
            Ground::Maze => (Format::Maze, Content::Walls),
            Ground::Costs(_, ..10) => (Format::Grid, Content::Costs),
            Ground::Costs(..) => (Format::Csv, Content::Costs),
        };
        let mut options = Options { several_ends: true, ..Options::new(content) };
        (options.no_header, options.no_row_labels) =
            (format != Format::Maze, format == Format::Csv);
        if content == Content::Costs {
            options.key.walls.extend("none".parse());
        }
        maps::load(Input::from_bytes("map", self.text()), Some(format), &options).unwrap().map
    }

    /// The question on that `map`.
    pub fn question<'a>(&'a self, map: &'a Map) -> RouteQuery<'a> {
        let Kind { moves, turn: turn_cost, heading, .. } = self.kind;
        let options =
            RouteOptions { turn_cost, heading, ..RouteOptions::new(Task::Path(moves.0), None) };
        RouteQuery::new(map, options, &self.starts, &self.goals)
    }

    /// Where a move lands and what entering there costs, whatever the kind of moves.
    fn step(&self, from: Cell, (down, right): (i16, i16)) -> Option<(Cell, u16)> {
        let to = Cell::new(from.row.wrapping_add_signed(down), from.col.wrapping_add_signed(right));
        let index = |cell| self.size.index(cell);
        let is_fenced = || self.fences[index(from.min(to))][usize::from(down != 0)];
        let is_open = self.size.contains(to) && !(self.kind.ground == Ground::Maze && is_fenced());
        Some((to, is_open.then(|| self.costs[index(to)])??))
    }

    /// The least cost, by Dijkstra's search over cells and headings.
    pub fn least(&self) -> Option<f64> {
        let Kind { moves: (moves, _), turn, heading, .. } = self.kind;
        // The bits of a float that is not negative order as it does.
        let first = |&cell| Reverse((0_u64, cell, heading.map(|way| way as usize)));
        let mut open: BinaryHeap<_> = self.starts.iter().map(first).collect();
        let mut is_done = vec![[false; 9]; self.size.area()];
        while let Some(Reverse((bits, cell, facing))) = open.pop() {
            if self.goals.contains(&cell) {
                return Some(f64::from_bits(bits));
            } else if std::mem::replace(
                &mut is_done[self.size.index(cell)][facing.unwrap_or(8)],
                true,
            ) {
                continue;
            }
            let ways = if moves == Movement::Knight { JUMPS } else { COMPASS };
            for (nth, way @ (down, right)) in ways.into_iter().enumerate() {
                let Some((to, cost)) = self.step(cell, way) else { continue };
                let is_free = |way| self.step(cell, way).is_some();
                let length = match moves {
                    _ if down == 0 || right == 0 => 1.0,
                    Movement::King | Movement::Knight => 1.0,
                    Movement::CutCorners => SQRT_2,
                    Movement::Eight if is_free((down, 0)) && is_free((0, right)) => SQRT_2,
                    _ => continue,
                };
                let eighths = facing.map_or(0, |facing| facing.abs_diff(nth));
                let turned = turn.unwrap_or(0.0) * eighths.min(8 - eighths) as f64 / 2.0;
                let total = f64::from_bits(bits) + f64::from(cost) * length + turned;
                open.push(Reverse((total.to_bits(), to, turn.map(|_| nth))));
            }
        }
        None
    }

    /// Asserts that `cost` is the least, or -1 if there is none. Diagonals are searched as 99/70.
    #[track_caller]
    pub fn assert_least(&self, cost: f64) {
        let least = self.least().unwrap_or(-1.0);
        let slack = if matches!(self.kind.moves.0, Movement::Eight | Movement::CutCorners) {
            6e-5
        } else {
            1e-9
        };
        let (words, text) = (self.kind.words(), self.text());
        assert!(
            (cost - least).abs() <= least.abs() * slack,
            "{cost}, not {least}: {words}\n{text}"
        );
    }
}
