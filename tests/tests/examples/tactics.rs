use pathfinding::prelude::{dijkstra, dijkstra_all};

use gridhop_tests::cli::example;

use crate::{Place, beside, places_of, run};

const POINTS: u32 = 8;
const TARGET: Place = (2, 8);

fn cells(paragraph: &str) -> Vec<Vec<char>> {
    paragraph.lines().skip(1).map(|row| row.replace(' ', "").chars().collect()).collect()
}

#[test]
fn the_range_and_the_route_are_those_of_the_map_that_is_drawn() {
    let drawings: Vec<_> =
        run(&example("tactics"), &[]).iter().map(|paragraph| cells(paragraph)).collect();
    let [map, range, route, steps] = &drawings[..] else { panic!("not four drawings") };
    let unit = places_of('@', map)[0];
    let moves = |&place: &Place| {
        beside(place, map).filter_map(|(y, x)| match map[y][x] {
            '.' => Some(((y, x), 1)),
            'f' => Some(((y, x), 2)),
            '^' => Some(((y, x), 4)),
            _ => None,
        })
    };

    let costs = dijkstra_all(&unit, moves);
    let mut expected = map.clone();
    expected[unit.0][unit.1] = '0';
    for (&(y, x), &(_, cost)) in costs.iter().filter(|(_, (_, cost))| *cost <= POINTS) {
        expected[y][x] = char::from_digit(cost, 10).unwrap();
    }
    assert_eq!(*range, expected);

    let marked = places_of('*', route);
    let marked_moves = |place: &Place| moves(place).filter(|(next, _)| marked.contains(next));
    let (way, cost) = dijkstra(&unit, marked_moves, |&place| place == TARGET).unwrap();
    assert_eq!((way.len() - 1, cost), (marked.len(), costs[&TARGET].1));

    let (others, far) = (places_of('X', map), |symbol| costs[&places_of(symbol, steps)[0]].1);
    let around = |other| moves(other).map(|(place, _)| costs[&place].1);
    assert_eq!(Some(far('c')), around(&others[0]).min());
    assert!(beside(others[1], map).any(|(y, x)| steps[y][x] == 'r'));
    assert!(Some(far('r')) > around(&others[1]).min());
}
