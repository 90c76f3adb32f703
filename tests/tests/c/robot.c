// `find`, the check of a route, and a robot whose walls come and go, against naive ones.
#include "queries.h"

enum { CELL_SIDE = 10, EDITS = 3 };

static int least[MOST_CELLS];
static gridhop_cell second_route[MOST_CELLS];

static uint32_t is_asked_for(void *context, gridhop_cell cell) {
    const query *ask = context;
    return (uint32_t)is_among(cell, ask->to, ask->to_len);
}

static int least_to_a_goal(const problem *it, const query *ask, size_t from_len) {
    int best = NONE;
    flood(it, move_cost, ask->from, from_len, least);
    for (size_t i = 0; i < ask->to_len; i++) {
        const int cost = least[index_of(it, ask->to[i])];
        best = cost < best ? cost : best;
    }
    return best;
}

static void try_find(problem *it, query *ask) {
    const int best = least_to_a_goal(it, ask, ask->from_len);
    const uint32_t limit = cost_limit(it, ask);
    const loan lent = lend(GRIDHOP_CHEAPEST_WORDS(it->rows, it->cols, greatest_cost(it), ask->queue_len));
    gridhop_cheapest *solver = NULL;
    gridhop_found found, sliced;
    uint32_t moves = 0;
    IS(OK, gridhop_cheapest_init(&solver, &it->rules, ask->queue_len, lent.words, lent.bytes));
    IS(NULL_POINTER, gridhop_cheapest_find(solver, ask->from, 1, limit, NULL, ask, &found));
    const gridhop_status status =
        gridhop_cheapest_find(solver, ask->from, ask->from_len, limit, is_asked_for, ask, &found);
    if (check_status(status, best, limit)) {
        CHECK(found.cost == (uint32_t)best);
        IS(OK, gridhop_cheapest_route(solver, route, found.moves, &moves));
        check_route(it, ask, found, moves);
        IS(OK, gridhop_cheapest_check_route(solver, found.from, route, moves));
    }

    gridhop_status slice = GRIDHOP_SEARCHING;
    IS(OK, gridhop_cheapest_start_find(solver, ask->from, ask->from_len, limit));
    IS(NO_SEARCH, gridhop_cheapest_advance(solver, 2, &sliced));
    while (slice == GRIDHOP_SEARCHING) {
        slice = gridhop_cheapest_advance_find(solver, 2, is_asked_for, ask, &sliced);
    }
    CHECK(slice == status && (status != GRIDHOP_OK || memcmp(&found, &sliced, sizeof found) == 0));

    for (int to = 0; to < it->cells; to++) {
        const gridhop_cell next = cell_at(it, to), outside = {(uint16_t)it->rows, 0};
        const int from = index_of(it, ask->from[0]);
        const int is_allowed = to == from || move_cost(it, from, to) != NONE;
        CHECK(gridhop_cheapest_check_route(solver, ask->from[0], &next, 1) ==
              (is_allowed ? GRIDHOP_OK : GRIDHOP_UNREACHABLE));
        IS(OFF_MAP, gridhop_cheapest_check_route(solver, next, &outside, 1));
    }
    take_back(lent);
}

static int half_cells(int apart) { return apart == 0 ? 0 : 2 * abs(apart) - 1; }

static void shut_cells_near_walls(problem *it, uint32_t radius) {
    memset(it->is_shut, 0, sizeof it->is_shut);
    for (int pair = 0; pair < it->cells * it->cells; pair++) {
        const int cell = pair / it->cells, wall = pair % it->cells;
        const int down = half_cells(cell / it->cols - wall / it->cols);
        const int right = half_cells(cell % it->cols - wall % it->cols);
        const uint32_t square = (uint32_t)(down * down + right * right) * CELL_SIDE * CELL_SIDE;
        it->is_shut[cell] |= it->numbers[wall] && square < 4 * radius * radius;
    }
}

