//! `gridhop gen`.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::value_parser;
use gridhop_core::judge::{MAX_CASES, Problem};
use gridhop_core::jump::MAX_JUMPS;
use gridhop_core::{MAX_SIDE, Size};

use super::{Recipe, Shape};
use crate::judge::write_cases;
use crate::system::arguments::problem_parser;
use crate::system::stdout;

const EXAMPLES: &str = "\
Examples:
  gridhop gen jump --size 5,8 --budget 2 --density 35 --seed 7
  gridhop gen jump --shape serpentine > slow.txt
  gridhop gen climb --shape hills --size 30 --cases 10";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Whose format to write
    #[arg(value_parser = problem_parser())]
    problem: Problem,
    /// What stands between the start and the goal
    #[arg(long, default_value = "random")]
    shape: Shape,
    /// One number makes a square [default: 200 for jump, 100 for climb]
    #[arg(long, value_name = "ROWS,COLS", value_parser = parse_size)]
    size: Option<Size>,
    /// The jumps or the strength [default: 30 for jump, ROWS + COLS for climb]
    #[arg(long, value_name = "N", aliases = ["jumps", "strength"], allow_negative_numbers = true)]
    budget: Option<u32>,
    /// How much of the random shape is wall [default: 20]
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u32).range(..=100))]
    density: Option<u32>,
    /// How high the walls and hills of climb are [default: 50]
    #[arg(long, value_name = "L", value_parser = value_parser!(u32).range(1..=i64::from(i32::MAX)))]
    height: Option<u32>,
    /// How many cases of climb, each drawn afresh [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_CASES)))]
    cases: Option<u32>,
    /// The same seed always gives the same bytes
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

fn parse_size(text: &str) -> Result<Size, String> {
    let (rows, cols) = text.split_once(',').unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    side(rows).zip(side(cols)).map(|(rows, cols)| Size { rows, cols }).ok_or_else(|| {
        format!("expected rows and columns from 1 to {MAX_SIDE}, such as 20,30, or one number")
    })
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let is_jump = args.problem == Problem::Jump;
    let side = if is_jump { 200 } else { 100 };
    let size = args.size.unwrap_or(Size { rows: side, cols: side });
    let budget = args.budget.unwrap_or(if is_jump { 30 } else { (size.rows + size.cols).into() });
    ensure!(!is_jump || budget <= MAX_JUMPS, "--budget {budget}: the limit is {MAX_JUMPS} jumps");
    ensure!(!is_jump || args.height.is_none(), "--height is for climb: jump's walls have none");
    ensure!(!is_jump || args.cases.is_none(), "--cases is for climb: a jump input holds one case");
    ensure!(
        args.shape == Shape::Random || args.density.is_none(),
        "--density is for --shape random"
    );
    let usual = Recipe::new(args.problem, args.shape, size, budget);
    let recipe = Recipe {
        density: args.density.unwrap_or(usual.density),
        height: args.height.unwrap_or(usual.height),
        seed: args.seed,
        ..usual
    };
    // With a step of 1, a loop over seeds would meet nearly every case again and again.
    let seed = |nth| args.seed.wrapping_add(u64::from(nth) << 32);
    let cases = (0..args.cases.unwrap_or(1)).map(|nth| Recipe { seed: seed(nth), ..recipe }.case());
    stdout::print(|out| write_cases(out, cases))?;
    Ok(ExitCode::SUCCESS)
}
