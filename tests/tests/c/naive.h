// Seeded problems, and their answers by relaxing every move until nothing changes.
#ifndef NAIVE_H
#define NAIVE_H

#include "check.h"

enum { MOST_SIDE = 8, MOST_CELLS = MOST_SIDE * MOST_SIDE, MOST_BUDGET = 6, NONE = 0x7fffffff };

typedef struct {
    gridhop_rules rules;
    int rows, cols, cells;
    // The map again, with a byte for each cell whatever its format.
    uint8_t numbers[MOST_CELLS], bits[MOST_CELLS / 8], bit_rows[MOST_SIDE];
    gridhop_word prepared[GRIDHOP_PREPARED_WORDS(MOST_SIDE, MOST_SIDE)];
    // What the `set_` functions change.
    uint8_t is_opened[MOST_CELLS], is_shut[MOST_CELLS];
    int is_unseen_shut;
    gridhop_offset offsets[16];
} problem;

static inline int roll(int count) {
    static uint32_t state = 1;
    state = state * 1664525U + 1013904223U;
    return (int)(state >> 16) % count;
}

static inline gridhop_cell cell_at(const problem *it, int index) {
    const gridhop_cell cell = {(uint16_t)(index / it->cols), (uint16_t)(index % it->cols)};
    return cell;
}

static inline int index_of(const problem *it, gridhop_cell cell) {
    CHECK(cell.row < it->rows && cell.col < it->cols);
    return cell.row * it->cols + cell.col;
}

// One-way moves, free ones, and costs that need four bytes a cell.
static inline uint32_t odd_cost(void *context, gridhop_cell from, gridhop_cell to) {
    const problem *it = context;
    const uint32_t mix = it->numbers[index_of(it, from)] + 3U * it->numbers[index_of(it, to)];
    return mix % 5 == 4 ? GRIDHOP_NO_MOVE : mix % 4 * it->rules.max_cost / 3;
}

static inline void fill_map(problem *it, gridhop_format format, int empty_percent, int greatest) {
    it->rows = 1 + roll(MOST_SIDE);
    it->cols = 1 + roll(MOST_SIDE);
    it->cells = it->rows * it->cols;
    for (int i = 0; i < it->cells; i++) {
        const int most = format == GRIDHOP_BYTES ? greatest : 1;
        it->numbers[i] = (uint8_t)(roll(100) < empty_percent ? 0 : 1 + roll(most));
        it->bits[i / 8] |= (uint8_t)((it->numbers[i] & 1) << (i % 8));
        it->bit_rows[i / it->cols] |= (uint8_t)((it->numbers[i] & 1) << (7 - i % it->cols));
    }
    const gridhop_map maps[] = {
        {it->rows, it->cols, GRIDHOP_BYTES, it->numbers, it->cells},
        {it->rows, it->cols, GRIDHOP_BITS, it->bits, (it->cells + 7) / 8},
        {it->rows, it->cols, GRIDHOP_BIT_ROWS, it->bit_rows, it->rows},
    };
    it->rules.map = maps[format == GRIDHOP_PREPARED ? (gridhop_format)roll(3) : format];
    if (format == GRIDHOP_PREPARED) {
        const int edited = roll(it->cells);
        gridhop_map *map = &it->rules.map;
        CHECK(gridhop_prepare(map, map, it->prepared, sizeof it->prepared) == GRIDHOP_OK);
        it->numbers[edited] ^= 1;
        CHECK(gridhop_set_wall(map, cell_at(it, edited), it->numbers[edited]) == GRIDHOP_OK);
    }
}

// `*it` starts as zeros.
static inline void make_problem(problem *it) {
    static const gridhop_moves for_maps[] = {GRIDHOP_FOUR,   GRIDHOP_FOUR, GRIDHOP_EIGHT,
                                             GRIDHOP_EIGHT,  GRIDHOP_KING, GRIDHOP_CUT_CORNERS,
                                             GRIDHOP_KNIGHT, GRIDHOP_HEX};
    static const gridhop_moves for_callback[] = {GRIDHOP_FOUR, GRIDHOP_KING, GRIDHOP_KNIGHT,
                                                 GRIDHOP_HEX, GRIDHOP_OFFSETS};
    static const uint32_t greatest[] = {1, 3, 3, 900};
    gridhop_rules *rules = &it->rules;
    rules->ground = roll(6) % 5;
    rules->moves = for_maps[roll(8)];
    if (rules->ground == GRIDHOP_COSTS) {
        rules->max_cost = 1 + roll(6);
        fill_map(it, roll(6) ? GRIDHOP_BYTES : roll(4), 15, (int)rules->max_cost + roll(2));
    } else if (rules->ground == GRIDHOP_MAZE) {
        rules->moves = GRIDHOP_FOUR;
        fill_map(it, GRIDHOP_BYTES, 65, 255);
    } else if (rules->ground == GRIDHOP_CALLBACK) {
        fill_map(it, GRIDHOP_BYTES, 0, 255);
        rules->map.cells = NULL;
        rules->moves = for_callback[roll(5)];
        rules->max_cost = greatest[roll(4)];
        rules->cost = odd_cost;
        rules->context = it;
        rules->offsets = it->offsets;
        rules->offsets_len = roll(17);
        for (size_t i = 0; i < rules->offsets_len; i++) {
            it->offsets[i].down = (int8_t)(roll(7) - 3);
            it->offsets[i].right = (int8_t)(roll(5) - 2);
        }
    } else {
        fill_map(it, roll(4), 70, 255);
    }
}

