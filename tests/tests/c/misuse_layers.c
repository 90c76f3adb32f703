// Each mistake that a caller can make with the `set_` functions, tables and prepared maps.
#include <string.h>

#include "check.h"

enum { ROWS = 2, COLS = 5, CELLS = ROWS * COLS, QUEUE = 4, ANY = 1000000 };

static uint8_t cells[CELLS] = {0, 0, 0, 0, 0, 0, 1, 0, 0, 0};
static const gridhop_map map = {ROWS, COLS, GRIDHOP_BYTES, cells, sizeof cells};
static const gridhop_cell start = {0, 0}, goal = {1, 4}, wall = {1, 1}, outside = {2, 0};

static gridhop_word memory[GRIDHOP_CHEAPEST_STATES_WORDS(ROWS, COLS, GRIDHOP_MAX_COST, 8, QUEUE)];
static gridhop_word scratch[GRIDHOP_CLEARANCE_SCRATCH_WORDS(COLS)];
static uint32_t items[CELLS + 1], count;
static const gridhop_table table = {ROWS, COLS, 2, items, sizeof items};
static gridhop_cheapest *solver;
static gridhop_found found;
static gridhop_cell next, route[CELLS];
static gridhop_leg legs[2];

static void *odd(void *pointer) { return (char *)pointer + 1; }

static uint32_t dear(void *context, gridhop_cell from, gridhop_cell to) {
    (void)context, (void)from, (void)to;
    return 30000;
}

static uint32_t far_too_high(void *context, gridhop_cell from, gridhop_cell to) {
    (void)context, (void)to;
    return from.col % 2 * 100000U;
}

static uint32_t count_up(void *context, gridhop_cell from, gridhop_cell to, uint8_t *state) {
    (void)context, (void)from, (void)to;
    ++*state;
    return 0;
}

static void init(gridhop_moves moves, gridhop_ground ground) {
    const gridhop_rules rules = {map, moves, ground, ground == GRIDHOP_CALLBACK ? 30000 : 9, dear,
                                 NULL, NULL, 0};
    IS(OK, gridhop_cheapest_init(&solver, &rules, QUEUE, memory, sizeof memory));
}

static gridhop_status search(void) {
    return gridhop_cheapest_search(solver, &start, 1, &goal, 1, GRIDHOP_NO_LIMIT, &found);
}

static void no_solver(void) {
    IS(NULL_POINTER, gridhop_cheapest_set_turns(NULL, 1, 2));
    IS(NULL_POINTER, gridhop_cheapest_set_maze_turns(NULL, 1, 2));
    IS(NULL_POINTER, gridhop_cheapest_set_heading(NULL, 0));
    IS(NULL_POINTER, gridhop_cheapest_set_unseen(NULL, 0));
    IS(NULL_POINTER, gridhop_cheapest_set_footprint(NULL, &table, 1, 1, 1));
    IS(NULL_POINTER, gridhop_cheapest_set_estimate(NULL, dear));
    IS(NULL_POINTER, gridhop_cheapest_set_opened(NULL, &wall, 1));
    IS(NULL_POINTER, gridhop_cheapest_set_states(NULL, NULL));
    IS(NULL_POINTER, gridhop_cheapest_legs(NULL, legs, 2, &count));
    IS(NULL_POINTER, gridhop_cheapest_waypoints(NULL, route, 2, &count));
    IS(NULL_POINTER, gridhop_cheapest_unseen_cells(NULL, route, 2, &count));
    IS(NULL_POINTER, gridhop_cheapest_route_to(NULL, goal, route, 2, &count));
    IS(NULL_POINTER, gridhop_cheapest_nearest(NULL, &start, 1, goal, ANY, &found));
    IS(NULL_POINTER, gridhop_cheapest_range_costs(NULL, &start, 1, ANY, &table));
    IS(NULL_POINTER, gridhop_cheapest_field(NULL, &goal, 1, ANY, &table));
    IS(NULL_POINTER, gridhop_cheapest_advance_field(NULL, 1, &table));
    IS(NULL_POINTER, gridhop_cheapest_relax(NULL, ANY, &table));
    IS(NULL_POINTER, gridhop_cheapest_advance_relax(NULL, 1, &table));
    IS(NULL_POINTER, gridhop_cheapest_next_move(NULL, goal, &next));
    IS(NULL_POINTER, gridhop_cheapest_downhill(NULL, &table, goal, &next));
}

