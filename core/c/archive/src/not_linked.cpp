// With `precompiled=full`, Arduino compiles this file only if it is not going to link a library.
// If you link one yourself, delete this file. An #error would also stop the search for includes,
// which some versions make in any case.
static_assert(false,
              "Arduino links no gridhop library for this board. That takes IDE 1.8.13 or later, a "
              "board package with precompiled libraries (the Due's has none), and a folder in "
              "gridhop/src that is named after the board's build.mcu. See gridhop's README.md.");
