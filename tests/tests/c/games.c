// Regions, square units and links, against naive ones.
#include "check.h"

#ifndef ROUNDS
#define ROUNDS 600
#endif

enum { ROWS = 5, COLS = 10, CELLS = ROWS * COLS, MOST_LINKS = 5, QUEUE = 20, NONE = 0x3fffffff };

static uint8_t numbers[CELLS], places[CELLS];
static gridhop_link links[MOST_LINKS];
static size_t links_len;

static int roll(int count) {
    static uint32_t state = 1;
    state = state * 1664525U + 1013904223U;
    return (int)(state >> 16) % count;
}

static gridhop_cell cell_at(int index) {
    const gridhop_cell cell = {(uint16_t)(index / COLS), (uint16_t)(index % COLS)};
    return cell;
}

static int index_of(gridhop_cell cell) { return cell.row * COLS + cell.col; }

// What a byte costs to enter, or 0 for a wall.
static int cost_of(const gridhop_rules *rules, uint8_t byte) {
    return rules->ground == GRIDHOP_COSTS ? byte : byte == 0;
}

static uint8_t any_byte(const gridhop_rules *rules) {
    const int is_wall = roll(5) == 0;
    return (uint8_t)(rules->ground == GRIDHOP_WALLS ? is_wall : !is_wall * (1 + roll(9)));
}

static int cost_of_place(const gridhop_rules *rules, int place, int rows, int cols) {
    int dearest = 0;
    if (place / COLS + rows > ROWS || place % COLS + cols > COLS) {
        return 0;
    }
    for (int i = 0; i < rows * cols; i++) {
        const int cost = cost_of(rules, numbers[place + i / cols * COLS + i % cols]);
        if (cost == 0) {
            return 0;
        }
        dearest = cost > dearest ? cost : dearest;
    }
    return dearest;
}

// The cheapest move or link between two places.
static int edge(const gridhop_rules *rules, int from, int to) {
    const int down = abs(from / COLS - to / COLS), right = abs(from % COLS - to % COLS);
    const int is_move = down + right == 1 || (rules->moves == GRIDHOP_KING && down * right == 1);
    int least = is_move ? cost_of(rules, places[to]) : NONE;
    for (size_t i = 0; i < links_len; i++) {
        const int one = index_of(links[i].from), other = index_of(links[i].to);
        if ((one == from && other == to) || (links[i].is_two_way && one == to && other == from)) {
            least = (int)links[i].cost < least ? (int)links[i].cost : least;
        }
    }
    return cost_of(rules, places[to]) ? least : NONE;
}

static int least_cost(const gridhop_rules *rules, int from, int to) {
    int least[CELLS];
    uint8_t is_closed[CELLS] = {0};
    for (int i = 0; i < CELLS; i++) {
        least[i] = i == from ? 0 : NONE;
    }
    for (int at = from; at >= 0;) {
        int next = -1;
        is_closed[at] = 1;
        for (int i = 0; i < CELLS; i++) {
            const int total = least[at] + edge(rules, at, i);
            least[i] = total < least[i] ? total : least[i];
            next = !is_closed[i] && least[i] < (next < 0 ? NONE : least[next]) ? i : next;
        }
        at = next;
    }
    return least[to];
}

static void check_links(const gridhop_rules *rules, gridhop_cell from, gridhop_cell to) {
    const loan memory = lend(GRIDHOP_CHEAPEST_LINKS_WORDS(ROWS, COLS, 1, QUEUE));
    gridhop_cheapest *solver = NULL;
    gridhop_cell route[CELLS], at = from;
    gridhop_found found;
    uint32_t moves = 0;
    links_len = 1 + (size_t)roll(MOST_LINKS);
    const loan index = lend(GRIDHOP_LINKS_WORDS(links_len));
    for (size_t i = 0; i < links_len; i++) {
        links[i].from = cell_at(roll(CELLS));
        links[i].to = cell_at(roll(CELLS));
        links[i].cost = (uint32_t)roll(6);
        links[i].is_two_way = (uint32_t)roll(3);
    }
    IS(OK, gridhop_cheapest_init(&solver, rules, QUEUE, memory.words, memory.bytes));
    IS(MEMORY_TOO_SMALL, gridhop_cheapest_set_links(solver, links, links_len, index.words, 8));
    IS(OK, gridhop_cheapest_set_links(solver, links, links_len, index.words, index.bytes));
    // A refused call leaves the links as they were.
    const gridhop_link off_map = {{0, 0}, {ROWS, 0}, 1, 0};
    IS(OFF_MAP, gridhop_cheapest_set_links(solver, &off_map, 1, index.words, index.bytes));

    int left = least_cost(rules, index_of(from), index_of(to));
    if (left == NONE) {
        IS(UNREACHABLE, gridhop_cheapest_search(solver, &from, 1, &to, 1, GRIDHOP_NO_LIMIT, &found));
    } else {
        IS(OK, gridhop_cheapest_search(solver, &from, 1, &to, 1, GRIDHOP_NO_LIMIT, &found));
        IS(OK, gridhop_cheapest_route(solver, route, CELLS, &moves));
        CHECK((int)found.cost == left);
        for (uint32_t i = 0; i < moves; at = route[i++]) {
            left -= edge(rules, index_of(at), index_of(route[i]));
        }
        CHECK(left == 0 && index_of(at) == index_of(to));

        IS(OK, gridhop_cheapest_field(solver, &to, 1, GRIDHOP_NO_LIMIT, NULL));
        for (at = from; index_of(at) != index_of(to); at = route[0]) {
            IS(OK, gridhop_cheapest_next_move(solver, at, &route[0]));
            left += edge(rules, index_of(at), index_of(route[0]));
            CHECK(left <= (int)found.cost);
        }
    }

    links_len = 0;
    IS(OK, gridhop_cheapest_set_links(solver, NULL, 0, NULL, 0));
    left = least_cost(rules, index_of(from), index_of(to));
    const gridhop_status status =
        gridhop_cheapest_search(solver, &from, 1, &to, 1, GRIDHOP_NO_LIMIT, &found);
    CHECK(status == GRIDHOP_OK ? (int)found.cost == left : left == NONE);
    take_back(index);
    take_back(memory);
}

