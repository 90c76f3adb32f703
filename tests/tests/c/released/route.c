#include <stdio.h>

#include "gridhop.h"

enum { ROWS = 3, COLS = 4, QUEUE = 16 };

static const uint8_t walls[ROWS][COLS] = {{0, 1, 0, 0}, {0, 1, 0, 1}, {0, 0, 0, 0}};
static gridhop_word memory[GRIDHOP_CHEAPEST_WORDS(ROWS, COLS, 1, QUEUE)];

int main(void) {
    const gridhop_map map = {ROWS, COLS, GRIDHOP_BYTES, walls, sizeof walls};
    const gridhop_cell from = {0, 0}, to = {0, 3};
    gridhop_cheapest *solver = NULL;
    gridhop_found found;
    gridhop_cell route[ROWS * COLS];
    uint32_t moves = 0;

    gridhop_status status = gridhop_cheapest_init_four(&solver, &map, QUEUE, memory, sizeof memory);
    if (status == GRIDHOP_OK) {
        status = gridhop_cheapest_search(solver, &from, 1, &to, 1, GRIDHOP_NO_LIMIT, &found);
    }
    if (status == GRIDHOP_OK) {
        status = gridhop_cheapest_route(solver, route, sizeof route / sizeof *route, &moves);
    }
    printf("%s:", gridhop_status_name(status));
    for (uint32_t i = 0; i < moves; i++) {
        printf(" %d,%d", route[i].row, route[i].col);
    }
    printf("\n");
    return status != GRIDHOP_OK;
}
