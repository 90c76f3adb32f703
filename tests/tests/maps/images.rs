//! Images and ROS maps.

use std::io::Cursor;

use crc::{CRC_32_ISO_HDLC, Crc};
use gridhop::read::Input;
use gridhop::read::maps::{self, Format, Options};
use gridhop_core::judge::Problem::{Climb, Jump};
use gridhop_tests::cli::Folder;
use image::{DynamicImage, GrayAlphaImage, GrayImage, ImageBuffer, ImageFormat, Luma, RgbImage};

use crate::fixtures::{NA, assert_refused, csv, heights, load, saved_forms, walls};

const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

pub fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    encoded(image, ImageFormat::Png)
}

pub fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A grey PNG whose header says otherwise than its 8-bit pixels, 1 by 1.
pub fn png_claiming(side: u32, depth: u8) -> Vec<u8> {
    let mut file = png(GrayImage::new(1, 1));
    file[16..24].copy_from_slice(&[side.to_be_bytes(); 2].concat());
    file[24] = depth;
    let crc = CRC.checksum(&file[12..29]);
    file[29..33].copy_from_slice(&crc.to_be_bytes());
    file
}

/// A BMP and a JPEG of one pixel, whose headers claim more.
#[cfg(target_os = "linux")]
pub fn others_claiming(side: u32) -> [Vec<u8>; 2] {
    let [mut bmp, mut jpeg] =
        [ImageFormat::Bmp, ImageFormat::Jpeg].map(|format| encoded(RgbImage::new(1, 1), format));
    bmp[18..26].copy_from_slice(&[side.to_le_bytes(); 2].concat());
    let frame = jpeg.windows(2).position(|mark| mark == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..][..4].copy_from_slice(&[(side as u16).to_be_bytes(); 2].concat());
    [bmp, jpeg]
}

fn chunk(kind: &[u8], data: &[u8]) -> Vec<u8> {
    let body = [kind, data].concat();
    [&(data.len() as u32).to_be_bytes()[..], &body, &CRC.checksum(&body).to_be_bytes()].concat()
}

/// A PNG that claims the most pixels at 64 bits each, after a colour profile of 500 MB of zeros.
#[cfg(target_os = "linux")]
pub fn png_with_huge_profile() -> Vec<u8> {
    // In deflate's fixed codes: a zero, and then eight copies of 258 bytes for each 13 bytes.
    let copies = [0x05, 0xa3, 0x60, 0x14, 0x8c, 0x82, 0x51, 0x30, 0x0a, 0x46, 0xc1, 0x28, 0x18];
    let repeats = 250_000;
    let adler = (((1 + 258 * (8 * repeats + 1)) % 65521) << 16 | 1_u32).to_be_bytes();
    let copies = copies.repeat(repeats as usize);
    let profile = [&b"a\0\0\x78\x01\x63\x18"[..], &copies, &[0x05, 0x00], &adler].concat();
    let grey = png(GrayImage::new(1, 1));
    let header = chunk(b"IHDR", &[0, 0, 32, 0, 0, 0, 32, 0, 16, 6, 0, 0, 0]);
    [&grey[..8], &header, &chunk(b"iCCP", &profile), &grey[33..]].concat()
}

/// A PNG of one pixel, which has the first colour of `palette`.
fn png_with_palette(palette: &[u8]) -> Vec<u8> {
    let grey = png(GrayImage::new(1, 1));
    let header = chunk(b"IHDR", &[0, 0, 0, 1, 0, 0, 0, 1, 8, 3, 0, 0, 0]);
    [&grey[..8], &header, &chunk(b"PLTE", palette), &grey[33..]].concat()
}

fn samples() -> [Vec<u8>; 4] {
    let pixels = [10, 127, 128, 255];
    [
        [&b"P5\n# made by hand\n2 2\n255\n"[..], &pixels].concat(),
        [&b"P5\r\n2 2\r\n255\r\n"[..], &pixels].concat(),
        png(GrayImage::from_raw(2, 2, pixels.into()).unwrap()),
        png(RgbImage::from_raw(2, 2, pixels.map(|grey| [grey; 3]).concat()).unwrap()),
    ]
}

