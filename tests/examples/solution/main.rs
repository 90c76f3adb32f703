//! Solutions with one mistake each, for `gridhop check` to catch.
//!
//! `solution jump|climb MISTAKE` reads a judge input, and `right` is the mistake-free one.
//! `solution unruly HABIT` misbehaves as a process. If `SOLUTION_LOG` names a directory, each run
//! leaves its input there.

mod climb;
mod jump;
mod unruly;

use std::path::Path;
use std::{env, fs, io, process};

fn main() {
    let args: Vec<_> = env::args().skip(1).collect();
    let args: Vec<_> = args.iter().map(String::as_str).collect();
    match args[..] {
        ["jump", mistake] => jump::solve(mistake, &mut numbers()),
        ["climb", mistake] => climb::solve(mistake, &mut numbers()),
        ["unruly", habit] => unruly::behave(habit),
        _ => panic!("usage: solution jump|climb MISTAKE, or solution unruly HABIT"),
    }
}

/// Yields the numbers of standard input, one a call.
fn numbers() -> impl FnMut() -> i32 {
    let input = io::read_to_string(io::stdin()).expect("the input is text");
    if let Some(log) = env::var_os("SOLUTION_LOG") {
        // The rename keeps a run that is killed from leaving half an input.
        let path = Path::new(&log).join(process::id().to_string());
        fs::write(&path, &input).expect("the log takes a file");
        fs::rename(&path, path.with_extension("in")).expect("the log takes a file");
    }
    let parse = |word: &str| word.parse().expect("the input holds only numbers");
    let mut numbers = input.split_whitespace().map(parse).collect::<Vec<_>>().into_iter();
    move || numbers.next().expect("the input is whole")
}
