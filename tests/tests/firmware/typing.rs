//! Slips of a person who types at the console, and what the console does about them.

use crate::JUMP;
use crate::console::{DISCARDING, JUMPED, lines, output};

const DISCARDED: &str = "note: that was no command, so it was discarded; try `help`";

#[test]
fn backspace_takes_back_a_character_anywhere_in_a_command_a_case_or_a_map() {
    for typed in [format!("route jump\r{JUMP}"), "path king\r\nS.#\r\n..G\r\n\r\n".into()] {
        let right = lines(&typed);
        assert!(right.last().unwrap().starts_with("answer: "));
        for cut in (0..typed.len()).filter(|&cut| !typed[..=cut].ends_with("\r\n")) {
            let (before, after) = typed.split_at(cut);
            for slip in ["x\x7f", "7 \x08\x08", "벽\x7f", "\x1b[A\x7f\x7f\x7f"] {
                assert_eq!(lines(&format!("{before}{slip}{after}")), right, "{slip:?} at {cut}");
            }
        }
    }
}

#[test]
fn backspace_stops_at_the_start_of_the_line_and_outlasts_a_pause() {
    assert_eq!(lines("jump\r0\r\x7f\x7f2 1\r0 0\r"), ["answer: 1 moves=1"]);
    assert_eq!(lines("jump\r0\r2 1\r0 1~\x7f0\r")[1..], ["answer: 1 moves=1"]);
}

#[test]
fn backspace_past_its_reach_is_an_error() {
    let row = ".".repeat(100);
    let erased = "\x7f".repeat(98);
    assert_eq!(lines(&format!("path\r{row}{erased}\r\r")), ["map: SG", "answer: 1 moves=1"]);
    assert_eq!(
        lines(&format!("path\r {row}\x7f\r\r")),
        ["error: Backspace works only in a line of up to 100 bytes", DISCARDING]
    );
}

#[test]
fn echo_rubs_out_what_is_erased_and_shows_the_line_again_after_a_note() {
    assert_eq!(
        lines("echo on\r\x7fjunp\x7f\x7fmp\r0\r1 1\r1~\x7f0\r")[1..],
        [
            "junp\x08 \x08\x08 \x08mp",
            "0",
            "1 1",
            "1",
            "note: waiting for row 1 of 1; Enter ends the line, and Ctrl-D the input",
            "1\x08 \x080",
            "answer: 0 moves=0"
        ]
    );
}

#[test]
fn the_checksum_covers_a_command_as_edited_and_its_text_as_sent() {
    let reply = "answer: 0 moves=0 crc=";
    let text = "0\r1 1\r1\x7f0\r";
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let crc = crc.checksum(format!("jump\r{text}{reply}").as_bytes());
    assert_eq!(output(&format!("jumo\x7fp\r{text}")), format!("{reply}{crc:08x}\r\n"));
}

#[test]
fn each_typo_after_an_error_gets_a_note_and_a_paste_gets_one() {
    assert_eq!(lines("?\r~hlep\r~ \r~hl~ep\r~~")[1..], [DISCARDING, DISCARDED, DISCARDED]);
    assert_eq!(lines("path\rS.x..G\r~")[1..], [DISCARDING]);
    assert_eq!(lines(&format!("{JUMP}{JUMP}~jump\r{JUMP}"))[1..], [DISCARDING, DISCARDED, JUMPED]);
    assert_eq!(lines("?\recho o~ff\r~")[1..], [DISCARDING, "note: echo is off"]);
}
