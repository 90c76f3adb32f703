//! Marks and mazes in pictures.

use gridhop_tests::cli::{Run, run};
use image::{ImageFormat, Rgb, RgbImage};

use crate::images::{encoded, png};

/// From gap to gap it takes 12 moves inside, and 10 round the outside.
const MAZE: &str = "#.#.### #.#...# #.###.# #.....# #######";

/// Rows with spaces between them, at `zoom` pixels a symbol, within a white `margin`.
fn picture(rows: &str, margin: u32, zoom: u32) -> RgbImage {
    let rows: Vec<_> = rows.split(' ').map(str::as_bytes).collect();
    let side = |len: usize| len as u32 * zoom + 2 * margin;
    RgbImage::from_fn(side(rows[0].len()), side(rows.len()), |x, y| {
        let index = |at: u32| (at.wrapping_sub(margin) / zoom) as usize;
        Rgb(match rows.get(index(y)).and_then(|row| row.get(index(x))) {
            Some(b'#') => [0, 0, 0],
            Some(b'g') => [34, 177, 76],
            Some(b'r') => [237, 28, 36],
            Some(b'b') => [0, 0, 200],
            _ => [255, 255, 255],
        })
    })
}

fn solve(line: &str, rows: &str, margin: u32) -> Run {
    run(&format!("{line} --format png"), png(picture(rows, margin, 1)))
}

#[test]
fn a_maze_is_solved_from_gap_to_gap_inside_whatever_its_margin() {
    for margin in 0..4 {
        for command in ["path", "jump", "path --break 0"] {
            assert_eq!(solve(command, MAZE, margin).success(), "12\n", "{command} {margin}");
        }
        let ends = format!("--from {margin},{} --to {margin},{}", margin + 1, margin + 3);
        assert_eq!(solve(&format!("path {ends}"), MAZE, margin).success(), "12\n");
    }
    assert_eq!(solve("path --from 0,2 --to 1,4", MAZE, 1).success(), "3\n", "an end is outside");
}

#[test]
fn a_wide_gap_is_any_of_its_cells() {
    let hall = "#...####### #.........# #.........# #.........# #######...#";
    assert_eq!(solve("path", hall, 2).success(), "8\n");
    assert_eq!(solve("path --radius 1", hall, 2).success(), "10\n");
    assert_eq!(solve("jump --jumps 1", hall, 2).success(), "6\n");
    assert_eq!(solve("jump --min-budget", hall, 2).success(), "0\n");
    assert!(solve("jump --jumps 1 --route", hall, 2).success().contains("  jump "));
}

#[test]
fn lines_may_stick_out_of_the_outer_wall() {
    let mut image = picture(MAZE, 3, 5);
    let plain = run("path", png(image.clone())).success();
    for (x, y) in [(2, 3), (3, 2), (38, 27), (20, 28)] {
        image.put_pixel(x, y, Rgb([0; 3]));
    }
    assert_eq!((&*plain, &*run("path", png(image)).success()), ("52\n", "52\n"));
}

#[test]
fn a_round_maze_is_a_maze() {
    let symbol = |row: i32, col: i32| {
        let is_ring = (18 * 18..20 * 20).contains(&(row * row + col * col));
        let is_bar = row == 0 && (-19..10).contains(&col);
        if is_ring && col != 0 || is_bar { '#' } else { '.' }
    };
    let rows: Vec<String> =
        (-22..=22).map(|row| (-22..=22).map(|col| symbol(row, col)).collect()).collect();
    assert_eq!(solve("path", &rows.join(" "), 0).success(), "58\n");
}

#[test]
fn a_maze_with_another_number_of_gaps_needs_its_ends() {
    for (top, gaps) in [("#######", "0 gaps"), ("#.#####", "1 gap"), ("#.#.#.#", "3 gaps")] {
        let maze = MAZE.replacen("#.#.###", top, 1);
        solve("path", &maze, 1).assert_refused(&[gaps, "--from and --to"]);
        assert_eq!(solve("path --from 2,2 --to 2,4", &maze, 1).success(), "10\n");
    }
}

#[test]
fn mere_obstacles_are_crossed_from_corner_to_corner() {
    for rows in [
        "##### ##### ##### ##### #####",
        "##### #...# #...# #...# #...#",
        "##.## ##.## ##.## ##.## ##.##",
        "#...# ..#.. .#.#. ..#.. #...#",
        "..... ..... ..... ..... .....",
        "..r.. ..... ..... ..... .....",
        "g...r ..... ..b.. ..... .....",
    ] {
        assert_eq!(solve("path", rows, 1).success(), "12\n", "{rows}");
    }
}

#[test]
fn a_green_and_a_red_patch_are_the_ends() {
    let yard = "gg#r. gg#.. .....";
    for command in ["path", "jump"] {
        assert_eq!(solve(command, yard, 0).success(), "5\n");
        assert_eq!(solve(command, &MAZE.replacen("#.#.#", "#g#r#", 1), 2).success(), "12\n");
    }
    assert_eq!(solve("path --to 2,0", yard, 0).success(), "1\n");
    assert_eq!(solve("path", "g.###.r ..#.#.. ..###..", 1).success(), "8\n");
    solve("path", "g.r.r", 0).assert_refused(&["1 green and 2 red", "--from and --to"]);
    solve("path", &format!(".g.r... {MAZE}"), 1).assert_refused(&["outside the maze"]);
}

#[test]
fn marks_and_gaps_survive_a_jpeg() {
    for maze in [MAZE.into(), MAZE.replacen("#.#...#", "#g#r..#", 1)] {
        let image = picture(&maze, 11, 10);
        let cost = |file| run("path", file).success().trim().parse::<i32>().unwrap();
        let (exact, lossy) = (cost(png(image.clone())), cost(encoded(image, ImageFormat::Jpeg)));
        assert!(exact > 50 && (exact - lossy).abs() <= 4, "{exact} {lossy}");
    }
}

#[test]
fn the_image_of_a_ros_map_is_no_maze() {
    let room = "P2 5 5 255  254 254 254 254 254  254 0 0 0 254  254 0 254 0 254  254 0 0 0 254  \
                254 254 254 254 254";
    let folder = gridhop_tests::cli::Folder::with(&[
        ("a.pgm", room),
        ("b.pgm", &room.replace("254", "255")),
        ("b.yaml", "image: b.pgm\nfree_thresh: 0.2"),
    ]);
    assert_eq!(folder.run("path a.pgm b.yaml").success(), "8\n8\n");
    folder.run("path b.pgm").assert_refused(&["0 gaps"]);
}