#[test]
fn dark_is_a_wall_and_a_value_is_a_height() {
    for file in samples().into_iter().chain(saved_forms("P2\n2 2\n255\n10 127\n128 255\n")) {
        assert_eq!(load(Jump, Format::Image, &file), Ok(walls("## ..")));
        assert_eq!(load(Climb, Format::Image, &file), Ok(heights(&[[10, 127], [128, 255]])));
    }
}

#[test]
fn a_netpbm_comment_stands_in_the_header_and_is_never_taken_for_pixels() {
    for file in [
        &b"P2 2 1 255# a\n 35 200"[..],
        b"P5 # a\n2 1\n# b\n255\n#\xc8",
        b"P5 2 1 255#a\n\n#\xc8",
        b"P5 2 1 255\n#\xc8\n",
        b"P3 2 1 255 35 35 35 200 200 200",
        b"P6 2 1 255\n###\xc8\xc8\xc8",
    ] {
        assert_eq!(load(Climb, Format::Image, file), Ok(heights(&[[35, 200]])), "{file:?}");
    }
    assert_refused(Climb, Format::Image, b"P5 2 1 255\n# a\n#\xc8", "holds more pixels than");
    assert_refused(Climb, Format::Image, "P2 2 1 255\n# a\n35 200", "damaged");
    assert_eq!(load(Climb, Format::Image, "P5 3 1 255\n#\na"), Ok(heights(&[[35, 10, 97]])));
}

fn corner() -> GrayImage {
    GrayImage::from_raw(3, 2, vec![255, 0, 0, 255, 255, 255]).unwrap()
}

#[test]
fn each_type_is_read_by_its_extension_and_as_a_ros_image() {
    let folder = Folder::with(&[]);
    for (name, file) in [
        ("a.bmp", encoded(corner(), ImageFormat::Bmp)),
        ("a.JPG", encoded(corner(), ImageFormat::Jpeg)),
        ("a.pbm", b"P1 3 2 011\n000".into()),
        ("b.pbm", b"P4 3 2\n\x60\0".into()),
        ("a.ppm", b"P3 3 2 1  1 1 1 1 0 0 0 0 0  1 1 1 1 1 1 1 1 1".into()),
    ] {
        assert_eq!(load(Jump, Format::Image, &file), Ok(walls(".## ...")), "{name}");
        assert!(load(Jump, Format::Image, &file[..file.len() - 2]).is_err(), "{name}");
        folder.write(name, file);
        folder.write("a.yaml", YAML.replace("map.pgm", name));
        assert_eq!(folder.run(&format!("jump {name} a.yaml")).success(), "3\n3\n");
    }
    folder.write("a.tiff", b"II*\0\x08\0\0\0");
    folder
        .run("jump a.tiff")
        .assert_refused(&["a TIFF image", ".asc if it holds heights or costs"]);
    folder.run("climb a.pbm --min-budget").assert_refused(&["8 or 16 bits"]);
}

#[test]
fn a_jpeg_is_turned_as_viewers_show_it() {
    let exif =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let plain = encoded(corner(), ImageFormat::Jpeg);
    let turned = [&plain[..2], exif, &plain[2..]].concat();
    assert_eq!(load(Jump, Format::Image, &turned), Ok(walls(".. .# .#")));
    // nav2 turns no image.
    let folder = Folder::with(&[("a.yaml", YAML)]);
    folder.write("map.pgm", turned);
    assert_eq!(folder.run("path a.yaml --to 1,2").success(), "3\n");
}

#[test]
fn heights_are_not_stretched_to_the_range_of_the_image() {
    let deep = ImageBuffer::<Luma<u16>, _>::from_raw(2, 1, vec![258, 65535]).unwrap();
    for (file, row) in [
        (png(deep), [258, 65535]),
        (b"P5 2 1 1000 \x01\x02\x03\xe8".into(), [258, 1000]),
        (b"P2 2 1 15 7 8".into(), [7, 8]),
    ] {
        assert_eq!(load(Climb, Format::Image, &file), Ok(heights(&[row])));
        assert_eq!(load(Jump, Format::Image, &file), Ok(walls("#.")));
    }
}

#[test]
fn every_sample_of_a_netpbm_keeps_its_value_whatever_the_greatest() {
    for white in [1, 2, 100, 254, 255, 256, 1000, 4095, 40_000, 65_534] {
        let samples: Vec<_> =
            (0..8000).map(|nth| (white - nth % (white + 1)).to_string()).collect();
        let grid = load(Climb, Format::Image, format!("P2 8000 1 {white} {}", samples.join(" ")));
        assert_eq!(csv(&grid.unwrap()), samples.join(",") + "\n", "{white}");
    }
}

