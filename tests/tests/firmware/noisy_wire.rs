//! A serial line that damages bytes both ways, with the real console at its far end.
//!
//! The console has a thread, but the two ends take turns to hold the line, so a seed gives one
//! history and nothing waits for a clock.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use std::{io, thread};

use embedded_io::{ErrorKind, ErrorType, Read, Write};
use gridhop::port::Wire;
use gridhop_demo::NoLed;
use gridhop_tests::console;

/// Shorter than a board's ring, so that one greeting overruns it.
const RING_LEN: usize = 16;

#[derive(Debug, Default)]
pub struct Damage {
    /// Bytes dropped, flipped and inserted.
    pub to_board: [u32; 3],
    pub from_board: [u32; 3],
    pub overruns: u32,
}

impl Damage {
    pub fn total(&self) -> u32 {
        self.to_board.iter().chain(&self.from_board).sum::<u32>() + self.overruns
    }
}

pub struct Line {
    random: fastrand::Rng,
    /// One byte in this many is damaged.
    pub rarity: u32,
    pub damage: Damage,
    /// What the board wrote, before any damage.
    pub written: Vec<u8>,
    /// `None` is an overrun.
    to_board: VecDeque<Option<u8>>,
    from_board: VecDeque<u8>,
    /// For how many more of the client's timeouts a search runs.
    searching: u32,
}

pub fn damaged(
    byte: u8,
    random: &mut fastrand::Rng,
    rarity: u32,
    counts: &mut [u32; 3],
) -> Vec<u8> {
    if random.u32(..rarity) > 0 {
        return vec![byte];
    }
    let kind = random.usize(..3);
    counts[kind] += 1;
    // The lowest bit and digits are favoured, because they leave a text that still parses.
    let (bit, extra) =
        if random.bool() { (0, random.u8(b'0'..=b'9')) } else { (random.u8(..8), random.u8(..)) };
    [vec![], vec![byte ^ 1 << bit], vec![extra, byte]][kind].clone()
}

#[derive(Clone)]
pub struct SharedLine(Arc<Mutex<Line>>);

impl SharedLine {
    pub fn get(&self) -> MutexGuard<'_, Line> {
        self.0.lock().unwrap()
    }
}

/// Either end of the line.
pub struct End {
    pub line: SharedLine,
    give_turn: Sender<()>,
    take_turn: Receiver<()>,
}

impl End {
    /// The client's end of a line that is clean until its `rarity` is lowered.
    pub fn to_new_board(seed: u64) -> Self {
        let line = SharedLine(Arc::new(Mutex::new(Line {
            random: fastrand::Rng::with_seed(seed),
            rarity: u32::MAX,
            damage: Damage::default(),
            written: Vec::new(),
            to_board: VecDeque::new(),
            from_board: VecDeque::new(),
            searching: 0,
        })));
        let ((to_board, from_client), (to_client, from_board)) = (channel(), channel());
        let board = Self { line: line.clone(), give_turn: to_client, take_turn: from_client };
        thread::spawn(move || board.take_turn.recv().map(|()| console::serve(board, NoLed)));
        Self { line, give_turn: to_board, take_turn: from_board }
    }

    /// Returns false if the other end has gone.
    fn let_other_end_run(&self) -> bool {
        self.give_turn.send(()).is_ok() && self.take_turn.recv().is_ok()
    }
}

impl Wire for End {
    fn send(&mut self, bytes: &[u8], _: Duration) -> io::Result<()> {
        let Line { random, rarity, damage, to_board, searching, .. } = &mut *self.line.get();
        for byte in
            bytes.iter().flat_map(|&byte| damaged(byte, random, *rarity, &mut damage.to_board))
        {
            if *searching == 0 || to_board.len() < RING_LEN {
                to_board.push_back(Some(byte));
            } else if to_board.back() != Some(&None) {
                to_board.push_back(None);
                damage.overruns += 1;
            }
        }
        Ok(())
    }

    fn receive(&mut self, buffer: &mut [u8], _: Duration) -> io::Result<usize> {
        let board_can_run = {
            let mut line = self.line.get();
            line.searching = line.searching.saturating_sub(1);
            line.searching == 0 && line.from_board.is_empty()
        };
        assert!(!board_can_run || self.let_other_end_run(), "the console has panicked");
        match io::Read::read(&mut self.line.get().from_board, buffer)? {
            0 => Err(io::ErrorKind::TimedOut.into()),
            len => Ok(len),
        }
    }

    fn rest(&mut self, _: Duration) {}
}

impl ErrorType for End {
    type Error = ErrorKind;
}

impl Read for End {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        while self.line.get().to_board.is_empty() {
            if !self.let_other_end_run() {
                return Ok(0);
            }
        }
        buffer[0] = self.line.get().to_board.pop_front().flatten().ok_or(ErrorKind::InvalidData)?;
        Ok(1)
    }
}

impl Write for End {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        // Now and then a search outlasts the client's timeout, and its answer comes stale.
        let is_slow = bytes.starts_with(b"answer") && self.line.get().random.u32(..20) == 0;
        if is_slow {
            self.line.get().searching = 3;
            self.let_other_end_run();
        }
        let Line { random, rarity, damage, from_board, written, .. } = &mut *self.line.get();
        written.extend(bytes);
        for &byte in bytes {
            from_board.extend(damaged(byte, random, *rarity, &mut damage.from_board));
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}
