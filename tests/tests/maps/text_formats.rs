//! `.map`, `.grid` and `.asc`.

use gridhop::read::maps::{Format, Key, Options};
use gridhop_core::Cell;
use gridhop_core::judge::Problem::{Climb, Jump};
use gridhop_tests::cli::run;

use crate::fixtures::{
    NA, assert_read_as, assert_refused, heights, load, load_with, saved_forms, walls,
};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
const GRID: &str = "// A yard\n.S#.\n#..G\n";
const ASC: &str = "ncols 3\nnrows 2\nxllcorner -1.5\nyllcenter 2\ncellsize 0.5\nNODATA_value 7\n\
                   1 -2.5 7\n2.49 1e2 0\n";

#[test]
fn each_is_read_however_it_was_saved() {
    let samples = [
        (Jump, Format::Map, MAP, walls("...# ###.")),
        (Jump, Format::Grid, GRID, walls("..#. #...")),
        (Climb, Format::Asc, ASC, heights(&[[1, -3, NA], [2, 100, 0]])),
    ];
    for (problem, format, text, grid) in samples {
        for text in [text.into(), text.to_uppercase(), text.to_lowercase()] {
            for bytes in saved_forms(&text) {
                assert_eq!(load(problem, format, &bytes), Ok(grid.clone()), "{bytes:?}");
            }
        }
    }
}

#[test]
fn a_file_with_a_header_is_refused_wherever_it_is_cut() {
    for (problem, format, text) in [(Jump, Format::Map, MAP), (Climb, Format::Asc, ASC)] {
        for len in 0..text.trim_end().len() {
            assert!(load(problem, format, &text[..len]).is_err(), "{:?}", &text[..len]);
        }
    }
}

#[test]
fn a_damaged_map_is_refused_with_its_place() {
    let damages = [
        ("OTW.\n", "", "ends after 1 of its 2 rows"),
        ("OTW.", "OTW", "input:6:4: this row has 3 cells, but the width is 4"),
        ("OTW.", "OTW..", "input:6:5: this row has 5 cells"),
        ("OTW.", "OTé.", "input:6:3: `é` is not a cell"),
        ("OTW.", "OTW.\n....", "input:7:1: more rows than the height of 2"),
        ("height 2", "height 0", "input:2:8: the height is `0`"),
        ("width 4\n", "", "expected the line `width W`"),
    ];
    for (right, wrong, words) in damages {
        for end in ["\n", "\r\n", "\r"] {
            assert_refused(Jump, Format::Map, MAP.replace(right, wrong).replace('\n', end), words);
        }
    }
}

#[test]
fn a_typed_grid_marks_its_ends() {
    for text in [GRID, "  . S # .\n  # . . G  // the gate\n", ".S#.\n#..E", "0S10\n100e"] {
        let file = load_with(Format::Grid, &Options::new(Jump), text).unwrap();
        assert_eq!(
            (file.marks.starts, file.marks.goals),
            (vec![Cell::new(0, 1)], vec![Cell::new(1, 3)])
        );
        assert_eq!(file.map.grid, walls("..#. #..."));
    }
}

#[test]
fn a_grid_is_the_same_with_spaces_for_floor_as_a_list_or_under_its_size() {
    for text in [
        "####\n  # \n#   ",
        "####\n  #\n#",
        "    ####\n      #  // the door\n    #",
        "####\n\n  #\n\n#",
        "# # # #\n    #\n#",
        "[[1, 1, 1, 1], [0, 0, 1, 0], [1, 0, 0, 0]]",
        "maze = [\n  [1, 1, 1, 1],  # top\n  [0, 0,\n   1, 0],\n  [1, 0, 0, 0],\n]",
        "int maze[3][4] = {\n  {1,1,1,1}, // top\n  {0,0,1,0},\n  {1,0,0,0}\n};",
        "[[1. 1. 1. 1.]\n [0. 0. 1. 0.]\n [1. 0. 0. 0.]]",
        "array([[1, 1, 1, 1], [0, 0, 1, 0], [1, 0, 0, 0]], dtype=uint8)",
        "[True, True, True, True]\n[False, False, True, False]\n[True, False, False, False]",
        "[['#', '#', '#', '#'], [' ', ' ', '#', ' '], [\"#\", \".\", \".\", \".\"]]",
        "3 4\n1111\n0010\n1000",
        "4 3\n1 1 1 1\n0 0 1 0\n1 0 0 0",
        "3 4 9\n####\n..#.\n#...",
        "3 4\n####\n  #\n#",
    ] {
        assert_read_as(text, &Key::default(), "#### ..#. #...");
    }
    assert_eq!(load(Jump, Format::Grid, "3\n010\n000\n110"), Ok(walls(".#. ... ##.")));
    assert_eq!(run("path", "1 3 1\n010").success(), "-1\n", "the third number breaks no wall");
}

