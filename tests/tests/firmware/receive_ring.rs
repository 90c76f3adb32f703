//! The boards' receive ring, with a thread for the interrupt. QEMU never reports a loss.

#[path = "../../../embedded-demo/boards/drivers/ring.rs"]
mod ring;

use std::thread;

use ring::{Lost, Ring};

#[test]
fn it_holds_256_bytes_and_takes_nothing_after_a_loss_until_that_is_read() {
    let ring = Ring::new();
    assert_eq!((0..1000).take_while(|_| ring.fill(|| Some(Ok(7)))).count(), 256);
    assert_eq!(ring.pop(), Some(Ok(7)));
    assert!(ring.fill(|| Some(Err(Lost))));
    (0..255).for_each(|_| assert_eq!(ring.pop(), Some(Ok(7))));
    assert!(!ring.fill(|| Some(Ok(8))));
    assert_eq!([ring.pop(), ring.pop()], [Some(Err(Lost)), None]);
    assert!(ring.fill(|| None));
    assert_eq!(ring.pop(), None);
}

#[test]
fn bytes_and_losses_come_out_in_order() {
    static RING: Ring = Ring::new();
    let sent = || (0..50_000_u32).map(|nth| if nth % 701 == 0 { Err(Lost) } else { Ok(nth as u8) });
    thread::spawn(move || {
        for mut item in sent().map(Some) {
            while !RING.fill(|| item.take()) {
                thread::yield_now();
            }
        }
    });
    let received = std::iter::repeat_with(|| RING.pop().ok_or_else(thread::yield_now)).flatten();
    assert!(received.take(sent().count()).eq(sent()));
}
