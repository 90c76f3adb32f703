//! `.map`, `.grid` and `.asc`.

use gridhop::read::maps::{Format, Options};
use gridhop_core::Cell;
use gridhop_core::judge::Problem::{Climb, Jump};

use crate::fixtures::{NA, assert_refused, heights, load, load_with, saved_forms, walls};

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
        ("OTW.", "OTé.", "input:6:3: `é` is no cell"),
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
        let map = load_with(Format::Grid, &Options::new(Jump), text).unwrap();
        assert_eq!((map.starts, map.goals), (vec![Cell::new(0, 1)], vec![Cell::new(1, 3)]));
        assert_eq!(map.grid, walls("..#. #..."));
    }
}

#[test]
fn a_mistyped_grid_is_refused_with_its_place() {
    for (text, words) in [
        ("S..\n.G", "input:2:3: this row has 2 cells, but the first has 3"),
        ("S..\n.SG", "input:2:2: a second start: the first is at 0,0"),
        ("S.o\n..G", "input:1:3: `o` is no cell"),
        ("010\n020", "input:2:2: `2` is no cell"),
        ("1 10 1", "use --format csv"),
        ("S ##\n## G", "input:1:2: a space is no cell"),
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
        ("1 2  3", "input:2:6: `3` is one value more"),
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
    let map = load_with(Format::Asc, &options, "ncols 4 nrows 1 0.285 -0.004 -9999 -99.99");
    assert_eq!(map.unwrap().grid, heights(&[[29, 0, NA, -9999]]));
}
