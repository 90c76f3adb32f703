// Other ways in which the manual and the header of 0.2.0 could be followed, in C and in C++.
#include <stdio.h>
#include <string.h>

#include "gridhop.h"

enum { ROWS = 2, COLS = 5, QUEUE = 8 };

// Cells 1 and 8 are walls.
static const uint8_t bits[] = {0x02, 0x01};
static const uint8_t costs[ROWS][COLS] = {{1, 9, 1, 1, 1}, {1, 2, 1, 0, 1}};
static const gridhop_cell from = {0, 0}, to = {1, 4};
static gridhop_word memory[GRIDHOP_CHEAPEST_WORDS(ROWS, COLS, 9 * GRIDHOP_DIAGONAL, QUEUE)];

// In C++, a status that this does not list is a warning.
static const char *kind_of(gridhop_status status) {
    switch (status) {
    case GRIDHOP_OK:
        return "found";
    case GRIDHOP_SEARCHING:
    case GRIDHOP_UNREACHABLE:
    case GRIDHOP_OVER_LIMIT:
    case GRIDHOP_ROUTE_TOO_LONG:
        return "other result";
    case GRIDHOP_NULL_POINTER:
    case GRIDHOP_MISALIGNED:
    case GRIDHOP_MEMORY_TOO_SMALL:
    case GRIDHOP_MAP_TOO_SMALL:
    case GRIDHOP_UNKNOWN_ENUM:
    case GRIDHOP_BAD_RULES:
    case GRIDHOP_BAD_SIZE:
    case GRIDHOP_NO_QUEUE:
    case GRIDHOP_OFF_MAP:
    case GRIDHOP_BLOCKED:
    case GRIDHOP_TOO_GREAT:
    case GRIDHOP_NO_SEARCH:
    case GRIDHOP_OVERFLOW:
    case GRIDHOP_BROKEN_RULES:
        break;
    }
    return "error";
}

static uint32_t by_row(void *context, gridhop_cell near, gridhop_cell far) {
    (void)near;
    return *(const uint32_t *)context + far.row;
}

static void print_cost(const gridhop_rules *rules) {
    gridhop_cheapest *solver = NULL;
    gridhop_found found = {{0, 0}, {0, 0}, 0, 0};
    gridhop_status status = gridhop_cheapest_init(&solver, rules, QUEUE, memory, sizeof memory);
    if (status == GRIDHOP_OK) {
        status = gridhop_cheapest_search(solver, &from, 1, &to, 1, GRIDHOP_NO_LIMIT, &found);
    }
    printf("%s %u\n", kind_of(status), (unsigned)found.cost);
}

int main(void) {
    static const gridhop_offset offsets[] = {{0, 2}, {1, 0}};
    uint32_t base = 3;
    const gridhop_map walls = {ROWS, COLS, GRIDHOP_BITS, bits, sizeof bits};
    const gridhop_rules by_position = {walls, GRIDHOP_FOUR, GRIDHOP_WALLS, 0, NULL, NULL, NULL, 0};
    const gridhop_rules own = {
        {ROWS, COLS, 0, NULL, 0}, GRIDHOP_OFFSETS, GRIDHOP_CALLBACK, 4, by_row, &base, offsets, 2};

    gridhop_rules by_field;
    memset(&by_field, 0xa5, sizeof by_field);
    by_field.map.rows = ROWS;
    by_field.map.cols = COLS;
    by_field.map.format = GRIDHOP_BYTES;
    by_field.map.cells = costs;
    by_field.map.bytes = sizeof costs;
    by_field.moves = GRIDHOP_EIGHT;
    by_field.ground = GRIDHOP_COSTS;
    by_field.max_cost = 9;
    by_field.cost = NULL;
    by_field.context = NULL;
    by_field.offsets = NULL;
    by_field.offsets_len = 0;

    print_cost(&by_position);
    print_cost(&own);
    print_cost(&by_field);
    return 0;
}
