//! `.csv`.

use gridhop::read::maps::{DecimalMark, Format, Options};
use gridhop_core::Cell;
use gridhop_core::judge::Problem::{Climb, Jump};
use gridhop_tests::cli::{Folder, run};

use crate::fixtures::{NA, assert_refused, csv, heights, load, load_with, saved_forms, walls};

#[test]
fn heights_are_the_same_in_every_dialect() {
    for text in [
        "1234.6,-2,3\n4,,6\n",
        "1234,6;-2;3\n4;NA;6\n",
        "1.234,6\t\u{2212}2\t3\n4\tnan\t6\n",
        "1\u{a0}234,6;-2;3\n4;#N/A;6\n",
        "\"1,234.6\",\"-2\",\"3\"\n\"4\",\"\",\"6\"\n",
        "sep=;\n1234.6;-2;3\n4;;6\n",
        " 1234.6 , -2 , 3e0 \n\n4 , , +6\n",
        "1.2346e+03 -2.0e+00 3.0e+00\n4.0e+00 nan 6.0e+00\n",
        "  1234.6  -2   3\n       4  NA   6\n",
        "1.235;-2;3,0\n4;;6\n",
    ] {
        for bytes in saved_forms(text) {
            let file = load_with(Format::Csv, &Options::new(Climb), bytes).expect(text);
            assert_eq!(file.map.grid, heights(&[[1235, -2, 3], [4, NA, 6]]), "{text}");
            assert_eq!(file.notes, [""; 0]);
        }
    }
}

#[test]
fn titles_labels_and_margins_are_skipped_with_a_note() {
    for (text, origin) in [
        ("Heights; in metres\n7,5,3\n4,9,6\n", "field 1 of line 2"),
        ("\"Survey\nof May\",,\n,,\n7,5,3\n4,9,6\n,,\nSource: us,,\n", "field 1 of line 4"),
        (",Heights,\n7,5,3\n4,9,6\n", "field 1 of line 2"),
        (",,,,\n,7,5,3,\n,4,9,6,\n", "field 2 of line 2"),
        ("7,5,3,\n4,9,6,\n", "field 1 of line 1"),
        (",0,1,2\n0,7,5,3\n1,4,9,6\n", "field 2 of line 2"),
        ("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",7,5,3\n\"2\",4,9,6\n", "field 2 of line 2"),
        ("row,0,1,2\n10,7,5,3\n20,4,9,6\n", "field 2 of line 2"),
        ("place,a,b,c\nnorth,7,5,3\nsouth,4,9,6\n", "field 2 of line 2"),
        ("\"a\" \"b\" \"c\"\n\"1\" 7 5 3\n\"2\" 4 9 6\n", "field 2 of line 2"),
        ("V1\tV2\tV3\n1\t7\t5\t3\n2\t4\t9\t6\n", "field 2 of line 2"),
        ("# run 12\n7 5 3\n4 9 6\n", "field 1 of line 2"),
        ("Высота; м\nюг; север\nB; C\n7,5,3\n4,9,6\n", "field 1 of line 4"),
        (";A;B;C\nnorth;7;5;3\nsouth;4;9;6\n", "field 2 of line 2"),
    ] {
        let file = load_with(Format::Csv, &Options::new(Climb), text).expect(text);
        assert_eq!(file.map.grid, heights(&[[7, 5, 3], [4, 9, 6]]), "{text}");
        assert!(matches!(&file.notes[..], [note] if note.ends_with(origin)), "{:?}", file.notes);
    }
}