// Changes one cell or a rectangle, in the problem's bytes and in the robot's map.
static void edit(problem *it, gridhop_robot *robot) {
    const gridhop_cell one = cell_at(it, roll(it->cells)), other = cell_at(it, roll(it->cells));
    if (roll(2)) {
        IS(OK, gridhop_robot_set_wall(robot, one, it->numbers[index_of(it, one)] ^= 1));
        return;
    }
    for (int i = 0; i < it->cells; i++) {
        const gridhop_cell at = cell_at(it, i);
        if ((at.row - one.row) * (at.row - other.row) <= 0 && (at.col - one.col) * (at.col - other.col) <= 0) {
            it->numbers[i] = roll(8) == 0;
        }
    }
    IS(OK, gridhop_robot_update(robot, &it->rules.map, one, other));
}

// With a margin or a shut start, the answer is that of a table that is measured afresh.
static gridhop_status search_afresh(const problem *it, const query *ask, gridhop_footprint body,
                                    gridhop_found *found) {
    static uint8_t items[MOST_CELLS];
    static gridhop_word scratch[GRIDHOP_CLEARANCE_SCRATCH_WORDS(MOST_SIDE)];
    const gridhop_table table = {it->rows, it->cols, 1, items, sizeof items};
    const loan lent = lend(GRIDHOP_CHEAPEST_WORDS(it->rows, it->cols, 16 * GRIDHOP_DIAGONAL, 8));
    gridhop_cheapest *solver = NULL;
    IS(OK, gridhop_clearance_measure(&it->rules.map, &table, scratch, sizeof scratch));
    IS(OK, gridhop_cheapest_init_eight(&solver, &it->rules.map, 8, lent.words, lent.bytes));
    IS(OK, gridhop_cheapest_set_footprint(solver, &table, body.radius, body.margin, body.cell_side));
    const gridhop_status status =
        gridhop_cheapest_search(solver, ask->from, 1, ask->to, ask->to_len, GRIDHOP_NO_LIMIT, found);
    take_back(lent);
    return status;
}

static void ask_robot(problem *it, query *ask, gridhop_robot *robot, gridhop_footprint body) {
    gridhop_found due, found;
    uint32_t moves = 0, count = 0;
    const gridhop_cell from = ask->from[0] = cell_at(it, roll(it->cells));
    const gridhop_status status = search_afresh(it, ask, body, &due);
    const uint32_t scale = body.margin ? 1 : 8;
    CHECK(gridhop_robot_find(robot, from, GRIDHOP_NO_LIMIT, is_asked_for, ask, &found) == status ||
          status == GRIDHOP_BLOCKED);
    CHECK(status != GRIDHOP_OK || found.cost * scale == due.cost);
    CHECK(gridhop_robot_search(robot, from, ask->to, ask->to_len, GRIDHOP_NO_LIMIT, &found) == status);
    if (status != GRIDHOP_OK) {
        IS(NO_SEARCH, gridhop_robot_route(robot, route, 1, &moves));
        return;
    }
    CHECK(found.cost * scale == due.cost);
    IS(OK, gridhop_robot_route(robot, route, MOST_CELLS, &moves));
    IS(OK, gridhop_robot_waypoints(robot, second_route, MOST_CELLS, &count));
    CHECK(count <= moves && (moves == 0 || is_same(second_route[count - 1], found.to)));
    if (body.margin == 0 && !is_wall(it, index_of(it, from))) {
        CHECK(found.cost == (uint32_t)least_to_a_goal(it, ask, 1));
        check_route(it, ask, found, moves);
    }

    gridhop_status slice = GRIDHOP_SEARCHING;
    IS(OK, gridhop_robot_start(robot, from, ask->to, ask->to_len, GRIDHOP_NO_LIMIT));
    while (slice == GRIDHOP_SEARCHING) {
        slice = gridhop_robot_advance(robot, 2, &found);
    }
    IS(OK, gridhop_robot_route(robot, second_route, MOST_CELLS, &count));
    CHECK(count == moves && memcmp(route, second_route, moves * sizeof *route) == 0);

    IS(OK, gridhop_robot_check_route(robot, from, route, moves));
    if (moves > 0) {
        IS(OK, gridhop_robot_set_wall(robot, route[moves / 2], 1));
        IS(UNREACHABLE, gridhop_robot_check_route(robot, from, route, moves));
        IS(OK, gridhop_robot_set_wall(robot, route[moves / 2], 0));
    }
}

