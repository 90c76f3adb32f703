// With `precompiled=full`, Arduino compiles this file only if it is not going to link a library.
// If you link one yourself, delete this file. An #error would also stop the search for includes,
// which some versions make in any case.
static_assert(false,
              "Arduino links no gridhop library for this board. The board packages for Teensy, the "
              "micro:bit (nRF5) and the Due cannot link a precompiled library: use PlatformIO for "
              "those. Other boards need IDE 1.8.13 or later, and a folder in gridhop/src that is "
              "named after the board's build.mcu. See gridhop's README.md.");