static inline int is_wall(const problem *it, int index) {
    const uint32_t number = it->numbers[index];
    if (it->is_shut[index] || it->is_opened[index]) {
        return it->is_shut[index];
    }
    return it->rules.ground == GRIDHOP_COSTS ? number == 0 || number > it->rules.max_cost
                                             : it->rules.ground == GRIDHOP_WALLS && number != 0;
}

static inline int is_a_move(const problem *it, int down, int right) {
    const int square = down * down + right * right;
    int is_listed = 0;
    switch (it->rules.moves) {
    case GRIDHOP_FOUR:
        return square == 1;
    case GRIDHOP_KNIGHT:
        return square == 5;
    case GRIDHOP_HEX:
        return square == 1 || down * right == -1;
    case GRIDHOP_OFFSETS:
        for (size_t i = 0; i < it->rules.offsets_len; i++) {
            is_listed |= it->offsets[i].down == down && it->offsets[i].right == right;
        }
        return is_listed;
    default:
        return square == 1 || square == 2;
    }
}

// `near` is the upper or the left one of two neighbours.
static inline int maze_cost(const problem *it, int near, int far, int is_vertical) {
    const int out = is_vertical ? GRIDHOP_SOUTH : GRIDHOP_EAST;
    const int back = is_vertical ? GRIDHOP_NORTH : GRIDHOP_WEST;
    const int is_built = (it->numbers[near] & out) | (it->numbers[far] & back);
    const int is_seen =
        (it->numbers[near] & GRIDHOP_SEEN(out)) | (it->numbers[far] & GRIDHOP_SEEN(back));
    return is_built || (it->is_unseen_shut && !is_seen) ? NONE : 1;
}

static inline int has_lengths(const problem *it) {
    return it->rules.moves == GRIDHOP_EIGHT || it->rules.moves == GRIDHOP_CUT_CORNERS;
}

static inline uint32_t greatest_cost(const problem *it) {
    return (has_lengths(it) ? GRIDHOP_DIAGONAL : 1) * (it->rules.max_cost ? it->rules.max_cost : 1);
}

// The cost of going from one cell to another in one move, or NONE.
static inline int move_cost(const problem *it, int from, int to) {
    const int down = to / it->cols - from / it->cols, right = to % it->cols - from % it->cols;
    int cost = 1;
    if (!is_a_move(it, down, right) || is_wall(it, to)) {
        return NONE;
    }
    switch (it->rules.ground) {
    case GRIDHOP_CALLBACK:
        cost = (int)odd_cost(it->rules.context, cell_at(it, from), cell_at(it, to));
        return cost < 0 ? NONE : cost;
    case GRIDHOP_MAZE:
        return from < to ? maze_cost(it, from, to, down) : maze_cost(it, to, from, down);
    case GRIDHOP_COSTS:
        cost = it->numbers[to] == 0 || it->numbers[to] > it->rules.max_cost ? 1 : it->numbers[to];
        break;
    case GRIDHOP_BREAKABLE:
        cost = it->numbers[to] != 0;
        break;
    default:
        break;
    }
    if (!has_lengths(it)) {
        return cost;
    }
    if (down == 0 || right == 0) {
        return cost * 70;
    }
    const int cuts = is_wall(it, from + right) || is_wall(it, to - right);
    return cuts && it->rules.moves == GRIDHOP_EIGHT ? NONE : cost * 99;
}

// A move's cost for jump: 0 for a step and 1 for a knight's jump.
static inline int jump_cost(const problem *it, int from, int to) {
    const int down = to / it->cols - from / it->cols, right = to % it->cols - from % it->cols;
    const int square = down * down + right * right;
    return it->numbers[to] != 0 || (square != 1 && square != 5) ? NONE : square == 5;
}

typedef int cost_fn(const problem *it, int from, int to);

// `least` starts as each start's own cost, and NONE elsewhere.
static inline void relax_costs(const problem *it, cost_fn *cost_of, int *least) {
    for (int has_changed = 1; has_changed;) {
        has_changed = 0;
        for (int pair = 0; pair < it->cells * it->cells; pair++) {
            const int from = pair / it->cells, to = pair % it->cells;
            const int cost = least[from] == NONE ? NONE : cost_of(it, from, to);
            if (cost != NONE && least[from] + cost < least[to]) {
                least[to] = least[from] + cost;
                has_changed = 1;
            }
        }
    }
}

// The fewest moves to each cell at each exact cost. It starts as NONE but for the starts at cost 0.
typedef int moves_table[MOST_CELLS][MOST_BUDGET + 1];

static inline void relax_moves(const problem *it, cost_fn *cost_of, int budget, moves_table moves) {
    for (int has_changed = 1; has_changed;) {
        has_changed = 0;
        for (int pair = 0; pair < it->cells * it->cells; pair++) {
            const int from = pair / it->cells, to = pair % it->cells, cost = cost_of(it, from, to);
            for (int spent = 0; spent <= budget - cost; spent++) {
                if (moves[from][spent] < moves[to][spent + cost] - 1) {
                    moves[to][spent + cost] = moves[from][spent] + 1;
                    has_changed = 1;
                }
            }
        }
    }
}

#endif
