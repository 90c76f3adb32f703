//! `path`, as a person at a terminal meets it.

use gridhop::search::{Search, Workspace};
use gridhop_core::Size;

use crate::JUMP;
use crate::console::{DISCARDING, JUMPED, lines, output};
use crate::puzzle::{Kind, Puzzle};

const GRID: &str = "S.#.\n#..G\n";
const ROUTE: [&str; 3] = ["map: S*#.", "map: #**G", "answer: 4 moves=4"];
const MAZE: &str = "\
o---o---o---o
|           |
o   o---o   o
|   |       |
o   o---o---o
|           |
o---o---o---o
";

/// The one answer, without its drawing.
#[track_caller]
fn answer(words: &str, map: &str) -> String {
    let mut lines = lines(&format!("path {words}\n{map}\n"));
    lines.retain(|line| !line.starts_with("map: "));
    assert_eq!(lines.len(), 1, "{lines:?}");
    lines[0].strip_prefix("answer: ").unwrap().to_owned()
}

#[track_caller]
fn assert_refused(words: &str, map: &str, cause: &str) {
    let lines = lines(&format!("path {words}\n{map}\n\n"));
    assert!(lines[0].starts_with("error: ") && lines[0].contains(cause), "{map:?}: {lines:?}");
    assert_eq!(lines[1..], [DISCARDING]);
}

/// The cells that `info path` gives.
fn capacity(words: &str) -> usize {
    lines(&format!("info path {words}\n"))[0].split_once("path-cells=").unwrap().1.parse().unwrap()
}

#[test]
fn typed_maps_get_the_least_cost_in_the_digits_that_the_command_prints() {
    let (mut random, mut workspace) = (fastrand::Rng::with_seed(1), Workspace::default());
    for _ in 0..20 {
        for kind in Kind::all(&mut random) {
            let puzzle = Puzzle::small(&mut random, kind, 12);
            let answer = answer(&kind.words(), &puzzle.text());
            let cost = answer.split(' ').next().unwrap();
            puzzle.assert_least(cost.parse().unwrap());

            let map = puzzle.map();
            let question = puzzle.question(&map);
            let mut search = Search::new(&map, question.options, &mut workspace).unwrap();
            let found = search.solve(question, true).unwrap().found;
            assert_eq!(cost, found.map_or(-1.0, |it| map.printed(it.cost)).to_string(), "{kind:?}");
        }
    }
}

#[test]
fn a_grid_means_the_same_however_it_is_typed() {
    for typed in [
        "path\nS.#.\n#..G\n\n",
        " PATH Four #7\r\n\r\ns.#.\r\n#..e\r\n \r\n",
        "path\r  S . # .  // the top\r// no row\r\t#\u{a0}. . G\r\r",
        "path\n\u{feff}0010\n1000\x04",
        "path\nfrom 0, 0\nTO 1,3\nG.#S\n#...\n\x04",
    ] {
        assert_eq!(lines(typed), ROUTE, "{typed:?}");
    }
    assert_eq!(lines(&format!("path\n{GRID}\n\n{GRID}\n")), [ROUTE, ROUTE].concat());
    assert_eq!(lines("path\nS#G\n\n"), ["answer: -1 moves=none"]);
    assert_eq!(lines("path\n.\n\n"), ["map: S", "answer: 0 moves=0"]);
}

#[test]
fn digits_are_costs_unless_they_are_only_0_and_1() {
    assert_eq!(lines("path\nS92\n21G\n\n"), ["map: S92", "map: **G", "answer: 4 moves=3"]);
    assert_eq!(answer("", "010\n000\n"), "3 moves=3");
    assert_eq!(answer("costs", "S11G\n"), "3 moves=3");
    assert_eq!(answer("costs 0..9", "S05G\n"), "6 moves=3");
    assert_eq!(
        lines("path costs 1..65000\nS 65000 #\n20  3 300\n\n"),
        ["map: S+#", "map: **G", "answer: 323 moves=3"]
    );
    assert_refused("", "S1G", "1 could be a wall or a cost");
    assert_refused("", "S05G", "a cost of 0 could be a wall");
    assert_refused("costs", "S0G", "a cost of 0 could be a wall");
    assert_refused("costs 1..20", "S 21 G", "line 1, column 3: this cell's cost is outside");
    assert_refused("costs 1..65000", "S 65537 G", "outside the range");
}