static void check_one_map(void) {
    static gridhop_word bits[GRIDHOP_PREPARED_WORDS(ROWS, COLS)];
    const uint16_t rows = (uint16_t)(1 + roll(2)), cols = (uint16_t)(1 + roll(2));
    const loan memory = lend(GRIDHOP_REGIONS_WORDS(ROWS, COLS));
    gridhop_rules rules = {{ROWS, COLS, GRIDHOP_BYTES, numbers, CELLS}, 0, 0, 9, NULL, NULL, NULL, 0};
    rules.moves = roll(2) ? GRIDHOP_FOUR : GRIDHOP_KING;
    rules.ground = roll(2) ? GRIDHOP_WALLS : GRIDHOP_COSTS;
    gridhop_rules of_unit = rules;
    of_unit.map.cells = places;
    gridhop_regions *regions = NULL;
    gridhop_map prepared;
    for (int i = 0; i < CELLS; i++) {
        numbers[i] = any_byte(&rules);
    }
    IS(BAD_SIZE, gridhop_unit_places(&rules, 0, cols, places, CELLS));
    IS(MEMORY_TOO_SMALL, gridhop_unit_places(&rules, rows, cols, places, CELLS - 1));
    IS(OK, gridhop_unit_places(&rules, rows, cols, places, CELLS));
    IS(MEMORY_TOO_SMALL, gridhop_regions_init(&regions, &of_unit, memory.words, 100));
    IS(OK, gridhop_regions_init(&regions, &of_unit, memory.words, memory.bytes));
    IS(OK, gridhop_prepare(&prepared, &of_unit.map, bits, sizeof bits));
    const gridhop_map *copy = rules.ground == GRIDHOP_WALLS ? &prepared : NULL;

    for (int i = 0; i < 6; i++) {
        const int cell = roll(CELLS);
        numbers[cell] = any_byte(&rules);
        IS(OK, gridhop_unit_update(&rules, rows, cols, places, CELLS, cell_at(cell), copy, regions));
    }
    for (int i = 0; i < CELLS; i++) {
        CHECK(cost_of(&rules, places[i]) == cost_of_place(&rules, i, rows, cols));
    }
    const int from = roll(CELLS), to = roll(CELLS);
    const gridhop_status status = gridhop_regions_check(regions, cell_at(from), cell_at(to));
    if (cost_of(&rules, places[from]) && cost_of(&rules, places[to])) {
        CHECK(status == (least_cost(&rules, from, to) < NONE ? GRIDHOP_OK : GRIDHOP_UNREACHABLE));
        of_unit.map = copy ? prepared : of_unit.map;
        check_links(&of_unit, cell_at(from), cell_at(to));
    } else {
        CHECK(status == GRIDHOP_BLOCKED);
    }
    IS(OK, gridhop_regions_set_wall(regions, cell_at(from), 1));
    IS(BLOCKED, gridhop_regions_check(regions, cell_at(from), cell_at(from)));
    IS(OFF_MAP, gridhop_regions_check(regions, cell_at(CELLS), cell_at(from)));
    rules.moves = GRIDHOP_KNIGHT;
    IS(BAD_RULES, gridhop_regions_init(&regions, &rules, memory.words, memory.bytes));
    take_back(memory);
}

int main(void) {
    for (round_number = 0; round_number < ROUNDS; round_number++) {
        check_one_map();
    }
    printf("agreed\n");
    return 0;
}
