// The stack that each kind of call takes, which must be within what the header says. It runs only on a
// microcontroller, where it can paint the free stack and look at what is left of the paint.
#include <string.h>

#include "check.h"

enum { SIDE = 12, CELLS = SIDE * SIDE, QUEUE = 1, PAINTED_WORDS = 1500, PAINT = 0x5ac3a53c, ANY = 100000 };

// A queue of one entry spills, and the start is shut by a footprint. Those are the deepest paths.
static uint8_t cells[SIDE][SIDE], items[SIDE][SIDE];
static uint16_t costs[SIDE][SIDE];
static const gridhop_map map = {SIDE, SIDE, GRIDHOP_BYTES, cells, sizeof cells};
static const gridhop_table clearance = {SIDE, SIDE, 1, items, sizeof items};
static const gridhop_table table = {SIDE, SIDE, 2, costs, sizeof costs};
static const gridhop_cell from = {1, 1}, to[2] = {{SIDE - 1, SIDE - 1}, {SIDE - 2, SIDE - 1}};
static gridhop_word memory[GRIDHOP_CHEAPEST_STATES_WORDS(SIDE, SIDE, 9999, 8, QUEUE)];
static gridhop_word scratch[GRIDHOP_PREPARED_WORDS(SIDE, SIDE) + GRIDHOP_FEWEST_SCRATCH_WORDS(SIDE, SIDE)];
static gridhop_cell route[CELLS];
static gridhop_leg leg;
static gridhop_found found;
static gridhop_cheapest *solver;
static uint32_t count, deepest;
static volatile uint32_t *top;

#define MEASURE(call) (paint(), note_depth((call), __LINE__))

// A frame of its own would lie in what it paints.
__attribute__((always_inline)) static inline void paint(void) {
    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (int i = 1; i <= PAINTED_WORDS; i++) {
        top[-i] = PAINT;
    }
}

static void note_depth(gridhop_status status, int line) {
    check(status >= GRIDHOP_OK, "a success", line);
    int words = PAINTED_WORDS;
    while (top[-words] == PAINT) {
        words--;
    }
    deepest = 4U * words > deepest ? 4U * words : deepest;
}

static void report(const char *kind, uint32_t promised) {
    printf("%s: %u bytes of %u\n", kind, (unsigned)deepest, (unsigned)promised);
    // The header should not ask for much more than is needed, either.
    CHECK(deepest <= promised && deepest > promised / 3);
    deepest = 0;
}

static uint32_t is_far(void *context, gridhop_cell cell) {
    (void)context;
    return cell.row == SIDE - 1;
}

static void search(void) {
    for (size_t goals = 1; goals <= 2; goals++) {
        MEASURE(gridhop_cheapest_search(solver, &from, 1, to, goals, ANY, &found));
        MEASURE(gridhop_cheapest_route(solver, route, CELLS, &count));
        MEASURE(gridhop_cheapest_legs(solver, &leg, 1, &count));
    }
}

static void search_every_way(int has_states) {
    search();
    MEASURE(gridhop_cheapest_check_route(solver, from, route, 3));
    MEASURE(gridhop_cheapest_waypoints(solver, route, CELLS, &count));
    MEASURE(gridhop_cheapest_find(solver, &from, 1, ANY, is_far, NULL, &found));
    MEASURE(gridhop_cheapest_nearest(solver, &from, 1, to[0], 900, &found));
    MEASURE(gridhop_cheapest_range_costs(solver, &from, 1, 9000, &table));
    if (!has_states) {
        MEASURE(gridhop_cheapest_field(solver, to, 2, 30000, &table));
        MEASURE(gridhop_cheapest_relax(solver, 30000, &table));
    }
}

