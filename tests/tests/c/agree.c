// Every search, on seeded problems, against a naive one.
#include "queries.h"

// The distance that a range must give for each cell, until that cell has been visited.
typedef struct {
    const problem *it;
    int due[MOST_CELLS];
    uint32_t last;
} range;

static moves_table table;

static void visit(void *context, gridhop_cell cell, uint32_t distance) {
    range *seen = context;
    int *due = &seen->due[index_of(seen->it, cell)];
    CHECK(distance == (uint32_t)*due && distance >= seen->last);
    seen->last = distance;
    *due = NONE;
}

static void check_all_visited(const range *seen, uint32_t limit) {
    for (int i = 0; i < seen->it->cells; i++) {
        CHECK(seen->due[i] == NONE || (uint32_t)seen->due[i] > limit);
    }
    CHECK(seen->last <= limit);
}

// By the function for just these rules, if there is one.
static gridhop_status init_lean(gridhop_cheapest **solver, const gridhop_rules *rules, size_t queue,
                                loan lent) {
    const gridhop_map *map = &rules->map;
    const int is_four = rules->moves == GRIDHOP_FOUR;
    if (is_four && rules->ground == GRIDHOP_WALLS) {
        return gridhop_cheapest_init_four(solver, map, queue, lent.words, lent.bytes);
    }
    if (rules->moves == GRIDHOP_EIGHT && rules->ground == GRIDHOP_WALLS) {
        return gridhop_cheapest_init_eight(solver, map, queue, lent.words, lent.bytes);
    }
    if (is_four && rules->ground == GRIDHOP_COSTS && map->format == GRIDHOP_BYTES) {
        return gridhop_cheapest_init_costs(solver, map, rules->max_cost, queue, lent.words,
                                           lent.bytes);
    }
    if (rules->ground == GRIDHOP_MAZE) {
        return gridhop_cheapest_init_maze(solver, map, queue, lent.words, lent.bytes);
    }
    if (rules->ground == GRIDHOP_CALLBACK) {
        return gridhop_cheapest_init_callback(solver, rules, queue, lent.words, lent.bytes);
    }
    return gridhop_cheapest_init(solver, rules, queue, lent.words, lent.bytes);
}

static void try_cheapest(const problem *it, const query *ask) {
    range seen = {it, {0}, 0};
    int best = NONE;
    flood(it, move_cost, ask->from, ask->from_len, seen.due);
    for (size_t i = 0; i < ask->to_len; i++) {
        const int cost = seen.due[index_of(it, ask->to[i])];
        best = cost < best ? cost : best;
    }

    const uint32_t max_cost = greatest_cost(it), limit = cost_limit(it, ask);
    const loan lent = lend(GRIDHOP_CHEAPEST_WORDS(it->rows, it->cols, max_cost, ask->queue_len));
    gridhop_cheapest *solver = NULL;
    gridhop_found found;
    gridhop_cell first_route[MOST_CELLS];
    uint32_t moves = 0;
    for (int is_sliced = 0; is_sliced <= 1; is_sliced++) {
        gridhop_status status = GRIDHOP_SEARCHING;
        if (is_sliced) {
            IS(OK, init_lean(&solver, &it->rules, ask->queue_len, lent));
            CHECK(gridhop_cheapest_start(solver, ask->from, ask->from_len, ask->to, ask->to_len,
                                         limit) == GRIDHOP_OK);
        } else {
            IS(OK, gridhop_cheapest_init(&solver, &it->rules, 1, lent.words, lent.bytes));
            status = gridhop_cheapest_search(solver, ask->from, ask->from_len, ask->to, ask->to_len,
                                             limit, &found);
        }
        while (is_sliced && status == GRIDHOP_SEARCHING) {
            status = gridhop_cheapest_advance(solver, 2, &found);
        }
        // Once a search is over, in slices or not, `advance` repeats its result.
        gridhop_found again;
        CHECK(gridhop_cheapest_advance(solver, 1, &again) == status);
        if (check_status(status, best, limit)) {
            CHECK(found.cost == (uint32_t)best && memcmp(&found, &again, sizeof found) == 0);
            CHECK(gridhop_cheapest_route(solver, route, found.moves, &moves) == GRIDHOP_OK);
            check_route(it, ask, found, moves);
            // Neither the `init`, the queue nor the slices change the route.
            CHECK(!is_sliced || memcmp(route, first_route, moves * sizeof *route) == 0);
            memcpy(first_route, route, moves * sizeof *route);
        }
    }
    CHECK(gridhop_cheapest_range(solver, ask->from, ask->from_len, limit, visit, &seen) == 0);
    check_all_visited(&seen, limit);
    take_back(lent);
}

// Fills `table`, and `fewest` with the least of each of its rows.
static void count_moves(const problem *it, const query *ask, cost_fn *cost_of, int *fewest) {
    for (int i = 0; i < it->cells; i++) {
        for (int spent = 0; spent <= MOST_BUDGET; spent++) {
            table[i][spent] = NONE;
        }
        table[i][0] = is_among(cell_at(it, i), ask->from, ask->from_len) ? 0 : NONE;
    }
    relax_moves(it, cost_of, (int)ask->budget, table);
    for (int i = 0; i < it->cells; i++) {
        fewest[i] = NONE;
        for (int spent = 0; spent <= MOST_BUDGET; spent++) {
            fewest[i] = table[i][spent] < fewest[i] ? table[i][spent] : fewest[i];
        }
    }
}

