//! The pictures in `docs/`, against the commands that the pages give for them.

use std::fs;

use gridhop_tests::cli::{Folder, Run, command, workspace};
use roxmltree::Document;

/// The layers and the words of a picture, which are the same for every route that is as good.
fn summary(svg: &str) -> Vec<String> {
    let svg = Document::parse(svg).unwrap();
    let layers = svg.descendants().filter_map(|node| node.attribute("id"));
    let texts = svg.descendants().filter(|node| node.is_text()).filter_map(|node| node.text());
    let without_choices = |text: &str| {
        // Routes of one cost can differ in their moves, and once smoothed in their length too.
        let Some((_, caption)) = text.split_once(" from ") else { return text.to_owned() };
        caption.split(", with a length").next().unwrap().to_owned()
    };
    let words = texts.filter(|text| !text.trim().is_empty()).map(without_choices);
    layers.map(String::from).chain(words).collect()
}

#[test]
fn each_shows_what_its_command_draws() {
    let (folder, docs) = (Folder::with(&[]), workspace().join("docs"));
    let files: Vec<_> = fs::read_dir(&docs).unwrap().map(|entry| entry.unwrap().path()).collect();
    let files_of =
        |kind| files.iter().filter(move |file| file.extension().is_some_and(|it| it == kind));
    let pages: String = files_of("md").map(|page| fs::read_to_string(page).unwrap()).collect();
    assert_ne!(files_of("svg").count(), 0);
    for picture in files_of("svg") {
        let end = format!(" --svg docs/{}", picture.file_name().unwrap().display());
        let line = pages.lines().find_map(|line| line.strip_prefix("gridhop ")?.strip_suffix(&end));
        let mut draw = command(line.expect("a page has the picture's command").split(' '));
        Run::of(draw.arg("--svg").arg(folder.file("a.svg")).current_dir(workspace()), "").success();
        let committed = fs::read_to_string(picture).unwrap();
        assert_eq!(summary(&committed), summary(&folder.read("a.svg")), "{picture:?} is stale");
    }
}
