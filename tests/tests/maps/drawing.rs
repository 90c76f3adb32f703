//! `--draw`.

use gridhop_tests::cli::{Folder, Run, command, run};

const YARD: &str = "S..#.#\n##.#.G\n";

#[test]
fn steps_and_jumps_differ_without_colour() {
    let expected = "\
4
┌────────────┐
│S→→ J→██· ██│
│████· ██→ G │
└────────────┘
4 moves from 0,0 to 1,5, with 1 of 1 jump
S start  G goal  → step  J jump  · reachable  █ wall
";
    assert_eq!(run("jump --format grid --jumps 1 --draw", YARD).success(), expected);
}

#[test]
fn without_a_route_it_shows_the_reach_and_the_nearest_cell() {
    let expected = "\
-1
┌────────────┐
│S · · ██  ██│
│████N ██  G │
└────────────┘
No route from 0,0 to 1,5 with 0 jumps; nearest is 1,2
S start  G goal  N nearest  · reachable  █ wall
";
    assert_eq!(run("jump --format grid --draw", YARD).success(), expected);
}

#[test]
fn heights_are_shaded_and_climbs_marked() {
    let expected = "\
5
┌──────────┐
│S→→ +→→ ↓ │
│x ░░▒▒▓▓G │
└──────────┘
5 moves from 0,0 to 1,4, with strength 5
S start  G goal  → step  + climb  height 0  ░▒▓ 40  x no data
";
    let run = run("climb --format csv --strength 5 --draw", "0,0,0,2,0\nNA,10,20,40,0\n");
    assert_eq!(run.success(), expected);
}

#[test]
fn judge_text_gets_a_drawing_under_each_answer() {
    let text = run("jump --draw", "0\n2 1\n0 0\n0\n2 1\n0 1\n").success();
    assert!(
        text.starts_with("1\n┌────┐\n│S→G │") && text.contains("\n-1\n┌────┐\n│S G │"),
        "{text}"
    );
}

#[test]
fn colour_is_only_added_and_no_color_wins() {
    let draw = |no_color| {
        let mut command = command(["jump", "--format", "grid", "--draw"]);
        Run::of(command.env("NO_COLOR", no_color).env("CLICOLOR_FORCE", "1"), YARD).success()
    };
    let (coloured, plain) = (draw(""), draw("1"));
    assert!(coloured.contains("\x1b[") && !plain.contains('\x1b'));
    let mut parts = coloured.split('\x1b');
    let first = parts.next().unwrap().to_owned();
    assert_eq!(parts.fold(first, |text, part| text + part.split_once('m').unwrap().1), plain);
}

fn open_field(rows: usize, cols: usize) -> String {
    format!("{}\n", ".".repeat(cols)).repeat(rows)
}

#[test]
fn a_large_map_is_scaled_to_the_width() {
    for (cols, width) in [(19, 40), (20, 40), (39, 40), (1000, 40), (1000, 133)] {
        let mut command = command(["jump", "--format", "grid", "--draw"]);
        let text =
            Run::of(command.env("COLUMNS", width.to_string()), open_field(99, cols)).success();
        let picture: String = text.lines().filter(|line| line.starts_with('│')).collect();
        let drawn = text.lines().nth(1).unwrap().chars().count();
        assert!((width / 2..=width).contains(&drawn), "{text}");
        assert!(picture.contains('S') && picture.contains('G'), "{text}");
        let is_scaled = text.contains("Each character is");
        assert_eq!([picture.contains('*'), picture.contains('→')], [is_scaled, !is_scaled]);
    }
}

#[test]
fn a_thin_wall_survives_scaling() {
    let side = ".".repeat(250);
    let text = run("jump --format grid --draw", format!("{side}#{side}\n").repeat(120)).success();
    let rows: Vec<_> = text.lines().filter(|line| line.starts_with('│')).collect();
    assert!(rows.len() == 10 && rows.iter().all(|row| row.contains(['█', 'N'])), "{text}");
}

#[cfg(unix)]
#[test]
fn a_large_map_fits_the_window_of_a_terminal() {
    use gridhop_tests::terminal::shown;

    let folder = Folder::with(&[("a.grid", &open_field(500, 300))]);
    let window = nix::pty::Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
    let terminal = nix::pty::openpty(&window, None).unwrap();
    let mut command = command(["jump", "a.grid", "--draw"]);
    let (code, lines) = shown(command.current_dir(folder.path()), terminal.master, terminal.slave);
    assert!(code == Some(0) && (17..24).contains(&lines.len()), "{code:?} {lines:#?}");
    assert!(lines.iter().all(|line| line.chars().count() <= 80));
}
