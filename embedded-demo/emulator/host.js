// The computer at the other end of the Pico's USB cable. It is stricter than a real one: it sends a
// control request every few milliseconds, and gives up on a firmware that is slow to answer.

import {
  createSetupPacket,
  DataDirection,
  RPUSBController,
  SetupRecipient,
  SetupType,
  USBCDC,
} from "rp2040js";

const USB_HZ = 48e6;
const MAX_SYSTEM_HZ = 133e6;
/** Each request must be answered before the next. USB itself allows 50 ms. */
const NANOS_BETWEEN_REQUESTS = 10e6;
/** USB gives a device this long to take its address. USBCDC alone would not wait at all. */
const RECOVERY_NANOS = 2e6;
/** CDC's SET_CONTROL_LINE_STATE, with DTR and RTS on. */
const REQUEST = createSetupPacket({
  dataDirection: DataDirection.HostToDevice,
  type: SetupType.Class,
  recipient: SetupRecipient.Interface,
  bRequest: 0x22,
  wValue: 3,
  wIndex: 0,
  wLength: 0,
});

export class Host {
  #isConnected = false;
  #awaitsAnswer = false;
  #nextRequestNanos = 0;
  /**
   * The packet size of each OUT endpoint that the firmware armed before USBCDC knew of it.
   * @type {Map<number, number>}
   */
  #armedEarly = new Map();

  /**
   * @param {import("./pico.js").Pico} pico
   * @param {number[]} input Bytes for the Pico, which are taken as fast as it accepts them.
   * @param {(bytes: Uint8Array) => void} onOutput
   */
  constructor(pico, input, onOutput) {
    const usb = pico.rp2040.usbCtrl;
    this.pico = pico;
    this.input = input;
    this.cdc = new USBCDC(usb);
    this.cdc.onSerialData = onOutput;
    this.cdc.onDeviceConnected = () => this.#connect();
    usb.sendSetupPacket = (packet) => {
      const send = () => RPUSBController.prototype.sendSetupPacket.call(usb, packet);
      pico.clock.createAlarm(send).schedule(RECOVERY_NANOS);
    };
    const { onEndpointRead, onEndpointWrite } = usb;
    usb.onEndpointRead = (endpoint, size) => {
      if (this.#isConnected) {
        onEndpointRead?.(endpoint, size);
      } else {
        this.#armedEarly.set(endpoint, size);
      }
    };
    usb.onEndpointWrite = (endpoint, bytes) => {
      this.#awaitsAnswer &&= endpoint !== 0;
      onEndpointWrite?.(endpoint, bytes);
    };
  }

  /** Call this between slices of the Pico's time. */
  step() {
    if (!this.#isConnected) {
      return;
    }
    const { txFIFO } = this.cdc;
    for (const byte of this.input.splice(0, txFIFO.size - txFIFO.itemCount)) {
      this.cdc.sendSerialByte(byte);
    }
    if (this.pico.clock.nanos >= this.#nextRequestNanos) {
      if (this.#awaitsAnswer) {
        throw new Error("the firmware has left a USB request unanswered");
      }
      this.#awaitsAnswer = true;
      this.#nextRequestNanos = this.pico.clock.nanos + NANOS_BETWEEN_REQUESTS;
      this.pico.rp2040.usbCtrl.sendSetupPacket(REQUEST);
    }
  }

  #connect() {
    const { clkSys, pllUsb, usbCtrl } = this.pico.rp2040;
    if (pllUsb.frequency !== USB_HZ || clkSys <= USB_HZ || clkSys > MAX_SYSTEM_HZ) {
      throw new Error(`USB cannot run at ${pllUsb.frequency} Hz beside a core at ${clkSys} Hz`);
    }
    this.#isConnected = true;
    this.#nextRequestNanos = this.pico.clock.nanos + NANOS_BETWEEN_REQUESTS;
    for (const [endpoint, size] of this.#armedEarly) {
      usbCtrl.onEndpointRead?.(endpoint, size);
    }
  }
}
