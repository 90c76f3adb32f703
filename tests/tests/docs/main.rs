//! Runs every `console` block of the READMEs and of `docs/`, from the root of the workspace.
//!
//! After a deliberate change of output, `TRYCMD=overwrite` rewrites the blocks.

mod pictures;
mod tutorials;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use gridhop_tests::cli::{Run, binary, command, workspace};

fn pages() -> Vec<PathBuf> {
    let folders = [".", "cli", "core", "docs", "embedded-demo"];
    let entries = folders.into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

#[test]
fn the_commands_shown_give_the_output_shown() {
    std::env::set_current_dir(workspace()).unwrap();
    let cases = trycmd::TestCases::new();
    cases.register_bin("gridhop", binary()).env("NO_COLOR", "1").env("COLUMNS", "100");
    let mut count = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```").filter(|block| block.starts_with("console"));
        for command in blocks.flat_map(str::lines).filter_map(|line| line.strip_prefix("$ ")) {
            // trycmd would pass over any other program without failing.
            assert!(command.starts_with("gridhop "), "{}: cannot run `{command}`", page.display());
            count += 1;
        }
        cases.case(page);
    }
    assert!(count > 0, "no page shows a command");
    cases.run();
}

#[test]
fn the_first_command_of_the_readme_gives_its_answer() {
    let readme = fs::read_to_string(workspace().join("README.md")).unwrap();
    // `cargo run` would build everything again. Where there is one binary, it runs that.
    let mut cargo = Command::new(env!("CARGO"));
    let metadata = Run::of(cargo.args(["metadata", "--no-deps", "--format-version=1"]), "");
    assert_eq!(metadata.success().matches(r#""kind":["bin"]"#).count(), 1);
    let answer = |line: &str| {
        let args = line.strip_prefix("cargo run --release -- ").unwrap().split(' ');
        Run::of(command(args).current_dir(workspace()), "").success()
    };
    let answers: Vec<_> =
        readme.lines().filter(|line| line.starts_with("cargo run")).map(answer).collect();
    assert!(matches!(&answers[..], [only] if only.starts_with("12.")), "{answers:?}");
}
