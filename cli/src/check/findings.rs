//! What the check tells its user.

use std::io::Write;

use anyhow::Result;
use gridhop_core::judge::Problem;

use super::process::MAX_OUTPUT;
use super::shrink::Shrunk;
use super::spelling;
use super::verdict::{self, Failure, Fault};
use crate::output;
use crate::picture;
use crate::report;
use crate::wording::{self, counted, printable};

/// Enough for any jump input.
const INPUT_LINES: usize = 250;
const OUTPUT_LINES: usize = 20;
const LINE_CHARS: usize = 200;

pub fn print_seed(seed: u64) -> Result<()> {
    print(|out| Ok(writeln!(out, "Seed {seed}")?))
}

pub fn print_no_difference(cases: usize, runs: usize) -> Result<()> {
    let over =
        if runs == cases { String::new() } else { format!(" over {}", counted(runs, "run")) };
    print(|out| Ok(writeln!(out, "No difference found in {}{over}.", counted(cases, "case"))?))
}

pub fn note_disputed(Failure { trial, run, fault }: &Failure) {
    let outcome = match fault {
        Fault::WrongAnswer => {
            format!("prints \"{}\"", shortened(verdict::lines(&run.stdout).next().unwrap_or(b"")))
        }
        _ => "gives no answer".into(),
    };
    report::note(format_args!(
        "with the start on the goal and F = {} ({}), the program {outcome} where gridhop prints \
         \"{}\". Accepted solutions differ on this, so it is not counted.",
        trial.cases[0].query.budget,
        trial.origin,
        trial.expected()[0],
    ));
}

pub fn print_failure(shrunk: &Shrunk) -> Result<()> {
    let Failure { trial, run, fault } = &shrunk.failure;
    let expected = trial.expected();
    let wrong_line = verdict::first_wrong_line(&run.stdout, &expected);
    print(|out| {
        write_headline(out, shrunk)?;
        write_input(out, &trial.text())?;
        writeln!(out, "\nExpected output:\n{}", expected.join("\n"))?;
        write_actual(out, &run.stdout)?;
        if let (Fault::WrongAnswer, Some(line)) = (fault, wrong_line) {
            let actual = verdict::lines(&run.stdout).nth(line);
            let problem = trial.cases[0].grid.problem();
            if let Some(remark) = remark(problem, line, actual, &expected) {
                writeln!(out, "\n{remark}")?;
            }
        }
        write_stderr(out, &run.stderr)?;
        let drawn = wrong_line.unwrap_or(usize::MAX).min(trial.cases.len() - 1);
        match trial.cases.len() {
            1 => writeln!(out, "\nThe right answer, drawn:")?,
            _ => writeln!(out, "\nThe right answer to case {}, drawn:", drawn + 1)?,
        }
        picture::draw_case(out, &trial.cases[drawn])
    })
}

fn write_headline(out: &mut dyn Write, shrunk: &Shrunk) -> Result<()> {
    let Shrunk { failure: Failure { trial, fault, .. }, cells_before, is_cut_short } = shrunk;
    let fault = match fault {
        Fault::WrongAnswer => "Wrong answer".into(),
        Fault::Crash(status) => format!("Crash ({status})"),
        Fault::TimeOut(limit) => format!("Time-out (over {} s)", limit.as_secs_f64()),
        Fault::Flood => format!("Too much output (over {} MiB)", MAX_OUTPUT >> 20),
    };
    let shrinking = match trial.cells() < *cells_before {
        true => format!("shrunk from {cells_before} to"),
        false => "with".into(),
    };
    writeln!(out, "{fault} on {}, {shrinking} {}.", trial.origin, counted(trial.cells(), "cell"))?;
    if *is_cut_short {
        writeln!(out, "A longer --shrink-time may give a smaller input.")?;
    }
    Ok(())
}

fn write_input(out: &mut dyn Write, input: &[u8]) -> Result<()> {
    writeln!(out, "\nInput:")?;
    let mut lines = input.split_inclusive(|&byte| byte == b'\n');
    lines.by_ref().take(INPUT_LINES).try_for_each(|line| out.write_all(line))?;
    if let more @ 1.. = lines.count() {
        writeln!(out, "... and {}; --save FILE writes them all", counted(more, "more line"))?;
    }
    Ok(())
}

fn write_actual(out: &mut dyn Write, stdout: &[u8]) -> Result<()> {
    let mut lines = verdict::lines(stdout).peekable();
    writeln!(out, "\nActual output:{}", if lines.peek().is_none() { " none" } else { "" })?;
    lines.by_ref().take(OUTPUT_LINES).try_for_each(|line| writeln!(out, "{}", shortened(line)))?;
    if let more @ 1.. = lines.count() {
        writeln!(out, "... and {}", counted(more, "more line"))?;
    }
    Ok(())
}

fn write_stderr(out: &mut dyn Write, stderr: &[u8]) -> Result<()> {
    let lines: Vec<_> = verdict::lines(stderr).collect();
    if !lines.is_empty() {
        writeln!(out, "\nEnd of its standard error:")?;
    }
    let last = &lines[lines.len().saturating_sub(OUTPUT_LINES)..];
    Ok(last.iter().try_for_each(|line| writeln!(out, "{}", shortened(line)))?)
}

/// Says where the outputs differ, unless a glance shows it.
fn remark(
    problem: Problem,
    index: usize,
    actual: Option<&[u8]>,
    expected: &[String],
) -> Option<String> {
    let how = match (actual, expected.get(index)) {
        (None, _) => "is missing".into(),
        (Some(_), None) => "is one too many".into(),
        (Some(actual), Some(line)) => match spelling::mistake(problem, actual, line) {
            Some(mistake) => mistake,
            None if expected.len() > 1 => "is the first to differ".into(),
            None => return None,
        },
    };
    Some(format!("Line {} {how}.", index + 1))
}

/// A line of the program's, made safe and short enough for a terminal.
fn shortened(line: &[u8]) -> String {
    printable(&wording::shortened(&String::from_utf8_lossy(line), LINE_CHARS))
}

/// A reader that has had enough must not turn a difference into exit code 0.
fn print(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut text = Vec::new();
    write(&mut text)?;
    match output::print_to(anstream::stdout(), |out| out.write_all(&text)) {
        Err(error) if !error.is_closed_pipe() => Err(error.into()),
        _ => Ok(()),
    }
}
