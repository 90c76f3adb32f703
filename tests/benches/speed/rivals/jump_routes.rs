//! Other ways to find a whole route for jump.

use gridhop::map::{WallGrid, cells};
use gridhop_core::map::Walls;
use gridhop_core::{Cell, Query};

/// The cells of a route after the start, from the goal back.
pub type Route = Vec<u32>;

/// Walls inside a border, so that no move needs a range check.
pub struct Map {
    stride: u32,
    walls: Vec<bool>,
    steps: [i32; 4],
    jumps: [i32; 8],
}

impl Map {
    pub fn new(grid: &WallGrid) -> Self {
        let size = grid.size();
        let row = i32::from(size.cols) + 2;
        let mut map = Self {
            stride: row.cast_unsigned(),
            walls: vec![true; row as usize * (usize::from(size.rows) + 6)],
            steps: [1, row, -1, -row],
            jumps: [(1, 2), (1, -2), (2, 1), (2, -1), (-1, 2), (-1, -2), (-2, 1), (-2, -1)]
                .map(|(down, right)| down * row + right),
        };
        for cell in cells(size) {
            let index = map.index(cell) as usize;
            map.walls[index] = grid.is_wall(cell);
        }
        map
    }

    fn index(&self, cell: Cell) -> u32 {
        (u32::from(cell.row) + 3) * self.stride + u32::from(cell.col)
    }

    /// No route from `index` to `goal` has fewer moves.
    #[inline(always)]
    fn bound(&self, index: u32, goal: Cell, jumps: u8) -> u32 {
        let rows = (index / self.stride).abs_diff(u32::from(goal.row) + 3);
        let cols = (index % self.stride).abs_diff(goal.col.into());
        let (both, longer, jumps) = (rows + cols, rows.max(cols), u32::from(jumps));
        let by_both = both.saturating_sub(2 * jumps).max(both.div_ceil(3));
        by_both.max(longer.saturating_sub(jumps)).max(longer.div_ceil(2))
    }

    /// The `pathfinding` crate's A*, over a cell and the jumps left.
    pub fn pathfinding(&self, query: Query) -> Option<Route> {
        let successors = |&(index, left): &(u32, u8)| {
            let steps = self.steps.iter().map(move |&by| (by, left));
            let jumps = self.jumps.iter().filter_map(move |&by| Some((by, left.checked_sub(1)?)));
            let states =
                steps.chain(jumps).map(move |(by, left)| (index.wrapping_add_signed(by), left));
            states.filter(|&(next, _)| !self.walls[next as usize]).map(|state| (state, 1))
        };
        let (start, goal) = ((self.index(query.from), query.budget as u8), self.index(query.to));
        let bound = |&(index, left): &(u32, u8)| self.bound(index, query.to, left);
        let (states, _) =
            pathfinding::prelude::astar(&start, successors, bound, |state| state.0 == goal)?;
        Some(states[1..].iter().rev().map(|state| state.0).collect())
    }
}

/// An arrival at a cell. The start is the first.
#[derive(Clone, Copy)]
struct Node {
    index: u32,
    parent: u32,
    jumps_left: u8,
}

fn route_to(mut nth: u32, node: impl Fn(u32) -> Node) -> Route {
    let mut route = Vec::new();
    while nth > 0 {
        route.push(node(nth).index);
        nth = node(nth).parent;
    }
    route
}

/// Breadth-first, with a byte per cell for the most jumps left. The queue is the table of parents.
pub struct Bfs<'a> {
    map: &'a Map,
    /// 0 is unseen, 255 a wall, and anything else one more than the jumps left.
    best: Vec<u8>,
    queue: Vec<Node>,
}

impl<'a> Bfs<'a> {
    pub fn new(map: &'a Map) -> Self {
        let best = map.walls.iter().map(|&wall| if wall { u8::MAX } else { 0 }).collect();
        Self { map, best, queue: Vec::new() }
    }