static void try_robot(problem *it, query *ask) {
    const gridhop_footprint body = {roll(14), roll(2) * roll(20), CELL_SIDE};
    const gridhop_rules rules = {.map = {it->rows, it->cols, GRIDHOP_BYTES, it->numbers, it->cells},
                                 .moves = GRIDHOP_EIGHT};
    const loan lent = lend(GRIDHOP_ROBOT_WORDS(it->rows, it->cols, body.margin, ask->queue_len));
    gridhop_robot *robot = NULL;
    it->rules = rules;
    memset(it->numbers, 0, sizeof it->numbers);
    IS(OK, gridhop_robot_init(&robot, it->rows, it->cols, &body, ask->queue_len, lent.words, lent.bytes));
    for (int i = 0; i < EDITS; i++) {
        edit(it, robot);
        shut_cells_near_walls(it, body.radius);
        ask_robot(it, ask, robot, body);
    }
    take_back(lent);
}

static void try_misuse(void) {
    static const uint8_t cells[4] = {0};
    const gridhop_map other_size = {2, 2, GRIDHOP_BYTES, cells, sizeof cells};
    const gridhop_footprint body = {1, 0, 1}, too_wide = {8, 8, 1}, no_side = {1, 0, 0};
    const gridhop_cell corner = {0, 0}, outside = {3, 0};
    const loan lent = lend(GRIDHOP_ROBOT_WORDS(3, 3, 0, 1));
    gridhop_robot *robot = NULL;
    gridhop_found found;
    IS(NULL_POINTER, gridhop_robot_init(&robot, 3, 3, NULL, 1, lent.words, lent.bytes));
    IS(BAD_SIZE, gridhop_robot_init(&robot, 0, 3, &body, 1, lent.words, lent.bytes));
    IS(BAD_RULES, gridhop_robot_init(&robot, 3, 3, &no_side, 1, lent.words, lent.bytes));
    IS(OVERFLOW, gridhop_robot_init(&robot, 3, 3, &too_wide, 1, lent.words, lent.bytes));
    IS(NO_QUEUE, gridhop_robot_init(&robot, 3, 3, &body, 0, lent.words, lent.bytes));
    IS(MEMORY_TOO_SMALL, gridhop_robot_init(&robot, 30, 30, &body, 1, lent.words, lent.bytes));
    IS(NULL_POINTER, gridhop_robot_set_wall(robot, corner, 1));
    IS(NULL_POINTER, gridhop_robot_search(robot, corner, &corner, 1, 9, &found));
    IS(OK, gridhop_robot_init(&robot, 3, 3, &body, 1, lent.words, lent.bytes));
    IS(NO_SEARCH, gridhop_robot_advance(robot, 1, &found));
    IS(NULL_POINTER, gridhop_robot_find(robot, corner, 9, NULL, NULL, &found));
    IS(OFF_MAP, gridhop_robot_set_wall(robot, outside, 1));
    IS(OFF_MAP, gridhop_robot_search(robot, outside, &corner, 1, 9, &found));
    IS(OFF_MAP, gridhop_robot_check_route(robot, corner, &outside, 1));
    IS(BAD_SIZE, gridhop_robot_update(robot, &other_size, corner, corner));
    take_back(lent);
}

static void try_all(problem *it, query *ask) {
    try_find(it, ask);
    try_robot(it, ask);
}

int main(void) {
    try_misuse();
    return run_rounds(try_all);
}