static void bad_turns(void) {
    const loan lent = lend(GRIDHOP_CHEAPEST_WORDS(ROWS, COLS, 1, QUEUE));
    IS(OK, gridhop_cheapest_init_maze(&solver, &map, QUEUE, lent.words, lent.bytes));
    IS(OK, search());
    IS(MEMORY_TOO_SMALL, gridhop_cheapest_set_turns(solver, 1, 1000));
    IS(MEMORY_TOO_SMALL, gridhop_cheapest_set_maze_turns(solver, 1, 1000));
    IS(TOO_GREAT, gridhop_cheapest_set_turns(solver, UINT32_MAX, 2));
    IS(TOO_GREAT, gridhop_cheapest_set_maze_turns(solver, 1, UINT32_MAX));
    IS(TOO_GREAT, gridhop_cheapest_set_turns(solver, 1U << 23, 2));
    IS(BAD_RULES, gridhop_cheapest_set_heading(solver, GRIDHOP_HEADING_NORTH_EAST));
    IS(UNKNOWN_ENUM, gridhop_cheapest_set_heading(solver, GRIDHOP_NO_HEADING + 1));
    IS(UNKNOWN_ENUM, gridhop_cheapest_set_unseen(solver, 2));
    // All that left the solver as it was.
    IS(OK, gridhop_cheapest_route(solver, route, CELLS, &count));
    IS(OK, search());
    CHECK(found.cost == 5);
    take_back(lent);

    init(GRIDHOP_KNIGHT, GRIDHOP_WALLS);
    IS(BAD_RULES, gridhop_cheapest_set_turns(solver, 1, 2));
    init(GRIDHOP_EIGHT, GRIDHOP_WALLS);
    IS(BAD_RULES, gridhop_cheapest_set_turns(solver, 1, 3));
    IS(BAD_RULES, gridhop_cheapest_set_maze_turns(solver, 1, 2));
    IS(BAD_RULES, gridhop_cheapest_set_unseen(solver, GRIDHOP_UNSEEN_SHUT));
    IS(OK, search());
    IS(OK, gridhop_cheapest_set_turns(solver, 1, 2));
    IS(NO_SEARCH, gridhop_cheapest_legs(solver, legs, 2, &count));
    IS(BAD_RULES, gridhop_cheapest_field(solver, &goal, 1, ANY, NULL));
    IS(BAD_RULES, gridhop_cheapest_relax(solver, ANY, &table));
    IS(BAD_RULES, gridhop_cheapest_downhill(solver, &table, goal, &next));
}

static void bad_callbacks(void) {
    gridhop_states states = {2, 0, 0, count_up, NULL, NULL};
    init(GRIDHOP_FOUR, GRIDHOP_WALLS);
    IS(BAD_RULES, gridhop_cheapest_set_estimate(solver, dear));
    IS(NULL_POINTER, gridhop_cheapest_set_opened(solver, NULL, 1));
    IS(OFF_MAP, gridhop_cheapest_set_opened(solver, &outside, 1));
    IS(OK, gridhop_cheapest_set_states(solver, &states));
    IS(BROKEN_RULES, search());
    IS(BAD_RULES, gridhop_cheapest_waypoints(solver, route, CELLS, &count));
    states.first = 2;
    IS(BAD_RULES, gridhop_cheapest_set_states(solver, &states));
    states.count = 256;
    IS(MEMORY_TOO_SMALL, gridhop_cheapest_set_states(solver, &states));
    states.count = 65536 + 4;
    IS(TOO_GREAT, gridhop_cheapest_set_states(solver, &states));
    states.step = NULL;
    IS(NULL_POINTER, gridhop_cheapest_set_states(solver, &states));

    init(GRIDHOP_FOUR, GRIDHOP_CALLBACK);
    IS(BAD_RULES, gridhop_cheapest_set_opened(solver, &wall, 1));
    IS(OK, gridhop_cheapest_set_estimate(solver, far_too_high));
    IS(BROKEN_RULES, search());
    IS(OK, gridhop_cheapest_set_estimate(solver, NULL));
    IS(OK, search());
    IS(OVERFLOW, gridhop_cheapest_field(solver, &goal, 1, ANY, &table));
    IS(OVERFLOW, gridhop_cheapest_range_costs(solver, &goal, 1, ANY, &table));
    IS(OVERFLOW, gridhop_cheapest_relax(solver, ANY, &table));
}

