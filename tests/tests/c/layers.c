// The `set_` functions in any mix and order, and legs, waypoints and sight, against naive ones.
#include "queries.h"

enum { HEADINGS = GRIDHOP_NO_HEADING + 1, KEY_COST = 2, CELL_SIDE = 10 };
// A chip has room for the layers of a small map only.
enum { ROOM = sizeof(void *) == 4 ? 30 : MOST_CELLS };

// What is set, beside what the problem holds.
static struct {
    uint32_t move_scale, quarter_turn, heading, radius;
    int clear_scale, post, key, door;
    gridhop_cell opened[2];
} set;

static gridhop_cheapest *solver;
static uint32_t squares[MOST_CELLS];
// By cell, heading and whether the key is held.
static int least[ROOM][HEADINGS][2];

static int sign(int number) { return (number > 0) - (number < 0); }

static int heading_between(gridhop_cell from, gridhop_cell to) {
    static const int by_signs[3][3] = {{7, 0, 1}, {6, GRIDHOP_NO_HEADING, 2}, {5, 4, 3}};
    const int down = to.row - from.row, right = to.col - from.col;
    const int is_in_line = down == 0 || right == 0 || abs(down) == abs(right);
    return is_in_line ? by_signs[sign(down) + 1][sign(right) + 1] : GRIDHOP_NO_HEADING;
}

static int degrees_between(int before, int after) {
    const int clockwise = (after - before + 8) % 8 * 45;
    if (before == GRIDHOP_NO_HEADING || after == GRIDHOP_NO_HEADING) {
        return 0;
    }
    return clockwise > 180 ? clockwise - 360 : clockwise;
}

// A key that takes time to pick up, and a door. A route must end with the key.
static uint32_t take_step(void *context, gridhop_cell from, gridhop_cell to, uint8_t *has_key) {
    const int index = index_of(context, to);
    (void)from;
    if (index == set.key && !*has_key) {
        *has_key = 1;
        return KEY_COST;
    }
    return index == set.door && !*has_key ? GRIDHOP_NO_MOVE : 0;
}

static uint32_t is_key_held(void *context, uint8_t has_key) {
    (void)context;
    return has_key;
}

// From a point to a square whose centre is so many half cells away, in one direction.
static int half_cells(int apart) { return apart == 0 ? 0 : abs(apart) - 1; }

// Whether the robot overlaps the post when it is halfway between two cells.
static int is_within_radius(const problem *it, int from, int to) {
    const int down = half_cells(from / it->cols + to / it->cols - 2 * (set.post / it->cols));
    const int right = half_cells(from % it->cols + to % it->cols - 2 * (set.post % it->cols));
    return (uint32_t)(down * down + right * right) * CELL_SIDE * CELL_SIDE < 4 * set.radius * set.radius;
}

// The cost of a move with all that is set, or NONE. It updates the heading and the key.
static int full_cost(problem *it, int from, int to, int *heading, uint8_t *has_key) {
    const int before = *heading, cost = move_cost(it, from, to);
    const gridhop_cell near = cell_at(it, from), far = cell_at(it, to);
    const uint32_t extra = cost == NONE || set.key == NONE ? 0 : take_step(it, near, far, has_key);
    if (cost == NONE || extra == GRIDHOP_NO_MOVE || (has_lengths(it) && is_within_radius(it, from, to))) {
        return NONE;
    }
    *heading = heading_between(near, far);
    const int turn = abs(degrees_between(before, *heading)) * (int)set.quarter_turn / 90;
    return (cost + (int)extra) * set.clear_scale * (int)set.move_scale + turn;
}

static int relax_move(problem *it, int from, int to) {
    int has_changed = 0;
    for (int state = 0; state < 2 * HEADINGS; state++) {
        int heading = state / 2;
        uint8_t has_key = state % 2;
        const int so_far = least[from][heading][has_key];
        const int cost = so_far == NONE ? NONE : full_cost(it, from, to, &heading, &has_key);
        if (cost != NONE && so_far + cost < least[to][heading][has_key]) {
            least[to][heading][has_key] = so_far + cost;
            has_changed = 1;
        }
    }
    return has_changed;
}

