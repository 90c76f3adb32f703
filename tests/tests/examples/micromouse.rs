use pathfinding::prelude::bfs;

use crate::{Place, beside, places_of, run};

#[test]
fn the_mouse_replans_and_ends_on_a_shortest_route() {
    let [log, _, drawing] = &run("micromouse")[..] else { panic!("not three paragraphs") };
    let numbers = |line: &str| -> Vec<usize> {
        line.split([' ', ',']).filter_map(|word| word.parse().ok()).collect()
    };
    let runs: Vec<_> = log.lines().map(numbers).collect();

    // With every other column left out, a move is two places in each direction.
    let maze: Vec<Vec<_>> = drawing.lines().map(|row| row.chars().step_by(2).collect()).collect();
    let fewest_moves = |cells: &str| {
        let is_open = |&(y, x): &Place| {
            if y % 2 == 1 && x % 2 == 1 { cells.contains(maze[y][x]) } else { maze[y][x] == ' ' }
        };
        let is_centre = |place: &Place| matches!(place, (5 | 7, 7 | 9));
        let start = places_of('S', &maze)[0];
        bfs(&start, |&place| beside(place, &maze).filter(is_open), is_centre).unwrap().len() / 2
    };
    let shortest = fewest_moves(" *");
    assert_eq!(fewest_moves("*"), shortest);
    assert_eq!(places_of('*', &maze).len(), shortest);
    assert_eq!(runs.last().unwrap(), &[shortest, 1]);
    assert!(runs[0][0] > shortest && runs[0][1] > 1, "the first run explores: {log}");
}
