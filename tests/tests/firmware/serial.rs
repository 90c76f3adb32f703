//! The adapters that a port builds its serial line from. QEMU never reports a loss.

use std::collections::VecDeque;
use std::thread;

use embedded_hal::delay::DelayNs;
use embedded_hal_nb::{nb, serial};
use embedded_io::{ErrorKind, Read, Write};
use gridhop_demo::TICKS_PER_SECOND;
use gridhop_demo::serial::{Io, Lost, ReceiveBuffer, with_delay, with_tick};

#[test]
fn it_holds_256_bytes_and_takes_nothing_after_a_loss_until_that_is_read() {
    let buffer = ReceiveBuffer::new();
    assert_eq!((0..1000).take_while(|_| buffer.try_push(|| Some(Ok(7)))).count(), 256);
    assert_eq!(buffer.pop(), Some(Ok(7)));
    assert!(buffer.try_push(|| Some(Err(Lost))));
    (0..255).for_each(|_| assert_eq!(buffer.pop(), Some(Ok(7))));
    assert!(!buffer.try_push(|| Some(Ok(8))));
    assert_eq!([buffer.pop(), buffer.pop()], [Some(Err(Lost)), None]);
    assert!(buffer.try_push(|| None));
    assert_eq!(buffer.pop(), None);
}

#[test]
fn bytes_and_losses_come_out_in_order() {
    static BUFFER: ReceiveBuffer = ReceiveBuffer::new();
    let sent = || (0..50_000_u32).map(|nth| if nth % 701 == 0 { Err(Lost) } else { Ok(nth as u8) });
    thread::spawn(move || {
        for mut item in sent().map(Some) {
            while !BUFFER.try_push(|| item.take()) {
                thread::yield_now();
            }
        }
    });
    let received = std::iter::repeat_with(|| BUFFER.pop().ok_or_else(thread::yield_now)).flatten();
    assert!(received.take(sent().count()).eq(sent()));
}

/// A UART with the traits of both crates. `None` is a framing error.
#[derive(Default)]
struct Uart {
    received: VecDeque<Option<u8>>,
    sent: Vec<u8>,
    is_sending: bool,
}

impl Uart {
    fn receiving(bytes: impl IntoIterator<Item = Option<u8>>) -> Self {
        Self { received: bytes.into_iter().collect(), ..Self::default() }
    }
}

impl serial::ErrorType for Uart {
    type Error = serial::ErrorKind;
}

impl serial::Read for Uart {
    fn read(&mut self) -> nb::Result<u8, serial::ErrorKind> {
        let byte = self.received.pop_front().ok_or(nb::Error::WouldBlock)?;
        Ok(byte.ok_or(serial::ErrorKind::FrameFormat)?)
    }
}

impl serial::Write for Uart {
    fn write(&mut self, byte: u8) -> nb::Result<(), serial::ErrorKind> {
        serial::Write::flush(self)?;
        self.sent.push(byte);
        self.is_sending = true;
        Ok(())
    }

    fn flush(&mut self) -> nb::Result<(), serial::ErrorKind> {
        if std::mem::take(&mut self.is_sending) { Err(nb::Error::WouldBlock) } else { Ok(()) }
    }
}

impl embedded_io::ErrorType for Uart {
    type Error = ErrorKind;
}

impl embedded_io::ReadReady for Uart {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        Ok(!self.received.is_empty())
    }
}

impl Read for Uart {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        let byte = self.received.pop_front().expect("this read would block for ever");
        buffer[0] = byte.ok_or(ErrorKind::Other)?;
        Ok(1)
    }
}

impl Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.sent.extend(bytes);
        self.is_sending = true;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.is_sending = false;
        Ok(())
    }
}

fn read(line: &mut impl Read) -> Result<u8, ErrorKind> {
    let mut byte = [0];
    line.read(&mut byte).map(|_| byte[0]).map_err(|error| embedded_io::Error::kind(&error))
}

#[test]
fn each_kind_of_port_gives_bytes_losses_and_ticks_and_sends_everything() {
    fn check(port: impl serial::Read + serial::Write) {
        let mut line = with_tick(port, || true);
        let readings = [(); 3].map(|()| read(&mut line));
        assert_eq!(readings, [Ok(7), Err(ErrorKind::InvalidData), Err(ErrorKind::TimedOut)]);
        line.write_all(b"abc").and_then(|()| line.flush()).unwrap();
    }
    let mut uarts = [(); 3].map(|()| Uart::receiving([Some(7), None]));
    let buffer = ReceiveBuffer::new();
    buffer.fill(&mut uarts[0]);
    check(buffer.with(&mut uarts[0]));
    check(&mut uarts[1]);
    check(Io(&mut uarts[2]));
    assert!(uarts.iter().all(|uart| uart.sent == b"abc" && !uart.is_sending));
}

#[test]
fn what_does_not_fit_the_buffer_is_drained_and_reported_in_its_place() {
    let (buffer, mut uart) = (ReceiveBuffer::new(), Uart::receiving([Some(7); 300]));
    buffer.fill(&mut uart);
    assert!(uart.received.is_empty());
    assert_eq!(buffer.pop(), Some(Ok(7)));
    buffer.fill(&mut Uart::receiving([Some(8)]));
    assert!(std::iter::from_fn(|| buffer.pop()).eq((0..255).map(|_| Ok(7)).chain([Err(Lost)])));
    buffer.fill(&mut Uart::receiving([Some(9)]));
    assert_eq!(buffer.pop(), Some(Ok(9)));
}

#[test]
fn a_delay_adds_up_to_the_ticks_of_a_second() {
    struct Stopwatch(u32);
    impl DelayNs for Stopwatch {
        fn delay_ns(&mut self, nanoseconds: u32) {
            self.0 += nanoseconds;
        }
    }
    let mut stopwatch = Stopwatch(0);
    let mut line = with_delay(Uart::default(), &mut stopwatch);
    (0..TICKS_PER_SECOND).for_each(|_| assert_eq!(read(&mut line), Err(ErrorKind::TimedOut)));
    drop(line);
    assert_eq!(stopwatch.0, 1_000_000_000);
}
