//! What the check tells its user.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use gridhop_core::judge::Problem;

use super::process::MAX_OUTPUT;
use super::shrink::{End, Shrunk};
use super::spelling;
use super::trial::Trial;
use super::verdict::{self, Failure, Fault};
use crate::judge::Case;
use crate::map::Map;
use crate::query::{RouteOptions, RouteQuery};
use crate::search::{FieldUse, Search, Workspace};
use crate::show::{self, Scene};
use crate::system::note;
use crate::system::stdout;
use crate::system::wording::{self, counted, printable};

/// Enough for any jump input.
const INPUT_LINES: usize = 250;
/// A terminal gets only the head of an input that is larger.
const SCREEN_INPUT_BYTES: usize = 4096;
const SCREEN_INPUT_LINES: usize = 5;
/// After a longer report, the verdict may have scrolled away.
const SCREEN_LINES: usize = 22;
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

pub fn note_slowest(took: Duration, trial: &Trial) {
    let size = match &trial.cases[..] {
        [case] => case.grid.size().to_string(),
        cases => format!("{} cells in {} cases", trial.cells(), cases.len()),
    };
    let (seconds, origin) = (took.as_secs_f64(), &trial.origin);
    note(format_args!("the slowest run took {seconds:.3} s, on {origin}, with {size}"));
}

pub fn note_disputed(Failure { trial, run, fault }: &Failure) {
    let outcome = match fault {
        Fault::WrongAnswer => {
            format!("prints \"{}\"", shortened(verdict::lines(&run.stdout).next().unwrap_or(b"")))
        }
        _ => "gives no answer".into(),
    };
    note(format_args!(
        "with the start on the goal and F = {} ({}), the program {outcome} where gridhop prints \
         \"{}\". Accepted solutions differ on this, so it is not counted.",
        trial.cases[0].query.budget,
        trial.origin,
        trial.expected()[0],
    ));
}

/// `file` is where the input has been saved.
pub fn print_failure(shrunk: &Shrunk, file: Option<&Path>) -> Result<()> {
    let Failure { trial, run, fault } = &shrunk.failure;
    let expected = trial.expected();
    let wrong_line = verdict::first_wrong_line(&run.stdout, &expected);
    print(|out| {
        write_headline(out, shrunk)?;
        match shrunk.end {
            End::NoEditLeft => {}
            End::TimeUp => writeln!(out, "A longer --shrink-time may give a smaller input.")?,
            End::Interrupted => writeln!(out, "Interrupted: this is the smallest input so far.")?,
        }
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
        draw(out, &trial.cases[drawn])?;
        if trial.cases[drawn].grid.problem() == Problem::Climb {
            writeln!(
                out,
                "Rows and columns count from 0 in the drawing, but from 1 in the input."
            )?;
        }
        if verdict::lines(out).count() > SCREEN_LINES {
            write_summary(out, shrunk, &expected, file)?;
        }
        Ok(())
    })
}

fn draw(out: &mut dyn Write, Case { grid, query: own }: &Case) -> Result<()> {
    let (map, options) =
        (Map::from(grid.clone()), RouteOptions::judged(grid.problem(), own.budget));
    let query = RouteQuery::between(&map, options, &own.from, &own.to);
    let mut memory = Workspace::default();
    let mut search = Search::new(&map, options, &mut memory)?;
    let solution = search.solve(query, true)?;
    let distances = search.distance_field(query, &solution, FieldUse::Compared)?;
    Ok(distances
        .map_or(Ok(()), |distances| show::draw(out, &Scene::new(query, &solution, distances)))?)
}

fn write_summary(
    out: &mut dyn Write,
    shrunk: &Shrunk,
    expected: &[String],
    file: Option<&Path>,
) -> Result<()> {
    let Failure { run, fault, .. } = &shrunk.failure;
    writeln!(out)?;
    write_headline(out, shrunk)?;
    let wrong_line = verdict::first_wrong_line(&run.stdout, expected);
    if let (Fault::WrongAnswer, Some(line)) = (fault, wrong_line) {
        let shown = |line: Option<&[u8]>| {
            line.map_or("nothing".into(), |line| format!("\"{}\"", shortened(line)))
        };
        let due = shown(expected.get(line).map(String::as_bytes));
        let got = shown(verdict::lines(&run.stdout).nth(line));
        writeln!(out, "Line {}: expected {due}, got {got}.", line + 1)?;
    }
    Ok(match file {
        Some(file) => writeln!(out, "The input is in {}.", printable(&file.to_string_lossy())),
        None => writeln!(out, "--save FILE writes the input to a file."),
    }?)
}

fn write_headline(out: &mut dyn Write, shrunk: &Shrunk) -> Result<()> {
    let Shrunk { failure: Failure { trial, fault, .. }, cells_before, .. } = shrunk;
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
    let origin = printable(&trial.origin.to_string());
    writeln!(out, "{fault} on {origin}, {shrinking} {}.", counted(trial.cells(), "cell"))?;
    Ok(())
}

fn write_input(out: &mut dyn Write, input: &[u8]) -> Result<()> {
    writeln!(out, "\nInput:")?;
    let would_flood = input.len() > SCREEN_INPUT_BYTES && io::stdout().is_terminal();
    let shown = if would_flood { SCREEN_INPUT_LINES } else { INPUT_LINES };
    let mut lines = input.split_inclusive(|&byte| byte == b'\n');
    lines.by_ref().take(shown).try_for_each(|line| out.write_all(line))?;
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

/// A closed pipe must not turn a difference into exit code 0.
fn print(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<()> {
    let mut text = Vec::new();
    write(&mut text)?;
    match stdout::print_to(anstream::stdout(), |out| out.write_all(&text)) {
        Err(error) if !error.is_closed_pipe() => Err(error.into()),
        _ => Ok(()),
    }
}
