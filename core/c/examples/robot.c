// A micromouse. It finds the centre, and explores until no side that it has not seen could give a
// better run. It then drives home, and runs to the centre by the best mix of few cells and few turns.
#include <stdio.h>
#include <stdlib.h>

#include "gridhop.h"

// A quarter turn takes as long as three cells.
enum { SIDE = 16, TURN = 3, QUEUE = 112, MOST_LEGS = 64 };

static const gridhop_cell home = {SIDE - 1, 0}, centre[] = {{7, 7}, {7, 8}, {8, 7}, {8, 8}};

static uint8_t known[SIDE][SIDE];
static gridhop_word memory[GRIDHOP_CHEAPEST_STATES_WORDS(SIDE, SIDE, 1 + 2 * TURN, 4, QUEUE)];
static gridhop_cheapest *solver;
static gridhop_cell at = {SIDE - 1, 0};
static uint32_t facing = GRIDHOP_HEADING_NORTH, steps;

// Stands in for the maze: each cell opens to the north or to the east, and a few to both.
static unsigned openings(int row, int col) {
    const uint32_t hash = (uint32_t)(row * SIDE + col) * 2654435761U >> 13;
    if (row == 0 || col == SIDE - 1) {
        return row == 0 ? GRIDHOP_EAST : GRIDHOP_NORTH;
    }
    return hash % 8 == 7 ? GRIDHOP_NORTH | GRIDHOP_EAST : 1 + hash % 2;
}

// Stands in for the sensors.
static unsigned sense(void) {
    unsigned open = openings(at.row, at.col);
    if (at.row < SIDE - 1 && openings(at.row + 1, at.col) & GRIDHOP_NORTH) {
        open |= GRIDHOP_SOUTH;
    }
    if (at.col > 0 && openings(at.row, at.col - 1) & GRIDHOP_EAST) {
        open |= GRIDHOP_WEST;
    }
    return ~open & 15;
}

static gridhop_status must(gridhop_status status) {
    if (status < GRIDHOP_OK) {
        printf("%s\n", gridhop_status_name(status));
        exit(1);
    }
    return status;
}

// If there is no way, the call that asks for the route gets GRIDHOP_NO_SEARCH.
static void plan(uint32_t unseen, gridhop_cell from, uint32_t heading, const gridhop_cell *goals,
                 size_t goals_len) {
    gridhop_found found;
    must(gridhop_cheapest_set_unseen(solver, unseen));
    must(gridhop_cheapest_set_heading(solver, heading));
    must(gridhop_cheapest_search(solver, &from, 1, goals, goals_len, GRIDHOP_NO_LIMIT, &found));
}

static void look(void) { known[at.row][at.col] = (uint8_t)(sense() | GRIDHOP_ALL_SEEN); }

static void step_towards(const gridhop_cell *targets, size_t targets_len) {
    gridhop_leg leg;
    uint32_t count = 0;
    plan(GRIDHOP_UNSEEN_OPEN, at, facing, targets, targets_len);
    // Only the first of each is wanted, so GRIDHOP_ROUTE_TOO_LONG is as good as GRIDHOP_OK.
    must(gridhop_cheapest_legs(solver, &leg, 1, &count));
    must(gridhop_cheapest_route(solver, &at, 1, &count));
    facing = leg.heading;
    steps++;
    look();
}

static int is_at_one_of(const gridhop_cell *cells, size_t len) {
    for (size_t i = 0; i < len; i++) {
        if (at.row == cells[i].row && at.col == cells[i].col) {
            return 1;
        }
    }
    return 0;
}

static void walk_to(const gridhop_cell *targets, size_t targets_len) {
    while (!is_at_one_of(targets, targets_len)) {
        step_towards(targets, targets_len);
    }
}

// Until the run that it hopes for crosses only sides that it has seen.
static void explore(void) {
    static gridhop_cell unseen[SIDE * SIDE];
    uint32_t count = 0;
    for (;;) {
        plan(GRIDHOP_UNSEEN_OPEN, home, GRIDHOP_HEADING_NORTH, centre, 4);
        must(gridhop_cheapest_unseen_cells(solver, unseen, sizeof unseen / sizeof *unseen, &count));
        if (count == 0) {
            return;
        }
        step_towards(unseen, count);
    }
}

int main(void) {
    const gridhop_map maze = {SIDE, SIDE, GRIDHOP_BYTES, known, sizeof known};
    must(gridhop_cheapest_init_maze(&solver, &maze, QUEUE, memory, sizeof memory));
    must(gridhop_cheapest_set_maze_turns(solver, 1, TURN));

    look();
    walk_to(centre, 4);
    explore();
    walk_to(&home, 1);
    printf("explored in %u steps\n", (unsigned)steps);

    gridhop_leg legs[MOST_LEGS];
    uint32_t count = 0;
    plan(GRIDHOP_UNSEEN_SHUT, home, facing, centre, 4);
    if (must(gridhop_cheapest_legs(solver, legs, MOST_LEGS, &count)) != GRIDHOP_OK) {
        return 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        printf("turn %d, forward %u\n", (int)legs[i].turn, (unsigned)legs[i].moves);
        at = legs[i].to;
    }
    printf("reached %d,%d\n", at.row, at.col);
    return 0;
}