#[test]
fn a_first_line_that_could_be_a_size_or_costs_is_refused_with_both() {
    let text = "2 2\n5 1\n9 1";
    run("path --costs", text).assert_refused(&["--header", "--no-header"]);
    assert_eq!(run("path --costs --header", text).success(), "2\n");
    assert_eq!(run("path --costs --no-header", text).success(), "4\n");
    assert_eq!(run("path --costs", "1 2\n3 4").success(), "6\n");
}

#[test]
fn path_tells_the_format_of_a_pipe_by_its_first_lines() {
    for (flags, text) in [
        ("", "type octile\nheight 2\nwidth 3\nmap\n.@@\n..."),
        ("", "S##\n..G"),
        ("", "// yard\n0 1 1\n0 0 E"),
        ("", "011\n000"),
        ("", "0,1,1\n0,0,0"),
        ("", "a;b;c\n0;1;1\n0;0;0"),
        ("", "S\tx\tx\n\t\tG"),
        ("", "0.0e+00 1.0e+00 1.0e+00\n0.0e+00 0.0e+00 0.0e+00"),
        ("", "P1 3 2 011 000"),
        (" --to 0,1 --from 0,0", "+-+-+\n| | |\n+ + +\n|   |\n+-+-+"),
        (" --costs", "ncols 3\nnrows 2\n1 9 9 1 1 1"),
        (" --costs", "north: 2\nrows: 2\ncols: 3\n1 * 9 1 1 1"),
        (" --costs", "# run 12\n1 90 90\n1 1 1"),
        (" --costs", "2 3\n199\n111"),
        (" --costs", "1#9\n111"),
    ] {
        for bytes in saved_forms(text) {
            assert_eq!(run(&format!("path{flags}"), bytes).success(), "3\n", "{text}");
        }
    }
    for (flags, text, words) in [
        (" --costs", "199\n111", "--format grid"),
        (" --costs", "1.1\n2.2", "--format csv, or --format grid"),
        ("", "0 0 0 0 1 1\n0 1 1 0 0 1\n1 0 0 1 1 0\n1 1 1 1 0 0", "--format maze, or"),
        ("", "version 1\n0 a.map 1 1 0 0 0 0 0", "give it with --scen"),
        ("", "1\n2 1\n0 0", "judge text"),
        ("", "\n", "holds no grid"),
    ] {
        run(&format!("path{flags}"), text).assert_refused(&[words]);
    }
}

#[test]
fn an_asc_may_have_a_trailer_or_the_header_of_grass() {
    let grass = "north: 46:02N\nsouth: 46N\neast:7E\nwest: 6:58:30E\nrows: 1\ncols: 3\n";
    for (text, row) in [
        ("ncols 3 nrows 1 4 -9999 6\nCRS\nPROJCS[\"x\",7]\nNOTES\n12 May".into(), [4, NA, 6]),
        (format!("{grass}* -9999 6 "), [NA, -9999, 6]),
        (format!("{grass}null: -1\ntype: float\nmultiplier: 10\n0.4 -1 6"), [4, NA, 60]),
        (format!("{grass}null: ?\n? 5 6"), [NA, 5, 6]),
    ] {
        assert_eq!(load(Climb, Format::Asc, &text), Ok(heights(&[row])), "{text}");
    }
    assert_refused(Climb, Format::Asc, "ncols 3 nrows 1 4 5\nCRS", "`CRS` is not a number");
}