static int least_cost(problem *it, const query *ask) {
    for (int node = 0; node < it->cells * HEADINGS * 2; node++) {
        const int cell = node / 2 / HEADINGS, heading = node / 2 % HEADINGS;
        const int is_start = is_among(cell_at(it, cell), ask->from, ask->from_len) &&
                             (uint32_t)heading == set.heading && node % 2 == 0;
        least[cell][heading][node % 2] = is_start ? 0 : NONE;
    }
    for (int has_changed = 1; has_changed;) {
        has_changed = 0;
        for (int pair = 0; pair < it->cells * it->cells; pair++) {
            const int from = pair / it->cells, to = pair % it->cells;
            has_changed |= move_cost(it, from, to) != NONE && relax_move(it, from, to);
        }
    }
    int best = NONE;
    for (size_t i = 0; i < ask->to_len * HEADINGS; i++) {
        const int cost = least[index_of(it, ask->to[i / HEADINGS])][i % HEADINGS][set.key != NONE];
        best = cost < best ? cost : best;
    }
    return best;
}

static void set_turns(problem *it) {
    const uint32_t moves = it->rules.moves;
    if (moves == GRIDHOP_KNIGHT || moves == GRIDHOP_HEX || moves == GRIDHOP_OFFSETS) {
        return;
    }
    const uint32_t scale = greatest_cost(it) > 9 ? 1 : 1 + roll(3);
    set.quarter_turn = 2 * roll(4) * (has_lengths(it) ? 20 : 1);
    set.move_scale = set.quarter_turn ? scale : 1;
    if (it->rules.ground == GRIDHOP_MAZE && set.key == NONE && roll(2)) {
        IS(OK, gridhop_cheapest_set_maze_turns(solver, scale, set.quarter_turn));
    } else {
        IS(OK, gridhop_cheapest_set_turns(solver, scale, set.quarter_turn));
    }
}

static void set_heading(problem *it) {
    set.heading = it->rules.moves == GRIDHOP_FOUR || it->rules.moves == GRIDHOP_OFFSETS
                      ? 2 * roll(5)
                      : roll(HEADINGS);
    IS(OK, gridhop_cheapest_set_heading(solver, set.heading));
}

static void set_key(problem *it) {
    const gridhop_states states = {2, 0, KEY_COST, take_step, is_key_held, it};
    set.key = roll(3) ? roll(it->cells) : NONE;
    set.door = roll(it->cells);
    IS(OK, gridhop_cheapest_set_states(solver, set.key == NONE ? NULL : &states));
}

static void set_opened_or_unseen(problem *it) {
    if (it->rules.ground == GRIDHOP_MAZE) {
        it->is_unseen_shut = roll(2);
        IS(OK, gridhop_cheapest_set_unseen(solver, it->is_unseen_shut));
    } else if (it->rules.ground == GRIDHOP_WALLS || it->rules.ground == GRIDHOP_COSTS) {
        const size_t len = roll(3);
        memset(it->is_opened, 0, sizeof it->is_opened);
        for (size_t i = 0; i < len; i++) {
            set.opened[i] = cell_at(it, roll(it->cells));
            it->is_opened[index_of(it, set.opened[i])] = 1;
        }
        IS(OK, gridhop_cheapest_set_opened(solver, set.opened, len));
    }
}

static void measure(const gridhop_map *walls, const gridhop_table *table) {
    const loan scratch = lend(GRIDHOP_CLEARANCE_SCRATCH_WORDS(walls->cols));
    gridhop_status status = GRIDHOP_SEARCHING;
    uint32_t progress = 0;
    if (roll(2)) {
        status = gridhop_clearance_measure(walls, table, scratch.words, scratch.bytes);
    }
    while (status == GRIDHOP_SEARCHING) {
        status = gridhop_clearance_advance(walls, table, scratch.words, scratch.bytes, 1, &progress);
    }
    IS(OK, status);
    take_back(scratch);
}

