//! Judging one run.

use std::process::ExitStatus;
use std::time::Duration;

use super::process::{End, Run};
use super::trial::Trial;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    WrongAnswer,
    Crash(ExitStatus),
    TimeOut(Duration),
    Flood,
}

/// A run that a judge would reject.
pub struct Failure {
    pub trial: Trial,
    pub run: Run,
    pub fault: Fault,
}

/// What is wrong with a run, if anything.
pub fn fault(run: &Run, expected: &[String]) -> Option<Fault> {
    match run.end {
        End::TimedOut(limit) => Some(Fault::TimeOut(limit)),
        End::Flooded => Some(Fault::Flood),
        End::Exited(status) if !status.success() => Some(Fault::Crash(status)),
        End::Exited(_) => first_wrong_line(&run.stdout, expected).map(|_| Fault::WrongAnswer),
    }
}

/// The lines of an output, without the trailing whitespace that a judge ignores.
pub fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

/// The index of the first line that is wrong, missing or surplus.
pub fn first_wrong_line(output: &[u8], expected: &[String]) -> Option<usize> {
    let mut actual = lines(output);
    (0..=expected.len()).find(|&line| actual.next() != expected.get(line).map(String::as_bytes))
}

#[cfg(test)]
mod tests {
    use super::first_wrong_line;

    #[test]
    fn only_trailing_whitespace_is_ignored() {
        let expected = ["a b".to_owned(), "c".to_owned()];
        for (output, wrong) in [
            ("a b\nc", None),
            ("a b \t\r\nc\r\n\r\n \n", None),
            ("", Some(0)),
            (" a b\nc\n", Some(0)),
            ("\na b\nc\n", Some(0)),
            ("a  b\nc\n", Some(0)),
            ("a b c\n", Some(0)),
            ("a b\n", Some(1)),
            ("a b\n\nc\n", Some(1)),
            ("a b\nc\0", Some(1)),
            ("a b\nc\n\nd\n", Some(2)),
        ] {
            assert_eq!(first_wrong_line(output.as_bytes(), &expected), wrong, "{output:?}");
        }
    }
}