#[test]
fn a_mistyped_grid_is_refused_with_its_place() {
    for (text, words) in [
        ("S..\n.G", "input:2:3: this row has 2 cells, but the first has 3"),
        ("S..\n.SG", "input:2:2: a second start: the first is at 0,0"),
        ("S.o\n..G", "input:1:3: `o` is not a cell"),
        ("010\n020", "input:2:2: `2` is not a cell"),
        ("1 10 1", "use --format csv"),
        ("S ..#\n##.G", "input:1:2: this space could be a free cell"),
        ("####\n#S\t#", "a tab could be any number of cells"),
        ("####\nS  #\n\n#  G\n####", "input:4:1: the blank line above could be a row of floor"),
        (
            "3 3\n010\n000",
            "input:1:1: this line is neither a row of cells nor the size of the 2 rows by 3",
        ),
        ("2 3\n010\n0?0", "input:3:2: `?` is not a cell"),
        ("[[0, 1], [0]]", "input:1:12: this row has 1 cell, but the first has 2"),
        ("[[0, 1], [0, 1]", "cut short"),
        ("[[0] * 5] * 5", "`*` is outside the rows"),
        ("[[[0, 0, 0]]]", "a cell is one value"),
        ("[[0 0 ... 0]]", "`...` is not a cell"),
        ("// nothing\n", "holds no grid"),
    ] {
        assert_refused(Jump, Format::Grid, text, words);
    }
}

#[test]
fn esri_values_take_the_forms_that_gis_programs_write() {
    for (rest, row) in [
        ("5\n-9999\n\n6", [5, NA, 6]),
        ("dx 1 dy 2 nodata_value nan 1 NaN -9999", [1, NA, -9999]),
        ("nodata_value -3.4028235e+38 -3.4028234663852886e+38 0 1", [NA, 0, 1]),
        ("nodata_value -9999.8999999999996362 -9999.900390625 -9999.9004 -9999", [NA, NA, -9999]),
        ("nodata_value -99999999 -100000000 -99999999 7", [NA, NA, 7]),
        ("nodata_value null null 1 2", [NA, 1, 2]),
        ("nodata_value NA 1 NA 2", [1, NA, 2]),
        ("nodata_value -inf -inf 1 -Infinity", [NA, 1, NA]),
        ("1.234 2.500 -9999.000", [1, 3, NA]),
        ("cellsize 0,5 1,234 2,500 3", [1, 3, 3]),
    ] {
        let text = format!("nrows 1 ncols 3 {rest}");
        assert_eq!(load(Climb, Format::Asc, text), Ok(heights(&[row])), "{rest}");
    }
}

#[test]
fn an_esri_size_may_be_written_as_a_float() {
    assert_eq!(load(Climb, Format::Asc, "ncols 2.0 nrows 1.000000 4 5"), Ok(heights(&[[4, 5]])));
    assert_refused(Climb, Format::Asc, "ncols 2.5 nrows 1 4 5", "ncols is `2.5`");
}

#[test]
fn a_damaged_esri_grid_is_refused_with_its_place() {
    for (rest, words) in [
        ("1", "ends after 1 of 2 values"),
        ("1 2  3", "input:2:6: `3` is one value too many"),
        ("1 two", "input:2:3: `two` is not a number"),
        ("1 inf", "`inf` is not a number"),
        ("1 1000000001", "outside the limits"),
        ("1,234 5", "could be 1234 or 1.234"),
        ("NCOLS 2 1 2", "`NCOLS` is given twice"),
        ("nodata -1 1 2", "`nodata` is neither"),
    ] {
        assert_refused(Climb, Format::Asc, format!("nrows 1 ncols 2\n{rest}"), words);
    }
}

#[test]
fn heights_are_scaled_before_they_are_rounded_and_no_data_is_not() {
    let options = Options { scale: Some(100.0), ..Options::new(Climb) };
    let file = load_with(Format::Asc, &options, "ncols 4 nrows 1 0.285 -0.004 -9999 -99.99");
    assert_eq!(file.unwrap().map.grid, heights(&[[29, 0, NA, -9999]]));
}

#[test]
fn what_saving_or_pasting_leaves_in_a_file_is_named() {
    let samples = [("map", MAP), ("grid", GRID), ("asc --costs", ASC), ("csv", "0,1\n0,0\n")];
    for (format, text) in samples {
        let refusal = |text: &str| run(&format!("path --format {format}"), text);
        refusal("").assert_refused(&["the input is empty"]);
        refusal(&format!("```\n{text}```\n")).assert_refused(&["Markdown code fence"]);
        refusal(&format!("\x1b[32m{text}")).assert_refused(&["colour codes"]);
    }
    run("path --format csv", "0,0\n0,#DIV/0!").assert_refused(&["the error of a formula"]);
    run("path --format csv", "0,0,0\n0,\"0\n\",0").assert_refused(&["cannot hold a line break"]);
}
