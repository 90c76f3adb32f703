// Every search, on seeded problems, against a naive one.
#include "naive.h"

#ifndef ROUNDS
#define ROUNDS 1500
#endif

typedef struct {
    gridhop_cell from[2], to[3];
    size_t from_len, to_len, queue_len;
    uint32_t budget, limit;
} query;

// The distance that a range must give for each cell, until that cell has been visited.
typedef struct {
    const problem *it;
    int due[MOST_CELLS];
    uint32_t last;
} range;

static gridhop_cell route[MOST_CELLS];
static moves_table table;
static int routes_seen, refusals_seen;

// Returns 0 if it found no free cell.
static int pick(const problem *it, gridhop_cell *cells, size_t len) {
    for (size_t i = 0, tries = 0; i < len; tries++) {
        const int index = roll(it->cells);
        if (!is_wall(it, index)) {
            cells[i++] = cell_at(it, index);
        } else if (tries > 50) {
            return 0;
        }
    }
    return 1;
}

static int make_query(const problem *it, query *ask) {
    static const size_t queues[] = {1, 2, 7, 100};
    ask->from_len = 1 + roll(3) / 2;
    ask->to_len = roll(2) ? 1 : 1 + roll(3);
    ask->queue_len = queues[roll(4)];
    ask->budget = roll(MOST_BUDGET + 1);
    ask->limit = roll(3) ? GRIDHOP_NO_LIMIT : (uint32_t)roll(6);
    return pick(it, ask->from, ask->from_len) && pick(it, ask->to, ask->to_len);
}

static int is_among(gridhop_cell cell, const gridhop_cell *cells, size_t len) {
    int is_found = 0;
    for (size_t i = 0; i < len; i++) {
        is_found |= cell.row == cells[i].row && cell.col == cells[i].col;
    }
    return is_found;
}

// Walks `route`, and returns its cost.
static uint32_t walk(const problem *it, cost_fn *cost_of, gridhop_found found) {
    uint32_t total = 0;
    int at = index_of(it, found.from);
    for (uint32_t i = 0; i < found.moves; i++) {
        const int next = index_of(it, route[i]), cost = cost_of(it, at, next);
        CHECK(cost != NONE);
        total += cost;
        at = next;
    }
    CHECK(at == index_of(it, found.to));
    routes_seen++;
    return total;
}

static void check_route(const problem *it, const query *ask, gridhop_found found, uint32_t moves) {
    CHECK(is_among(found.from, ask->from, ask->from_len));
    CHECK(is_among(found.to, ask->to, ask->to_len));
    CHECK(moves == found.moves && walk(it, move_cost, found) == found.cost);
}

// Whether there should be a route. A goal that is cut off may also be reported as over the limit.
static int check_status(gridhop_status status, int best, uint32_t limit) {
    if (best == NONE) {
        CHECK(status == GRIDHOP_UNREACHABLE ||
              (status == GRIDHOP_OVER_LIMIT && limit != GRIDHOP_NO_LIMIT));
    } else {
        CHECK(status == ((uint32_t)best > limit ? GRIDHOP_OVER_LIMIT : GRIDHOP_OK));
    }
    refusals_seen += status != GRIDHOP_OK;
    return status == GRIDHOP_OK;
}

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

static gridhop_status init_cheapest(gridhop_cheapest **solver, const gridhop_rules *rules,
                                    size_t queue_len, loan lent) {
    const int is_ready_form = rules->moves == GRIDHOP_FOUR && roll(3) != 0;
    if (is_ready_form && rules->ground == GRIDHOP_WALLS) {
        return gridhop_cheapest_init_four(solver, &rules->map, queue_len, lent.words, lent.bytes);
    }
    if (is_ready_form && rules->ground == GRIDHOP_MAZE) {
        return gridhop_cheapest_init_maze(solver, &rules->map, queue_len, lent.words, lent.bytes);
    }
    return gridhop_cheapest_init(solver, rules, queue_len, lent.words, lent.bytes);
}

static void try_cheapest(const problem *it, const query *ask) {
    range seen = {it, {0}, 0};
    int best = NONE;
    for (int i = 0; i < it->cells; i++) {
        seen.due[i] = is_among(cell_at(it, i), ask->from, ask->from_len) ? 0 : NONE;
    }
    relax_costs(it, seen.due);
    for (size_t i = 0; i < ask->to_len; i++) {
        const int cost = seen.due[index_of(it, ask->to[i])];
        best = cost < best ? cost : best;
    }

    const uint32_t scale = it->rules.moves == GRIDHOP_EIGHT ? GRIDHOP_DIAGONAL : 1;
    const uint32_t max_cost = scale * (it->rules.max_cost ? it->rules.max_cost : 1);
    const uint32_t limit = ask->limit == GRIDHOP_NO_LIMIT ? ask->limit : ask->limit * scale;
    const loan lent = lend(GRIDHOP_CHEAPEST_WORDS(it->rows, it->cols, max_cost, ask->queue_len));
    gridhop_cheapest *solver = NULL;
    gridhop_found found;
    uint32_t moves = 0;
    CHECK(init_cheapest(&solver, &it->rules, ask->queue_len, lent) == GRIDHOP_OK);
    for (int is_sliced = 0; is_sliced <= 1; is_sliced++) {
        gridhop_status status = GRIDHOP_SEARCHING;
        if (is_sliced) {
            CHECK(gridhop_cheapest_start(solver, ask->from, ask->from_len, ask->to, ask->to_len,
                                         limit) == GRIDHOP_OK);
        } else {
            status = gridhop_cheapest_search(solver, ask->from, ask->from_len, ask->to, ask->to_len,
                                             limit, &found);
        }
        while (is_sliced && status == GRIDHOP_SEARCHING) {
            status = gridhop_cheapest_advance(solver, 2, &found);
        }
        if (check_status(status, best, limit)) {
            CHECK(found.cost == (uint32_t)best);
            CHECK(gridhop_cheapest_route(solver, route, found.moves, &moves) == GRIDHOP_OK);
            check_route(it, ask, found, moves);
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

int main(void) {
    for (round_number = 0; round_number < ROUNDS; round_number++) {
        static const problem blank;
        problem it = blank;
        query ask;
        make_problem(&it);
        if (!make_query(&it, &ask)) {
            continue;
        }
        try_cheapest(&it, &ask);
        try_fewest(&it, &ask);
        if (it.rules.ground == GRIDHOP_WALLS) {
            try_jump(&it, ask);
        } else if (it.rules.ground == GRIDHOP_COSTS) {
            try_climb(&it, &ask);
        }
    }
    CHECK(routes_seen > ROUNDS && refusals_seen > ROUNDS / 2);
    printf("agreed\n");
    return 0;
}
