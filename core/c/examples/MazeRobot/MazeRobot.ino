// A robot in a maze that it has never seen. It finds the goal, and explores until no side that it has
// not seen could give a better run. It then drives home, and runs to the goal by the best mix of few
// cells and few turns. As it stands it needs no hardware, and tells the Serial Monitor what it does.
// Put your own sensors in senseWalls, and your motors in drive.
#include <gridhop.h>

const uint16_t MAZE_ROWS = 5, MAZE_COLS = 8;
const gridhop_cell HOME_CELL = {MAZE_ROWS - 1, 0}, GOAL_CELL = {2, 4};
// A quarter turn takes as long as so many cells.
const uint32_t TURN_COST = 3;
const size_t CELL_COUNT = size_t{MAZE_ROWS} * MAZE_COLS, QUEUE_LEN = 64;

// Only senseWalls looks at this.
const char *const TRUE_MAZE[2 * MAZE_ROWS + 1] = {
    "+-+-+-+-+-+-+-+-+",
    "|     |         |",
    "+ +-+ + +-+-+-+ +",
    "| |   |   |     |",
    "+ + +-+-+-+ +-+ +",
    "| |     |G  |   |",
    "+ +-+-+ +-+-+ +-+",
    "|     |   |     |",
    "+ +-+ +-+ + +-+ +",
    "|S|     |     | |",
    "+-+-+-+-+-+-+-+-+",
};

// The solver reads this where it is, so a wall that is written here counts in the next search.
uint8_t knownWalls[MAZE_ROWS][MAZE_COLS];
gridhop_word solverMemory[GRIDHOP_CHEAPEST_STATES_WORDS(MAZE_ROWS, MAZE_COLS, 1 + 2 * TURN_COST, 4,
                                                        QUEUE_LEN)];
gridhop_cheapest *solver = nullptr;
gridhop_cell here = HOME_CELL;
uint32_t facing = GRIDHOP_HEADING_NORTH;
bool isDriving = false, hasFoundGoal = false;

uint8_t senseWalls() {
    const int line = 2 * here.row + 1, column = 2 * here.col + 1;
    return (TRUE_MAZE[line - 1][column] == '-' ? GRIDHOP_NORTH : 0) |
           (TRUE_MAZE[line][column + 1] == '|' ? GRIDHOP_EAST : 0) |
           (TRUE_MAZE[line + 1][column] == '-' ? GRIDHOP_SOUTH : 0) |
           (TRUE_MAZE[line][column - 1] == '|' ? GRIDHOP_WEST : 0);
}

// Turns clockwise by so many degrees, and then goes straight on.
void drive(int turn, int cells) {
    Serial.print("turn ");
    Serial.print(turn);
    Serial.print(", forward ");
    Serial.println(cells);
    delay(200);
}

void stopDriving(const char *reason) {
    if (isDriving) {
        Serial.println(reason);
    }
    isDriving = false;
}

// Stops the robot after an error. A result such as GRIDHOP_ROUTE_TOO_LONG is none.
bool succeeds(gridhop_status status) {
    if (status < GRIDHOP_OK) {
        stopDriving(gridhop_status_name(status));
    }
    return status >= GRIDHOP_OK;
}

bool isAt(gridhop_cell cell) { return here.row == cell.row && here.col == cell.col; }

// Whether there is a way from one cell to any of some others.
bool plan(gridhop_unseen unseen, gridhop_cell from, uint32_t heading, const gridhop_cell *to,
          size_t toCount) {
    gridhop_found found;
    succeeds(gridhop_cheapest_set_unseen(solver, unseen));
    succeeds(gridhop_cheapest_set_heading(solver, heading));
    const gridhop_status status =
        gridhop_cheapest_search(solver, &from, 1, to, toCount, GRIDHOP_NO_LIMIT, &found);
    if (status != GRIDHOP_OK) {
        stopDriving(gridhop_status_name(status));
    }
    return isDriving;
}

void stepTowards(const gridhop_cell *targets, size_t targetCount) {
    gridhop_leg leg;
    uint32_t count = 0;
    if (plan(GRIDHOP_UNSEEN_OPEN, here, facing, targets, targetCount) &&
        succeeds(gridhop_cheapest_legs(solver, &leg, 1, &count)) &&
        succeeds(gridhop_cheapest_route(solver, &here, 1, &count))) {
        drive(leg.turn, 1);
        facing = leg.heading;
    }
}

void speedRun() {
    static gridhop_leg legs[CELL_COUNT];
    uint32_t count = 0;
    Serial.println("speed run");
    plan(GRIDHOP_UNSEEN_SHUT, here, facing, &GOAL_CELL, 1);
    succeeds(gridhop_cheapest_legs(solver, legs, CELL_COUNT, &count));
    for (uint32_t i = 0; i < count; i++) {
        drive(legs[i].turn, static_cast<int>(legs[i].moves));
    }
    stopDriving("arrived");
}

void setup() {
    Serial.begin(115200);
    // Time to open the Serial Monitor.
    delay(3000);

    const gridhop_map maze = {MAZE_ROWS, MAZE_COLS, GRIDHOP_BYTES, knownWalls, sizeof knownWalls};
    isDriving = true;
    succeeds(
        gridhop_cheapest_init_maze(&solver, &maze, QUEUE_LEN, solverMemory, sizeof solverMemory));
    succeeds(gridhop_cheapest_set_maze_turns(solver, 1, TURN_COST));
}

void loop() {
    if (!isDriving) {
        return;
    }
    succeeds(gridhop_maze_note_walls(*knownWalls, MAZE_ROWS, MAZE_COLS, here, senseWalls()));

    hasFoundGoal = hasFoundGoal || isAt(GOAL_CELL);
    if (!hasFoundGoal) {
        stepTowards(&GOAL_CELL, 1);
        return;
    }

    // Does the best run that it can hope for cross sides that it has not seen? Any is worth a look.
    static gridhop_cell unseen[CELL_COUNT];
    uint32_t count = 0;
    if (!plan(GRIDHOP_UNSEEN_OPEN, HOME_CELL, GRIDHOP_HEADING_NORTH, &GOAL_CELL, 1) ||
        !succeeds(gridhop_cheapest_unseen_cells(solver, unseen, CELL_COUNT, &count))) {
        return;
    }
    if (count > 0) {
        stepTowards(unseen, count);
    } else if (!isAt(HOME_CELL)) {
        stepTowards(&HOME_CELL, 1);
    } else {
        speedRun();
    }
}
