//! Input that is endless or past a limit, within 1 GB of address space.
#![cfg(target_os = "linux")]

use std::process::Command;

use gridhop_tests::cli::{Run, binary, confined};

#[test]
fn endless_input_is_refused() {
    for reader in ["maze", "grid --costs", "csv --costs", "asc --costs"] {
        for source in ["cat /dev/zero", "tr '\\0' 1 </dev/zero", "yes", "yes ''"] {
            confined(source, &format!("path --format {reader}"), "").assert_refused(&["<stdin>"]);
        }
    }
    confined("yes '+-+\n| |'", "path --format maze", "").assert_refused(&["1024 rows"]);
    confined("cat", "path --format maze", "+-".repeat(1025) + "+")
        .assert_refused(&["1024 columns"]);
}

#[test]
#[ignore = "slow: run tests/run"]
fn a_route_of_a_million_moves_takes_a_few_megabytes_in_every_output() {
    let (open, wall) = (".".repeat(2000), "#".repeat(1999));
    let serpentine = format!("{open}\n{wall}.\n{open}\n.{wall}\n").repeat(250) + &open;
    for (args, kilobytes) in
        [("path --json", 24000), ("jump --route", 12000), ("jump --svg /dev/null", 22000)]
    {
        // The search, path's regions and the picture's field fit, but not a list of the moves beside them.
        let script = format!("ulimit -d {kilobytes}; \"$0\" {args} --format grid >/dev/null");
        Run::of(Command::new("sh").args(["-c", &script]).arg(binary()), &serpentine).success();
    }
}

#[test]
fn the_least_budget_is_found_wherever_the_walls_lie() {
    for (before, walls, after) in [(60, 0, 60), (60, 2, 60), (60, 7, 60), (60, 7, 1), (1, 300, 0)] {
        let row = [".".repeat(before), "#".repeat(walls), ".".repeat(after)].concat();
        let run = crate::on_grid("--min-budget", &[&*row; 60].join(" "));
        assert_eq!(run.success(), format!("{walls}\n"));
    }
}
