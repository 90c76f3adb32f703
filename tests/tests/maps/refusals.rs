//! Input that is huge, endless or no file at all, within 1 GB of address space.
#![cfg(target_os = "linux")]

use std::process::Command;

use gridhop_tests::cli::{Folder, Run, binary, confined};

use crate::images::{others_claiming, png_claiming, png_with_huge_profile};

const READERS: [&str; 8] = [
    "jump --format map",
    "jump --format grid",
    "jump --format csv",
    "jump --format yaml",
    "jump --format png",
    "jump --scen -",
    "climb --strength 1 --format asc",
    "climb --strength 1 --format csv",
];

#[test]
#[ignore = "slow: run tests/run"]
fn junk_and_endless_text_are_refused() {
    let mut rng = fastrand::Rng::with_seed(1);
    let junk: Vec<_> = (0..1 << 16).map(|_| rng.u8(..)).collect();
    for reader in READERS {
        for source in ["cat", "cat /dev/zero", "tr '\\0' 1 </dev/zero", "yes", "yes ''"] {
            confined(source, reader, &junk).assert_refused(&["<stdin>"]);
        }
    }
}

#[test]
fn endless_rows_are_refused() {
    for (source, args, words) in [
        ("yes ..", "jump --format grid", "the limit is 8192 rows"),
        ("yes 0,0", "jump --format csv", "the limit is 8192 rows"),
        ("(echo P2 1 1 9; yes 0)", "jump --format pgm", "too long"),
        ("(echo ncols 2 nrows 2; yes 0)", "climb --min-budget --format asc", "one value too many"),
    ] {
        confined(source, args, "").assert_refused(&[words]);
    }
}

#[test]
fn a_huge_size_is_refused_before_it_is_allocated() {
    let digits = "9".repeat(1_000_000);
    for side in ["8193", "4000000000", &digits] {
        for (args, text) in [
            ("jump --format map", format!("height {side}\nwidth {side}\nmap\n")),
            ("jump --format pgm", format!("P5 {side} {side} 255 ")),
            ("jump --format pbm", format!("P4 {side} {side} ")),
            ("jump --format ppm", format!("P6 {side} {side} 255 ")),
            ("jump --scen -", format!("0 a.map {side} {side} 0 0 0 0 0")),
            ("climb --min-budget --format asc", format!("ncols {side} nrows {side} 0")),
        ] {
            let text_is_image = text.starts_with('P');
            let run = confined("cat", args, text);
            let is_named = side == "8193" || side != digits && !text_is_image;
            run.assert_refused(if is_named { &["8192"] } else { &["<stdin>"] });
            assert!(run.stderr.len() < 1000, "{args}");
        }
    }
    for side in [8193, 60_000] {
        confined("cat", "jump --format png", png_claiming(side, 8)).assert_refused(&["8192"]);
        for file in others_claiming(side) {
            confined("cat", "jump --format image", file).assert_refused(&["8192"]);
        }
    }
    confined("cat", "jump --format png", png_claiming(8192, 16)).assert_refused(&["cut short"]);
    confined("cat", "jump --format png", png_with_huge_profile()).assert_refused(&["cut short"]);
    confined("cat", "climb --min-budget --format csv", digits + ",1").assert_refused(&["too long"]);
}

#[test]
fn trouble_with_a_file_is_named() {
    let folder = Folder::with(&[("dir/a.grid", "SG")]);
    for format in ["map", "grid", "csv", "yaml", "png"] {
        folder.run(&format!("jump dir --format {format}")).assert_refused(&["dir: Is a directory"]);
    }
    folder.run("jump gone.map").assert_refused(&["cannot open gone.map: No such file"]);
    folder.run("jump dir/a.grid --svg dir").assert_refused(&["dir: is a directory"]);
    folder.run("jump dir/a.grid --svg /dev/full").assert_refused(&["No space left"]);
    confined("cat", "jump --format grid --draw >/dev/full", "SG")
        .assert_refused(&["No space left"]);
}

#[test]
fn a_write_that_fails_halfway_keeps_the_old_picture() {
    let folder = Folder::with(&[("a.grid", "S.G"), ("a.svg", "<svg/>")]);
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" jump a.grid --force --svg a.svg";
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).arg(binary()).current_dir(folder.path());
    Run::of(&mut shell, "").assert_refused(&["cannot write a.svg"]);
    assert_eq!(folder.read("a.svg"), "<svg/>");
    assert_eq!(folder.names(), ["a.grid", "a.svg"]);
}

#[test]
fn running_out_of_memory_is_an_error_and_no_abort() {
    // A spreadsheet's text is held whole, and an image is decoded by a library.
    let row = "1.5,".repeat(8000);
    for (format, source) in [("csv", format!("yes {row}")), ("png", "cat".into())] {
        let script = format!("ulimit -d 30000; {source} | \"$0\" path --costs --format {format}");
        let mut shell = Command::new("sh");
        Run::of(shell.args(["-c", &script]).arg(binary()), png_claiming(8192, 16))
            .assert_refused(&["error: out of memory"]);
    }
}