// With no margin, and one post to keep clear of.
static void set_clearance(problem *it) {
    if (it->rules.ground == GRIDHOP_MAZE || it->rules.moves == GRIDHOP_HEX) {
        return;
    }
    uint8_t posts[MOST_CELLS] = {0};
    const int post = roll(it->cells), is_set = roll(3) != 0;
    const gridhop_map walls = {it->rows, it->cols, GRIDHOP_BYTES, posts, sizeof posts};
    const gridhop_table table = {it->rows, it->cols, 1U << roll(3), squares, sizeof squares};
    posts[post] = 1;
    measure(&walls, &table);
    set.post = post;
    set.radius = is_set ? roll(2 * CELL_SIDE) : 0;
    set.clear_scale = is_set ? 8 : 1;
    for (int i = 0; i < it->cells; i++) {
        const int down = half_cells(2 * (i / it->cols - post / it->cols));
        const int right = half_cells(2 * (i % it->cols - post % it->cols));
        uint32_t item = 0;
        memcpy(&item, (uint8_t *)squares + (size_t)i * table.item_bytes, table.item_bytes);
        CHECK(item == (uint32_t)((down * down + 3) / 4 + (right * right + 3) / 4));
        it->is_shut[i] = is_set && (i == post || is_within_radius(it, i, i));
    }
    IS(OK, gridhop_cheapest_set_footprint(solver, is_set ? &table : NULL, set.radius, 0, CELL_SIDE));
}

static void check_cost(problem *it, gridhop_found found) {
    int at = index_of(it, found.from), heading = (int)set.heading;
    uint8_t has_key = 0;
    uint32_t total = 0;
    for (uint32_t i = 0; i < found.moves; i++) {
        const int cost = full_cost(it, at, index_of(it, route[i]), &heading, &has_key);
        CHECK(cost != NONE);
        total += cost;
        at = index_of(it, route[i]);
    }
    CHECK(total == found.cost && at == index_of(it, found.to) && has_key == (set.key != NONE));
    routes_seen++;
}

static void check_legs(gridhop_found found) {
    static gridhop_leg legs[MOST_CELLS], again[MOST_CELLS];
    uint32_t count = 0, count_again = 0, done = 0;
    IS(OK, gridhop_cheapest_legs(solver, legs, MOST_CELLS, &count));
    IS(OK, gridhop_legs(found.from, set.heading, route, found.moves, again, count, &count_again));
    CHECK(count == count_again && memcmp(legs, again, count * sizeof *legs) == 0);
    gridhop_cell at = found.from;
    int heading = (int)set.heading, last_down = NONE, last_right = NONE;
    for (const gridhop_leg *leg = legs; leg < legs + count; leg++) {
        const int down = route[done].row - at.row, right = route[done].col - at.col;
        CHECK(is_same(leg->from, at) && (down != last_down || right != last_right));
        CHECK(leg->heading == (uint32_t)heading_between(at, route[done]));
        CHECK(leg->turn == degrees_between(heading, (int)leg->heading));
        for (uint32_t i = 0; i < leg->moves; i++, done++) {
            CHECK(route[done].row == at.row + down && route[done].col == at.col + right);
            at = route[done];
        }
        CHECK(is_same(leg->to, at));
        heading = (int)leg->heading;
        last_down = down;
        last_right = right;
    }
    CHECK(done == found.moves);
}

static void check_unseen_cells(problem *it, gridhop_found found) {
    gridhop_cell cells[MOST_CELLS], at = found.from;
    uint32_t count = 0, listed = 0;
    const int view = it->is_unseen_shut;
    IS(OK, gridhop_cheapest_unseen_cells(solver, cells, MOST_CELLS, &count));
    it->is_unseen_shut = 1;
    for (uint32_t i = 0; i < found.moves; at = route[i++]) {
        if (move_cost(it, index_of(it, at), index_of(it, route[i])) == NONE) {
            CHECK(listed < count && is_same(cells[listed++], route[i]));
        }
    }
    CHECK(listed == count);
    it->is_unseen_shut = view;
}

// A square within the line's box is missed if all its corners are on one side of the line.
static int sees(const problem *it, gridhop_cell from, gridhop_cell to) {
    const int down = to.row - from.row, right = to.col - from.col;
    for (int i = 0; i < it->cells; i++) {
        const int row = i / it->cols - from.row, col = i % it->cols - from.col;
        const int is_in_box = row * (row - down) <= 0 && col * (col - right) <= 0;
        const int touches = 2 * abs(row * right - col * down) <= abs(down) + abs(right);
        if (is_in_box && touches && is_wall(it, i)) {
            return 0;
        }
    }
    return 1;
}

