//! A USB serial port (CDC ACM), shared between the console and the interrupt that polls it.

use core::cell::RefCell;
use core::mem;

use cortex_m::interrupt::{self, Mutex};
use embedded_hal_nb::nb;
use embedded_hal_nb::serial::{ErrorKind, ErrorType, Read, Write};
use usb_device::bus::{UsbBus, UsbBusAllocator};
use usb_device::prelude::*;
use usbd_serial::embedded_io::ReadReady;
use usbd_serial::{SerialPort, USB_CLASS_CDC};

/// A pair that hobby CDC ACM devices share, and that rp2040-hal's examples use. A product needs its own.
const IDS: UsbVidPid = UsbVidPid(0x16c0, 0x27dd);

/// How long a crashed board offers each part of its report to the host: about 10 ms at 125 MHz.
const LAST_POLLS: u32 = 4000;

pub type Shared<B> = Mutex<RefCell<Option<UsbSerial<B>>>>;

pub struct UsbSerial<B: UsbBus + 'static> {
    device: UsbDevice<'static, B>,
    serial: SerialPort<'static, B>,
    was_configured: bool,
    /// Whether a bus reset has emptied the buffers, and the console has yet to hear of it.
    is_lost: bool,
}

impl<B: UsbBus> UsbSerial<B> {
    pub fn new(bus: &'static UsbBusAllocator<B>) -> Self {
        let serial = SerialPort::new(bus);
        let names = StringDescriptors::default().manufacturer("gridhop").product("gridhop demo");
        // With smaller control packets, Windows needs a poll within microseconds as it connects.
        let builder = UsbDeviceBuilder::new(bus, IDS).max_packet_size_0(64);
        let Ok(builder) = builder.and_then(|builder| builder.strings(&[names])) else {
            panic!("the descriptors are not valid")
        };
        let device = builder.device_class(USB_CLASS_CDC).build();
        Self { device, serial, was_configured: false, is_lost: false }
    }

    fn poll(&mut self) {
        self.device.poll(&mut [&mut self.serial]);
        match self.device.state() {
            UsbDeviceState::Configured => self.was_configured = true,
            UsbDeviceState::Default => self.is_lost |= mem::take(&mut self.was_configured),
            _ => {}
        }
    }
}

pub struct Port<B: UsbBus + 'static>(pub &'static Shared<B>);

impl<B: UsbBus> Port<B> {
    /// `None` before USB has started, and after a crash in the middle of its use.
    fn with<T>(&self, action: impl FnOnce(&mut UsbSerial<B>) -> T) -> Option<T> {
        interrupt::free(|cs| self.0.borrow(cs).try_borrow_mut().ok()?.as_mut().map(action))
    }

    /// Answers the host, which needs this every few milliseconds.
    pub fn poll(&self) {
        self.with(UsbSerial::poll);
    }

    /// Whether a program on the host has opened the port. Not every program raises DTR.
    pub fn is_open(&self) -> bool {
        let is_open = |usb: &mut UsbSerial<B>| {
            // Until then, no input can have been lost.
            usb.is_lost = false;
            usb.serial.dtr() || usb.serial.read_ready().unwrap_or(false)
        };
        self.with(is_open).unwrap_or(false)
    }

    /// Writes with interrupts off, and gives up if the host does not read.
    pub fn write_last_words(&self, mut bytes: &[u8]) {
        for _ in 0..LAST_POLLS {
            self.with(|usb| {
                bytes = &bytes[usb.serial.write(bytes).unwrap_or(0)..];
                usb.poll();
            });
        }
    }
}

impl<B: UsbBus> ErrorType for Port<B> {
    type Error = ErrorKind;
}

impl<B: UsbBus> Read for Port<B> {
    fn read(&mut self) -> nb::Result<u8, ErrorKind> {
        let mut byte = [0];
        let read = self.with(|usb| match mem::take(&mut usb.is_lost) {
            true => Err(UsbError::InvalidState),
            false => usb.serial.read(&mut byte),
        });
        one_byte_moved(read).map(|()| byte[0])
    }
}

impl<B: UsbBus> Write for Port<B> {
    fn write(&mut self, byte: u8) -> nb::Result<(), ErrorKind> {
        one_byte_moved(self.with(|usb| match usb.device.state() {
            UsbDeviceState::Configured => usb.serial.write(&[byte]),
            _ => Err(UsbError::WouldBlock),
        }))
    }

    /// Each poll sends on what has been written, so there is nothing to wait for.
    fn flush(&mut self) -> nb::Result<(), ErrorKind> {
        Ok(())
    }
}

fn one_byte_moved(outcome: Option<Result<usize, UsbError>>) -> nb::Result<(), ErrorKind> {
    match outcome {
        Some(Ok(1..)) => Ok(()),
        None | Some(Ok(0) | Err(UsbError::WouldBlock)) => Err(nb::Error::WouldBlock),
        Some(Err(_)) => Err(ErrorKind::Other.into()),
    }
}
