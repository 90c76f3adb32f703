//! `gridhop jump` and `gridhop climb` on judge text, from outside the process.

mod corners;
mod errors;
mod forms;
mod options;
mod refusals;
mod streams;

use gridhop_tests::cli::{Run, run};

/// Three moves with its one jump, and five with none.
const JUMP: &str = "1\n4 3\n0 0 0 0\n1 1 0 0\n0 1 0 0\n";
/// Two cases on one map, where strength 3 gets over the lower obstacle and 2 does not.
const CLIMB: &str = "2\n2 2 2 3 1 1 2 2\n1 2 3\n2 1 9\n2 2 2 2 1 1 2 2\n1 2 3\n2 1 9\n";
const YES: &str = "잘했어!!\n";
const NO: &str = "인성 문제있어??\n";

/// Asserts success, exactly this output, and nothing on standard error.
#[track_caller]
fn assert_answers(line: &str, text: impl AsRef<[u8]>, stdout: &str) {
    assert_noted(line, text, stdout, "");
}

/// Asserts success, with exactly these two outputs.
#[track_caller]
fn assert_noted(line: &str, text: impl AsRef<[u8]>, stdout: &str, stderr: &str) {
    let expected = Run { code: Some(0), stdout: stdout.into(), stderr: stderr.into() };
    assert_eq!(run(line, &text), expected, "on {:?}", String::from_utf8_lossy(text.as_ref()));
}
