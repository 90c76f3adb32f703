//! Inputs as people save them.

use gridhop_tests::cli::run;

use crate::{CLIMB, JUMP, NO, YES, assert_answers, assert_noted};

fn in_both_problems(save: impl Fn(&str) -> Vec<u8>) {
    assert_answers("jump", save(JUMP), "3\n");
    assert_answers("climb", save(CLIMB), &[YES, NO].concat());
}

#[test]
fn any_line_end_blank_line_or_comment_will_do() {
    let blanks = ["\n", "\r\n", "\r", "\r\r\n", "\n\n", " \n\t ", ",,\n", ";\n,,,\n"];
    let comments = [" # 1 2\n", "// 3\n", " -> 4\n", "=>5\n", "\n# 0 0 0 0\n"];
    for end in blanks.into_iter().chain(comments) {
        in_both_problems(|text| text.replace('\n', end).into());
    }
    in_both_problems(|text| text.trim_end().into());
    in_both_problems(|text| format!("\n\n{text}\x1a").into());
}

#[test]
fn any_separator_will_do() {
    for gap in ["  ", "\t", ",", ", ", ";", "\u{a0}", " \u{200b}", "\u{3000}", "\u{feff}", "\x0c"] {
        in_both_problems(|text| text.replace(' ', gap).into());
    }
}

#[test]
fn a_byte_order_mark_gives_the_encoding() {
    let marked = |text: &str| format!("\u{feff}# 예제\r\n{}", text.replace('\n', "\r\n"));
    in_both_problems(|text| marked(text).into());
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        in_both_problems(|text| marked(text).encode_utf16().flat_map(order).collect());
    }
}

#[test]
fn rows_may_be_unspaced() {
    assert_answers("jump", "1\n4 3\n0000\n1100\n0 1 0 0\n", "3\n");
}

#[test]
fn cases_and_blocks_may_follow_each_other() {
    assert_answers("jump", [JUMP, "0\n1 1\n0\n", JUMP].concat(), "3\n0\n3\n");
    assert_answers("climb", CLIMB.repeat(2), &[YES, NO, YES, NO].concat());
}

#[test]
fn titles_counts_and_answers_are_skipped_with_a_note() {
    let notes = "note: <stdin>: skipped 2 lines that are not part of any case\n\
                 note: case 1 began at line 2: K = 1, 3 rows by 4 columns\n\
                 note: case 2 began at line 8: K = 0, 1 row by 2 columns\n";
    let korean_windows: &[u8] = b"\xbf\xb9\xc1\xa6 1";
    let titles = ["예제 입력 1".as_bytes(), korean_windows, b"2", b"1st", b"```text"];
    for (title, answer) in titles.into_iter().zip(["답: 3", "answer : 3", "3", "-1", "```"]) {
        let text = [title, format!("\n{JUMP}{answer}\n0\n2 1\n0 0\n").as_bytes()].concat();
        assert_noted("jump", text, "3\n1\n", notes);
    }
}

#[test]
fn prose_may_stand_between_climb_cases() {
    let text = format!("2\nCase 1\n1 2 0 1 1 1 1 2\nCase 2\n1 3 0 1 1 1 1 3\n{YES}{NO}");
    let notes = "note: <stdin>: skipped 4 lines that are not part of any case\n\
                 note: case 1 began at line 3: F = 1, 1 row by 2 columns\n\
                 note: case 2 began at line 5: F = 1, 1 row by 3 columns\n";
    assert_noted("climb", text, &[YES, NO].concat(), notes);
}

#[test]
fn the_note_shows_a_surplus_row_of_one_cell() {
    let notes = "note: <stdin>: skipped 1 line that is not part of any case\n\
                 note: case 1 began at line 1: K = 0, 2 rows by 1 column\n";
    assert_noted("jump", "0\n1 2\n0\n0\n0\n", "1\n", notes);
}

#[test]
fn the_note_shows_an_answer_that_was_taken_for_k() {
    let run = run("jump", format!("Examples\n{JUMP}3\n2 1\n0 0\n"));
    assert!(run.stderr.contains("case 2 began at line 7: K = 3"), "{run:?}");
}

#[test]
fn the_note_on_very_many_cases_stays_short() {
    let run = run("jump", "Next\n0\n1 1\n0\n".repeat(500));
    assert_eq!(run.stdout, "0\n".repeat(500));
    assert_eq!(run.stderr.lines().count(), 102);
    assert!(run.stderr.ends_with("note: and so on, to case 500 at line 1998\n"));
}
