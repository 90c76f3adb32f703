//! `.csv`.

use gridhop::read::maps::{DecimalMark, Format, Options};
use gridhop_core::Cell;
use gridhop_core::judge::Problem::{Climb, Jump};
use gridhop_tests::cli::{Folder, run};

use crate::fixtures::{NA, assert_refused, heights, load, load_with, saved_forms, walls};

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
            let map = load_with(Format::Csv, &Options::new(Climb), bytes).expect(text);
            assert_eq!(map.grid, heights(&[[1235, -2, 3], [4, NA, 6]]), "{text}");
            assert_eq!(map.notes, [""; 0]);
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
        let map = load_with(Format::Csv, &Options::new(Climb), text).expect(text);
        assert_eq!(map.grid, heights(&[[7, 5, 3], [4, 9, 6]]), "{text}");
        assert!(matches!(&map.notes[..], [note] if note.ends_with(origin)), "{:?}", map.notes);
    }
}

#[test]
fn a_labelled_row_that_counts_up_is_not_taken_for_titles() {
    for text in [",a,b\nnorth,0,1\nsouth,4,9", "place,a,b\nnorth,0,1\nsouth,4,9"] {
        assert_eq!(load(Climb, Format::Csv, text), Ok(heights(&[[0, 1], [4, 9]])), "{text}");
    }
    assert_refused(Climb, Format::Csv, "north,1,2\nsouth,4,9", "`north` is not a number");
    assert_refused(Jump, Format::Csv, "O,0,1\n0,0,0\n0,1,0", "could be a label or a cell");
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
        run(file).assert_refused(&["is no cell", "--free or --walls"]);
    }
    run("tiles.csv --free=-1 --walls 9").assert_refused(&["`4` is in neither"]);
    run("tiles.csv --free 4 --walls 4.0").assert_refused(&["the same value"]);
    run("a.map --free 0").assert_refused(&["are for spreadsheets"]);
    assert!(run("tiles.csv --walls 8").stderr.contains("no cell has a value of --walls"));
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
    let map = load_with(Format::Csv, &Options::new(Jump), ",g\nS,x\n").unwrap();
    assert_eq!((map.starts, map.goals), (vec![Cell::new(1, 0)], vec![Cell::new(0, 1)]));
}

#[test]
fn what_could_mean_two_things_is_refused_with_both() {
    for (problem, text, words) in [
        (Climb, "1;1.234\n2;3", "input:1:3: `1.234` could be 1.234 or 1234"),
        (Climb, "1,\"1,234\"\n2,3", "could be 1234 or 1.234"),
        (Climb, "1,5;2\n2.5;3", "`2.5` does not fit this file's decimal mark, the comma"),
        (Climb, "1,2\n,\n3,4", "input:2:1: an empty row could be a gap or a barrier"),
        (Climb, ",a,b\n7,1,2\n9,3,4", "`7` could be a label or a cell"),
        (Jump, "0,,1\n0,0,0", "input:1:1: an empty cell could be free or a wall"),
    ] {
        assert_refused(problem, Format::Csv, text, words);
    }
}

#[test]
fn the_decimal_mark_can_be_given() {
    for (mark, height) in [(DecimalMark::Point, 1), (DecimalMark::Comma, 1234)] {
        let options = Options { decimal_mark: Some(mark), ..Options::new(Climb) };
        let map = load_with(Format::Csv, &options, "1.234;5").unwrap();
        assert_eq!(map.grid, heights(&[[height, 5]]));
    }
}

#[test]
fn a_damaged_sheet_is_refused_with_its_place() {
    for (problem, text, words) in [
        (Climb, "1,2,3\n4,5", "input:2:1: this row has 2 fields, but another has 3"),
        (Climb, "1,2,3\n4,\"5", "this row has 2 fields"),
        (Climb, "1,2,3\n4,5 m,6", "input:2:3: `5 m` is not a number"),
        (Climb, "1,2\nNext sheet,\n3,4", "the grid goes on after the text in line 2"),
        (Jump, "2\n2 1\n0 0", "add --format judge"),
        (Climb, "1\n1 2 0 5 1 1 1 2", "add --format judge"),
        (Climb, "a,b\n", "holds no grid"),
        (Jump, "0,1\n0,2", "input:2:3: `2` is no cell"),
        (Jump, "S,0\nS,0", "a second start"),
    ] {
        assert_refused(problem, Format::Csv, text, words);
    }
}