    pub fn route(&mut self, query: Query) -> Option<Route> {
        let (map, best, queue) = (self.map, self.best.as_mut_slice(), &mut self.queue);
        queue.drain(..).for_each(|node| best[node.index as usize] = 0);
        let (start, goal, budget) =
            (map.index(query.from), map.index(query.to), query.budget as u8);
        best[start as usize] = budget + 1;
        queue.push(Node { index: start, parent: 0, jumps_left: budget });
        let mut parent = 0;
        while let Some(&Node { index, jumps_left, .. }) = queue.get(parent as usize) {
            if index == goal {
                return Some(route_to(parent, |nth| queue[nth as usize]));
            }
            let mut offer = |by: i32, jumps_left: u8| {
                let index = index.wrapping_add_signed(by);
                if best[index as usize] <= jumps_left {
                    best[index as usize] = jumps_left + 1;
                    queue.push(Node { index, parent, jumps_left });
                }
            };
            map.steps.iter().for_each(|&by| offer(by, jumps_left));
            if jumps_left > 0 {
                map.jumps.iter().for_each(|&by| offer(by, jumps_left - 1));
            }
            parent += 1;
        }
        None
    }
}

/// A* with a ring of stacks in place of a heap. An arrival rules out later ones with no more jumps.
pub struct AStar<'a> {
    map: &'a Map,
    layers: usize,
    /// For each cell and number of jumps, the fewest moves that arrive with at least those left.
    fewest: Vec<u32>,
    /// Each with its moves.
    nodes: Vec<(Node, u32)>,
    /// A move adds less than eight to the moves plus the bound.
    buckets: [Vec<u32>; 8],
}

impl<'a> AStar<'a> {
    pub fn new(map: &'a Map, budget: u32) -> Self {
        let layers = budget as usize + 1;
        let fewest = vec![u32::MAX; map.walls.len() * layers];
        Self { map, layers, fewest, nodes: Vec::new(), buckets: Default::default() }
    }

    pub fn route(&mut self, query: Query) -> Option<Route> {
        let (map, layers, fewest) = (self.map, self.layers, self.fewest.as_mut_slice());
        let (nodes, buckets) = (&mut self.nodes, &mut self.buckets);
        for (node, _) in nodes.drain(..) {
            fewest[node.index as usize * layers..][..layers].fill(u32::MAX);
        }
        buckets.iter_mut().for_each(Vec::clear);
        let (start, goal, budget) =
            (map.index(query.from), map.index(query.to), query.budget as u8);
        let mut least = map.bound(start, query.to, budget) as usize;
        fewest[start as usize * layers..][..layers].fill(0);
        nodes.push((Node { index: start, parent: 0, jumps_left: budget }, 0));
        buckets[least % 8].push(0);
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(parent) = buckets[least % 8].pop() {
                let (Node { index, jumps_left, .. }, moves) = nodes[parent as usize];
                if index == goal {
                    return Some(route_to(parent, |nth| nodes[nth as usize].0));
                }
                if fewest[index as usize * layers + usize::from(jumps_left)] < moves {
                    continue;
                }
                let mut offer = |by: i32, jumps_left: u8| {
                    let (index, moves) = (index.wrapping_add_signed(by), moves + 1);
                    let (first, layer) = (index as usize * layers, usize::from(jumps_left));
                    if map.walls[index as usize] || fewest[first + layer] <= moves {
                        return;
                    }
                    fewest[first..=first + layer]
                        .iter_mut()
                        .for_each(|held| *held = moves.min(*held));
                    let total = moves + map.bound(index, query.to, jumps_left);
                    buckets[total as usize % 8].push(nodes.len() as u32);
                    nodes.push((Node { index, parent, jumps_left }, moves));
                };
                if jumps_left > 0 {
                    map.jumps.iter().for_each(|&by| offer(by, jumps_left - 1));
                }
                map.steps.iter().for_each(|&by| offer(by, jumps_left));
            }
            least += 1;
        }
        None
    }
}
