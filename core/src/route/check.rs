use crate::Cell;
use crate::rules::{Links, Rules, across};

/// Whether the rules still allow each move from `start` through `cells`. After an edit to the map, this
/// tells far more quickly than a search whether the rest of a route can still be driven.
///
/// `cells` may begin with `start`, as those of a `Path` do.
///
/// The route may have become dearer, or another may now be cheaper. It goes by
/// [`cost`](Rules::cost), and so knows nothing of states. For a line to a smoothed waypoint, ask
/// [`in_sight`](crate::map::in_sight).
///
/// ```
/// use gridhop_core::rules::Four;
/// use gridhop_core::{Cell, route};
///
/// let (start, cells) = (Cell::new(0, 0), [Cell::new(0, 1), Cell::new(0, 2)]);
/// assert!(route::is_clear(&Four([[0, 0, 0]]), start, cells));
/// assert!(route::is_clear(&Four([[0, 0, 0]]), cells[0], cells));
/// assert!(!route::is_clear(&Four([[0, 1, 0]]), start, cells));
/// ```
pub fn is_clear(
    rules: &(impl Rules + ?Sized),
    start: Cell,
    cells: impl IntoIterator<Item = Cell>,
) -> bool {
    let (size, mut from) = (rules.size(), start);
    let mut moves_to_back_away = rules.backing_away().map(|it| 0..it.max_moves());
    let mut allows = |from, to| match &mut moves_to_back_away {
        Some(left) if rules.is_blocked(from) => {
            let is_allowed = rules.step_backing_away(from, to, 0).is_some();
            left.next().is_some() && (is_allowed || rules.cost(from, to).is_some())
        }
        _ => rules.cost(from, to).is_some(),
    };
    size.contains(start)
        && cells.into_iter().all(|to| {
            let from = core::mem::replace(&mut from, to);
            let is_move = || rules.moves().iter().any(|&offset| across(from, offset, false) == to);
            let is_link = |links: &Links<'_>| links.hops_at(from, false).any(|hop| hop.to == to);
            size.contains(to)
                && (to == from
                    || is_move() && allows(from, to)
                    || rules.links().is_some_and(is_link) && !rules.is_blocked(to))
        })
}
