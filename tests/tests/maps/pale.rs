//! Pictures with pale parts, and `--threshold`.

use gridhop_tests::cli::{Folder, run};
use image::imageops::{FilterType, resize};
use image::{ImageFormat, Rgb, RgbImage};

use crate::images::{encoded, png};

const WHITE: Rgb<u8> = Rgb([255; 3]);
const BLACK: Rgb<u8> = Rgb([0; 3]);
/// Along the top row. Round the line, it takes 40 + 2 × 30 moves.
const ACROSS: &str = "path --to 0,40";

/// A line down from the top, and a black block that is in no route's way.
fn picture(line: Rgb<u8>, paper: Rgb<u8>, block_rows: u32) -> RgbImage {
    RgbImage::from_fn(41, 40 + block_rows, |x, y| match y {
        40.. => BLACK,
        ..30 if x == 20 => line,
        _ => paper,
    })
}

#[test]
fn a_pale_line_needs_a_threshold_and_the_message_gives_both() {
    for (line, block_rows) in
        [([128; 3], 0), ([160; 3], 5), ([221; 3], 5), ([245; 3], 0), ([173, 216, 230], 5)]
    {
        let file = png(picture(Rgb(line), WHITE, block_rows));
        let refusal = run(ACROSS, &file);
        refusal.assert_refused(&["30 pixels", "--threshold 128 for floor"]);
        let advised = refusal.stderr.split("--threshold ").nth(1).unwrap().split(' ').next();
        let answer = |grey| run(&format!("{ACROSS} --threshold {grey}"), &file).success();
        assert_eq!([answer(advised.unwrap()), answer("128")], ["100\n", "40\n"], "{line:?}");
    }
}

#[test]
fn a_long_pale_line_counts_however_much_else_is_black() {
    let long = resize(&picture(Rgb([200; 3]), WHITE, 200), 41, 720, FilterType::Nearest);
    run(ACROSS, png(long)).assert_refused(&["--threshold"]);
}

#[test]
fn a_pixel_at_the_threshold_is_free() {
    for (threshold, answer) in [(90, "2\n"), (91, "-1\n")] {
        let line = format!("jump --format pgm --threshold {threshold}");
        assert_eq!(run(&line, "P2 3 1 255 255 90 255").success(), answer);
    }
}

#[test]
fn soft_edges_grey_paper_and_the_noise_of_a_jpeg_need_none() {
    let sharp = picture(BLACK, WHITE, 0);
    let enlarged = |filter| png(resize(&sharp, 41 * 6, 40 * 6, filter));
    assert_eq!(run(ACROSS, encoded(sharp.clone(), ImageFormat::Jpeg)).success(), "100\n");
    assert_eq!(run(ACROSS, png(picture(BLACK, Rgb([190; 3]), 0))).success(), "100\n");
    for filter in [FilterType::Triangle, FilterType::Lanczos3] {
        let moves: u32 = run("path --to 0,245", enlarged(filter)).success().trim().parse().unwrap();
        assert!(moves.abs_diff(245 + 2 * 180) <= 2, "{moves}");
    }
}

#[test]
fn the_greys_of_ros_need_none_but_may_have_one() {
    let image = "P2 3 1 255 254 205 254";
    assert_eq!(run("path", image).success(), "2\n");
    let shut = run("path --threshold 206", image);
    assert_eq!((&*shut.stdout, &*shut.stderr), ("-1\n", ""));
}

#[test]
fn a_threshold_is_refused_where_it_would_do_nothing() {
    let yaml = "image: a.pgm\nfree_thresh: 0.2";
    let folder = Folder::with(&[("a.pgm", "P2 1 1 9 9"), ("a.yaml", yaml), ("a.grid", "..")]);
    for line in ["path a.pgm --costs", "path a.yaml", "path a.grid", "jump"] {
        folder.run(&format!("{line} --threshold 200")).assert_refused(&["--threshold"]);
    }
}
