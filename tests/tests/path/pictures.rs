//! `--draw` and `--svg`.

use gridhop_tests::cli::{Folder, Run, command, run, workspace};
use roxmltree::{Document, Node};

use crate::mazes::MAZE;
use crate::on_grid;

#[test]
fn a_drawing_shows_diagonals_costs_broken_walls_and_the_margin() {
    for (flags, grid, parts) in [
        (
            "--moves eight --costs",
            "119# 1111 5111",
            ["│S↘  ██##│", "with a cost of 3.82843", "cost 1  ░▒▓█ 9  # wall"],
        ),
        ("--break 2", "S.#.G", ["│S→→ B→→ G │", "with 1 of 2 walls broken", "B break"]),
        (
            "--radius 1 --to 0,4",
            "S.... ..... ..#..",
            ["│· · ::· · │", "│· ::██::· │", ": within the radius"],
        ),
        (
            "",
            "G.#.S#G",
            ["│G   ██· S ██G │", "No route from 0,4 to any of 2 goals", "nearest is 0,4"],
        ),
    ] {
        let text = on_grid(&format!("--draw {flags}"), grid).success();
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
}

#[test]
fn a_maze_is_drawn_with_thin_walls() {
    let expected = "\
6
┌───────────┐
│ →   →   ↓ │
│   ┌───╴   │
│ ↑ │ G   ← │
│   └───────┤
│ S↑        │
└───────────┘
6 moves from 2,0 to 1,1
S start  G goal  → step
";
    assert_eq!(run("path --format maze --draw", MAZE).success(), expected);
}

#[test]
fn an_svg_has_a_path_and_a_legend_entry_for_each() {
    for (flags, map, id, data, entry) in [
        ("grid --moves eight --costs", "111\n915\n191", "steps", "M0 0l2 2", "cost 1 to 9"),
        ("grid --break 1", "S.#G", "breaks", "M1 0h1", "broken wall"),
        ("grid --radius 1", "S..G\n....\n.#..", "steps", "M0 0h3", "within the radius"),
        ("maze", MAZE, "walls", "M0 0h3M1 1h1M1 2h2M0 3h3M0 0v3M1 1v1M3 0v3", "wall"),
    ] {
        let folder = Folder::with(&[("a", map)]);
        folder.run(&format!("path a --svg a.svg --format {flags}")).success();
        let text = folder.read("a.svg");
        let svg = Document::parse(&text).unwrap();
        let has_id = |node: &Node| node.attribute("id") == Some(id);
        assert_eq!(svg.descendants().find(has_id).unwrap().attribute("d"), Some(data));
        assert!(svg.descendants().any(|node| node.text() == Some(entry)), "{text}");
    }
}

#[test]
fn the_picture_in_the_docs_is_what_its_command_gives() {
    let folder = Folder::with(&[]);
    let line = "path docs/examples/valley.grid --costs --moves eight --svg";
    Run::of(command(line.split(' ')).arg(folder.file("a.svg")).current_dir(workspace()), "")
        .success();
    let committed = std::fs::read_to_string(workspace().join("docs/path.svg")).unwrap();
    assert!(folder.read("a.svg").lines().eq(committed.lines()), "docs/path.svg is stale");
}
