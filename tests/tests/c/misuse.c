// Each mistake that a caller can make and the library can see.
#include <string.h>

#include "check.h"

enum { ROWS = 2, COLS = 5, QUEUE = 4, ANY = 1000 };

static uint8_t cells[ROWS * COLS] = {0, 0, 0, 0, 0, 0, 1, 0, 0, 0};
static const gridhop_map map = {ROWS, COLS, GRIDHOP_BYTES, cells, sizeof cells};
static const gridhop_rules plain = {.map = {ROWS, COLS, GRIDHOP_BYTES, cells, sizeof cells}};
static const gridhop_cell start = {0, 0}, goal = {0, 4}, wall = {1, 1}, outside = {2, 0};

static gridhop_word memory[GRIDHOP_CHEAPEST_WORDS(ROWS, COLS, 10000000, QUEUE) +
                           GRIDHOP_JUMP_ROUTE_WORDS(ROWS, COLS, QUEUE)];
static gridhop_word other[GRIDHOP_FEWEST_WORDS(ROWS, COLS, QUEUE)];
static gridhop_word scratch[GRIDHOP_FEWEST_SCRATCH_WORDS(ROWS, COLS)];
static gridhop_cheapest *cheapest;
static gridhop_fewest *fewest;
static gridhop_found found;
static gridhop_cell route[5];
static uint32_t moves;

// With the type `void *`, so that the call itself is no undefined behaviour.
static void *odd(void *pointer) { return (char *)pointer + 1; }

static uint32_t dear(void *context, gridhop_cell from, gridhop_cell to) {
    (void)context, (void)from, (void)to;
    return 9;
}

static void ignore(void *context, gridhop_cell cell, uint32_t distance) {
    (void)context, (void)cell, (void)distance;
}

// What both solvers say to these arguments.
static gridhop_status init(const gridhop_rules *rules, size_t queue, void *words, size_t bytes) {
    const gridhop_status status = gridhop_fewest_init(&fewest, rules, queue, words, bytes);
    CHECK(gridhop_cheapest_init(&cheapest, rules, queue, words, bytes) == status);
    CHECK((cheapest != NULL) == (status == GRIDHOP_OK) && (fewest != NULL) == (cheapest != NULL));
    return status;
}

// What every function that takes a map and memory says.
static gridhop_status load(const gridhop_map *it, size_t queue, void *words, size_t bytes) {
    const gridhop_status status = gridhop_cheapest_init_four(&cheapest, it, queue, words, bytes);
    CHECK(gridhop_cheapest_init_maze(&cheapest, it, queue, words, bytes) == status);
    CHECK(gridhop_cheapest_init_eight(&cheapest, it, queue, words, bytes) == status);
    CHECK(gridhop_cheapest_init_costs(&cheapest, it, 9, queue, words, bytes) == status);
    CHECK(gridhop_jump_distance(it, start, goal, 0, &moves, queue, words, bytes) == status);
    CHECK(gridhop_climb_distance(it, start, goal, 9, &moves, queue, words, bytes) == status);
    CHECK(gridhop_jump_route(it, start, goal, 0, route, 4, &moves, queue, words, bytes) == status);
    CHECK(gridhop_climb_route(it, start, goal, 9, route, 4, &moves, queue, words, bytes) == status);
    const gridhop_rules rules = {.map = it ? *it : map};
    CHECK(init(it ? &rules : NULL, queue, words, bytes) == status);
    return status;
}

// What every function that takes a start says.
static gridhop_status search(const gridhop_cell *from, const gridhop_cell *to) {
    const gridhop_status status = gridhop_cheapest_start(cheapest, from, 1, to, 1, ANY);
    CHECK(gridhop_fewest_start(fewest, from, 1, to, 1, 9, ANY) == status);
    if (to == &goal) {
        CHECK(gridhop_cheapest_range(cheapest, from, 1, ANY, ignore, NULL) == status);
        CHECK(gridhop_fewest_range(fewest, from, 1, 9, ANY, ignore, NULL) == status);
    }
    CHECK(gridhop_cheapest_search(cheapest, from, 1, to, 1, ANY, &found) == status);
    CHECK(gridhop_fewest_search(fewest, from, 1, to, 1, 9, ANY, &found) == status);
    return status;
}