#[test]
fn a_first_row_or_column_that_counts_up_is_refused_until_an_option_says_what_it_is() {
    for (text, flag, skipped, kept) in [
        ("0,1,2\n7,5,3\n8,5,5", "header", "7,5,3\n8,5,5", "0,1,2\n7,5,3\n8,5,5"),
        ("1;2;3\n7;5;3", "header", "7,5,3", "1,2,3\n7,5,3"),
        ("0.0 1.0 2.0\n7 5 3", "header", "7,5,3", "0,1,2\n7,5,3"),
        ("Survey\n0,1\n7,5", "header", "7,5", "0,1\n7,5"),
        (",,,\n,1,2,3\n,7,5,3", "header", "7,5,3", "1,2,3\n7,5,3"),
        ("1,5\n2,9\n3,4", "row-labels", "5\n9\n4", "1,5\n2,9\n3,4"),
        ("0.0,5\n1.0,9\n2.0,4", "row-labels", "5\n9\n4", "0,5\n1,9\n2,4"),
        ("id,a\n0,5\n1,9", "row-labels", "5\n9", "0,5\n1,9"),
        ("1,5\n2,9\n33,4\n4,1\n5,1", "row-labels", "5\n9\n4\n1\n1", "1,5\n2,9\n33,4\n4,1\n5,1"),
    ] {
        let (yes, no) = (format!("--{flag}"), format!("--no-{flag}"));
        run("path --format csv --costs --walls none", text).assert_refused(&[&yes, &no]);
        let read = |is_skipped: bool| {
            let options = match flag {
                "header" => {
                    Options { header: is_skipped, no_header: !is_skipped, ..Options::new(Climb) }
                }
                _ => Options {
                    row_labels: is_skipped,
                    no_row_labels: !is_skipped,
                    ..Options::new(Climb)
                },
            };
            csv(&load_with(Format::Csv, &options, text).unwrap().map.grid)
        };
        assert_eq!([read(true).trim(), read(false).trim()], [skipped, kept], "{text}");
    }
    let titled = Options { header: true, ..Options::new(Climb) };
    let file = load_with(Format::Csv, &titled, "a,b\n7,5\n4,9").unwrap();
    assert_eq!(file.map.grid, heights(&[[7, 5], [4, 9]]));
}

#[test]
fn what_has_only_one_reading_needs_no_option() {
    for (problem, text, cells) in [
        (Climb, "1,2\n7,5", "1,2\n7,5"),
        (Climb, "1,2,3", "1,2,3"),
        (Climb, "1\n2\n3", "1\n2\n3"),
        (Climb, "a,b,c\n1,2,3\n7,5,3", "1,2,3\n7,5,3"),
        (Jump, "0,1,2\n,,\n,x,", "0,0,0\n0,1,0"),
        (Jump, ",a,b\n0,,\n1,x,", "0,0\n1,0"),
        (Jump, ",a,b\n,,\n,x,", "0,0\n1,0"),
        (Jump, "y,0,1\n0,0,0\n1,1,0", "0,0\n1,0"),
        (Jump, "id,a\n1,0\n2,1", "0\n1"),
        (Jump, "0,1\n1,0", "0,1\n1,0"),
        (Jump, "0,1,0\n1,0,0\n2,1,1", "1,0\n0,0\n1,1"),
        (Jump, "sep=,\n010,\n001,", "0,1,0\n0,0,1"),
        (Jump, "Maze\n\"110\"\n\"101\"", "1,1,0\n1,0,1"),
        (Climb, "12345678912\n98765432198", "1,2,3,4,5,6,7,8,9,1,2\n9,8,7,6,5,4,3,2,1,9,8"),
        (Climb, "sep=,\n2719\n1181", "2719\n1181"),
        (Climb, "99\n100", "99\n100"),
    ] {
        assert_eq!(csv(&load(problem, Format::Csv, text).expect(text)).trim(), cells);
    }
    assert_eq!(run("path --format csv --costs", "911111\n999991").success(), "6\n");
}

#[test]
fn rows_of_digits_that_could_be_one_column_are_refused_with_both_readings() {
    for command in ["path --costs", "climb --min-budget"] {
        run(&format!("{command} --format csv"), "3528\n1171\n9412").assert_refused(&[
            "`3528`",
            "--format grid",
            "sep=,",
        ]);
    }
    assert_eq!(run("path --costs --format grid", "3528\n1171\n9412").success(), "9\n");
    assert_eq!(run("climb --min-budget --format grid", "17").success(), "6\n");
}