static void try_fewest(const problem *it, const query *ask) {
    range seen = {it, {0}, 0};
    int best = NONE;
    uint32_t least_cost = 0, moves = 0;
    count_moves(it, ask, move_cost, seen.due);
    for (uint32_t spent = 0; spent <= ask->budget; spent++) {
        for (size_t i = 0; i < ask->to_len; i++) {
            if (table[index_of(it, ask->to[i])][spent] < best) {
                best = table[index_of(it, ask->to[i])][spent];
                least_cost = spent;
            }
        }
    }

    const loan lent = lend(GRIDHOP_FEWEST_WORDS(it->rows, it->cols, ask->queue_len));
    const loan scratch = lend(GRIDHOP_FEWEST_SCRATCH_WORDS(it->rows, it->cols));
    gridhop_fewest *solver = NULL;
    gridhop_found found;
    CHECK(gridhop_fewest_init(&solver, &it->rules, ask->queue_len, lent.words, lent.bytes) == 0);
    for (int is_sliced = 0; is_sliced <= 1; is_sliced++) {
        gridhop_status status = GRIDHOP_SEARCHING;
        if (is_sliced) {
            CHECK(gridhop_fewest_start(solver, ask->from, ask->from_len, ask->to, ask->to_len,
                                       ask->budget, ask->limit) == GRIDHOP_OK);
        } else {
            status = gridhop_fewest_search(solver, ask->from, ask->from_len, ask->to, ask->to_len,
                                           ask->budget, ask->limit, &found);
        }
        while (is_sliced && status == GRIDHOP_SEARCHING) {
            status = gridhop_fewest_advance(solver, 2, &found);
        }
        if (check_status(status, best, ask->limit)) {
            CHECK(found.moves == (uint32_t)best && found.cost == least_cost);
            CHECK(gridhop_fewest_route(solver, route, MOST_CELLS, &moves, scratch.words,
                                       scratch.bytes) == GRIDHOP_OK);
            check_route(it, ask, found, moves);
        }
    }
    CHECK(gridhop_fewest_range(solver, ask->from, ask->from_len, ask->budget, ask->limit, visit,
                               &seen) == GRIDHOP_OK);
    check_all_visited(&seen, ask->limit);
    take_back(scratch);
    take_back(lent);
}

static void try_jump(const problem *it, query ask) {
    int fewest[MOST_CELLS];
    ask.from_len = 1;
    count_moves(it, &ask, jump_cost, fewest);
    const int best = fewest[index_of(it, ask.to[0])];
    gridhop_found found = {ask.from[0], ask.to[0], 0, 0};

    loan lent = lend(GRIDHOP_JUMP_WORDS(it->rows, it->cols, ask.queue_len));
    gridhop_status status = gridhop_jump_distance(&it->rules.map, found.from, found.to, ask.budget,
                                                  &found.moves, ask.queue_len, lent.words, lent.bytes);
    CHECK(!check_status(status, best, GRIDHOP_NO_LIMIT) || found.moves == (uint32_t)best);
    take_back(lent);

    lent = lend(GRIDHOP_JUMP_ROUTE_WORDS(it->rows, it->cols, ask.queue_len));
    status = gridhop_jump_route(&it->rules.map, found.from, found.to, ask.budget, route, MOST_CELLS,
                                &found.moves, ask.queue_len, lent.words, lent.bytes);
    if (check_status(status, best, GRIDHOP_NO_LIMIT)) {
        CHECK(found.moves == (uint32_t)best && walk(it, jump_cost, found) <= ask.budget);
    }
    take_back(lent);
}

static int can_climb(const problem *it, int from, int to, int strength) {
    const int steps = abs(to / it->cols - from / it->cols) + abs(to % it->cols - from % it->cols);
    return steps == 1 && strength >= 1 && strength >= it->numbers[to] - it->numbers[from];
}

static void try_climb(const problem *it, const query *ask) {
    const int strength = roll(16), start = index_of(it, ask->from[0]);
    int fewest[MOST_CELLS];
    for (int i = 0; i < MOST_CELLS; i++) {
        fewest[i] = i == start ? 0 : NONE;
    }
    for (int moves = 0; moves < strength; moves++) {
        for (int pair = 0; pair < it->cells * it->cells; pair++) {
            const int from = pair / it->cells, to = pair % it->cells;
            if (fewest[from] == moves && fewest[to] == NONE &&
                can_climb(it, from, to, strength - moves)) {
                fewest[to] = moves + 1;
            }
        }
    }
    const int best = fewest[index_of(it, ask->to[0])];
    const loan lent = lend(GRIDHOP_CLIMB_WORDS(it->rows, it->cols, ask->queue_len));
    uint32_t moves = 0;
    gridhop_status status = gridhop_climb_distance(&it->rules.map, ask->from[0], ask->to[0], strength,
                                                   &moves, ask->queue_len, lent.words, lent.bytes);
    CHECK(!check_status(status, best, GRIDHOP_NO_LIMIT) || moves == (uint32_t)best);
    status = gridhop_climb_route(&it->rules.map, ask->from[0], ask->to[0], strength, route,
                                 MOST_CELLS, &moves, ask->queue_len, lent.words, lent.bytes);
    if (check_status(status, best, GRIDHOP_NO_LIMIT)) {
        int at = start;
        for (int i = 0; i < best; i++) {
            CHECK(can_climb(it, at, index_of(it, route[i]), strength - i));
            at = index_of(it, route[i]);
        }
        CHECK(moves == (uint32_t)best && at == index_of(it, ask->to[0]));
    }
    take_back(lent);
}

static void try_all(problem *it, query *ask) {
    try_cheapest(it, ask);
    try_fewest(it, ask);
    if (it->rules.ground == GRIDHOP_WALLS) {
        try_jump(it, *ask);
    } else if (it->rules.ground == GRIDHOP_COSTS && it->rules.map.format <= GRIDHOP_BITS) {
        try_climb(it, ask);
    }
}

int main(void) { return run_rounds(try_all); }
