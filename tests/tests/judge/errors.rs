//! What is said about bad input.

use gridhop_tests::cli::{Folder, Run, run};

use crate::{CLIMB, JUMP, YES};

#[track_caller]
fn assert_refuses(problem: &str, cases: &[(&str, &str, &str)]) {
    for (text, place, cause) in cases {
        let run = run(problem, text);
        run.assert_refused(&[cause]);
        let places = [format!("--> <stdin>:{place}\n"), format!("error: <stdin>:{place}: ")];
        assert!(places.iter().any(|place| run.stderr.contains(place)), "not {place}: {run:?}");
    }
}

/// The quoted line, and the character of it that the caret is under.
#[track_caller]
fn snippet(run: &Run) -> (&str, char) {
    let lines: Vec<_> = run.stderr.lines().collect();
    let [line, caret] =
        lines.array_windows().find(|[_, next]| next.contains('^')).expect("a caret");
    (line, line.chars().nth(caret.find('^').unwrap()).unwrap_or(' '))
}

#[test]
fn an_error_shows_the_file_the_place_the_line_and_the_cause() {
    let folder = Folder::with(&[("in.txt", "1\r\n3 2\r\n0 0 0\r\n0\t2 0\r\n")]);
    let stderr = "error: a cell must be 0 or 1\n --> in.txt:4:3\n  |\n4 | 0 2 0\n  |   ^\n";
    assert_eq!(
        folder.run("jump in.txt"),
        Run { code: Some(2), stdout: "".into(), stderr: stderr.into() }
    );
}

#[test]
fn each_mistake_in_a_jump_input_is_named() {
    assert_refuses(
        "jump",
        &[
            (" \n", "2:1", "the input is empty"),
            ("\n# 1\n// 2 2\n", "2:1", "every line is a comment"),
            (
                "\n \"1\"\n\"1\",\"1\"\n\"0\"\n",
                "2:2",
                "expected a line with K, then a line with `W H`",
            ),
            ("1 2 1\n0 0\n", "1:1", "too much is on one line"),
            ("1 2 1 0 0", "1:1", "too much is on one line"),
            ("2 1\n0 0\n", "1:1", "needs a line with K before it"),
            (CLIMB, "2:1", "this looks like a climb input"),
            ("-1\n1 1\n0\n", "1:1", "K is negative"),
            ("251\n1 1\n0\n", "1:1", "K is outside its limits, 0 to 250"),
            ("0\n1 -1\n", "2:3", "H is negative"),
            ("0\n0 1\n", "2:1", "W is outside its limits, 1 to 8192"),
            ("0\n1 8193\n", "2:3", "H is outside its limits, 1 to 8192"),
            ("0\n2 2\n0 0\nrow\n0 0\n", "4:1", "a cell must be 0 or 1"),
            ("0\n3 1\n0 10\n", "3:3", "a cell must be 0 or 1"),
            ("0\n2 1\n0,,1\n", "3:4", "an empty field"),
            ("0\n3 2\n0 0 0\n0 0\n", "4:4", "length is 2, but W is 3"),
            ("0\n2 3\n0 0 0\n0 0 0\n", "3:5", "W and H look swapped"),
            ("0\n2 2\n0 0\n\n\n", "3:4", "stops short of row 2 of 2"),
            ("0\r2 2\r0 0", "3:4", "stops short of row 2 of 2"),
            ("0\n3 1\n0 0 0\n0 1 0\n", "4:1", "more rows than H"),
            ("0\n3 1\n0 0 0\n010\n", "4:1", "more rows than H"),
            ("0\n3 1\n0 0 0\n11011\n", "4:1", "more rows than H"),
            ("0\n3 1\n000\n110\n", "4:1", "more rows than H"),
        ],
    );
}

#[test]
fn each_mistake_in_a_climb_input_is_named() {
    assert_refuses(
        "climb",
        &[
            (JUMP, "2:1", "this looks like a jump input"),
            ("2 2 0 0 1 1 2 2\n", "1:1", "T is missing"),
            ("1 2 2 0 0 1 1 2 2\n", "1:1", "too much is on one line"),
            ("2\n2 2 0 0 1 1 2 2\n", "2:16", "stops short of case 2 of 2"),
            ("1\n2 2 0 0 1 1 2 2\n2 2 0 0 1 1 2 2\n", "3:1", "more cases than T"),
            ("1\n2 2 0 0 1 1 2\n", "2:1", "the line has 7 numbers"),
            ("1\n2 2 0 -5 1 1 2 2\n", "2:7", "F is negative"),
            ("1\n2 2 0 4294967296 1 1 2 2\n", "2:7", "F is outside its limits"),
            ("1\n2 2 0 5 0 0 1 1\n", "2:9", "coordinates start at 1"),
            ("1\n2 3 1 5 1 1 2 2\n3 2 1\n", "3:1", "the row X is off the grid"),
            ("1\n2 2 1 5 1 1 2 2\n1 2 -1\n", "3:5", "L is negative"),
            ("1\n2 2 1 5 1 1 2 2\n1 2 2147483648\n", "3:5", "L is outside its limits"),
            ("1\n2 2 1 5 1 1 2 2\n1 2 1.5\n", "3:6", "expected a whole number"),
            ("1\n2 2 1 5 1 1 2 2\n1 2 1,000\n", "3:1", "the line has 4 numbers"),
            ("1\n2 2 2 5 1 1 2 2\n1 2 1\n", "3:6", "stops short of obstacle 2 of 2"),
            ("1\n2 2 0 5 1 1 2 2\n1 2 1\n", "3:1", "more obstacles than O"),
        ],
    );
}

