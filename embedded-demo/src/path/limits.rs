//! How large a map of each kind fits the storage.

use gridhop_core::rules::{self, DIAGONAL};
use gridhop_core::{Error, Size, cheapest};

use super::cells::{Cells, Kind, Map, Terrain};
use super::rules::with_rules;
use crate::capacity::{Capacity, MAX_COST, MAX_ENDS};
use crate::command::path_options::PathOptions;
use crate::command::words;
use crate::features::HAS_PATH;
use crate::terminal::Reply;

/// The names in `info` between `path-` and `cells`, and the words that each stands for.
const EXAMPLES: [(&str, &str); 5] = [
    ("", "eight"),
    ("costs-", "costs"),
    ("eight-costs-", "eight costs"),
    ("turn-", "turn 1"),
    ("eight-turn-", "eight turn 1"),
];

/// The bytes of storage that a board gives `path` if its largest map has this `size`.
///
/// They hold walls under any moves, or a maze, with no turn cost. Costs and turns take more for
/// each cell, so such maps must be smaller. The last term raises their limits to those in the manual.
pub const fn storage_len(size: Size) -> usize {
    let for_costs_and_turns = size.area() / 4 + 1280;
    Kind::Walls.storage_len(size) + cheapest::storage_len(size, DIAGONAL) + for_costs_and_turns
}

#[derive(Clone, Copy)]
pub struct PathLimits {
    /// The limit for a map of walls. The storage has [`storage_len`] bytes for any such map.
    pub walls: Capacity,
    pub storage_len: usize,
}

impl PathLimits {
    /// The limit for a map of this `kind`: the area of the largest square that fits. Any other
    /// shape of that area needs no more storage.
    #[inline(never)]
    pub(super) fn capacity(self, options: &PathOptions, kind: Kind) -> Capacity {
        let fits = |(max_cost, states), size| {
            let solver_len = cheapest::storage_len_with_states(size, max_cost, states);
            kind.storage_len(size) + solver_len <= self.storage_len
        };
        let longest = self.walls.side.min(self.walls.cells.isqrt() as u16);
        let mut squares = (1..=longest).rev().map(|side| Size::new(side, side));
        let square =
            demands(options, kind).ok().and_then(|it| squares.find(|&size| fits(it, size)));
        Capacity { cells: square.map_or(0, Size::area), ..self.walls }
    }

    /// Writes the reply to `info path WORDS`.
    pub fn describe(self, options: &PathOptions, reply: Reply<'_>) {
        let Capacity { side, cells } = match HAS_PATH {
            true => self.capacity(options, Kind::of(options.declared)),
            false => Capacity { side: 0, cells: 0 },
        };
        reply.finish(format_args!("info: path-side={side} path-cells={cells}"));
    }

    /// Writes the lines about `path` in the reply to `info`.
    pub fn list(self, reply: &mut Reply<'_>) {
        let side = self.walls.side;
        reply
            .line(format_args!("info: path-side={side} path-ends={MAX_ENDS} path-cost={MAX_COST}"));
        reply.part(format_args!("info:"));
        for (name, example) in EXAMPLES {
            let cells = PathOptions::parse(words(example.as_bytes()))
                .map_or(0, |options| self.capacity(&options, Kind::of(options.declared)).cells);
            reply.part(format_args!(" path-{name}cells={cells}"));
        }
        reply.line(format_args!(""));
    }
}

/// The greatest cost of a move and the number of states, which together size a node record. Neither
/// depends on the cells, so rules over an empty map give them.
fn demands(options: &PathOptions, kind: Kind) -> Result<(u32, u16), Error> {
    let map = Map { size: Size::new(0, 0), kind };
    let terrain = Terrain { map, cells: Cells::new(&[][..], kind) };
    let (max_cost, states) = with_rules(options, &terrain, |it| Ok((it.max_cost(), it.states())))?;
    let is_small = max_cost <= rules::MAX_COST && max_cost < (1 << 25) / u32::from(states);
    is_small.then_some((max_cost, states)).ok_or(Error::CostTooGreat)
}
