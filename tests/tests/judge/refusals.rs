//! Input that is huge, endless or no file at all, within 1 GB of address space.
#![cfg(target_os = "linux")]

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use gridhop_tests::cli::{Folder, Run, binary, confined};

use crate::{CLIMB, JUMP, NO};

const NOBODY: u32 = 65534;

#[track_caller]
fn assert_refuses(source: &str, problem: &str, stdin: impl AsRef<[u8]>, words: &str) {
    let run = confined(source, problem, stdin);
    run.assert_refused(&["<stdin>", words]);
    assert!(run.stdout.is_empty() && run.stderr.len() < 1000, "{run:?}");
}

#[test]
fn a_huge_claim_is_refused_before_it_is_allocated() {
    for count in ["2000000000", "4294967297", "18446744073709551617"] {
        for (problem, text, words) in [
            ("jump", format!("0\n{count} {count}\n"), "W is outside its limits, 1 to 8192"),
            ("climb", format!("1\n{count} {count} 0 0 1 1 1 1\n"), "H is outside its limits"),
            ("climb", format!("{count}\n2 2 0 0 1 1 1 1\n"), "T is outside its limits"),
            ("climb", format!("1\n2 2 {count} 0 1 1 1 1\n"), "O is outside its limits"),
        ] {
            assert_refuses("cat", problem, text, words);
        }
    }
}

#[test]
fn the_largest_claim_fits() {
    assert_refuses("cat", "jump", "250\n8192 8192\n", "stops short of row 1");
    assert_refuses("cat", "climb", "1000000\n8192 8192 67108864 0 1 1 1 1\n", "stops short");
    assert_eq!(confined("cat", "climb", "1\n8192 8192 0 9 1 1 8192 8192\n").success(), NO);
}

#[test]
fn a_million_digits_are_refused_wherever_they_stand() {
    let digits = "1".repeat(1_000_000);
    for (problem, before, words) in [
        ("jump", "", "20 digits"),
        ("jump", "0\n1 ", "20 digits"),
        ("jump", "0\n2 2\n", "length is 1000000"),
        ("climb", "", "20 digits"),
        ("climb", "1\n2 2 1 ", "20 digits"),
        ("climb", "1\n2 2 1 0 1 1 2 2\n1 2 ", "20 digits"),
    ] {
        assert_refuses("cat", problem, format!("{before}{digits}\n"), words);
    }
}

#[test]
#[ignore = "slow: run tests/run"]
fn an_endless_line_is_refused() {
    for (problem, before, unit) in [
        ("jump", "", "x"),
        ("jump", "", " "),
        ("jump", "#", "x"),
        ("jump", "0\n2 2\n", "0"),
        ("jump", "0\n2 2\n", "0 "),
        ("climb", "1\n", "1,"),
        ("climb", "1\n2 2 1 0 1 1 2 2\n", "1 "),
    ] {
        let source = format!("(cat; yes '{unit}' | tr -d '\\n')");
        assert_refuses(&source, problem, before, "past the limit of 1048576 bytes");
    }
}

#[test]
fn binary_junk_is_refused() {
    for problem in ["jump", "climb"] {
        assert_refuses("cat /dev/zero", problem, "", "binary data");
        for mut rng in (0..10).map(fastrand::Rng::with_seed) {
            let junk: Vec<_> = (0..1 << 16).map(|_| rng.u8(..)).collect();
            assert_refuses("cat", problem, junk, "error: ");
        }
    }
}

#[test]
fn trouble_with_a_file_is_named() {
    let folder = Folder::with(&[("dir/in.txt", JUMP)]);
    folder.run("jump dir").assert_refused(&["cannot read dir: Is a directory"]);
    folder.run("climb gone").assert_refused(&["cannot open gone: No such file"]);
    for (problem, text) in [("jump", JUMP), ("climb", CLIMB)] {
        confined("cat", &format!("{problem} >/dev/full"), text)
            .assert_refused(&["cannot write to standard output: No space left"]);
    }
}

#[test]
fn an_unreadable_file_is_named() {
    let folder = Folder::with(&[("secret", JUMP)]);
    fs::set_permissions(folder.file("secret"), Permissions::from_mode(0o000)).unwrap();
    // Root reads any file, so under root another user runs a copy of the binary.
    let copied = Command::new("cp").arg(binary()).arg(folder.path()).status().unwrap();
    assert!(copied.success());
    fs::set_permissions(folder.path(), Permissions::from_mode(0o755)).unwrap();
    let mut command = Command::new(folder.file("gridhop"));
    if folder.path().metadata().unwrap().uid() == 0 {
        command.uid(NOBODY);
    }
    Run::of(command.args(["jump", "secret"]).current_dir(folder.path()), "")
        .assert_refused(&["cannot open secret: Permission denied"]);
}
