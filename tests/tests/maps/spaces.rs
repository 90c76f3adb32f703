//! Drawings whose floor is spaces, and how they are told from spreadsheets.

use gridhop::read::maps::Key;
use gridhop_tests::cli::run;

use crate::fixtures::assert_read_as;

fn key(free: &str, walls: &str) -> Key {
    let list = |text: &str| text.chars().map(|it| it.to_string().parse().unwrap()).collect();
    Key { free: list(free), walls: list(walls), threshold: None }
}

#[test]
fn any_wall_goes_with_any_markers() {
    for wall in ["X", "w", "O", "%", "*", "█", "#"] {
        for inside in [" ", "S", "P", ".", "c"] {
            let text = format!("#####\n#{inside}  #\n# #{}#\n#####", inside.replace('S', "G"));
            assert_read_as(&text.replace('#', wall), &key("", wall), "##### #...# #.#.# #####");
        }
    }
    assert_read_as("%%%%%\n%P..%\n%. 1%\n%%%%%", &key("", "%"), "##### #...# #...# #####");
    assert_read_as("####\n#..#\n#. #\n####", &key("", ""), "#### #..# #..# ####");
    assert_read_as("###B#\n#\nA   #", &key("AB", ""), "###.# #.... ....#");
}

#[test]
fn the_advice_on_an_unknown_marker_works() {
    let maze = "#####\n#A B#\n#####";
    run("path --from 1,1 --to 1,3", maze).assert_refused(&["`A` is not a cell", "--free"]);
    assert_eq!(run("path --from 1,1 --to 1,3 --free A,B", maze).success(), "2\n");
}

#[test]
fn a_line_of_spaces_as_long_as_the_rows_is_floor() {
    for (text, rows) in [
        ("###\n   \n###", "### ... ###"),
        ("  # ##\n      \n      \n  ## #", "#.## .... .... ##.#"),
        ("   \nS#G", "... .#."),
        ("#.#\n   \n#.#", "#.# ... #.#"),
        ("  ###\n  # #\n ", "### #.#"),
        ("#.#\n \n#.#\n   ", "#.# #.#"),
        ("010\n   \n010", ".#. .#."),
        ("  \n2 3\n010\n010", ".#. .#."),
    ] {
        assert_read_as(text, &Key::default(), rows);
    }
    run("path", "S#G\n\n###").assert_refused(&["could be a row of floor"]);
}

#[test]
fn a_slip_is_refused_in_its_own_line() {
    for (flags, text, words) in [
        ("", "S..#\n.#.#\n.,.G", [":3:2", "`,` is not a cell"]),
        ("", "S..#\n.;.G", [":2:2", "`;` is not a cell"]),
        (" --walls X", "XXXXX\nXS  X\nX ,GX\nXXXXX", [":3:3", "`,` is not a cell"]),
        (" --walls X", "Hall\nXXXXXXX\nXS    X\nX    GX\nXXXXXXX", [":2:8", "the first has 4"]),
        ("", "0110\n0000\n01,0", [":3:1", "but line 1 has 1"]),
        ("", "0,1\n0,0\n0,1,0", [":3:1", "but line 1 has 2"]),
        ("", "S..#\n.# .#\n...G", [":2:3", "this space could be a free cell"]),
        ("", "S. .#\n.# .G", [":1:3", "this space could be a free cell"]),
        ("", "# # . #\n# # #", [":2:6", "this row has 3 cells"]),
    ] {
        run(&format!("path{flags}"), text).assert_refused(&words);
    }
}

#[test]
fn walls_that_no_cell_has_are_refused_unless_the_format_is_given() {
    run("path --walls 7", "117\n11").assert_refused(&["a spreadsheet of 2 rows by 1", "--format"]);
    run("path --costs --walls 7", "117\n11").assert_refused(&["--format"]);
    assert_eq!(run("path --costs --walls 0", "1,1\n1,1").success(), "2\n");
    let run = run("path --walls 7 --format csv", "1,1\n1,1");
    assert!(run.stderr.contains("no cell has a value that --walls lists"));
    assert_eq!(run.success(), "2\n");
}

#[test]
fn named_tiles_between_spaces_are_cells() {
    let tiles = "road rock road\nroad road road";
    for flags in ["--walls rock", "--free road --format csv"] {
        assert_eq!(run(&format!("path --to 0,2 {flags}"), tiles).success(), "4\n");
    }
}
