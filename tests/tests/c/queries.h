// Seeded queries, and the checks that hold for any answer.
#ifndef QUERIES_H
#define QUERIES_H

#include <string.h>

#include "naive.h"

#ifndef ROUNDS
#define ROUNDS 1500
#endif

typedef struct {
    gridhop_cell from[2], to[3];
    size_t from_len, to_len, queue_len;
    uint32_t budget, limit;
} query;

static gridhop_cell route[MOST_CELLS * 4];
static int routes_seen, refusals_seen;

// Returns 0 if it found no free cell.
static inline int pick(const problem *it, gridhop_cell *cells, size_t len) {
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

static inline int make_query(const problem *it, query *ask) {
    static const size_t queues[] = {1, 2, 7, 100};
    ask->from_len = 1 + roll(3) / 2;
    ask->to_len = roll(2) ? 1 : 1 + roll(3);
    ask->queue_len = queues[roll(4)];
    ask->budget = roll(MOST_BUDGET + 1);
    ask->limit = roll(3) ? GRIDHOP_NO_LIMIT : (uint32_t)roll(6);
    return pick(it, ask->from, ask->from_len) && pick(it, ask->to, ask->to_len);
}

static inline int is_among(gridhop_cell cell, const gridhop_cell *cells, size_t len) {
    int is_found = 0;
    for (size_t i = 0; i < len; i++) {
        is_found |= cell.row == cells[i].row && cell.col == cells[i].col;
    }
    return is_found;
}

// Walks `route`, and returns its cost.
static inline uint32_t walk(const problem *it, cost_fn *cost_of, gridhop_found found) {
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

static inline void check_route(const problem *it, const query *ask, gridhop_found found, uint32_t moves) {
    CHECK(is_among(found.from, ask->from, ask->from_len));
    CHECK(is_among(found.to, ask->to, ask->to_len));
    CHECK(moves == found.moves && walk(it, move_cost, found) == found.cost);
}

// Whether there should be a route. A goal that is cut off may also be reported as over the limit.
static inline int check_status(gridhop_status status, int best, uint32_t limit) {
    if (best == NONE) {
        CHECK(status == GRIDHOP_UNREACHABLE ||
              (status == GRIDHOP_OVER_LIMIT && limit != GRIDHOP_NO_LIMIT));
    } else {
        CHECK(status == ((uint32_t)best > limit ? GRIDHOP_OVER_LIMIT : GRIDHOP_OK));
    }
    refusals_seen += status != GRIDHOP_OK;
    return status == GRIDHOP_OK;
}

static inline int is_same(gridhop_cell one, gridhop_cell other) { return is_among(one, &other, 1); }

// Fills `least` with the cost from the nearest of some cells.
static inline void flood(const problem *it, cost_fn *cost_of, const gridhop_cell *cells, size_t len,
                         int *least) {
    for (int i = 0; i < it->cells; i++) {
        least[i] = is_among(cell_at(it, i), cells, len) ? 0 : NONE;
    }
    relax_costs(it, cost_of, least);
}

// The query's limit, in the units of the rules.
static inline uint32_t cost_limit(const problem *it, const query *ask) {
    const uint32_t scale = has_lengths(it) ? GRIDHOP_DIAGONAL : 1;
    return ask->limit == GRIDHOP_NO_LIMIT ? ask->limit : ask->limit * scale;
}

static inline int run_rounds(void (*attempt)(problem *it, query *ask)) {
    for (round_number = 0; round_number < ROUNDS; round_number++) {
        static problem it;
        query ask;
        memset(&it, 0, sizeof it);
        make_problem(&it);
        if (make_query(&it, &ask)) {
            attempt(&it, &ask);
        }
    }
    CHECK(routes_seen > ROUNDS / 3 && refusals_seen > ROUNDS / 10);
    printf("agreed\n");
    return 0;
}

#endif
