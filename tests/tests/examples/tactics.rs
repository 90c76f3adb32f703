use pathfinding::prelude::{dijkstra, dijkstra_all};

use gridhop_tests::cli::example;
use gridhop_tests::manual::blocks;

use crate::{Place, beside, places_of, run};

const PLAYER: Place = (1, 0);
const CHEST: Place = (3, 8);
const WOLF: Place = (2, 6);
const DEER: Place = (3, 1);
const POINTS: u32 = 6;

type Drawing = Vec<Vec<char>>;

fn drawing<'a>(rows: impl IntoIterator<Item = &'a str>) -> Drawing {
    rows.into_iter().map(|row| row.replace(' ', "").chars().collect()).collect()
}

fn moves(from: Place, map: &Drawing) -> impl Iterator<Item = (Place, u32)> {
    beside(from, map).filter_map(|(y, x)| match map[y][x] {
        '.' => Some(((y, x), 1)),
        'f' => Some(((y, x), 2)),
        '^' => Some(((y, x), 4)),
        _ => None,
    })
}

fn costs_from(start: Place, map: &Drawing) -> Vec<(Place, u32)> {
    let others = dijkstra_all(&start, |&place| moves(place, map));
    others.into_iter().map(|(place, (_, cost))| (place, cost)).chain([(start, 0)]).collect()
}

/// The best move, where `rest` is the cost from a cell on. It must have no equal, or the page could
/// go stale when a search breaks its ties in another way.
fn only_best_step(from: Place, map: &Drawing, rest: impl Fn(Place) -> u32) -> String {
    let mut steps = Vec::from_iter(moves(from, map).map(|(to, cost)| (cost + rest(to), to)));
    steps.sort();
    let [(best, (y, x)), (second, _), ..] = steps[..] else { panic!("no choice at {from:?}") };
    assert!(best < second, "{steps:?}");
    format!("steps to {y},{x}.")
}

#[test]
fn the_game_prints_what_its_page_shows_and_another_search_agrees() {
    let printed = run(&example("tactics"), &[]).concat();
    let page = include_str!("../../../docs/games.md");
    let shown = blocks(page, "text");
    assert_eq!(printed, shown.concat());
    let [route, _click, wolf, deer, range] = shown[..] else { panic!("not five outputs") };
    let mut map = drawing(page.lines().filter_map(|it| it.strip_prefix("    b\"")?.get(..12)));
    let cost = |from, to| dijkstra(&from, |&it| moves(it, &map), |&it| it == to).unwrap().1;

    let marked = places_of('*', &drawing(route.lines().skip(1)));
    let marked_moves = |&from: &Place| moves(from, &map).filter(|(to, _)| marked.contains(to));
    let (way, total) = dijkstra(&PLAYER, marked_moves, |&place| place == CHEST).unwrap();
    assert_eq!((way.len(), total), (marked.len(), cost(PLAYER, CHEST)));
    assert!(route.contains(&format!(" {total} points")));

    let danger = |place| cost(place, PLAYER);
    assert!(wolf.contains(&only_best_step(WOLF, &map, danger)));
    let furthest = costs_from(PLAYER, &map).iter().map(|&(place, _)| danger(place)).max().unwrap();
    let ending = |(goal, way)| way + (furthest - danger(goal)) * 3 / 2;
    let flight = |from| costs_from(from, &map).into_iter().map(ending).min().unwrap();
    assert!(deer.contains(&only_best_step(DEER, &map, flight)));

    map[DEER.0][DEER.1] = 'D';
    for ((y, x), cost) in costs_from(PLAYER, &map).into_iter().filter(|it| it.1 <= POINTS) {
        map[y][x] = char::from_digit(cost, 10).unwrap();
    }
    assert_eq!(drawing(range.lines().skip(1)), map);
}