// What every function that takes a table says.
static gridhop_status use(const gridhop_table *it) {
    const gridhop_status status = gridhop_clearance_measure(&map, it, scratch, sizeof scratch);
    CHECK(gridhop_cheapest_range_costs(solver, &start, 1, ANY, it) == status);
    CHECK(gridhop_cheapest_relax(solver, ANY, it) == status);
    CHECK(gridhop_cheapest_downhill(solver, it, start, &next) == status);
    if (it != NULL) {
        CHECK(gridhop_cheapest_field(solver, &goal, 1, ANY, it) == status);
        CHECK(gridhop_cheapest_advance_field(solver, 1, it) == status);
        CHECK(gridhop_cheapest_set_footprint(solver, it, 1, 1, 1) == status);
    }
    return status;
}

static void bad_tables(void) {
    const struct {
        gridhop_table table;
        gridhop_status status;
    } cases[] = {
        {{COLS, ROWS, 2, items, sizeof items}, GRIDHOP_BAD_SIZE},
        {{ROWS, COLS, 0, items, sizeof items}, GRIDHOP_BAD_SIZE},
        {{ROWS, COLS, 3, items, sizeof items}, GRIDHOP_BAD_SIZE},
        {{ROWS, COLS, 2, NULL, sizeof items}, GRIDHOP_NULL_POINTER},
        {{ROWS, COLS, 2, odd(items), sizeof items - 1}, GRIDHOP_MISALIGNED},
        {{ROWS, COLS, 4, items, 4 * CELLS - 1}, GRIDHOP_MEMORY_TOO_SMALL},
        {table, GRIDHOP_OK},
    };
    init(GRIDHOP_FOUR, GRIDHOP_WALLS);
    IS(NULL_POINTER, use(NULL));
    for (round_number = 0; round_number < (int)(sizeof cases / sizeof *cases); round_number++) {
        CHECK(use(&cases[round_number].table) == cases[round_number].status);
    }
    const gridhop_table narrow = {ROWS, COLS, 1, items, CELLS};
    IS(BAD_SIZE, gridhop_cheapest_field(solver, &goal, 1, ANY, &narrow));
    IS(OVERFLOW, gridhop_cheapest_set_footprint(solver, &narrow, 10, 10, 1));
    IS(OVERFLOW, gridhop_cheapest_set_footprint(solver, &table, UINT32_MAX, UINT32_MAX, 1));
    IS(BAD_RULES, gridhop_cheapest_set_footprint(solver, &table, 1, 1, 0));
    IS(MEMORY_TOO_SMALL, gridhop_clearance_measure(&map, &table, scratch, 6 * COLS - 1));
    IS(NULL_POINTER, gridhop_clearance_measure(&map, &table, NULL, sizeof scratch));
    IS(NULL_POINTER, gridhop_clearance_measure(NULL, &table, scratch, sizeof scratch));
    IS(NULL_POINTER, gridhop_clearance_advance(&map, &table, scratch, sizeof scratch, 1, NULL));
    init(GRIDHOP_FOUR, GRIDHOP_MAZE);
    IS(BAD_RULES, gridhop_cheapest_set_footprint(solver, &table, 1, 1, 1));
}

