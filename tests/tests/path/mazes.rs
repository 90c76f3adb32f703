//! `--format maze`.

use gridhop_tests::cli::{Folder, Run, run};

pub const MAZE: &str = "\
o---o---o---o
|           |
o   o---o   o
|   |       |
o   o---o---o
|           |
o---o---o---o
";

/// The same, as the mms simulator lists it.
const NUMBERED: &str = "\
0 0 0 0 1 1
0 1 0 1 0 1
0 2 1 0 0 1
1 0 1 0 1 0
1 1 1 0 1 1
1 2 1 0 1 0
2 0 1 1 1 0
2 1 0 1 1 0
2 2 1 1 0 0
";

fn on_maze(flags: &str, text: impl AsRef<[u8]>) -> Run {
    run(format!("path --format maze {flags}").trim_end(), text)
}

#[test]
fn it_is_read_however_it_was_drawn_and_saved() {
    for text in [
        MAZE.into(),
        MAZE.replace('o', "+"),
        MAZE.replace("o   o---o   o", "o    ---.   o"),
        // Three characters to a cell.
        MAZE.lines()
            .flat_map(|line| line.chars().zip(0..).filter(|(_, at)| at % 4 != 1).chain([('\n', 0)]))
            .map(|(symbol, _)| symbol)
            .collect(),
        MAZE.replace('\n', " \r\n\r\n"),
        MAZE.replace(' ', "\u{a0}"),
        format!("\u{feff}{}", MAZE.trim_end()),
        MAZE.lines().map(|line| format!("\t  {line}\n")).collect(),
        format!("Open final, 3 - 3\n{MAZE}Drawn in 2024.\n"),
    ] {
        assert_eq!(on_maze("", &text).success(), "6\n", "{text}");
    }
}

