//! `gridhop gen`.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use gridhop_core::judge::{MAX_CASES, Problem};
use gridhop_core::jump::MAX_JUMPS;
use gridhop_core::{MAX_SIDE, Size};

use super::{Recipe, Shape};
use crate::judge::write_cases;
use crate::system::arguments::{problem_parser, whole_number};
use crate::system::stdout;

const EXAMPLES: &str = "\
Examples:
  gridhop gen jump --size 5,8 --budget 2 --density 35 --seed 7
  gridhop gen jump --shape serpentine > slow.txt
  gridhop gen climb --shape hills --size 30 --cases 10";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem to write an input for
    #[arg(value_parser = problem_parser())]
    problem: Problem,
    /// What stands between the start and the goal
    #[arg(long, default_value = "random")]
    shape: Shape,
    /// The size of the grid. One number gives a square [default: 200 for jump, 100 for climb]
    #[arg(long, value_name = "ROWS,COLS", value_parser = parse_size)]
    size: Option<Size>,
    /// K for jump, or the strength F for climb [default: 30 for jump, ROWS + COLS for climb]
    #[arg(long, value_name = "N", aliases = ["jumps", "strength"])]
    #[arg(value_parser = whole_number(0..=u32::MAX))]
    budget: Option<u32>,
    /// With --shape random, the percentage of cells that are walls [default: 20]
    #[arg(long, value_name = "PERCENT", value_parser = whole_number(0..=100_u32))]
    density: Option<u32>,
    /// For climb, the greatest height of the walls and hills [default: 50]
    #[arg(long, value_name = "L", value_parser = whole_number(1..=i32::MAX.cast_unsigned()))]
    height: Option<u32>,
    /// For climb, the number of cases, each with a map of its own [default: 1]
    #[arg(long, value_name = "N", value_parser = whole_number(1..=MAX_CASES))]
    cases: Option<u32>,
    /// The random seed. The same options always give the same output
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole_number(0..=u64::MAX))]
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
    ensure!(
        !is_jump || args.height.is_none(),
        "--height is for climb: jump's walls have no height"
    );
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
