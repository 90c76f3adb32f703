#include "Arduino.h"

Console Serial;

// A board would loop for ever.
int main() {
    setup();
    for (int round = 0; round < 1000; round++) {
        loop();
    }
}