static void check_waypoints(const problem *it, gridhop_found found, int is_plain) {
    gridhop_cell points[MOST_CELLS], again[MOST_CELLS], at = found.from;
    uint32_t count = 0, count_again = 0, done = 0;
    IS(OK, gridhop_cheapest_waypoints(solver, points, MOST_CELLS, &count));
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t before = done;
        while (!is_same(route[done++], points[i])) {
            CHECK(done < found.moves);
        }
        CHECK(done == before + 1 || sees(it, at, points[i]));
        at = points[i];
    }
    CHECK(is_same(at, found.to));
    if (is_plain) {
        const gridhop_map *walls = &it->rules.map;
        IS(OK, gridhop_waypoints(walls, found.from, route, found.moves, again, count, &count_again));
        CHECK(count == count_again && memcmp(points, again, count * sizeof *points) == 0);
        for (int i = 0; i < it->cells; i++) {
            const gridhop_status status = gridhop_check_sight(walls, at, cell_at(it, i));
            CHECK(status == (sees(it, at, cell_at(it, i)) ? GRIDHOP_OK : GRIDHOP_UNREACHABLE));
        }
    }
}

static void try_search(problem *it, const query *ask) {
    const int best = least_cost(it, ask);
    gridhop_found found;
    uint32_t moves = 0;
    const gridhop_status status = gridhop_cheapest_search(solver, ask->from, ask->from_len, ask->to,
                                                          ask->to_len, GRIDHOP_NO_LIMIT, &found);
    if (!check_status(status, best, GRIDHOP_NO_LIMIT)) {
        return;
    }
    IS(OK, gridhop_cheapest_route(solver, route, sizeof route / sizeof *route, &moves));
    CHECK(found.cost == (uint32_t)best && moves == found.moves);
    check_cost(it, found);
    check_legs(found);
    if (it->rules.ground == GRIDHOP_MAZE) {
        check_unseen_cells(it, found);
    }
    if (it->rules.ground == GRIDHOP_WALLS && it->rules.moves != GRIDHOP_HEX && set.key == NONE) {
        check_waypoints(it, found, set.clear_scale == 1 && !memchr(it->is_opened, 1, MOST_CELLS));
    }
    // A range goes by the same layers.
    if (set.key == NONE) {
        IS(OK, gridhop_cheapest_nearest(solver, ask->from, ask->from_len, found.to, best / 2, &found));
        IS(OK, gridhop_cheapest_route(solver, route, sizeof route / sizeof *route, &moves));
        CHECK(found.cost <= (uint32_t)best / 2);
        check_cost(it, found);
    }
}

static void try_all(problem *it, query *ask) {
    static void (*const setters[])(problem *) = {
        set_turns, set_turns, set_heading, set_key, set_opened_or_unseen, set_clearance,
    };
    if (it->cells > ROOM) {
        return;
    }
    const loan lent =
        lend(GRIDHOP_CHEAPEST_STATES_WORDS(it->rows, it->cols, GRIDHOP_MAX_COST, 16, ask->queue_len));
    IS(OK, gridhop_cheapest_init(&solver, &it->rules, ask->queue_len, lent.words, lent.bytes));
    memset(&set, 0, sizeof set);
    set.move_scale = set.clear_scale = 1;
    set.heading = GRIDHOP_NO_HEADING;
    set.key = NONE;
    for (int searches = 0; searches < 2; searches++) {
        for (int changes = 1 + roll(3); changes > 0; changes--) {
            setters[roll(6)](it);
        }
        if (make_query(it, ask)) {
            try_search(it, ask);
        }
    }
    take_back(lent);
}

// A route that backs away passes shut cells, and must not stop on one.
static void try_nearest_from_a_shut_start(void) {
    static const uint8_t cells[] = {1, 0, 0, 0, 0};
    const gridhop_map walls = {1, 5, GRIDHOP_BYTES, cells, sizeof cells};
    const gridhop_table table = {1, 5, 1, squares, sizeof squares};
    const gridhop_cell from = {0, 1}, to = {0, 0};
    const loan lent = lend(GRIDHOP_CHEAPEST_WORDS(1, 5, 16, 8));
    gridhop_found found;
    measure(&walls, &table);
    IS(OK, gridhop_cheapest_init_four(&solver, &walls, 8, lent.words, lent.bytes));
    IS(OK, gridhop_cheapest_set_footprint(solver, &table, 2, 1, 1));
    IS(OK, gridhop_cheapest_nearest(solver, &from, 1, to, GRIDHOP_NO_LIMIT, &found));
    CHECK(found.to.col == 3 && found.moves == 2);
    take_back(lent);
}

int main(void) {
    try_nearest_from_a_shut_start();
    return run_rounds(try_all);
}
