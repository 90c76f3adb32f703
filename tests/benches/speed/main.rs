//! gridhop against everything else that a user could pick, as ratios in one run.
//!
//! `GRIDHOP_MAPS` names a folder of MovingAI maps to add. An argument picks benchmarks by name.

mod climb;
mod climb_rivals;
mod jump;
mod jump_rivals;
mod real_maps;
mod route_rivals;
mod routes;
mod rules;
mod rules_rivals;
mod text;
mod timing;

fn main() {
    let mut bench = timing::Bench::from_args();
    if let Some(maps) = real_maps::load() {
        rules::on_real_maps(&mut bench, &maps);
        routes::on_real_maps(&mut bench, &maps);
    } else {
        bench.remark("No real maps were measured: set GRIDHOP_MAPS to a folder of .map files.");
    }
    routes::short_on_large_maps(&mut bench);
    jump::distances(&mut bench);
    climb::distances(&mut bench);
    text::parsing(&mut bench);
    text::whole_process(&mut bench);
    bench.print_tables();
}
