// A Raspberry Pi Pico in rp2040js, which has no boot ROM.

import { BasePeripheral, ConsoleLogger, LogLevel, Simulator } from "rp2040js";
import { blockSize, decodeBlock } from "uf2";

const FLASH_START = 0x1000_0000;
/** The program follows the second-stage loader, which is not run. */
const VECTOR_TABLE = FLASH_START + 256;
/** rp2040js finds a peripheral by its address without the last 12 bits. */
const SYSINFO = 0x40000;
const WATCHDOG = 0x40058;

/** Says that this is revision B2. The workaround for the earlier ones needs USB's line states. */
class SysInfo extends BasePeripheral {
  /** @override @param {number} offset */
  readUint32(offset) {
    return offset === 0 ? 0x2000_2927 : super.readUint32(offset);
  }
}

export class Pico {
  /** Whether the firmware has asked the watchdog for a reset. */
  wantsReset = false;

  /** @param {Uint8Array} image The bytes of a UF2 file. */
  constructor(image) {
    const { rp2040, clock } = new Simulator();
    this.rp2040 = rp2040;
    this.clock = clock;
    for (let at = 0; at < image.length; at += blockSize) {
      const block = decodeBlock(Uint8Array.from(image.subarray(at, at + blockSize)));
      rp2040.flash.set(block.payload, block.flashAddress - FLASH_START);
    }
    // Real RAM is not blank at the start.
    rp2040.sram.fill(0xa5);
    rp2040.logger = new ConsoleLogger(LogLevel.Error);
    rp2040.onBreak = () => {
      throw new Error(`the firmware stopped at 0x${rp2040.core.PC.toString(16)}`);
    };
    rp2040.peripherals[SYSINFO] = new SysInfo(rp2040, "SYSINFO");
    Object.assign(rp2040.peripherals[WATCHDOG], {
      onWatchdogTrigger: () => {
        this.wantsReset = true;
      },
    });
    rp2040.core.VTOR = VECTOR_TABLE;
    rp2040.core.SP = rp2040.readUint32(VECTOR_TABLE);
    rp2040.core.PC = rp2040.readUint32(VECTOR_TABLE + 4) & ~1;
  }

  /** @param {number} milliseconds How long to run, by the Pico's own clock. */
  run(milliseconds) {
    const { rp2040, clock } = this;
    const end = clock.nanos + milliseconds * 1e6;
    while (clock.nanos < end) {
      if (rp2040.core.waiting) {
        clock.tick(Math.max(clock.nanosToNextAlarm, 1));
        // rp2040js does not let SysTick end a sleep, as the real processor does.
        rp2040.core.waiting &&= !rp2040.core.checkForInterrupts();
      } else {
        clock.tick((rp2040.core.executeInstruction() * 1e9) / rp2040.clkSys);
      }
    }
  }
}
