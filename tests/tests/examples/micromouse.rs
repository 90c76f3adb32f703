use pathfinding::prelude::dijkstra;

use gridhop_tests::cli::example;

use crate::{Place, beside, numbers, places_of, run};

/// A move is two places in the drawing, so costs are doubled too.
const TURN: usize = 2 * 3;

#[test]
fn the_mouse_explores_a_part_and_ends_on_the_best_run() {
    let [log, legs, drawing] = &run(&example("micromouse"), &[])[..] else {
        panic!("not three paragraphs")
    };
    // With every other column left out, a move is two places in each direction.
    let maze: Vec<Vec<_>> = drawing.lines().map(|row| row.chars().step_by(2).collect()).collect();
    let least_cost = |cells: &str| {
        let is_open = |&(y, x): &Place| {
            if y % 2 == 1 && x % 2 == 1 { cells.contains(maze[y][x]) } else { maze[y][x] == ' ' }
        };
        let moves = |&(before, place): &(Place, Place)| {
            let is_straight = move |next: Place| next.0 == before.0 || next.1 == before.1;
            let onward = beside(place, &maze).filter(is_open).filter(move |&next| next != before);
            onward.map(move |next| ((place, next), if is_straight(next) { 1 } else { 1 + TURN }))
        };
        let (y, x) = places_of('S', &maze)[0];
        let is_centre = |(_, place): &(Place, Place)| matches!(place, (5 | 7, 7 | 9));
        dijkstra(&((y + 1, x), (y, x)), moves, is_centre).unwrap().1 / 2
    };
    let (explored, [cost, lengths @ ..]) = (numbers(log), &numbers(legs)[..]) else {
        panic!("no cost")
    };
    assert_eq!([least_cost(" *"), least_cost("*")], [*cost; 2]);
    assert_eq!(lengths.iter().sum::<usize>(), places_of('*', &maze).len());
    assert!(explored[0] < explored[1], "{log}");
}