#[test]
fn earlier_answers_are_kept() {
    for (problem, text, stdout) in [
        ("jump", format!("{JUMP}0\n1 1\n7\n{JUMP}"), "3\n"),
        ("climb", CLIMB.replace("2 2 2 2 1", "2 2 2 x 1"), YES),
    ] {
        let run = run(problem, text);
        assert_eq!((run.code, &*run.stdout), (Some(2), stdout));
    }
}

#[test]
fn a_long_line_is_cut_around_the_error() {
    for col in [0, 20, 49, 50, 51, 52, 4000, 7999] {
        let row = ["0 ".repeat(col), "0 ".repeat(7999 - col)].join("7 ");
        let run = run("jump", format!("0\n8000 1\n{row}\n"));
        run.assert_refused(&[&format!("<stdin>:3:{}\n", 2 * col + 1)]);
        let (line, marked) = snippet(&run);
        assert!(marked == '7' && line.len() <= 110 && line.contains("..."), "{}", run.stderr);
    }
}

#[test]
fn a_long_line_of_characters_with_no_width_is_cut_too() {
    let run = run("jump", format!("0\n1 1\n{}7\n", "\u{200b}".repeat(100_000)));
    run.assert_refused(&["<stdin>:3:100001\n"]);
    assert!(run.stderr.len() < 600, "{} bytes", run.stderr.len());
}

#[test]
fn the_right_line_is_quoted_late_in_a_long_input() {
    let comments = format!("#{}\r\n", "x".repeat(1020)).repeat(6000);
    let bad_cell = run("jump", format!("{comments}0\r\n2 1\r\n0 7\r\n"));
    assert_eq!(snippet(&bad_cell), ("6003 | 0 7", '7'));
    let cut_short = run("jump", format!("{comments}0\r\n2 2\r\n0 1\r\n"));
    assert_eq!(snippet(&cut_short), ("6003 | 0 1", ' '));
}

#[test]
fn control_characters_are_shown_and_not_sent() {
    let run = run("jump", "0\n2 1\n0 \x1b]0;title\x07\u{9b}\u{202e}\n");
    assert_eq!(snippet(&run), ("3 | 0 ␛]0;title␇��", '␛'));
    Folder::with(&[]).run("jump \x1b[2J").assert_refused(&["cannot open ␛[2J"]);
}

#[test]
fn a_character_that_is_not_what_it_seems_is_named() {
    run("jump", "0\n2 1\n0 \u{200e}0\n").assert_refused(&["^ U+200E"]);
    run("jump", "０\n１ １\n０\n").assert_refused(&["^ U+FF10"]);
}

#[test]
fn a_map_that_was_taken_for_judge_text_gets_a_hint() {
    let png = "\u{89}PNG\r\n\x1a\n\0";
    for map in ["S..\n.#G\n", "###\n#S#\n", "0,0,1\n1,0,0\n", "height 1\nwidth 1\nmap\n.\n", png] {
        run("jump", map).assert_refused(&["--format"]);
    }
    run("climb", "ncols 2\nnrows 1\n5 7\n").assert_refused(&["--format"]);
    assert!(!run("jump", format!("{JUMP}\0")).stderr.contains("--format"));
}

#[test]
fn numbers_that_were_taken_for_prose_get_a_hint() {
    for text in ["\"0\"\n\"1\",\"1\"\n\"0\"\n", "０\n１ １\n０\n"] {
        run("jump", text).assert_refused(&["ASCII digits, with no quotes"]);
    }
}

#[test]
fn utf16_without_its_mark_is_named() {
    let text: Vec<_> = JUMP.encode_utf16().flat_map(u16::to_le_bytes).collect();
    run("jump", text).assert_refused(&["UTF-16 with no byte-order mark"]);
}