#[test]
fn the_ends_are_the_marks_or_else_the_bottom_left_and_the_centre() {
    let marked = MAZE.replacen("|        ", "| G     S", 1);
    on_maze("", marked).assert_refused(&["<stdin>:2:9", "under each post"]);
    assert_eq!(on_maze("", MAZE.replacen("|      ", "| G   S", 1)).success(), "1\n");
    let open = |cells: &str| {
        format!("+-+-+-+-+\n{}{cells}\n+-+-+-+-+", "|       |\n+ + + + +\n".repeat(3))
    };
    let json = on_maze("--json", open("|       |")).success();
    assert!(json.starts_with(r#"{"from":[3,0],"to":[2,1]"#), "{json}");
    assert_eq!(on_maze("--from 0,3", open("|       |")).success(), "2\n");
}

#[test]
fn a_thin_wall_can_be_broken() {
    let expected = "2\n  start 2,0 left 1\n";
    assert!(on_maze("--break 1 --route", MAZE).success().starts_with(expected));
    assert_eq!(on_maze("--break 0", MAZE).success(), "6\n");
    let shut = MAZE.replace("|   |       |", "|   |   |   |");
    assert_eq!(
        [on_maze("", &shut).success(), on_maze("--min-budget", &shut).success()],
        ["-1\n", "1\n"]
    );
}

#[test]
fn random_mazes_get_the_answer_of_the_same_maze_in_whole_cells() {
    let mut rng = fastrand::Rng::with_seed(15);
    for _ in 0..60 {
        let (rows, cols) = (2 * rng.usize(1..7), 2 * rng.usize(1..7));
        let mut symbol = |row: usize, col: usize| {
            let is_wall = row.is_multiple_of(rows) || col.is_multiple_of(cols) || rng.u8(..10) < 3;
            match (row % 2, col % 2) {
                (0, 0) => '+',
                (0, 1) if is_wall => '-',
                (1, 0) if is_wall => '|',
                _ => ' ',
            }
        };
        let text: String = (0..=rows)
            .map(|row| (0..=cols).map(|col| symbol(row, col)).collect::<String>() + "\n")
            .collect();
        let blocks = text.replace(['+', '-', '|'], "#").replace(' ', ".");
        let line = format!("jump --format grid --from 1,1 --to {},{}", rows - 1, cols - 1);
        let doubled: i32 = run(&line, blocks).success().trim().parse().unwrap();
        let ends = format!("--from 0,0 --to {},{}", rows / 2 - 1, cols / 2 - 1);
        assert_eq!(
            on_maze(&ends, &text).success(),
            format!("{}\n", doubled.div_euclid(2)),
            "{text}"
        );
    }
}

#[test]
fn a_maze_that_is_cut_short_is_refused() {
    for text in [MAZE, NUMBERED] {
        for len in 0..text.trim_end().len() {
            on_maze("", &text[..len]).assert_refused(&[]);
        }
    }
}

#[test]
fn a_maze_with_gaps_needs_its_ends() {
    let open = MAZE.replacen("o---", "o   ", 1);
    on_maze("", &open).assert_refused(&["has 1 gap", "--from and --to"]);
    assert_eq!(on_maze("--from 0,0 --to 2,2", &open).success(), "4\n");
}

#[test]
fn every_form_gives_the_same_maze_under_any_name() {
    let drawing = on_maze("--draw", MAZE).success();
    let shuffled: String = NUMBERED.lines().rev().map(|line| format!("{line} \r\n")).collect();
    let folder = Folder::with(&[]);
    for text in [MAZE, NUMBERED, &shuffled] {
        for name in ["a.maze", "a.num", "a.maz", "a.txt"] {
            folder.write(name, text);
            assert_eq!(folder.run(&format!("path {name} --draw")).success(), drawing, "{name}");
        }
    }
    folder.write("a.map", MAZE);
    assert_eq!(folder.run("path a.map").success(), "6\n");
    folder.run("jump a.map").assert_refused(&["use `gridhop path`"]);
    for (old, new, words) in [
        ("0 0 0 0 1 1", "0 0 0 1 1 1", "x 0, y 0 and x 1, y 0 disagree"),
        ("1 1 1 0 1 1\n", "", "x 1, y 1 is missing"),
        ("1 1 1 0 1 1", "1 0 1 0 1 0", "x 1, y 0 is given twice"),
        ("1 1 1 0 1 1", "1 1 2 0 1 1", "<stdin>:5:1"),
    ] {
        on_maze("", NUMBERED.replace(old, new)).assert_refused(&[words]);
    }
}

#[test]
fn a_binary_maze_goes_by_columns_from_the_bottom_left() {
    // Each column is a corridor, and only the top row joins them.
    let sides = |nth: usize| {
        let (x, y) = (nth / 16, nth % 16);
        let [north, east, south, west] = [y == 15, y < 15 || x == 15, y == 0, y < 15 || x == 0];
        u8::from(north) | u8::from(east) << 1 | u8::from(south) << 2 | u8::from(west) << 3
    };
    let file: Vec<_> = (0..256).map(sides).collect();
    assert_eq!(run("path", &file).success(), "29\n");
    assert_eq!(on_maze("--to 0,3", &file).success(), "18\n");
    let turned: Vec<_> = file.iter().map(|sides| (sides << 1 | sides >> 3) & 15).collect();
    on_maze("", turned).assert_refused(&["stored by columns"]);
}

#[test]
fn a_damaged_maze_is_refused_with_its_place() {
    for (old, new, words) in [
        ("o   o---o   o", "o   o- -o   o", "<stdin>:3:7"),
        ("|   |       |", "|    |      |", "<stdin>:4:6"),
        ("|   |       |", "|   |       |   |", "outside the posts"),
        ("o   o---o   o\n", "", "expected a post"),
        ("|   |       |\n", "", "under each post"),
        ("|   |       |\n", "more\n|   |       |\n", "goes on after a line of text"),
        ("o   o---o   o", "o   o-.-o   o", "<stdin>:3:7"),
        (MAZE, "S.G", "holds no maze"),
    ] {
        on_maze("", MAZE.replace(old, new)).assert_refused(&[words]);
    }
    for flags in ["--moves eight", "--radius 1", "--costs"] {
        on_maze(flags, MAZE).assert_refused(&[flags.split(' ').next().unwrap()]);
    }
    run("jump --format maze", MAZE).assert_refused(&["use `gridhop path`"]);
}

#[test]
fn unknown_walls_are_shut_unless_asked_otherwise_and_a_note_says_which() {
    let half_explored = "\
+ . +---+---+
| S .     G |
+   + . +   +
|           .
+---+---+---+
";
    for maze in [half_explored.to_owned(), half_explored.replace(" . +", "...+")] {
        for (flags, answer, view) in [
            ("", "4\n", "shut"),
            (" --unseen shut", "4\n", "shut"),
            (" --unseen open", "2\n", "open"),
        ] {
            let run = run(&format!("path{flags}"), &maze);
            assert_eq!((run.code, &*run.stdout), (Some(0), answer), "{run:?}");
            assert!(run.stderr.contains(&format!("took 2 unknown walls as {view}")), "{run:?}");
        }
    }
    run("path --unseen open", "S.G").assert_refused(&["--unseen applies only to a maze"]);
}
