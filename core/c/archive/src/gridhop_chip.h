// Which of this archive's libraries the compiler's target can run. CMake and PlatformIO choose by it.
#ifndef GRIDHOP_CHIP_H
#define GRIDHOP_CHIP_H

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && !defined(__ARM_BIG_ENDIAN)
#define GRIDHOP_RUNS_CORTEX_M0 1
#if __ARM_ARCH_ISA_THUMB == 2
#define GRIDHOP_RUNS_CORTEX_M3 1
#endif

#elif defined(__riscv_mul) && __riscv_xlen == 32 && defined(__riscv_div) && \
    defined(__riscv_compressed) && !defined(__riscv_abi_rve) && defined(__riscv_float_abi_soft)
#define GRIDHOP_RUNS_RV32IMC 1

#elif defined(__riscv_mul) && __riscv_xlen == 32 && defined(__riscv_div) && \
    defined(__riscv_compressed) && defined(__riscv_atomic) && defined(__riscv_float_abi_single)
#define GRIDHOP_RUNS_RV32IMAFC 1

#elif defined(HOST_PROCESSOR) && defined(HOST_SYSTEM)
#define GRIDHOP_RUNS_HOST 1

#else
#error "gridhop has no library for this processor. It has them for Cortex-M, for RV32IMC (such as the ESP32-C3, C6 and P4) and for @HOST@, but not for AVR or for Xtensa (ESP8266, ESP32, ESP32-S2 and S3)."
#undef GRIDHOP_LINKED
#endif

// CMake sets this to the name above for the library that it chose.
#ifdef GRIDHOP_LINKED
#if !(GRIDHOP_LINKED + 0)
#error "find_package(gridhop) chose a library for another processor. Before it, set gridhop_CPU to cortex-m0, cortex-m3, rv32imc, rv32imafc or host."
#endif
#endif

#endif
