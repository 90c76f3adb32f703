//! `.csv`.

use gridhop::maps::{DecimalMark, Format, Options};
use gridhop_core::Cell;
use gridhop_core::judge::Problem::{Climb, Jump};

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
        "1.235;-2;3,0\n4;;6\n",
    ] {
        for bytes in saved_forms(text) {
            let map = load_with(Format::Csv, Options::new(Climb), bytes).expect(text);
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
        (";A;B;C\nnorth;7;5;3\nsouth;4;9;6\n", "field 2 of line 2"),
    ] {
        let map = load_with(Format::Csv, Options::new(Climb), text).expect(text);
        assert_eq!(map.grid, heights(&[[7, 5, 3], [4, 9, 6]]), "{text}");
        assert!(matches!(&map.notes[..], [note] if note.ends_with(origin)), "{:?}", map.notes);
    }
}

#[test]
fn a_first_row_or_column_that_counts_is_kept_with_a_note() {
    for (text, side) in [("0,1,2\n7,5,3\n4,9,6", "row"), ("1,5,5\n2,9,9\n3,4,4", "column")] {
        let map = load_with(Format::Csv, Options::new(Climb), text).unwrap();
        assert_eq!(map.grid.size().area(), 9);
        assert!(map.notes[0].starts_with(&format!("the first {side} counts up")));
    }
}

#[test]
fn walls_are_the_same_in_every_spelling() {
    for text in [
        "0,0,0\n0,1,1\n1,0,0\n",
        ",,\n,1,1\n1,,\n",
        ";;\n;x;X\n#;;\n",
        "FALSE,false,False\nFALSE,TRUE,true\nTRUE,FALSE,FALSE\n",
        "0.0,0.0,0.0\n0.0,1.000e+00,1.0\n1.0,0.0,0.0\n",
        "E,F,G\n.,.,.\n.,#,#\n#,.,.\n",
    ] {
        for bytes in saved_forms(text) {
            assert_eq!(load(Jump, Format::Csv, bytes), Ok(walls("... .## #..")), "{text}");
        }
    }
    let map = load_with(Format::Csv, Options::new(Jump), ",g\nS,x\n").unwrap();
    assert_eq!((map.start, map.goal), (Some(Cell::new(1, 0)), Some(Cell::new(0, 1))));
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
        let map = load_with(Format::Csv, options, "1.234;5").unwrap();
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
        (Climb, "100 200 300\n400 500 600", "not spaces"),
        (Climb, "a,b\n", "holds no grid"),
        (Jump, "0,1\n0,2", "input:2:3: `2` is no cell"),
        (Jump, "S,0\nS,0", "a second start"),
    ] {
        assert_refused(problem, Format::Csv, text, words);
    }
}
