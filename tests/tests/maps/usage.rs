//! Defaults, options that exclude each other, help, completions and the man page.

use gridhop_tests::cli::{Folder, Run, command, gridhop, run};

fn folder() -> Folder {
    Folder::with(&[
        ("a.GRID", ".#.\n.#.\n"),
        ("walled.grid", "#..\n..#\n"),
        ("a.asc", "ncols 3 nrows 1 0 2 3"),
        ("a.txt", "0\n2 1\n0 0\n"),
    ])
}

#[test]
fn a_map_is_answered_with_its_moves_from_corner_to_corner() {
    let folder = folder();
    for (line, expected) in [
        ("jump a.GRID", "-1\n"),
        ("jump a.GRID a.txt --jumps 1", "1\n1\n"),
        ("jump a.GRID --to 1,0 --route", "1\n  start 0,0 left 0\n  step 1,0 left 0\n"),
        ("climb a.asc --strength 2", "2\n"),
        ("climb a.asc --strength 2 --height-scale 2", "-1\n"),
        ("climb a.asc --strength 2 --height-scale -9", "2\n"),
    ] {
        assert_eq!(folder.run(line).success(), expected, "{line}");
    }
    assert_eq!(run("jump --format GRID --from 0,1", "S.G.").success(), "1\n");
}

#[test]
fn a_blocked_end_is_named_with_a_free_cell_nearby() {
    let folder = folder();
    let hints = ["the corner 0,0 is on a wall: try --from 0,1", "1,2 is on a wall: try --to 0,2"];
    folder.run("jump walled.grid").assert_refused(&hints);
    folder.run("jump a.GRID --to 1,1").assert_refused(&["--to 1,1 is on a wall", "cell is 1,0"]);
    run("climb --format csv --strength 1", "1,2,NA").assert_refused(&["0,2 has no height"]);
}

#[test]
fn options_that_make_no_sense_together_are_refused() {
    let folder = folder();
    for (line, words) in [
        ("climb a.asc", "add --strength F, or --min-budget"),
        ("jump a.asc", "use `gridhop climb`"),
        ("climb a.GRID --strength 1", "use `gridhop jump`"),
        ("climb a.txt --height-scale 2", "--height-scale is for maps"),
        ("climb a.asc --height-scale nan", "other than 0"),
        ("jump a.txt --scen a.scen", "--scen is for maps"),
        ("jump a.scen", "give it with --scen"),
        ("jump a.GRID a.txt --svg a.svg", "takes one input"),
        ("jump a.txt --case 2", "the input has 1 case"),
        ("jump a.GRID --port none", "--port takes only judge text"),
    ] {
        folder.run(line).assert_refused(&[words]);
    }
    for flags in [
        "--min-budget --jumps 1",
        "--draw --json",
        "--scen a.scen --from 0,0",
        "--port none --draw",
        "--port none --svg a.svg",
        "--port none --min-budget",
        "--port none --scen a.scen",
    ] {
        folder.run(&format!("jump a.txt {flags}")).assert_refused(&["cannot be used with"]);
    }
}

#[test]
fn the_examples_in_the_help_run() {
    let field = |cell: &str| format!("{}\n", cell.repeat(50)).repeat(50);
    let folder = Folder::with(&[
        ("city.map", &format!("height 50\nwidth 50\nmap\n{}", field("."))),
        ("city.scen", "0 city.map 50 50 0 0 1 1 0"),
        ("maze.grid", "S#\n.G"),
        ("hills.asc", &format!("ncols 50 nrows 50 {}", field("1 "))),
        ("friction.asc", &format!("ncols 50 nrows 50 {}", field("1 "))),
        ("marsh.csv", "1,5"),
        ("cave.grid", "S#G"),
        ("contest.txt", "+-+\n| |\n+-+"),
        ("map.yaml", "image: a.pbm\nresolution: 2\norigin: [-2, -2, 0]\nfree_thresh: 0.2"),
        ("a.pbm", "P1 2 2 0000"),
        ("heights.csv", "0.1,0.5"),
    ]);
    for asking in ["--help", "path --help", "jump --help", "climb --help"] {
        let help = run(asking, "").success();
        let examples = help.split_once("Examples:").unwrap().1.lines();
        let examples: Vec<_> = examples.filter_map(|l| l.trim().strip_prefix("gridhop ")).collect();
        assert!(examples.len() >= 3, "{help}");
        for line in examples {
            let judge_text =
                if line.starts_with("jump") { "0\n1 1\n0" } else { "1\n1 1 0 0 1 1 1 1" };
            folder.write("input.txt", judge_text);
            assert_eq!(folder.run(line).success().is_empty(), line.contains("--field"));
        }
    }
}

#[test]
fn no_example_in_the_help_is_wrapped_at_80_columns() {
    for name in ["", "path", "jump", "climb", "check", "gen"] {
        for flag in ["-h", "--help"] {
            let examples = |columns| {
                let mut asking = command(name.split_whitespace().chain([flag]));
                let help = Run::of(asking.env("COLUMNS", columns), "").success();
                help.split_once("Examples:").unwrap().1.to_owned()
            };
            assert_eq!(examples("80"), examples("100"), "{name} {flag}");
            assert!(examples("100").lines().all(|line| line.chars().count() <= 80));
        }
    }
}

#[test]
fn a_bad_whole_number_is_refused_with_the_range() {
    for (line, range) in [
        ("path --threshold @", "1 to 255"),
        ("path --break @", "0 to 250"),
        ("jump --jumps @", "0 to 250"),
        ("climb --strength @", "0 to 4294967295"),
        ("gen jump --density @", "0 to 100"),
        ("check jump --jobs @ -- true", "1 to 64"),
    ] {
        for value in ["-1", "1.5", "many", "99999999999999999999"] {
            run(&line.replace('@', value), "")
                .assert_refused(&[&format!("expected a whole number from {range}")]);
        }
    }
}

#[test]
fn only_jump_and_climb_offer_judge_text() {
    assert!(!run("path --help", "").success().contains("judge"));
    assert!(run("jump --help", "").success().contains("judge, map"));
}

#[test]
fn completions_and_the_man_page_know_the_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(run(&format!("completions {shell}"), "").success().contains("min-budget"));
    }
    let page = run("man", "").success();
    for part in [".TH gridhop 1", "GRIDHOP CLIMB", r"\-\-height\-scale", ".SS EXAMPLES"] {
        assert!(page.contains(part), "no {part} in {page}");
    }
}

#[test]
fn the_users_text_stays_text_in_every_message() {
    const RAW: &str = "a\r\u{1b}[2J\u{9b}\u{202e}\u{200f}\u{2028}\nb";
    for line in [
        "jump --to @",
        "jump --jumps=@",
        "jump --format @",
        "jump --@",
        "jump --route=@",
        "jump @",
        "jump @.map",
        "jump --scen @",
        "jump --format grid --svg @/a.svg",
        "jump --port @",
        "gen @",
        "check jump -- @",
        "@",
    ] {
        let run = gridhop(line.split(' ').map(|word| word.replace('@', RAW)), "SG");
        run.assert_refused(&["a\u{240d}\u{241b}[2J\u{fffd}\u{fffd}\u{fffd}\u{fffd}\u{240a}b"]);
        assert!(!run.stderr.contains(['\r', '\u{1b}', '\u{9b}', '\u{202e}']), "{run:?}");
    }
}
