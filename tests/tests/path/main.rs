//! `gridhop path`.

mod clearance;
mod costs;
mod ends;
mod field;
mod large;
mod mazes;
mod oracle;
mod pictures;
mod random;
mod turns;
mod water;
mod waypoints;
mod world;

use gridhop_tests::cli::{Run, run};

/// Runs `gridhop path FLAGS` on a typed grid whose rows have spaces between them.
fn on_grid(flags: &str, rows: &str) -> Run {
    run(format!("path --format grid {flags}").trim_end(), rows.replace(' ', "\n"))
}