#[test]
fn a_transparent_pixel_is_free_or_has_no_height() {
    let file = png(GrayAlphaImage::from_raw(2, 1, vec![9, 0, 9, 255]).unwrap());
    assert_eq!(load(Jump, Format::Image, &file), Ok(walls(".#")));
    assert_eq!(load(Climb, Format::Image, &file), Ok(heights(&[[NA, 9]])));
}

#[test]
fn what_holds_no_plain_heights_is_refused() {
    let coloured = png(RgbImage::from_raw(2, 1, vec![5, 5, 5, 9, 0, 0]).unwrap());
    assert_refused(Climb, Format::Image, coloured, "the pixel at 0,1 has colour");
    assert_refused(Climb, Format::Image, png_claiming(1, 4), "8 or 16 bits");
    for file in [&b"P2 2 1 15 7 16"[..], b"P5 2 1 15 \x07\x10", b"P5 1 1 256 \x01\x01"] {
        assert_refused(Climb, Format::Image, file, "a pixel is above the header's greatest value");
    }
    assert_refused(
        Climb,
        Format::Image,
        "P2 2 1 15 7 8 9",
        "more pixels than the 1 row by 2 columns",
    );
}

#[test]
fn an_image_that_is_cut_short_is_refused() {
    for file in samples() {
        // A PNG ends in checksums and end marks, which hold no pixel.
        let end = file.len() - if file.starts_with(b"P5") { 0 } else { 24 };
        for len in 0..end {
            assert!(load(Jump, Format::Image, &file[..len]).is_err(), "{:?}", &file[..len]);
        }
    }
}

#[test]
fn a_palette_holds_up_to_256_whole_colours() {
    for len in 0..800 {
        let file = png_with_palette(&vec![7; len]);
        if len % 3 == 0 && (3..=768).contains(&len) {
            assert_eq!(load(Climb, Format::Image, file), Ok(heights(&[[7]])));
        } else {
            assert_refused(Climb, Format::Image, file, "damaged");
        }
    }
}

const YAML: &str = "image: map.pgm\nresolution: 0.05\norigin: [-1.0, -1.0, 0]\nnegate: 0\n\
                    occupied_thresh: 0.65\nfree_thresh: 0.196\n";
const PIXELS: &str = "P2 5 1 255 0 204 205 206 254";

#[test]
fn a_ros_map_frees_the_pixels_up_to_its_threshold() {
    let folder = Folder::with(&[("map.pgm", PIXELS)]);
    for (old, new, row) in [
        ("", "", "###.."),
        ("0.196", "0.25", "#...."),
        ("0.196", "'0.2'", "#...."),
        ("free_thresh", "FREE_THRESH", "###.."),
        ("0]", ".nan]\nresolution: .inf", "###.."),
        ("0.196\n", "0.196\n---\n", "###.."),
        ("free_thresh: 0.196", "a: &low 0.25\nb: {c: [1, [2]]}\nfree_thresh: *low", "#...."),
        ("negate: 0", "negate: ~\nnote: 1\nnote: 2", "###.."),
        ("negate: 0", "negate: 1", ".####"),
        ("negate: 0", "negate: True\nmode: scale", ".####"),
        ("negate: 0", "mode: scale", "#...."),
        ("image", "%YAML:1.0\nimage", "###.."),
        ("image", "%YAML:1.0\n---\nimage", "###.."),
    ] {
        for bytes in saved_forms(&YAML.replace(old, new)) {
            let input = Input { folder: folder.path().into(), ..Input::from_bytes("a", bytes) };
            let file = maps::load(input, None, &Options::new(Jump));
            assert_eq!(file.unwrap().map.grid, walls(row), "{new}");
        }
    }
}

