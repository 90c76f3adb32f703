//! The core's examples, run as a user runs them. What they draw is checked by another search.

mod micromouse;
mod tactics;

use gridhop_tests::cli::{Run, workspace};

/// A line and a column of a drawing.
type Place = (usize, usize);

/// The paragraphs that an example prints.
fn run(example: &str) -> Vec<String> {
    // With the whole workspace chosen, the dependencies have the features that they were built with.
    let build = escargot::CargoBuild::new()
        .manifest_path(workspace().join("Cargo.toml"))
        .arg("--workspace")
        .example(example);
    let run = Run::of(&mut build.current_release().run().unwrap().command(), "");
    assert_eq!((run.code, &*run.stderr), (Some(0), ""));
    run.stdout.split_terminator("\n\n").map(String::from).collect()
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
