// What the C tests share. They run on this machine, and on chips with 16 KB of RAM.
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>

#include "gridhop.h"

#define CHECK(claim) check((claim), #claim, __LINE__)

static int round_number;

static void check(int holds, const char *claim, int line) {
    if (!holds) {
        printf("line %d, round %d: not %s\n", line, round_number, claim);
        exit(1);
    }
}

// Exactly this much memory, full of junk. The library is not built with the sanitizers, so a guard
// word stands after it.
typedef struct {
    gridhop_word *words;
    size_t bytes;
} loan;

static const gridhop_word JUNK = 0xa5c3a5c3a5c3a5c3U;

static loan lend(size_t words) {
    const loan lent = {malloc((words + 1) * sizeof(gridhop_word)), words * sizeof(gridhop_word)};
    CHECK(lent.words != NULL);
    for (size_t i = 0; i <= words; i++) {
        lent.words[i] = JUNK;
    }
    return lent;
}

static void take_back(loan lent) {
    CHECK(lent.words[lent.bytes / sizeof(gridhop_word)] == JUNK);
    free(lent.words);
}

#endif
