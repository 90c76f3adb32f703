//! The files that `--svg` and `--field` write, and those that they must leave alone.

use std::fs;

use gridhop_tests::cli::{Folder, run};

#[test]
fn a_file_that_may_be_someone_s_work_is_replaced_only_by_force() {
    for (flag, name, old) in [
        ("--field", "costs.csv", "1,2\n3,4\n"),
        ("--field", "earlier.csv", "0,1\n"),
        ("--field", "dem.asc", "ncols 1\nnrows 1\n312\n"),
        ("--svg", "logo.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"9\"/>"),
        ("--svg", "notes.txt", "on <svg> files"),
    ] {
        let folder = Folder::with(&[("a.csv", "1,5\n"), (name, old)]);
        let line = format!("path --costs {flag} {name} a.csv");
        folder.run(&line).assert_refused(&[name, "--force"]);
        assert_eq!(folder.read(name), old);
        folder.run(&format!("{line} --force")).success();
        assert_ne!(folder.read(name), old);
    }
}

#[test]
fn an_empty_file_and_a_picture_of_our_own_are_replaced_until_they_are_edited() {
    let folder = Folder::with(&[("a.grid", "S.G"), ("b.grid", "SG"), ("a.svg", ""), ("a.csv", "")]);
    folder.run("path a.grid --svg a.svg --field a.csv").success();
    assert_eq!(folder.read("a.csv"), "0,1,2\n");
    folder.run("jump b.grid --svg a.svg").success();
    assert!(folder.read("a.svg").contains("<title>b.grid</title>"));
    folder.write("a.svg", format!("<?xml version=\"1.0\"?>\n{}", folder.read("a.svg")));
    folder
        .run("path a.grid --svg a.svg")
        .assert_refused(&["does not look like a file that gridhop wrote"]);
}

#[test]
fn a_read_only_file_is_kept_even_if_it_is_our_own() {
    let folder = Folder::with(&[("a.grid", "S.G"), ("a.csv", "")]);
    folder.run("path a.grid --svg a.svg").success();
    for (flag, name) in [("--svg", "a.svg"), ("--field", "a.csv")] {
        let old = folder.read(name);
        let mut permissions = fs::metadata(folder.file(name)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.file(name), permissions).unwrap();
        folder.run(&format!("path a.grid --to 0,1 {flag} {name}")).assert_refused(&["read-only"]);
        assert_eq!(folder.read(name), old);
    }
}

#[cfg(unix)]
#[test]
fn not_even_force_replaces_an_input_by_any_name() {
    let files = [
        ("a.yaml", "image: room.img\nfree_thresh: 0.2\n"),
        ("a.scen", "0 room.dat 3 1 0 0 2 0 2\n"),
        ("room.dat", "..."),
        ("room.img", "P1 2 1 00"),
        ("sheet", "0,0\n0,0\n"),
    ];
    let folder = Folder::with(&files);
    std::os::unix::fs::symlink("sheet", folder.file("link.csv")).unwrap();
    fs::hard_link(folder.file("sheet"), folder.file("twin.svg")).unwrap();
    for line in [
        "a.yaml --svg room.img",
        "--scen a.scen --svg room.dat",
        "sheet --svg twin.svg",
        "sheet --field link.csv",
    ] {
        folder.run(&format!("path --force {line}")).assert_refused(&["would overwrite the input"]);
    }
    let mut piped = gridhop_tests::cli::command("path --force --svg sheet".split(' '));
    let stdin = fs::File::open(folder.file("sheet")).unwrap();
    let output = piped.current_dir(folder.path()).stdin(stdin).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("would overwrite the input sheet"));
    files.iter().for_each(|&(name, text)| assert_eq!(folder.read(name), text));
}

#[test]
fn the_place_is_checked_before_the_map_is_even_read() {
    let folder = Folder::with(&[("folder.svg/a", ""), ("file", "")]);
    for output in ["--svg gone/a.svg", "--field gone/a.csv", "--svg folder.svg", "--svg file/a"] {
        folder.run(&format!("path absent.grid --force {output}")).assert_refused(&["cannot write"]);
    }
    assert_eq!(folder.names(), ["file", "folder.svg"]);
}

#[test]
fn an_esri_value_past_32_bit_integers_has_a_point() {
    for (scale, row) in [("2147483647", "0 2147483647"), ("3e9", "0 3000000000.0")] {
        let folder = Folder::with(&[("a.csv", "1,1\n")]);
        folder.run(&format!("path a.csv --costs --cost-scale {scale} --field b.asc")).success();
        assert_eq!(folder.read("b.asc").lines().last(), Some(row));
    }
}

#[test]
fn a_cost_scale_that_could_overflow_is_refused() {
    for scale in ["1e308", "1.1e15", "1e-308"] {
        run(&format!("path --costs --cost-scale {scale}"), "1,2").assert_refused(&["1e15"]);
    }
    assert_eq!(run("path --costs --cost-scale 1e15", "1,2").success(), "2000000000000000\n");
}
