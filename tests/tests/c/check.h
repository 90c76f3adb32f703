// What the C tests share. They run on this machine, and on chips with 16 KB of RAM.
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>

#include "gridhop.h"

#define CHECK(claim) check((claim), #claim, __LINE__)
#define IS(status, call) CHECK((call) == GRIDHOP_##status)

static int round_number;

static inline void check(int holds, const char *claim, int line) {
    if (!holds) {
        printf("line %d, round %d: not %s\n", line, round_number, claim);
        exit(1);
    }
}

// AddressSanitizer sees any step past an array. Without it, a guard word shows a write there.
#ifdef __SANITIZE_ADDRESS__
enum { GUARDS = 0 };
#else
enum { GUARDS = 1 };
#endif

// Exactly this much memory, full of junk.
typedef struct {
    gridhop_word *words;
    size_t bytes;
} loan;

#define JUNK 0xa5c3a5c3a5c3a5c3U

static inline loan lend(size_t words) {
    const size_t bytes = words * sizeof(gridhop_word);
    const loan lent = {malloc(bytes + GUARDS * sizeof(gridhop_word)), bytes};
    CHECK(lent.words != NULL);
    for (size_t i = 0; i < words + GUARDS; i++) {
        lent.words[i] = JUNK;
    }
    return lent;
}

static inline void take_back(loan lent) {
    CHECK(!GUARDS || lent.words[lent.bytes / sizeof(gridhop_word)] == JUNK);
    free(lent.words);
}

#endif
