// As much of Arduino's API as the sketch uses. Serial is standard output.
#pragma once

#include <stdint.h>
#include <stdio.h>

class Console {
  public:
    void begin(uint32_t /*baud*/) { out = stdout; }
    int print(const char *text) { return fprintf(out, "%s", text); }
    int print(int number) { return fprintf(out, "%d", number); }
    template <typename T> void println(T value) {
        print(value);
        print("\n");
    }

  private:
    FILE *out;
};

extern Console Serial;

inline void delay(uint32_t /*milliseconds*/) {}

void setup();
void loop();
