// A maze robot. It takes every wall that it has not seen to be open, and plans anew in each cell.
#include <stdio.h>

#include "gridhop.h"

enum { SIDE = 16, QUEUE = 32 };

static uint8_t known[SIDE][SIDE];
static gridhop_word memory[GRIDHOP_CHEAPEST_WORDS(SIDE, SIDE, 1, QUEUE)];

// Stands in for the maze: each cell opens to the north or to the east.
static int opens_north(int row, int col) {
    const uint32_t hash = (uint32_t)(row * SIDE + col) * 2654435761U;
    return row > 0 && (col == SIDE - 1 || (hash >> 13 & 1));
}

// Stands in for the sensors.
static uint8_t sense(gridhop_cell at) {
    uint8_t walls = opens_north(at.row, at.col) ? GRIDHOP_EAST : GRIDHOP_NORTH;
    if (at.row == SIDE - 1 || !opens_north(at.row + 1, at.col)) {
        walls |= GRIDHOP_SOUTH;
    }
    if (at.col == 0 || opens_north(at.row, at.col - 1)) {
        walls |= GRIDHOP_WEST;
    }
    return walls;
}

int main(void) {
    const gridhop_map maze = {SIDE, SIDE, GRIDHOP_BYTES, known, sizeof known};
    const gridhop_cell centre[] = {{7, 7}, {7, 8}, {8, 7}, {8, 8}};
    gridhop_cell at = {SIDE - 1, 0};
    gridhop_cheapest *solver = NULL;

    gridhop_status status = gridhop_cheapest_init_maze(&solver, &maze, QUEUE, memory, sizeof memory);
    for (int steps = 0; status >= GRIDHOP_OK; steps++) {
        gridhop_found found;
        uint32_t moves = 0;
        known[at.row][at.col] = sense(at);
        status = gridhop_cheapest_search(solver, &at, 1, centre, 4, GRIDHOP_NO_LIMIT, &found);
        if (status != GRIDHOP_OK) {
            break;
        }
        if (found.moves == 0) {
            printf("reached %d,%d in %d steps\n", at.row, at.col, steps);
            return 0;
        }
        // Only the first move is wanted, so GRIDHOP_ROUTE_TOO_LONG is as good as GRIDHOP_OK.
        status = gridhop_cheapest_route(solver, &at, 1, &moves);
    }
    printf("%s\n", gridhop_status_name(status));
    return 1;
}
