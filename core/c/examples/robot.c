// A micromouse. It finds the centre, and explores until no side that it has not seen could give a
// better run. It then drives home, and runs to the centre by the best mix of few cells and few turns.
// docs/micromouse.md builds it up in steps.
#include <stdio.h>
#include <stdlib.h>

#include "gridhop.h"

// A quarter turn takes as long as three cells.
enum { SIDE = 16, TURN = 3, HEADINGS = 4, QUEUE = 112 };

static const gridhop_cell home = {SIDE - 1, 0}, centre[] = {{7, 7}, {7, 8}, {8, 7}, {8, 8}};

static uint8_t known[SIDE][SIDE];
static gridhop_word memory[GRIDHOP_CHEAPEST_STATES_WORDS(SIDE, SIDE, 1 + 2 * TURN, HEADINGS, QUEUE)];
static gridhop_cheapest *solver;
static gridhop_cell at = {SIDE - 1, 0};
static uint32_t facing = GRIDHOP_HEADING_NORTH;

// Your sensors: the walls around the mouse, as GRIDHOP_NORTH and so on.
static unsigned sense_walls(void);
// Your motors: turn clockwise by so many degrees, and then drive so many cells.
static void drive(int32_t turn, uint32_t cells);

static gridhop_status must(gridhop_status status) {
    if (status < GRIDHOP_OK) {
        printf("%s\n", gridhop_status_name(status));
        exit(1);
    }
    return status;
}

static void set_up(void) {
    const gridhop_map maze = {SIDE, SIDE, GRIDHOP_BYTES, known, sizeof known};
    must(gridhop_cheapest_init_maze(&solver, &maze, QUEUE, memory, sizeof memory));
    must(gridhop_cheapest_set_maze_turns(solver, 1, TURN));
}

static void look(void) { must(gridhop_maze_note_walls(*known, SIDE, SIDE, at, sense_walls())); }

static void plan(gridhop_unseen unseen, gridhop_cell from, uint32_t heading,
                 const gridhop_cell *goals, size_t goals_len) {
    gridhop_found found;
    must(gridhop_cheapest_set_unseen(solver, unseen));
    must(gridhop_cheapest_set_heading(solver, heading));
    if (must(gridhop_cheapest_search(solver, &from, 1, goals, goals_len, GRIDHOP_NO_LIMIT,
                                     &found)) == GRIDHOP_UNREACHABLE) {
        printf("walled in\n");
        exit(1);
    }
}

// Returns 0 if the mouse is on one of the goals already.
static int step_towards(const gridhop_cell *goals, size_t goals_len) {
    gridhop_leg leg;
    uint32_t count = 0;
    plan(GRIDHOP_UNSEEN_OPEN, at, facing, goals, goals_len);
    must(gridhop_cheapest_legs(solver, &leg, 1, &count));
    if (count == 0) {
        return 0;
    }
    must(gridhop_cheapest_route(solver, &at, 1, &count));
    drive(leg.turn, 1);
    facing = leg.heading;
    look();
    return 1;
}

static void walk_to(const gridhop_cell *goals, size_t goals_len) {
    while (step_towards(goals, goals_len)) {
    }
}

static void explore(void) {
    static gridhop_cell unseen[SIDE * SIDE];
    uint32_t count = 0;
    do {
        plan(GRIDHOP_UNSEEN_OPEN, home, GRIDHOP_HEADING_NORTH, centre, 4);
        must(gridhop_cheapest_unseen_cells(solver, unseen, sizeof unseen / sizeof *unseen, &count));
    } while (count > 0 && step_towards(unseen, count));
}

static void speed_run(void) {
    static gridhop_leg legs[SIDE * SIDE];
    uint32_t count = 0;
    plan(GRIDHOP_UNSEEN_SHUT, at, facing, centre, 4);
    must(gridhop_cheapest_legs(solver, legs, sizeof legs / sizeof *legs, &count));
    for (uint32_t i = 0; i < count; i++) {
        drive(legs[i].turn, legs[i].moves);
        at = legs[i].to;
    }
}

int main(void) {
    set_up();
    look();
    walk_to(centre, 4);
    explore();
    walk_to(&home, 1);
    printf("speed run\n");
    speed_run();
    printf("reached %d,%d\n", at.row, at.col);
    return 0;
}

// The rest stands in for the hardware.

static const char *const true_maze[2 * SIDE + 1] = {
    "+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+",
    "|         |                   | |",
    "+ +-+-+-+-+ +-+-+-+-+-+ +-+-+ + +",
    "|               |       |   |   |",
    "+ +-+-+-+-+-+-+-+ +-+-+-+ +-+-+ +",
    "|               | |           | |",
    "+ +-+-+-+-+-+-+ + + +-+-+-+-+ + +",
    "|     |       | | |   |     | | |",
    "+-+-+ +-+ +-+ + + +-+ + + + + + +",
    "|     |       | | | | | | | | | |",
    "+ +-+-+ +-+ + + + + + + + + + + +",
    "|     | | | | | | | | | | | | | |",
    "+ +-+ + + + + + + + + + + + + + +",
    "| | | | |   | |   | | | | | |   |",
    "+ + + + + +-+ +-+-+ + + + + +-+-+",
    "|   | | | |   |     | | | | |   |",
    "+-+-+ + + +-+ + + + + +-+ + +-+ +",
    "|     | | |   |   | |     | |   |",
    "+ +-+-+ + + + +-+-+ +-+-+-+ + + +",
    "| |     |   | |   |   |   | | | |",
    "+ + +-+-+-+-+-+ + + + + + + + +-+",
    "|               | | | | |   |   |",
    "+ +-+-+-+-+-+-+-+ + + + +-+-+-+ +",
    "| |               | |   |       |",
    "+ + +-+-+-+-+-+-+ + +-+-+ +-+-+ +",
    "| | |     |       | |   |   | | |",
    "+ + + +-+-+ +-+-+-+ + + + + + + +",
    "| | |       |     | | | | | |   |",
    "+ + +-+ +-+ + +-+ + + + + + +-+-+",
    "| |       |   |   | | |   |     |",
    "+ + +-+-+ +-+-+-+-+ +-+-+-+-+-+ +",
    "| |     |                       |",
    "+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+",
};

static unsigned sense_walls(void) {
    const int line = 2 * at.row + 1, column = 2 * at.col + 1;
    return (true_maze[line - 1][column] == '-' ? GRIDHOP_NORTH : 0) |
           (true_maze[line][column + 1] == '|' ? GRIDHOP_EAST : 0) |
           (true_maze[line + 1][column] == '-' ? GRIDHOP_SOUTH : 0) |
           (true_maze[line][column - 1] == '|' ? GRIDHOP_WEST : 0);
}

static void drive(int32_t turn, uint32_t cells) {
    printf("turn %d, forward %u\n", (int)turn, (unsigned)cells);
}
