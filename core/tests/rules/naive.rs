//! Searches too plain to be wrong.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use gridhop_core::rules::Rules;
use gridhop_core::{Cell, Found};

pub fn cells(rules: &dyn Rules) -> impl Iterator<Item = Cell> + use<> {
    crate::common::cells(rules.size())
}

/// Each allowed move from `cell`, with its cost.
pub fn moves(rules: &dyn Rules, cell: Cell) -> impl Iterator<Item = (Cell, u32)> {
    rules.moves().iter().filter_map(move |&(down, right)| {
        let row = cell.row.checked_add_signed(down.into())?;
        let to = Cell::new(row, cell.col.checked_add_signed(right.into())?);
        Some((to, rules.size().contains(to).then(|| rules.cost(cell, to))??))
    })
}

/// Dijkstra's search: the least cost of each cell that can be reached.
pub fn costs_from(rules: &dyn Rules, starts: &[Cell]) -> BTreeMap<Cell, u32> {
    dijkstra(starts.iter().map(|&start| (start, 0)), |cell| moves(rules, cell).collect())
}

/// The least cost from each cell that leads to a free goal.
pub fn costs_to(rules: &dyn Rules, goals: &[Cell]) -> BTreeMap<Cell, u32> {
    costs_to_priced(rules, goals.iter().map(|&goal| (goal, 0)))
}

/// The same, where each goal has a cost of its own.
pub fn costs_to_priced(
    rules: &dyn Rules,
    goals: impl Iterator<Item = (Cell, u32)>,
) -> BTreeMap<Cell, u32> {
    let mut into = BTreeMap::<_, Vec<_>>::new();
    for from in cells(rules).filter(|&cell| !rules.is_blocked(cell)) {
        moves(rules, from).for_each(|(to, cost)| into.entry(to).or_default().push((from, cost)));
    }
    let free_goals = goals.filter(|&(goal, _)| !rules.is_blocked(goal));
    dijkstra(free_goals, |cell| into.get(&cell).cloned().unwrap_or_default())
}

pub fn dijkstra<N: Copy + Ord>(
    starts: impl IntoIterator<Item = (N, u32)>,
    edges: impl Fn(N) -> Vec<(N, u32)>,
) -> BTreeMap<N, u32> {
    let mut open: BinaryHeap<_> =
        starts.into_iter().map(|(node, cost)| Reverse((cost, node))).collect();
    let mut costs = BTreeMap::new();
    while let Some(Reverse((so_far, node))) = open.pop() {
        if let Entry::Vacant(entry) = costs.entry(node) {
            entry.insert(so_far);
            open.extend(edges(node).into_iter().map(|(to, cost)| Reverse((so_far + cost, to))));
        }
    }
    costs
}

/// A breadth-first search of every cell and cost: the fewest moves to each cell within `budget`,
/// and the least cost at that many moves.
pub fn fewest_moves(rules: &dyn Rules, starts: &[Cell], budget: u32) -> BTreeMap<Cell, (u32, u32)> {
    let mut level: BTreeSet<_> = starts.iter().map(|&cell| (cell, 0)).collect();
    let (mut seen, mut best, mut count) = (level.clone(), BTreeMap::new(), 0);
    while !level.is_empty() {
        let mut next = BTreeSet::new();
        for (cell, spent) in level {
            best.entry(cell).or_insert((count, spent));
            for (to, cost) in moves(rules, cell) {
                if spent + cost <= budget && seen.insert((to, spent + cost)) {
                    next.insert((to, spent + cost));
                }
            }
        }
        (level, count) = (next, count + 1);
    }
    best
}

/// The cost of walking `route` from `from`. Every move must be allowed.
pub fn walk(rules: &dyn Rules, mut from: Cell, route: &[Cell]) -> u32 {
    let mut total = 0;
    for &to in route {
        let allowed = moves(rules, from).find(|&(cell, _)| cell == to);
        total += allowed.unwrap_or_else(|| panic!("no move from {from} to {to}")).1;
        from = to;
    }
    total
}

/// Asserts that `route` is all that `found` says.
pub fn check_route(rules: &dyn Rules, found: Found, route: &[Cell]) {
    assert_eq!(walk(rules, found.from, route), found.cost);
    assert_eq!(route.len() as u32, found.moves);
    assert_eq!(*route.last().unwrap_or(&found.from), found.to);
}