static gridhop_status advance(gridhop_found *result) {
    const gridhop_status status = gridhop_cheapest_advance(cheapest, 1, result);
    CHECK(gridhop_fewest_advance(fewest, 1, result) == status);
    return status;
}

static gridhop_status take(gridhop_cell *into, size_t capacity, uint32_t *count) {
    const gridhop_status status = gridhop_cheapest_route(cheapest, into, capacity, count);
    CHECK(gridhop_fewest_route(fewest, into, capacity, count, scratch, sizeof scratch) == status);
    return status;
}

static void bad_memory(void) {
    IS(OK, load(&map, QUEUE, memory, sizeof memory));
    IS(NULL_POINTER, load(&map, QUEUE, NULL, sizeof memory));
    IS(MISALIGNED, load(&map, QUEUE, odd(memory), sizeof memory - 1));
    IS(MEMORY_TOO_SMALL, load(&map, QUEUE, memory, 0));
    IS(MEMORY_TOO_SMALL, load(&map, QUEUE, memory, 4 * QUEUE + ROWS * COLS - 1));
    IS(MEMORY_TOO_SMALL, load(&map, sizeof memory / 4, memory, sizeof memory));
    IS(MEMORY_TOO_SMALL, load(&map, SIZE_MAX / 4 + 2, memory, sizeof memory));
    IS(NO_QUEUE, load(&map, 0, memory, sizeof memory));
    IS(NULL_POINTER, gridhop_cheapest_init(NULL, &plain, QUEUE, memory, sizeof memory));
    IS(NULL_POINTER, gridhop_fewest_init(NULL, &plain, QUEUE, memory, sizeof memory));

    const loan lent = lend(GRIDHOP_JUMP_WORDS(ROWS, COLS, QUEUE));
    IS(MEMORY_TOO_SMALL,
       gridhop_jump_route(&map, start, goal, 0, route, 4, &moves, QUEUE, lent.words, lent.bytes));
    take_back(lent);
}

static void bad_maps(void) {
    const struct {
        gridhop_map map;
        gridhop_status status;
    } cases[] = {
        {{0, COLS, GRIDHOP_BYTES, cells, sizeof cells}, GRIDHOP_BAD_SIZE},
        {{1, 8193, GRIDHOP_BYTES, cells, SIZE_MAX}, GRIDHOP_BAD_SIZE},
        {{ROWS, COLS, 4, cells, sizeof cells}, GRIDHOP_UNKNOWN_ENUM},
        {{ROWS, COLS, GRIDHOP_BYTES, NULL, sizeof cells}, GRIDHOP_NULL_POINTER},
        {{ROWS, COLS, GRIDHOP_BYTES, cells, sizeof cells - 1}, GRIDHOP_MAP_TOO_SMALL},
        {{ROWS, COLS, GRIDHOP_BITS, cells, 1}, GRIDHOP_MAP_TOO_SMALL},
    };
    for (round_number = 0; round_number < (int)(sizeof cases / sizeof *cases); round_number++) {
        CHECK(load(&cases[round_number].map, QUEUE, memory, sizeof memory) ==
              cases[round_number].status);
    }
    IS(NULL_POINTER, load(NULL, QUEUE, memory, sizeof memory));
}