#[test]
fn damaged_cells_are_named_and_never_dropped_as_titles() {
    for wreck in ["#REF!", "#DIV/0!", "#NAME?", "#WERT!", "#NV", "Err:502", "None"] {
        for text in ["@,@,@\n7,5,3\n4,9,6", "7,5,3\n4,9,6\n@,@,@", "7,5,3\n@,@,@\n4,9,6"] {
            for separator in [",", "\t"] {
                let text = text.replace('@', wreck).replace(',', separator);
                assert_refused(Climb, Format::Csv, text, &format!("`{wreck}`"));
            }
        }
    }
    for (problem, text, cell) in [
        (Climb, "7 5\n#REF! #REF!", "`#REF!`"),
        (Climb, "7,5,3\nsum,#REF!,all", "`sum`"),
        (Climb, "a,b\n#REF!,5\n#REF!,6", "`#REF!`"),
        (Climb, "a,b\n1,5\n2w,6\n3,7", "`2w`"),
        (Climb, "a,b\n1,5\nl,6", "`l`"),
        (Climb, "a,b\n7q,5", "`7q`"),
        (Jump, "id,a\n0,0\n1,0\n2,0\n3x,0", "`3x`"),
    ] {
        assert_refused(problem, Format::Csv, text, cell);
    }
    run("path --format csv --costs", "sand,sea\nrock,sand")
        .assert_refused(&["If the words are tiles"]);
}

#[test]
fn a_labelled_row_that_counts_up_is_not_taken_for_titles() {
    for text in [",a,b\nnorth,0,1\nsouth,4,9", "place,a,b\nnorth,0,1\nsouth,4,9"] {
        assert_eq!(load(Climb, Format::Csv, text), Ok(heights(&[[0, 1], [4, 9]])), "{text}");
    }
    assert_refused(Climb, Format::Csv, "north,1,2\nsouth,4,9", "`north` is not a number");
    assert_refused(Jump, Format::Csv, "O,0,1\n0,0,0\n0,1,0", "`O` is not a cell");
}

#[test]
fn every_separator_gives_what_commas_give() {
    let mut rng = fastrand::Rng::with_seed(4);
    for (problem, fields) in [(Jump, ["", "", "x"]), (Jump, ["", "0", "1"]), (Climb, ["", "", "7"])]
    {
        for _ in 0..300 {
            let (rows, cols) = (rng.usize(1..5), rng.usize(2..4));
            let mut row = || (0..cols).map(|_| fields[rng.usize(..3)]).collect::<Vec<_>>();
            let text: String = (0..rows).map(|_| row().join(",") + "\n").collect();
            for separator in ["\t", ";", "|"] {
                let other = load(problem, Format::Csv, text.replace(',', separator));
                assert_eq!(other, load(problem, Format::Csv, &text), "{text}");
            }
        }
    }
    assert_eq!(load(Jump, Format::Csv, "S\t\n\t\nx\tG\n"), Ok(walls(".. .. #.")));
    assert_eq!(load(Jump, Format::Csv, "0,0\n\t\n1,0\n"), Ok(walls(".. #.")));
}

#[test]
fn the_user_says_which_values_are_free_or_walls() {
    let folder = Folder::with(&[
        ("tiles.csv", "-1,9,-1\n-1,4,-1\n-1,-1,-1\n"),
        ("weights.csv", "1.0,inf,1\n2,Inf,1\n1,1,3\n"),
        ("names.csv", "sand,sea,sand\nsand,rock,sand\nsand,sand,sand\n"),
        ("digits.grid", "171\n202\n111\n"),
        ("trees.grid", ".T.\n.~.\n...\n"),
        ("a.map", "height 1\nwidth 3\nmap\n...\n"),
    ]);
    let run = |line| folder.run(&format!("jump --to 0,2 {line}"));
    for line in [
        "tiles.csv --free -1",
        "tiles.csv --walls 4,9",
        "tiles.csv --free=-1 --walls 4 --walls 9",
        "weights.csv --free 1,2,3",
        "weights.csv --walls inf",
        "names.csv --free Sand",
        "names.csv --walls sea,rock",
        "digits.grid --free 1,2",
        "trees.grid --walls T,~",
    ] {
        assert_eq!(run(line).success(), "6\n", "{line}");
    }
    for file in ["tiles.csv", "weights.csv", "digits.grid", "trees.grid"] {
        run(file).assert_refused(&["is not a cell", "--free or --walls"]);
    }
    run("tiles.csv --free=-1 --walls 9").assert_refused(&["`4` is in neither"]);
    run("tiles.csv --free 4 --walls 4.0").assert_refused(&["the same value"]);
    run("a.map --free 0").assert_refused(&["apply only to spreadsheets"]);
    assert!(run("tiles.csv --walls 8").stderr.contains("no cell has a value that --walls lists"));
}

