//! What the compiler tells someone whose map is of a type that the searches cannot read.

use std::path::Path;
use std::process::Command;

use gridhop_tests::cli::{Folder, Run, workspace};

#[test]
#[ignore = "checks the core anew: run tests/run"]
fn the_message_points_to_the_maps_that_fit() {
    let manifest = format!(
        "[package]\nname = 'game'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]\n\
         [dependencies]\ngridhop-core = {{ path = {:?}, features = ['alloc'] }}\n",
        workspace().join("core")
    );
    let source = "pub fn route(walls: &Vec<Vec<bool>>) {
        let _ = gridhop_core::Pathfinder::new().route(&gridhop_core::rules::Eight(walls), (0, 0), (1, 1));
    }";
    let folder = Folder::with(&[("Cargo.toml", &manifest), ("lib.rs", source)]);
    std::fs::copy(workspace().join("Cargo.lock"), folder.file("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["check", "--offline", "--manifest-path"]).arg(folder.file("Cargo.toml"));
    cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("first-attempt"));
    let Run { stderr, .. } = Run::of(&mut cargo, "");
    assert!(stderr.contains("`Grid::from_fn`") && stderr.contains("`map::FnMap`"), "{stderr}");
}