static void bad_rules(void) {
    static const gridhop_offset offsets[17];
    const gridhop_map bits = {ROWS, COLS, GRIDHOP_BITS, cells, 2};
    const gridhop_ground call = GRIDHOP_CALLBACK;
    const struct {
        gridhop_rules rules;
        gridhop_status status;
    } cases[] = {
        {{.map = map, .moves = 7}, GRIDHOP_UNKNOWN_ENUM},
        {{.map = map, .moves = 256}, GRIDHOP_UNKNOWN_ENUM},
        {{.map = {ROWS, COLS, GRIDHOP_PREPARED, cells, sizeof cells}}, GRIDHOP_UNKNOWN_ENUM},
        {{.map = {ROWS, COLS, GRIDHOP_PREPARED, other, sizeof other}}, GRIDHOP_UNKNOWN_ENUM},
        {{.map = {3, 2, GRIDHOP_BIT_ROWS, cells, 2}}, GRIDHOP_MAP_TOO_SMALL},
        {{.map = {1, 2, GRIDHOP_BIT_ROWS, cells, 2}, .ground = GRIDHOP_MAZE}, GRIDHOP_BAD_RULES},
        {{.map = map, .ground = UINT32_MAX}, GRIDHOP_UNKNOWN_ENUM},
        {{.map = map, .moves = GRIDHOP_OFFSETS}, GRIDHOP_BAD_RULES},
        {{.map = map, .ground = GRIDHOP_COSTS}, GRIDHOP_BAD_RULES},
        {{.map = map, .ground = GRIDHOP_COSTS, .max_cost = 256}, GRIDHOP_BAD_RULES},
        {{.map = map, .ground = GRIDHOP_MAZE, .moves = GRIDHOP_KING}, GRIDHOP_BAD_RULES},
        {{.map = bits, .ground = GRIDHOP_MAZE}, GRIDHOP_BAD_RULES},
        {{.map = map, .ground = call}, GRIDHOP_NULL_POINTER},
        {{.map = map, .ground = call, .cost = dear, .moves = GRIDHOP_EIGHT}, GRIDHOP_BAD_RULES},
        {{.map = map, .ground = call, .cost = dear, .max_cost = 10000001}, GRIDHOP_TOO_GREAT},
        {{map, GRIDHOP_OFFSETS, call, 9, dear, NULL, NULL, 1}, GRIDHOP_NULL_POINTER},
        {{map, GRIDHOP_OFFSETS, call, 9, dear, NULL, offsets, 17}, GRIDHOP_TOO_GREAT},
    };
    for (round_number = 0; round_number < (int)(sizeof cases / sizeof *cases); round_number++) {
        CHECK(init(&cases[round_number].rules, QUEUE, memory, sizeof memory) ==
              cases[round_number].status);
    }
    IS(BAD_RULES, gridhop_cheapest_init_costs(&cheapest, &bits, 1, QUEUE, memory, sizeof memory));
    IS(BAD_RULES, gridhop_cheapest_init_costs(&cheapest, &map, 0, QUEUE, memory, sizeof memory));
    IS(BAD_RULES, gridhop_cheapest_init_callback(&cheapest, &plain, QUEUE, memory, sizeof memory));
    const gridhop_rules lying = {.map = map, .ground = call, .cost = dear, .max_cost = 8};
    IS(OK, gridhop_cheapest_init(&cheapest, &lying, QUEUE, memory, sizeof memory));
    IS(BROKEN_RULES, gridhop_cheapest_search(cheapest, &start, 1, &goal, 1, ANY, &found));
}