#[test]
fn turns_take_whole_numbers_decimals_and_fractions() {
    for (words, right) in [
        ("turn 2", "6 moves=4"),
        ("turn 0 heading west", "4 moves=4"),
        ("heading north turn .25", "4.75 moves=4"),
        ("turn 1/3", "4.33333 moves=4"),
        ("eight turn 1 heading south-east", "3.91421 moves=3"),
        ("eight cut-corners", "3.41421 moves=3"),
    ] {
        assert_eq!(answer(words, "S.#.\n...G\n"), right, "{words}");
    }
}

#[test]
fn bad_words_are_named_but_may_be_a_title_in_judge_text() {
    for (words, cause) in [
        ("eigth", "path takes four, eight"),
        ("four king", "one kind of moves"),
        ("turn", "turn takes"),
        ("turn -1", "turn takes"),
        ("turn 1/0", "turn takes"),
        ("turn 0.00000000001", "turn takes"),
        ("turn 1 heading up", "heading takes north"),
        ("heading east", "heading needs turn"),
        ("turn 1 heading north-east", "a diagonal heading"),
        ("knight turn 1", "a knight has no heading"),
        ("costs 9..1", "costs takes a range"),
        ("costs 1..65001", "up to 65000"),
        ("turn 9000000", "too great"),
    ] {
        assert_refused(words, GRID, cause);
    }
    assert_eq!(lines(&format!("jump\npath of a horse\n{JUMP}")).last().unwrap(), JUMPED);
}

#[test]
fn a_bad_grid_is_refused_with_its_place() {
    for (map, cause) in [
        ("S..\n.G", "line 2, column 3: this row has 2 cells, but the first has 3"),
        ("S.\n.x.", "line 2, column 2: `x` is not a cell"),
        ("S\x1b.", "line 1, column 2: U+001B is not a cell"),
        ("S./", "line 1, column 3: `/` is not a cell"),
        ("####\n#S G#", "line 2, column 3: spaces stand between only"),
        (" S#\n#G", "a space is not a cell"),
        ("   \nS#G", "a space is not a cell"),
        ("S#.\n   \n.#G", "line 2, column 1: this line of spaces could be a row"),
        ("#.\n..", "the end 0,0 is on a wall"),
        ("to 5,5\n..", "5,5"),
        ("to 5\n..", "line 1, column 1: expected a row of cells, `from"),
        (&"S".repeat(33), "line 1, column 33: the limit is 32 starts"),
        (&".".repeat(101), "line 1, column 101: the map is past this board's limit"),
        (&".\n".repeat(101), "line 101, column 1: the map is past this board's limit"),
    ] {
        assert_refused("", map, cause);
    }
}

#[test]
fn a_maze_is_drawn_with_the_ends_of_a_contest_in_any_style() {
    let drawn = [
        "map: o---o---o---o",
        "map: | *   *   * |",
        "map: o   o---o   o",
        "map: | * | G   * |",
        "map: o   o---o---o",
        "map: | S         |",
        "map: o---o---o---o",
        "answer: 6 moves=6",
    ];
    for maze in [
        MAZE.into(),
        MAZE.replace('o', "+").replace('\n', "  \r\n"),
        MAZE.replace('o', ".").replace(' ', "\u{a0}"),
        MAZE.lines().map(|line| format!("  {line}\n")).collect(),
        MAZE.lines().map(|line| format!("\t{line}\t\n")).collect(),
        format!("\u{feff}{MAZE}"),
        "o-o-o-o\n|     |\no o-- o\n| |   |\no o-o-o\n|     |\no-o-o-o\n".into(),
    ] {
        assert_eq!(lines(&format!("path\n{maze}\n")), drawn, "{maze}");
    }
    assert_eq!(answer("turn 2 heading north", MAZE), "12 moves=6");
    assert_eq!(answer("", "o---o---o\n  S   G\no---o---o\n"), "1 moves=1");
}

