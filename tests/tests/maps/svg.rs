//! `--svg`.

use gridhop_tests::cli::Folder;
use roxmltree::{Document, Node};

const YARD: &str = "S..#.#\n##.#.G\n";

fn by_id<'a>(svg: &'a Document, id: &str) -> Option<Node<'a, 'a>> {
    svg.descendants().find(|node| node.attribute("id") == Some(id))
}

fn legend(svg: &Document) -> Vec<String> {
    let entries = by_id(svg, "legend").unwrap().children().filter(Node::is_element);
    entries.map(|entry| entry.last_element_child().unwrap().text().unwrap().into()).collect()
}

#[test]
fn steps_are_lines_and_jumps_are_arcs_over_a_field_of_distances() {
    let folder = Folder::with(&[("a.grid", YARD)]);
    assert_eq!(folder.run("jump a.grid --jumps 1 --svg a.svg").success(), "4\n");
    let text = folder.read("a.svg");
    let svg = Document::parse(&text).unwrap();
    let data = |id| by_id(&svg, id).unwrap().attribute("d").unwrap();
    assert_eq!(data("steps"), "M0 0h2M4 1h1");
    assert!(data("jumps").starts_with("M2 0q") && data("jumps").ends_with(" 2 1"));
    let inks = by_id(&svg, "field").unwrap().children().filter(Node::is_element).count();
    assert_eq!(inks, 6, "the walls, and each distance from 0 to 4");
    assert_eq!(legend(&svg), ["start", "goal", "step", "jump", "wall", "0 to 4 moves away"]);
}

#[test]
fn without_a_route_it_shows_the_reach_and_the_nearest_cell() {
    let folder = Folder::with(&[("a.csv", "0,1,9,0\n0,NA,9,0\n")]);
    assert_eq!(folder.run("climb a.csv --strength 5 --svg a.svg").success(), "-1\n");
    let text = folder.read("a.svg");
    let svg = Document::parse(&text).unwrap();
    assert!(by_id(&svg, "steps").is_none() && text.contains("nearest is 0,1"));
    let ends = ["start", "goal", "nearest"];
    let ground = ["no data", "out of reach", "height 0 to 9"];
    assert_eq!(legend(&svg), [&ends[..], &ground].concat());
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let name = "<b>&amp;\"]]>\x1b\u{ffff}.grid";
    let folder = Folder::with(&[(name, YARD)]);
    folder.run(&format!("jump {name} --svg a.svg")).success();
    let text = folder.read("a.svg");
    let svg = Document::parse(&text).unwrap();
    let title = svg.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), Some("<b>&amp;\"]]>␛\u{fffd}.grid"));
}

#[test]
#[ignore = "slow: run tests/run"]
fn the_worst_maps_of_1024_by_1024_stay_under_2_mb() {
    let image = |pixel: &mut dyn FnMut(usize, usize) -> u8| {
        let pixels = (0..1 << 20).map(|nth| pixel(nth / 1024, nth % 1024));
        b"P5 1024 1024 255 ".iter().copied().chain(pixels).collect::<Vec<_>>()
    };
    let mut rng = fastrand::Rng::with_seed(4);
    let folder = Folder::with(&[]);
    folder.write("noise.pgm", image(&mut |_, _| rng.u8(..)));
    // Rows of zigzags, joined at alternate ends: a route that turns at nearly every move.
    let is_wall = |row: usize, col: usize| match row % 4 {
        3 => col != if row % 8 == 3 { 1023 } else { 0 },
        1 => col % 2 == 1 && col < 1023,
        _ => col % 4 == row % 4 + 1 && col < 1023,
    };
    folder.write("zigzag.pgm", image(&mut |row, col| if is_wall(row, col) { 0 } else { 255 }));
    for (line, least_moves) in [
        ("climb noise.pgm --strength 2200", 2046),
        ("jump zigzag.pgm --from 0,0 --to 1022,0", 500_000),
    ] {
        let moves = folder.run(&format!("{line} --svg a.svg")).success();
        assert!(moves.trim().parse::<i64>().unwrap() >= least_moves, "{line}: {moves}");
        let text = folder.read("a.svg");
        assert!(text.len() < 2_000_000, "{line}: {}", text.len());
        assert!(by_id(&Document::parse(&text).unwrap(), "field").unwrap().has_tag_name("image"));
    }
}

#[test]
fn a_failed_run_leaves_the_files_as_they_were() {
    let files = [("a.grid", YARD), ("a.svg", ""), ("a.txt", "0\n1 1\n0\n0\n2 1\n0 0\n")];
    let folder = Folder::with(&files);
    for (line, words) in [
        ("jump a.grid --to 0,3 --svg a.svg", "is on a wall"),
        ("jump a.txt --svg a.svg", "choose with --case N"),
        ("jump a.txt --case 1 --svg ./a.txt", "would overwrite the input"),
        ("jump --svg a.grid a.txt", "a.grid has the extension of a map"),
        ("jump a.grid --svg gone/a.svg", "cannot write gone/a.svg"),
    ] {
        folder.run(line).assert_refused(&[words]);
        assert_eq!(folder.names(), files.map(|(name, _)| name));
        files.iter().for_each(|&(name, text)| assert_eq!(folder.read(name), text));
    }
    assert_eq!(folder.run("jump a.txt --case 2 --svg a.svg").success(), "1\n");
    assert!(folder.read("a.svg").contains("<title>a.txt:4</title>"));
}
