// Reads a map and some trips, and then for each further byte finds all their routes and writes a
// digest of them. trips.rs is the other end, and chooses the rules with these macros.
#include "check.h"

#ifndef MOVES
#define MOVES GRIDHOP_FOUR
#endif
#ifndef GROUND
#define GROUND GRIDHOP_WALLS
#endif
#ifndef FORMAT
#define FORMAT GRIDHOP_BYTES
#endif

enum { QUEUE = 8192, DEAREST = 9, HEADINGS = 8 };

static uint64_t digest;

static void take(uint32_t number) { digest = digest * 31 + number; }

static void *receive(size_t count, size_t bytes) {
    void *items = calloc(count, bytes);
    CHECK(items != NULL && fread(items, bytes, count, stdin) == count);
    return items;
}

static uint32_t number_at(void *context, gridhop_cell from, gridhop_cell to) {
    const gridhop_map *map = context;
    const uint8_t number = ((const uint8_t *)map->cells)[to.row * map->cols + to.col];
    (void)from;
    return number ? number : GRIDHOP_NO_MOVE;
}

static uint32_t steps(void *context, gridhop_cell from, gridhop_cell to) {
    (void)context;
    return abs(from.row - to.row) + abs(from.col - to.col);
}

static gridhop_cheapest *make_solver(gridhop_map *map) {
    const size_t rows = map->rows, cols = map->cols;
    gridhop_rules rules = {*map, MOVES, GROUND, DEAREST, number_at, map, NULL, 0};
    const loan lent = lend(GRIDHOP_CHEAPEST_STATES_WORDS(rows, cols, GRIDHOP_MAX_COST, HEADINGS, QUEUE));
    gridhop_cheapest *solver = NULL;
#ifdef PREPARED
    const loan copy = lend(GRIDHOP_PREPARED_WORDS(rows, cols));
    IS(OK, gridhop_prepare(&rules.map, map, copy.words, copy.bytes));
#endif
    IS(OK, gridhop_cheapest_init(&solver, &rules, QUEUE, lent.words, lent.bytes));
    if (rules.ground == GRIDHOP_CALLBACK) {
        IS(OK, gridhop_cheapest_set_estimate(solver, steps));
    }
#ifdef MARGIN
    const loan squares = lend(rows * cols), scratch = lend(GRIDHOP_CLEARANCE_SCRATCH_WORDS(cols));
    const gridhop_table clearance = {map->rows, map->cols, 1, squares.words, squares.bytes};
    IS(OK, gridhop_clearance_measure(map, &clearance, scratch.words, scratch.bytes));
    IS(OK, gridhop_cheapest_set_footprint(solver, &clearance, 60, MARGIN, 50));
#endif
#ifdef TURN
    IS(OK, gridhop_cheapest_set_turns(solver, 1, TURN));
    IS(OK, gridhop_cheapest_set_heading(solver, GRIDHOP_HEADING_NORTH));
#endif
    return solver;
}

static void travel(gridhop_cheapest *solver, const gridhop_cell *ends, gridhop_cell *route,
                   size_t capacity) {
    gridhop_found found;
    uint32_t len = 0;
    if (gridhop_cheapest_search(solver, ends, 1, ends + 1, 1, GRIDHOP_NO_LIMIT, &found) != GRIDHOP_OK) {
        return;
    }
#ifdef MARGIN
    IS(OK, gridhop_cheapest_waypoints(solver, route, capacity, &len));
#else
    IS(OK, gridhop_cheapest_route(solver, route, capacity, &len));
#endif
    take(found.cost);
    for (uint32_t i = 0; i < len; i++) {
        take((uint32_t)route[i].col << 16 | route[i].row);
    }
}

int main(void) {
    struct {
        uint32_t rows, cols, bytes, trips;
    } *head = receive(1, sizeof *head);
    gridhop_map map = {head->rows, head->cols, FORMAT, receive(head->bytes, 1), head->bytes};
    const gridhop_cell *ends = receive(head->trips, 2 * sizeof *ends);
    gridhop_cheapest *solver = make_solver(&map);
    const loan route = lend((size_t)head->rows * head->cols);
    while (getchar() != EOF) {
        digest = 0;
        for (size_t i = 0; i < head->trips; i++) {
            travel(solver, ends + 2 * i, (gridhop_cell *)route.words, route.bytes / sizeof *ends);
        }
        CHECK(fwrite(&digest, sizeof digest, 1, stdout) == 1 && fflush(stdout) == 0);
    }
    exit(0);
}
