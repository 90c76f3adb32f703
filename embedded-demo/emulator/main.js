// Runs the UF2 file that is named last, with the Pico's USB serial port on standard input and output.
// SIGUSR2 resets the USB bus.

import { readFileSync } from "node:fs";
import { setImmediate, setTimeout } from "node:timers/promises";
import { Host } from "./host.js";
import { Pico } from "./pico.js";

const CTRL_RIGHT_BRACKET = 0x1d;
/** The milliseconds of the Pico's time between two looks at the outside. */
const SLICE = 5;

/** @type {number[]} */
const input = [];
/** @type {number[]} */
const output = [];
/** @param {Pico} pico */
const plugIn = (pico) => new Host(pico, input, (bytes) => output.push(...bytes));

const image = readFileSync(process.argv[process.argv.length - 1]);
let host = plugIn(new Pico(image));

if (process.stdin.isTTY) {
  process.stdin.setRawMode(true);
  console.error("Ctrl-] quits");
}
process.stdin.on("data", (/** @type {Buffer} */ bytes) => {
  for (const byte of bytes) {
    if (process.stdin.isTTY && byte === CTRL_RIGHT_BRACKET) {
      process.exit();
    }
    input.push(byte);
  }
});
process.stdout.on("error", () => process.exit());
process.on("SIGUSR2", () => {
  host = plugIn(host.pico);
  host.pico.rp2040.usbCtrl.resetDevice();
});

for (;;) {
  const started = performance.now();
  host.pico.run(SLICE);
  if (host.pico.wantsReset) {
    host = plugIn(new Pico(image));
  }
  host.step();
  if (output.length > 0) {
    process.stdout.write(Uint8Array.from(output.splice(0)));
  }
  // The Pico's clock must not run ahead of the real one, or its notes would interrupt a typist.
  const ahead = SLICE - (performance.now() - started);
  await (ahead > 0 ? setTimeout(ahead) : setImmediate());
}
