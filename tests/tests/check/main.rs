//! `gridhop check` and `gridhop gen`, against the solutions in `examples/solution`.

mod generate;
mod inputs;
mod listed;
mod mistakes;
mod options;
mod pins;
#[cfg(unix)]
mod signals;
mod unruly;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use gridhop::judge::Case;
use gridhop::read::Input;
use gridhop::read::judge::Reader;
use gridhop_core::judge::Problem;
use gridhop_tests::cli::{self, Run};

fn solution() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| cli::example("solution"));
    &PATH
}

/// `gridhop check OPTIONS -- solution ARGS`, with the words of each split at spaces.
fn check_command(options: &str, args: &str) -> Command {
    let mut command = cli::command(["check"]);
    command.args(options.split(' ')).arg("--").arg(solution()).args(args.split(' '));
    command
}

fn check(options: &str, args: &str) -> Run {
    Run::of(&mut check_command(options, args), "")
}

/// Asserts exit code 1, with each of `words` on standard output.
#[track_caller]
fn assert_difference(run: &Run, words: &[&str]) {
    assert_eq!(run.code, Some(1), "{run:?}");
    for word in words {
        assert!(run.stdout.contains(word), "no {word:?} in:\n{}", run.stdout);
    }
}

/// The lines of a report from `heading` to the next blank one.
#[track_caller]
fn section(run: &Run, heading: &str) -> String {
    let (_, rest) = run.stdout.split_once(&format!("\n{heading}:\n")).expect(heading);
    rest.split_inclusive('\n').take_while(|&line| line != "\n").collect()
}

fn parse(problem: Problem, text: &str) -> Vec<Case> {
    let mut reader = Reader::new(Input::from_bytes("text", text), problem);
    std::iter::from_fn(|| reader.next_case().expect("the text is a judge input")).collect()
}