static void bad_queries(void) {
    cheapest = NULL;
    fewest = NULL;
    IS(NULL_POINTER, search(&start, &goal));
    IS(NULL_POINTER, advance(&found));
    IS(NULL_POINTER, take(route, 4, &moves));

    IS(OK, gridhop_cheapest_init(&cheapest, &plain, QUEUE, memory, sizeof memory));
    IS(OK, gridhop_fewest_init(&fewest, &plain, QUEUE, other, sizeof other));
    IS(NO_SEARCH, advance(&found));
    IS(NO_SEARCH, take(route, 4, &moves));
    IS(NULL_POINTER, search(NULL, &goal));
    IS(NULL_POINTER, search(&start, NULL));
    IS(MISALIGNED, search(odd(route), &goal));
    IS(OFF_MAP, search(&outside, &goal));
    IS(OFF_MAP, search(&start, &outside));
    IS(BLOCKED, search(&wall, &goal));
    IS(BLOCKED, search(&start, &wall));
    IS(TOO_GREAT, gridhop_fewest_search(fewest, &start, 1, &goal, 1, 251, ANY, &found));
    // One step can cover a whole row, so these two searches end on another.
    const gridhop_cell below = {1, 4};
    IS(NULL_POINTER, gridhop_cheapest_search(cheapest, &start, 1, &below, 1, ANY, NULL));
    IS(NULL_POINTER, gridhop_fewest_search(fewest, &start, 1, &below, 1, 9, ANY, NULL));
    IS(MISALIGNED, advance(odd(scratch)));
    IS(SEARCHING, advance(&found));
    IS(NO_SEARCH, take(route, 4, &moves));
    IS(NULL_POINTER, gridhop_cheapest_range(cheapest, &start, 1, ANY, NULL, NULL));
    IS(NULL_POINTER, gridhop_fewest_range(fewest, &start, 1, 9, ANY, NULL, NULL));
    IS(UNREACHABLE, gridhop_cheapest_search(cheapest, NULL, 0, &goal, 1, ANY, &found));
}

static void bad_routes(void) {
    IS(OK, search(&start, &goal));
    IS(NULL_POINTER, take(NULL, 4, &moves));
    IS(NULL_POINTER, take(route, 4, NULL));
    IS(MISALIGNED, take(odd(route), 4, &moves));
    IS(NULL_POINTER, gridhop_fewest_route(fewest, route, 4, &moves, NULL, sizeof scratch));
    IS(MEMORY_TOO_SMALL, gridhop_fewest_route(fewest, route, 4, &moves, scratch, 8));
    IS(ROUTE_TOO_LONG, take(NULL, 0, &moves));
    CHECK(moves == 4);
    route[1] = route[2] = outside;
    IS(ROUTE_TOO_LONG, take(route, 2, &moves));
    CHECK(moves == 4 && route[1].col == 2 && route[2].row == outside.row);

    // An edit needs no new solver, and a search that fails leaves no old route behind.
    cells[1] = 1;
    IS(UNREACHABLE, gridhop_cheapest_search(cheapest, &start, 1, &goal, 1, ANY, &found));
    IS(UNREACHABLE, gridhop_fewest_search(fewest, &start, 1, &goal, 1, 9, ANY, &found));
    IS(NO_SEARCH, take(route, 4, &moves));
    CHECK(moves == 0);
    cells[1] = 0;
}

static void bad_jumps_and_climbs(void) {
    const size_t all = sizeof memory;
    IS(OFF_MAP, gridhop_jump_distance(&map, start, outside, 0, &moves, QUEUE, memory, all));
    IS(OFF_MAP, gridhop_climb_distance(&map, outside, goal, 9, &moves, QUEUE, memory, all));
    IS(BLOCKED, gridhop_jump_distance(&map, wall, goal, 0, &moves, QUEUE, memory, all));
    IS(TOO_GREAT, gridhop_jump_distance(&map, start, goal, 251, &moves, QUEUE, memory, all));
    IS(NULL_POINTER, gridhop_jump_distance(&map, start, goal, 0, NULL, QUEUE, memory, all));
    IS(NULL_POINTER, gridhop_climb_distance(&map, start, goal, 9, NULL, QUEUE, memory, all));
    IS(ROUTE_TOO_LONG, gridhop_jump_route(&map, start, goal, 2, route, 1, &moves, 1, memory, all));
    CHECK(moves == 2);
    IS(ROUTE_TOO_LONG, gridhop_climb_route(&map, start, goal, 9, NULL, 0, &moves, 1, memory, all));
    CHECK(moves == 4);
}

int main(void) {
    bad_memory();
    bad_maps();
    bad_rules();
    bad_queries();
    bad_routes();
    bad_jumps_and_climbs();
    CHECK(strcmp(gridhop_status_name(GRIDHOP_OFF_MAP), "GRIDHOP_OFF_MAP") == 0);
    CHECK(strcmp(gridhop_status_name(77), "unknown status") == 0);
    printf("refused\n");
    return 0;
}
