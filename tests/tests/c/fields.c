// Fields, tables of costs and the nearest cell, on seeded problems, against naive ones.
#include "queries.h"

static gridhop_cheapest *solver;
static gridhop_table table;

static int cost_against(const problem *it, int to, int from) {
    return is_wall(it, from) ? NONE : move_cost(it, from, to);
}

static uint32_t no_cost(void) { return table.item_bytes == 2 ? UINT16_MAX : UINT32_MAX; }

static int read_cost(int index) {
    const uint32_t cost =
        table.item_bytes == 2 ? ((uint16_t *)table.items)[index] : ((uint32_t *)table.items)[index];
    return cost == no_cost() ? NONE : (int)cost;
}

static void write_cost(int index, int cost) {
    const uint32_t item = cost == NONE ? no_cost() : (uint32_t)cost;
    if (table.item_bytes == 2) {
        ((uint16_t *)table.items)[index] = (uint16_t)item;
    } else {
        ((uint32_t *)table.items)[index] = item;
    }
}

// Takes away the costs that are over the limit, and compares the rest.
static void check_table(const problem *it, int *least, uint32_t limit) {
    for (int i = 0; i < it->cells; i++) {
        least[i] = (uint32_t)least[i] > limit ? NONE : least[i];
        CHECK(read_cost(i) == least[i]);
    }
}

static void check_next_moves(const problem *it, const query *ask, const int *least) {
    for (int i = 0; i < it->cells; i++) {
        gridhop_cell next;
        IS(OK, gridhop_cheapest_next_move(solver, cell_at(it, i), &next));
        const int onward = index_of(it, next);
        if (least[i] == NONE || is_among(cell_at(it, i), ask->to, ask->to_len)) {
            CHECK(onward == i);
        } else {
            CHECK(least[i] - least[onward] == move_cost(it, i, onward));
        }
    }
}

static void check_downhill(const problem *it, const int *least) {
    for (int i = 0; i < it->cells; i++) {
        int best = NONE;
        for (int to = 0; to < it->cells; to++) {
            const int cost = least[to] < least[i] ? move_cost(it, i, to) : NONE;
            best = cost != NONE && least[to] + cost < best ? least[to] + cost : best;
        }
        gridhop_cell next;
        const gridhop_status status = gridhop_cheapest_downhill(solver, &table, cell_at(it, i), &next);
        const int onward = index_of(it, next);
        CHECK(status == (best == NONE && least[i] == NONE ? GRIDHOP_UNREACHABLE : GRIDHOP_OK));
        CHECK(best == NONE ? onward == i : least[onward] + move_cost(it, i, onward) == best);
    }
}

static void try_field(const problem *it, const query *ask, uint32_t limit) {
    int least[MOST_CELLS] = {0};
    flood(it, cost_against, ask->to, ask->to_len, least);
    if (roll(2)) {
        IS(OK, gridhop_cheapest_field(solver, ask->to, ask->to_len, limit, &table));
    } else {
        gridhop_status status = GRIDHOP_SEARCHING;
        IS(OK, gridhop_cheapest_start_field(solver, ask->to, ask->to_len, limit, &table));
        while (status == GRIDHOP_SEARCHING) {
            status = gridhop_cheapest_advance_field(solver, 2, &table);
        }
        IS(OK, status);
    }
    check_table(it, least, limit);
    check_next_moves(it, ask, least);
    check_downhill(it, least);
    IS(OK, gridhop_cheapest_field(solver, ask->to, ask->to_len, limit, NULL));
    check_next_moves(it, ask, least);
}

static void try_relax(const problem *it, uint32_t limit) {
    int least[MOST_CELLS] = {0};
    for (int i = 0; i < it->cells; i++) {
        write_cost(i, roll(8) ? NONE : roll(5 * (int)greatest_cost(it)));
        least[i] = is_wall(it, i) ? NONE : read_cost(i);
    }
    relax_costs(it, cost_against, least);
    if (roll(2)) {
        IS(OK, gridhop_cheapest_relax(solver, limit, &table));
    } else {
        gridhop_status status = GRIDHOP_SEARCHING;
        IS(OK, gridhop_cheapest_start_relax(solver, limit));
        while (status == GRIDHOP_SEARCHING) {
            status = gridhop_cheapest_advance_relax(solver, 2, &table);
        }
        IS(OK, status);
    }
    check_table(it, least, limit);
    check_downhill(it, least);
}

// Leaves the cost of each cell of the range in `least`.
static void try_range(const problem *it, const query *ask, uint32_t limit, int *least) {
    flood(it, move_cost, ask->from, ask->from_len, least);
    IS(OK, gridhop_cheapest_range_costs(solver, ask->from, ask->from_len, limit, &table));
    check_table(it, least, limit);
    const int goal = roll(it->cells);
    gridhop_found found = {ask->from[0], cell_at(it, goal), 0, 0};
    gridhop_status status = gridhop_cheapest_route_to(solver, found.to, route, MOST_CELLS, &found.moves);
    if (check_status(status, least[goal], GRIDHOP_NO_LIMIT) && ask->from_len == 1) {
        CHECK(walk(it, move_cost, found) == (uint32_t)least[goal]);
    }
}

static void try_nearest(const problem *it, query ask, uint32_t limit, const int *least) {
    const gridhop_cell to = cell_at(it, roll(it->cells));
    int best = 0, best_gap = NONE;
    for (int i = 0; i < it->cells; i++) {
        const int gap = abs(i / it->cols - to.row) + abs(i % it->cols - to.col);
        if (least[i] != NONE && (gap < best_gap || (gap == best_gap && least[i] < least[best]))) {
            best = i;
            best_gap = gap;
        }
    }
    gridhop_found found;
    uint32_t moves = 0;
    IS(OK, gridhop_cheapest_nearest(solver, ask.from, ask.from_len, to, limit, &found));
    IS(OK, gridhop_cheapest_route(solver, route, MOST_CELLS, &moves));
    CHECK(index_of(it, found.to) == best && found.cost == (uint32_t)least[best]);
    ask.to[0] = found.to;
    check_route(it, &ask, found, moves);
}

static void try_all(problem *it, query *ask) {
    const uint32_t limit = cost_limit(it, ask), item_bytes = roll(2) ? 2 : 4;
    const loan lent = lend(GRIDHOP_CHEAPEST_WORDS(it->rows, it->cols, greatest_cost(it), ask->queue_len));
    const size_t bytes = (size_t)it->cells * item_bytes;
    const loan items = lend((bytes + 7) / 8);
    const gridhop_table fresh = {it->rows, it->cols, item_bytes, items.words, bytes};
    int least[MOST_CELLS] = {0};
    table = fresh;
    IS(OK, gridhop_cheapest_init(&solver, &it->rules, ask->queue_len, lent.words, lent.bytes));
    if (it->rules.ground == GRIDHOP_MAZE) {
        it->is_unseen_shut = roll(2);
        IS(OK, gridhop_cheapest_set_unseen(solver, it->is_unseen_shut));
    }
    try_field(it, ask, limit);
    try_relax(it, limit);
    try_range(it, ask, limit, least);
    try_nearest(it, *ask, limit, least);
    take_back(items);
    take_back(lent);
}

int main(void) { return run_rounds(try_all); }