static void lean_searches(void) {
    gridhop_map prepared;
    MEASURE(gridhop_prepare(&prepared, &map, scratch, sizeof scratch));
    for (int is_prepared = 0; is_prepared <= 1; is_prepared++) {
        const gridhop_map *walls = is_prepared ? &prepared : &map;
        MEASURE(gridhop_cheapest_init_four(&solver, walls, QUEUE, memory, sizeof memory));
        search();
        MEASURE(gridhop_cheapest_init_eight(&solver, walls, QUEUE, memory, sizeof memory));
        search();
    }
    MEASURE(gridhop_cheapest_init_maze(&solver, &map, QUEUE, memory, sizeof memory));
    search();
    MEASURE(gridhop_cheapest_set_maze_turns(solver, 1, 3));
    search();
    memset(items, 7, sizeof items);
    const gridhop_map terrain = {SIDE, SIDE, GRIDHOP_BYTES, items, sizeof items};
    for (uint32_t most = 9; most < 256; most *= 20) {
        MEASURE(gridhop_cheapest_init_costs(&solver, &terrain, most, QUEUE, memory, sizeof memory));
        search();
    }
}

static void other_searches(void) {
    const gridhop_rules rules = {.map = map, .ground = GRIDHOP_BREAKABLE};
    gridhop_fewest *fewest = NULL;
    for (size_t queue = 1; queue < 1000; queue *= 500) {
        MEASURE(gridhop_fewest_init(&fewest, &rules, queue, memory, sizeof memory));
        MEASURE(gridhop_fewest_search(fewest, &from, 1, to, 1, 1, ANY, &found));
        MEASURE(gridhop_fewest_route(fewest, route, CELLS, &count, scratch, sizeof scratch));
        MEASURE(gridhop_jump_route(&map, from, to[0], 2, route, CELLS, &count, queue, memory, sizeof memory));
        MEASURE(gridhop_climb_route(&map, from, to[0], 40, route, CELLS, &count, queue, memory, sizeof memory));
    }
}

static void robots(void) {
    gridhop_robot *robot = NULL;
    const gridhop_cell corner = {0, 0}, open = {3, 9};
    for (uint32_t margin = 0; margin <= 1; margin++) {
        const gridhop_footprint body = {2, margin, 1};
        MEASURE(gridhop_robot_init(&robot, SIDE, SIDE, &body, QUEUE, memory, sizeof memory));
        MEASURE(gridhop_robot_update(robot, &map, corner, to[0]));
        MEASURE(gridhop_robot_search(robot, open, to, 1, ANY, &found));
        MEASURE(gridhop_robot_find(robot, from, ANY, is_far, NULL, &found));
        MEASURE(gridhop_robot_search(robot, from, to, 1, ANY, &found));
        MEASURE(gridhop_robot_route(robot, route, CELLS, &count));
        MEASURE(gridhop_robot_check_route(robot, from, route, count));
        MEASURE(gridhop_robot_waypoints(robot, route, CELLS, &count));
    }
}

int main(void) {
    memset(cells[0], 1, SIDE);
    memset(cells[7], 1, SIDE / 2);
    lean_searches();
    report("a route", GRIDHOP_STACK_ROUTE);
    other_searches();
    report("fewest, jump and climb", GRIDHOP_STACK_BUDGET);
    robots();
    report("a robot", GRIDHOP_STACK_ROBOT);

    for (uint32_t moves = GRIDHOP_FOUR; moves <= GRIDHOP_EIGHT; moves++) {
        const gridhop_rules rules = {.map = map, .moves = moves};
        MEASURE(gridhop_cheapest_init(&solver, &rules, QUEUE, memory, sizeof memory));
        search_every_way(0);
    }
    MEASURE(gridhop_cheapest_set_turns(solver, 1, 50));
    search_every_way(1);
    report("any rules", GRIDHOP_STACK_ANY_RULES);

    MEASURE(gridhop_clearance_measure(&map, &clearance, scratch, sizeof scratch));
    MEASURE(gridhop_cheapest_set_footprint(solver, &clearance, 2, 1, 1));
    search_every_way(1);
    MEASURE(gridhop_cheapest_set_turns(solver, 1, 0));
    search_every_way(0);
    report("with a footprint", GRIDHOP_STACK_FOOTPRINT);
    return 0;
}