#[test]
fn unknown_cells_that_are_free_get_a_note() {
    let loose = YAML.replace("0.196", "0.25");
    let pixels = "P2 4 1 255 254 205 205 254";
    let folder = Folder::with(&[("map.pgm", pixels), ("a.yaml", &loose), ("b.yaml", YAML)]);
    for (file, way_out) in [("a.yaml", "set free_thresh to 0.196"), ("map.pgm", "YAML file")] {
        let run = folder.run(&format!("jump {file}"));
        assert!(run.stderr.contains("has 2 cells") && run.stderr.contains(way_out), "{run:?}");
        assert_eq!(run.success(), "3\n");
    }
    let run = folder.run("jump b.yaml");
    assert_eq!((&*run.stdout, &*run.stderr), ("-1\n", ""));
}

#[test]
fn a_ros_image_is_found_beside_its_description() {
    let folder = Folder::with(&[("lab/map.pgm", PIXELS), ("lab/map.YML", YAML)]);
    assert_eq!(folder.run("jump lab/map.YML --from 0,3").success(), "1\n");
}

#[test]
fn a_damaged_ros_map_is_refused_with_the_cause() {
    for (old, new, words) in [
        ("free_thresh: 0.196\n", "", "free_thresh"),
        ("0.196", "19.6", "free_thresh is `19.6`"),
        ("0.196", "0.7", "swapped"),
        ("0.196", "", "free_thresh is missing or empty"),
        ("map.pgm", "", "image is missing or empty"),
        ("negate: 0", "negate: 2", "negate is `2`"),
        ("negate: 0", "mode: raw", "mode is `raw`"),
        ("map.pgm", "gone.pgm", "cannot open gone.pgm"),
        ("0]", "", "line"),
        ("map.pgm", "[map.pgm]", "image must be a single value"),
        ("negate: 0", "---", "2 YAML documents"),
        ("negate: 0", "a: &a [*a]", "within its own anchor"),
        ("negate: 0", &format!("a:\n{}", "- ".repeat(20_000)), "levels deep"),
        ("negate: 0", "free_thresh: 0.3", "free_thresh"),
    ] {
        let folder = Folder::with(&[("map.pgm", PIXELS), ("map.yaml", &YAML.replace(old, new))]);
        folder.run("jump map.yaml").assert_refused(&["map.yaml", words]);
    }
}

#[test]
fn a_scale_map_is_free_below_an_occupancy_of_99() {
    let yaml = "image: a.pgm\nmode: scale\nfree_thresh: 0\noccupied_thresh: 1\n";
    let folder = Folder::with(&[("a.pgm", "P2 4 1 100 100 2 1 0"), ("a.yaml", yaml)]);
    assert_eq!(folder.run("path a.yaml --to 0,1").success(), "1\n");
    folder.run("path a.yaml --to 0,2").assert_refused(&["is 99% occupied"]);
    folder.run("path a.yaml --to 0,3").assert_refused(&["is on a wall"]);
}

#[test]
fn a_ros_map_weighs_colour_by_luma() {
    // Their means are equal, but the yellow is light and the magenta dark.
    let pixels = "P3 3 1 255  254 254 254  255 255 0  255 0 255";
    let folder = Folder::with(&[("map.pgm", pixels), ("a.yaml", YAML)]);
    assert_eq!(folder.run("path a.yaml --to 0,1").success(), "1\n");
    folder.run("path a.yaml --to 0,2").assert_refused(&["--to 0,2 is in unknown space"]);
}

#[test]
fn unknown_space_is_shut_but_has_no_margin() {
    let pixels = "P2 7 1 255 205 254 254 254 254 254 0";
    let folder = Folder::with(&[("map.pgm", pixels), ("a.yaml", YAML)]);
    let run = |flags| folder.run(&format!("path a.yaml --radius 1 --from 0,1 {flags}"));
    assert!(run("--to 0,4 --draw").success().contains("█ wall  / unknown"));
    assert_eq!(run("--to 0,4").success(), "3\n");
    run("--to 0,5").assert_refused(&["within --radius"]);
    run("--to 0,0").assert_refused(&["is in unknown space"]);
}

#[test]
fn a_no_break_space_hides_no_key_of_a_ros_map() {
    for negate in ["negate:\u{a0}1", "negate\u{a0}: 1", "\u{a0}negate: 1\u{a0}"] {
        let yaml = format!("image: a.pgm\n{negate}\nfree_thresh: 0.2\n");
        let folder = Folder::with(&[("a.pgm", "P2 3 1 255 0 0 0"), ("a.yaml", &yaml)]);
        assert_eq!(folder.run("path a.yaml").success(), "2\n", "{negate:?}");
    }
}
