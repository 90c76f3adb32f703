//! The core's examples, run as a user runs them. What they draw is checked by another search.

mod first_attempt;
mod micromouse;
mod robot;
mod tactics;

use std::path::Path;
use std::process::Command;

use gridhop_tests::cli::Run;

/// A line and a column of a drawing.
type Place = (usize, usize);

/// The paragraphs that an example prints.
fn run(example: &Path, args: &[&str]) -> Vec<String> {
    let run = Run::of(Command::new(example).args(args), "");
    assert_eq!((run.code, &*run.stderr), (Some(0), ""));
    run.stdout.split_terminator("\n\n").map(String::from).collect()
}

fn numbers(text: &str) -> Vec<usize> {
    text.split([' ', ':', '\n']).filter_map(|word| word.parse().ok()).collect()
}

fn places_of(symbol: char, drawing: &[Vec<char>]) -> Vec<Place> {
    let places = (0..drawing.len()).flat_map(|y| (0..drawing[y].len()).map(move |x| (y, x)));
    places.filter(|&(y, x)| drawing[y][x] == symbol).collect()
}

/// The four places beside one, as far as they are in the drawing.
fn beside((y, x): Place, drawing: &[Vec<char>]) -> impl Iterator<Item = Place> {
    let places = [(y.wrapping_sub(1), x), (y + 1, x), (y, x.wrapping_sub(1)), (y, x + 1)];
    places.into_iter().filter(|&(y, x)| y < drawing.len() && x < drawing[y].len())
}