#[test]
fn text_that_is_not_utf8_is_named_as_the_cause() {
    for (line, bytes) in [
        ("jump --format csv", &b"0,\xa1\xe1\n0,0"[..]),
        ("jump --format csv", b"0\0,\x000\0"),
        ("jump --format grid", b".\xb7"),
        ("jump --format yaml", b"image: b\xfcro.pgm\nfree_thresh: 0.1"),
        ("climb --format asc --min-budget", b"ncols 1 nrows 1 1\xa0000"),
    ] {
        run(line, bytes).assert_refused(&["as", "UTF-8"]);
    }
    assert_eq!(run("climb --format csv --min-budget", b"H\xf6he\n5,7").success(), "2\n");
}

#[test]
fn walls_are_the_same_in_every_spelling() {
    for text in [
        "0,0,0\n0,1,1\n1,0,0\n",
        ",,\n,1,1\n1,,\n",
        ";;\n;x;X\n#;;\n",
        "FALSE,false,False\nFALSE,TRUE,true\nTRUE,FALSE,FALSE\n",
        "0.0,0.0,0.0\n0.0,1.000e+00,1.0\n1.0,0.0,0.0\n",
        "0.00e+00 0.00e+00 0.00e+00\n0.00e+00 1.00e+00 1.00e+00\n1.00e+00 0.00e+00 0.00e+00\n",
        "0,1,2\n0,0,0\n0,1,1\n1,0,0\n",
        "x,0,1,2\n0,0,0,0\n1,0,1,1\n2,1,0,0\n",
        "id,a,b,c\n0,0,0,0\n1,0,1,1\n2,1,0,0\n",
        "E,F,G\n.,.,.\n.,#,#\n#,.,.\n",
    ] {
        for bytes in saved_forms(text) {
            assert_eq!(load(Jump, Format::Csv, bytes), Ok(walls("... .## #..")), "{text}");
        }
    }
    let file = load_with(Format::Csv, &Options::new(Jump), ",g\nS,x\n").unwrap();
    assert_eq!(
        (file.marks.starts, file.marks.goals),
        (vec![Cell::new(1, 0)], vec![Cell::new(0, 1)])
    );
}

#[test]
fn what_could_mean_two_things_is_refused_with_both() {
    for (problem, text, words) in [
        (Climb, "1;1.234\n2;3", "input:1:3: `1.234` could be 1.234 or 1234"),
        (Climb, "1,\"1,234\"\n2,3", "could be 1234 or 1.234"),
        (Climb, "1,5;2\n2.5;3", "`2.5` does not fit this file's decimal mark, the comma"),
        (Climb, "1,2\n,\n3,4", "input:2:1: an empty row could be a gap or a barrier"),
        (Climb, ",a,b\n7,1,2\n9,3,4", "`7` could be a label or a cell"),
        (Jump, "0,,1\n0,0,0", "input:1:3: an empty cell could be free or a wall"),
    ] {
        assert_refused(problem, Format::Csv, text, words);
    }
}

#[test]
fn the_decimal_mark_can_be_given() {
    for (mark, height) in [(DecimalMark::Point, 1), (DecimalMark::Comma, 1234)] {
        let options = Options { decimal_mark: Some(mark), ..Options::new(Climb) };
        let file = load_with(Format::Csv, &options, "1.234;5").unwrap();
        assert_eq!(file.map.grid, heights(&[[height, 5]]));
    }
}

#[test]
fn a_damaged_sheet_is_refused_with_its_place() {
    for (problem, text, words) in [
        (Climb, "1,2,7\n4,5", "input:2:1: this row has 2 fields, but line 1 has 3"),
        (Climb, "1,2,7\n4,\"5", "input:2:3: a quote is not closed"),
        (Climb, "1,2,7\n4,5 m,6", "input:2:3: `5 m` is not a number"),
        (Climb, "1,2\nNext sheet,\n3,4", "the grid goes on after the text in line 2"),
        (Jump, "2\n2 1\n0 0", "--format judge"),
        (Climb, "1\n1 2 0 5 1 1 1 2", "--format judge"),
        (Climb, ",\n", "holds no grid"),
        (Climb, "a,b\n", "only words, such as `a,b`"),
        (Jump, "0,1\n0,2", "input:2:3: `2` is not a cell"),
        (Jump, "S,0\nS,0", "a second start"),
    ] {
        assert_refused(problem, Format::Csv, text, words);
    }
}
