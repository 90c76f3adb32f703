//! What other programs write, or read, in their own way.

use std::io::{self, ErrorKind};
use std::time::Duration;

use gridhop::read::maps::Format;
use gridhop::search::port::{Client, Wire};
use gridhop_core::judge::Problem::{Climb, Jump};
use gridhop_tests::cli::{Folder, run};

use crate::fixtures::{NA, heights, load, saved_forms, walls};

#[test]
fn a_station_of_the_league_of_robot_runners_is_free() {
    let map = "type octile\nheight 1\nwidth 3\nmap\nE@S";
    assert_eq!(load(Jump, Format::Map, map), Ok(walls(".#.")));
}

#[test]
fn any_character_is_a_wall_in_a_map_of_mms() {
    let usual = "+---+---+\n|       |\n+   +   +\n|   |   |\n+---+---+\n";
    let line = "path --format map --to 1,1";
    for text in [
        usual.replace(['+', '-', '|'], "#"),
        usual.replace(['+', '-', '|'], "█"),
        usual.replace("---", " x ").replace('|', "x"),
        usual.replace("---", "___").replace('|', "."),
    ] {
        for bytes in saved_forms(&text) {
            assert_eq!(run(line, bytes).success(), "3\n", "{text}");
        }
    }
    run(line, "#####\n# # #\n# # #\n#   #\n#####").assert_refused(&["MovingAI"]);
}

#[test]
fn a_maze_of_pyamaze_is_refused_by_name() {
    let maze = "  cell  ,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(1, 2)\",0,1,0,0";
    for line in ["path", "jump --format csv", "path --header --row-labels"] {
        run(line, maze).assert_refused(&["pyamaze"]);
    }
}

#[test]
fn path_needs_square_cells_and_climb_does_not() {
    for (sides, is_square) in [
        ("ncols 2 nrows 1 dx 30 dy 10", false),
        ("ncols 2 nrows 1 dx 30 dy 30.0001", true),
        ("north: 3 south: 1 east: 2 west: 0 cols: 2 rows: 1", false),
        ("north: 0:01N south: 0:01S east: 7:02E west: 7E cols: 2 rows: 1", false),
        ("north: 0:00:30N south: 0:00:30S east: 7:02E west: 7E cols: 2 rows: 1", true),
    ] {
        let grid = format!("{sides} 4 5");
        match run("path --costs", &grid) {
            path if is_square => assert_eq!(path.success(), "5\n"),
            path => path.assert_refused(&["square"]),
        }
        assert_eq!(load(Climb, Format::Asc, grid), Ok(heights(&[[4, 5]])));
    }
}

#[test]
fn an_esri_grid_may_have_a_byte_order_and_the_nan_of_windows() {
    for rest in [
        "byteorder LSBFIRST\nNODATA_value 1.#QNAN\n1.#QNAN 7 -1.#IND00",
        "NODATA_value -1.#INF\nBYTEORDER MSBFIRST\n-1.#INF00 7 -1.#QNAN0",
    ] {
        let grid = load(Climb, Format::Asc, format!("ncols 3\nnrows 1\n{rest}"));
        assert_eq!(grid, Ok(heights(&[[NA, 7, NA]])));
    }
}

#[test]
fn a_field_lies_where_a_header_with_a_corner_and_a_centre_says() {
    for (given, written) in [
        ("xllcorner 100\nyllcenter 205", "xllcorner 100\nyllcorner 200"),
        ("xllcenter 105\nyllcorner 200", "xllcenter 105\nyllcenter 205"),
    ] {
        let folder = Folder::with(&[("a.asc", &format!("ncols 1 nrows 1 {given} cellsize 10 3"))]);
        folder.run("path a.asc --costs --field b.asc").success();
        assert!(folder.read("b.asc").contains(written), "{given}");
    }
}

#[test]
fn a_write_that_times_out_as_on_windows_is_silence_and_no_unplugged_board() {
    struct Stalled;
    impl Wire for Stalled {
        fn send(&mut self, _: &[u8], _: Duration) -> io::Result<()> {
            Err(ErrorKind::WriteZero.into())
        }

        fn receive(&mut self, _: &mut [u8], _: Duration) -> io::Result<usize> {
            Err(ErrorKind::TimedOut.into())
        }
    }
    let error = Client::connect(Stalled, Duration::from_millis(1), 0).err().unwrap();
    assert!(error.to_string().contains("the port is silent"), "{error}");
}