#[test]
fn a_damaged_maze_is_refused() {
    for (maze, cause) in [
        (&MAZE[..14 * 4], "ends before its last line of posts"),
        (&MAZE[..14 * 3], "the outer wall has a gap: mark the ends"),
        ("o-o-o-o\n|S   G|\no o o o", "more than two gaps"),
        ("o---o--", "begins with a line of posts"),
        ("o---o- -o", "line 1, column 7: in this line of posts, expected only `-`"),
        ("o---o\n|   | |", "line 2, column 6: this is outside"),
        (" o---o\n|   |", "line 2, column 1: this is outside"),
        ("o---o\n.   |", "line 2, column 1: `.` is an unknown wall"),
        ("o---o\n| x |", "line 2, column 3: expected S, G"),
        ("o---o\n│   │", "line 2, column 1: in this line of cells, expected `|`"),
        ("o---o\n|   |\no---", "line 3, column 5: in this line of posts"),
        (&"o-".repeat(102), "past this board's limit"),
        (&format!("o-o\n{}", "| |\no o\n".repeat(101)), "line 202, column 1: the map is past"),
    ] {
        assert_refused("", maze.trim_end(), cause);
    }
    assert_refused("eight", MAZE, "a maze takes only four-way moves");
}

#[test]
fn the_route_is_drawn_whole_on_a_large_map() {
    let rows = (0..63).map(|row| match row % 4 {
        1 => "#".repeat(63) + ".\n",
        3 => ".".to_owned() + &"#".repeat(63) + "\n",
        _ => ".".repeat(64) + "\n",
    });
    let map: String = rows.collect();
    let mut lines = lines(&format!("path\nto 62,0\n{map}\n"));
    assert_eq!(lines.pop().unwrap(), format!("answer: {0} moves={0}", 32 * 64 + 30));
    let drawn: String = lines.iter().flat_map(|line| [&line[5..], "\n"]).collect();
    assert_eq!(drawn.replace(['S', 'G'], "*"), map.replace('.', "*"));
}

#[test]
fn every_shape_within_a_capacity_is_answered_and_a_row_more_is_refused() {
    let mut random = fastrand::Rng::with_seed(2);
    assert_eq!([capacity("eight"), capacity("maze")], [64 * 64; 2]);
    assert!(capacity("turn 1.5").min(capacity("maze turn 1.5")) >= 32 * 32);
    for kind in Kind::all(&mut random) {
        let cells = capacity(&kind.words());
        for cols in [cells.isqrt() as u16, 41, 100] {
            let size = Size::new(100.min(cells / usize::from(cols)) as u16, cols);
            let mut text = |size| Puzzle::across(&mut random, kind, size).text();
            answer(&kind.words(), &text(size));
            let larger = text(Size { rows: size.rows + 1, ..size });
            assert_refused(&kind.words(), &larger, &format!("{cells} cells and 100 a side"));
        }
    }
    // Only at its end does a grid turn out to have costs, which here double its node records.
    let side = capacity("turn 60").isqrt();
    let rows = |cell: &str| format!("{}\n", cell.repeat(side)).repeat(side);
    answer("turn 60", &rows("."));
    assert_refused("turn 60", &rows("9"), "past this board's limit");
}

#[test]
fn a_command_ctrl_c_or_an_overrun_ends_a_map_anywhere() {
    for map in [&format!("from 0,0\n{GRID}"), MAZE] {
        for cut in 0..=map.len() {
            let (before, after) = map.split_at(cut);
            assert!(
                lines(&format!("path\n{before}\x03path\n{GRID}\n"))
                    .ends_with(&ROUTE.map(String::from))
            );
            assert_eq!(lines(&format!("path\n{before}\njump\n{JUMP}")).last().unwrap(), JUMPED);
            let lost = output(&format!("path\n{before}!{after}\n"));
            assert!(
                lost.starts_with("error: input was lost") && !lost.contains("answer"),
                "{lost}"
            );
        }
    }
    assert_eq!(lines(&format!("path\n{GRID}\nec~ho off\n")).last().unwrap(), "note: echo is off");
    assert_eq!(
        lines(&format!("path\n~{GRID}~~help\n"))[..2],
        [
            "note: waiting for rows; an empty line ends the map",
            "note: dropped a map that no empty line had ended"
        ]
    );
}
