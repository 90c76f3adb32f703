//! gridhop against everything else that a user could pick, as ratios in one run.
//!
//! `GRIDHOP_MAPS` names a folder of MovingAI maps to add. An argument picks benchmarks by name.

mod climb;
mod climb_rivals;
mod jump;
mod jump_rivals;
mod maps;
mod text;
mod timing;

fn main() {
    let mut bench = timing::Bench::from_args();
    jump::against_all(&mut bench);
    jump::against_pruned(&mut bench);
    jump::routes(&mut bench);
    jump::growth(&mut bench);
    jump::short_queries(&mut bench);
    maps::random_ends(&mut bench);
    climb::against_all(&mut bench);
    text::parsing(&mut bench);
    text::whole_process(&mut bench);
    bench.print_tables();
}