static void bad_results(void) {
    init(GRIDHOP_FOUR, GRIDHOP_MAZE);
    IS(NO_SEARCH, gridhop_cheapest_unseen_cells(solver, route, CELLS, &count));
    IS(OK, search());
    IS(BAD_RULES, gridhop_cheapest_waypoints(solver, route, CELLS, &count));
    init(GRIDHOP_FOUR, GRIDHOP_WALLS);
    IS(NO_SEARCH, gridhop_cheapest_waypoints(solver, route, CELLS, &count));
    IS(OK, search());
    IS(BAD_RULES, gridhop_cheapest_unseen_cells(solver, route, CELLS, &count));
    IS(NO_SEARCH, gridhop_cheapest_next_move(solver, start, &next));
    IS(NO_SEARCH, gridhop_cheapest_route_to(solver, goal, route, CELLS, &count));
    IS(NO_SEARCH, gridhop_cheapest_advance_field(solver, 1, NULL));
    IS(NO_SEARCH, gridhop_cheapest_advance_relax(solver, 1, &table));
    IS(ROUTE_TOO_LONG, gridhop_cheapest_legs(solver, legs, 1, &count));
    CHECK(count >= 2 && legs[0].moves > 0 && legs[1].moves == 0);
    IS(ROUTE_TOO_LONG, gridhop_cheapest_waypoints(solver, NULL, 0, &count));
    IS(NULL_POINTER, gridhop_cheapest_legs(solver, NULL, 1, &count));
    IS(NULL_POINTER, gridhop_cheapest_legs(solver, legs, 1, NULL));
    IS(BLOCKED, gridhop_cheapest_nearest(solver, &wall, 1, goal, ANY, &found));
    IS(OFF_MAP, gridhop_cheapest_nearest(solver, &start, 1, outside, ANY, &found));
    IS(UNREACHABLE, gridhop_cheapest_nearest(solver, NULL, 0, goal, ANY, &found));
    IS(NULL_POINTER, gridhop_cheapest_nearest(solver, &start, 1, wall, ANY, NULL));
    IS(BLOCKED, gridhop_cheapest_field(solver, &wall, 1, ANY, &table));
    IS(OK, gridhop_cheapest_field(solver, &goal, 1, ANY, &table));
    IS(OFF_MAP, gridhop_cheapest_next_move(solver, outside, &next));
    IS(OFF_MAP, gridhop_cheapest_downhill(solver, &table, outside, &next));
    IS(NULL_POINTER, gridhop_cheapest_next_move(solver, start, NULL));
    IS(NULL_POINTER, gridhop_cheapest_downhill(solver, &table, start, NULL));
    IS(OFF_MAP, gridhop_check_sight(&map, start, outside));
    IS(NULL_POINTER, gridhop_check_sight(NULL, start, goal));
    IS(OFF_MAP, gridhop_waypoints(&map, start, &outside, 1, route, CELLS, &count));
    IS(NULL_POINTER, gridhop_waypoints(&map, start, NULL, 1, route, CELLS, &count));
    IS(UNKNOWN_ENUM, gridhop_legs(start, GRIDHOP_NO_HEADING + 1, &goal, 1, legs, 2, &count));
    IS(NULL_POINTER, gridhop_legs(start, GRIDHOP_NO_HEADING, NULL, 1, legs, 2, &count));
}

static void bad_prepared_maps(void) {
    static gridhop_word words[GRIDHOP_PREPARED_WORDS(ROWS, COLS)], copy[sizeof words / 8];
    gridhop_map prepared;
    IS(NULL_POINTER, gridhop_prepare(NULL, &map, words, sizeof words));
    IS(NULL_POINTER, gridhop_prepare(&prepared, NULL, words, sizeof words));
    IS(MISALIGNED, gridhop_prepare(&prepared, &map, odd(words), sizeof words - 1));
    IS(MEMORY_TOO_SMALL, gridhop_prepare(&prepared, &map, words, sizeof words / 2));
    IS(OK, gridhop_prepare(&prepared, &map, words, sizeof words));
    IS(OFF_MAP, gridhop_set_wall(&prepared, outside, 1));
    IS(UNKNOWN_ENUM, gridhop_set_wall(&map, goal, 1));
    IS(NULL_POINTER, gridhop_set_wall(NULL, goal, 1));
    uint8_t maze[1] = {0};
    IS(OFF_MAP, gridhop_maze_note_walls(maze, 1, 1, outside, 0));
    IS(NULL_POINTER, gridhop_maze_note_walls(NULL, 1, 1, outside, 0));
    prepared.cols--;
    IS(UNKNOWN_ENUM, gridhop_set_wall(&prepared, start, 1));
    prepared.cols++;
    prepared.cells = memcpy(copy, words, sizeof words);
    IS(UNKNOWN_ENUM, gridhop_set_wall(&prepared, start, 1));
}

int main(void) {
    no_solver();
    bad_turns();
    bad_callbacks();
    bad_tables();
    bad_results();
    bad_prepared_maps();
    printf("refused\n");
    return 0;
}
