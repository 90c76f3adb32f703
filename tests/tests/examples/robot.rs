use gridhop_tests::cli::example;

use crate::{numbers, places_of, run};

#[test]
fn the_robot_docks_whatever_the_slips_and_keeps_off_the_walls() {
    let (robot, mut slips) = (example("robot"), 0);
    for seed in 0..50 {
        let [log, drawing] = &run(&robot, &[&seed.to_string()])[..] else {
            panic!("not two paragraphs")
        };
        let [steps, slipped, plans] = numbers(log)[..] else { panic!("{log}") };
        slips += slipped;
        assert!(plans < steps / 2, "with seed {seed}: {log}");
        let flat: Vec<Vec<_>> = drawing.lines().map(|row| row.chars().collect()).collect();
        let (walls, track) = (places_of('#', &flat), places_of('*', &flat));
        assert!(track.len() > 50, "with seed {seed}");
        // It drives to the nearest open cell, and creeps through the shut one before the dock.
        assert_eq!([22, 23, 24].map(|y| flat[y][54]), ['*', '+', 'D'], "with seed {seed}");
        assert_eq!(places_of('+', &flat).len(), 1, "with seed {seed}");
        // It plans to keep more than two cells away, and a slip takes one of those.
        for (y, x) in track {
            let is_beside = |wall: &(usize, usize)| wall.0.abs_diff(y) + wall.1.abs_diff(x) <= 1;
            assert!(!walls.iter().any(is_beside), "with seed {seed}:\n{drawing}");
        }
    }
    assert!(slips > 250, "{slips}");
}
