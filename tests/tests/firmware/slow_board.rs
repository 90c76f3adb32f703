//! The client against a board that takes bytes more slowly than the line brings them.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::time::Duration;

use gridhop::generate::{Recipe, Shape};
use gridhop::port::{Client, Wire};
use gridhop_core::Size;
use gridhop_core::judge::Problem;
use gridhop_tests::console::{self, LOSS};
use gridhop_tests::oracle;

/// Ten bits at 115200 baud.
const BYTE_TIME: Duration = Duration::from_nanos(86_806);
const RING_LEN: u32 = 256;

/// Time is only counted here: nothing waits.
#[derive(Default)]
struct SlowBoard {
    time_per_byte: Duration,
    /// How long the bytes in the ring will take.
    backlog: Duration,
    received: Vec<u8>,
    replies: VecDeque<u8>,
    failed_tries: u32,
}

impl Wire for &mut SlowBoard {
    fn send(&mut self, bytes: &[u8], _: Duration) -> io::Result<()> {
        for &byte in bytes {
            self.rest(BYTE_TIME);
            if self.backlog < RING_LEN * self.time_per_byte {
                self.backlog = self.backlog.saturating_add(self.time_per_byte);
                self.received.push(byte);
            } else {
                self.received.push(LOSS);
            }
        }
        Ok(())
    }

    fn receive(&mut self, buffer: &mut [u8], _: Duration) -> io::Result<usize> {
        let received = std::mem::take(&mut self.received);
        self.failed_tries += u32::from(received.contains(&LOSS));
        self.replies.extend(console::run(&received));
        self.backlog = Duration::ZERO;
        self.replies.read(buffer)
    }

    fn rest(&mut self, time: Duration) {
        self.backlog = self.backlog.saturating_sub(time);
    }
}

#[test]
fn a_board_at_half_the_speed_of_the_line_gets_the_longest_case_on_the_second_try() {
    let size = Size { rows: 100, cols: 100 };
    let case = Recipe { density: 100, ..Recipe::new(Problem::Climb, Shape::Random, size, 230) };
    let case = case.case();
    for (time_per_byte, failed_tries) in [(BYTE_TIME, 0), (2 * BYTE_TIME, 1)] {
        let mut board = SlowBoard { time_per_byte, ..SlowBoard::default() };
        let mut client = Client::connect(&mut board, Duration::from_secs(60), 0).unwrap();
        assert_eq!(client.answer(&case, false).unwrap().moves, oracle::moves(&case));
        assert_eq!(board.failed_tries, failed_tries);
    }
}
