//! Pointing out the character by which a line is no answer at all.

use gridhop_core::judge::Problem;

use crate::system::wording::printable;

/// Continues "Line 3 ...". It is `None` for a wrong answer that is rightly spelt.
pub fn mistake(problem: Problem, actual: &[u8], expected: &str) -> Option<String> {
    let Ok(actual) = str::from_utf8(actual) else {
        return Some("is not UTF-8: set the encoding of the source file and the output".into());
    };
    let is_an_answer = match problem {
        Problem::Jump => actual.parse::<i64>().is_ok_and(|number| number.to_string() == actual),
        Problem::Climb => {
            [None, Some(0)].iter().any(|&moves| problem.verdict(moves).to_string() == actual)
        }
    };
    if is_an_answer {
        return None;
    }
    let same = actual.chars().zip(expected.chars()).take_while(|(got, due)| got == due).count();
    let name = |line: &str| match line.chars().nth(same) {
        Some(c) => format!("'{}' (U+{:04X})", printable(&c.to_string()), u32::from(c)),
        None => "the end of the line".into(),
    };
    let after = match expected.chars().take(same).collect::<String>() {
        start if start.is_empty() => start,
        start => format!(", after \"{start}\""),
    };
    let (place, due, got) = (same + 1, name(expected), name(actual));
    Some(format!("differs at character {place}{after}: expected {due}, got {got}"))
}
