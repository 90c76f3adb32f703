//! `--draw` and `--svg`.

use gridhop_tests::cli::{Folder, Run, command, run};
use roxmltree::{Document, Node};

use crate::mazes::MAZE;
use crate::on_grid;

#[test]
fn a_drawing_shows_diagonals_costs_broken_walls_and_the_margin() {
    for (flags, grid, parts) in [
        (
            "--moves eight --costs",
            "119# 1111 5111",
            ["│S↘  ▓▓██│", "with a cost of 3.82843", "cost 1  ░▒▓ 9  █ impassable"],
        ),
        ("--break 2", "S.#.G", ["│S→→ B→→ G │", "with 1 of 2 walls broken", "B break"]),
        (
            "--radius 1 --to 0,4",
            "S.... ..... ..#..",
            ["│· ::::::· │", "│· ::██::· │", ": within the radius"],
        ),
        ("--waypoints", "S.. ##. ..G", ["│S→→ o │", "2 legs from", "o waypoint"]),
        ("--smooth", "S.... ....G", ["│S→↘ · · · │", "1 leg from", "a length of 4.12311"]),
        ("--nearest", "S..#G", ["│S→→ N ██G │", "2 moves from 0,0 to 0,2", "N nearest  → step"]),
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
        ("grid --smooth", "S...\n...G", "steps", "M0 0L3 1", "leg"),
        ("grid --waypoints", "S.\n#G", "steps", "M0 0h1v1", "waypoint"),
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
fn terrain_keeps_its_own_colours_and_distance_is_drawn_as_contours() {
    let folder = Folder::with(&[("a.grid", "1111119\n1111119\n")]);
    folder.run("path a.grid --costs --svg a.svg").success();
    let text = folder.read("a.svg");
    let svg = Document::parse(&text).unwrap();
    let layer = |id| svg.descendants().find(|node| node.attribute("id") == Some(id)).unwrap();
    assert_eq!(layer("field").children().filter(Node::is_element).count(), 2, "one ink a cost");
    // The cells at a distance of 2 are 0,2 and 1,1.
    assert!(
        layer("contours").attribute("d").unwrap().starts_with("M2.00 0.00 1.00 1.00M"),
        "{text}"
    );
    assert!(text.contains(">every 2 of cost from the start<"), "{text}");
}

#[test]
fn a_caption_in_metres_is_no_finer_than_the_cells() {
    let folder = Folder::with(&[(
        "a.yaml",
        "image: a.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nfree_thresh: 0.196",
    )]);
    folder.write("a.pgm", [&b"P5 3 3 255\n"[..], &[254; 9]].concat());
    let text = folder.run("path a.yaml --world --from 0,0 --to 0.1,0.1 --moves eight --draw");
    let caption = "from (0.025, 0.025) to (0.125, 0.125), with a cost of 0.14 m\n";
    assert!(text.success().contains(caption));
}

#[test]
fn thin_walls_are_drawn_whole_or_the_width_that_they_need_is_named() {
    let draw = |columns, rows: &[String]| {
        let mut command = command(["path", "--format", "grid", "--draw"]);
        Run::of(command.env("COLUMNS", columns), rows.join("\n")).success()
    };
    let wide = |row: &str| row.chars().flat_map(|c| [c; 30]).collect::<String>();
    let rows = ["...", "##.", "...", ".##", "...", "##.", "...", ".##", "..."].map(wide);
    let text = draw("40", &rows);
    assert!(
        text.contains("│S→→ ↓ │\n│████↓ │\n│↓ ← ← │") && text.contains("Not to scale"),
        "{text}"
    );

    let teeth = ["..".repeat(30), "#.".repeat(30)];
    assert!(draw("62", &teeth).contains(&"█ ".repeat(29)));
    assert!(draw("61", &teeth).contains("blurs the walls: they need 62 columns"));
}

#[test]
fn unknown_space_is_cropped_and_differs_from_a_wall() {
    let folder = Folder::with(&[("a.yaml", "image: a.pgm\nfree_thresh: 0.196")]);
    let mut pixels = vec![205; 100 * 100];
    pixels[5050..5053].copy_from_slice(&[254, 254, 0]);
    folder.write("a.pgm", [b"P5 100 100 255\n", &pixels[..]].concat());
    let text = folder.run("path a.yaml --from 50,50 --to 50,51 --draw --svg a.svg").success();
    assert!(text.contains("│//////S→G ██//////│") && text.contains("█ wall  / unknown"), "{text}");
    let svg = folder.read("a.svg");
    assert!(svg.contains(r#"d="M47 47h9M47 48h9"#) && svg.contains(">unknown<"), "{svg}");
}
