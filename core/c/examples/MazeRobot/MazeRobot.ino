// A robot that finds its way through a maze that it has never seen. It takes every wall that it has
// not met to be open, and plans anew in each cell. As it stands it needs no hardware, and tells the
// Serial Monitor where it goes. Put your own sensors in senseWalls, and your motors in driveTo.
#include <gridhop.h>

const uint16_t MAZE_ROWS = 5, MAZE_COLS = 8;
const size_t QUEUE_LEN = 32;
const gridhop_cell GOAL_CELL = {2, 4};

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
gridhop_word solverMemory[GRIDHOP_CHEAPEST_WORDS(MAZE_ROWS, MAZE_COLS, 1, QUEUE_LEN)];
gridhop_cheapest *solver = nullptr;
gridhop_cell here = {MAZE_ROWS - 1, 0};
bool isDriving = false;

uint8_t senseWalls() {
    const int line = 2 * here.row + 1, column = 2 * here.col + 1;
    return (TRUE_MAZE[line - 1][column] == '-' ? GRIDHOP_NORTH : 0) |
           (TRUE_MAZE[line][column + 1] == '|' ? GRIDHOP_EAST : 0) |
           (TRUE_MAZE[line + 1][column] == '-' ? GRIDHOP_SOUTH : 0) |
           (TRUE_MAZE[line][column - 1] == '|' ? GRIDHOP_WEST : 0);
}

// `next` is always beside the cell that the robot is in.
void driveTo(gridhop_cell next) {
    Serial.print(next.row);
    Serial.print(",");
    Serial.println(next.col);
    delay(200);
}

void stopDriving(const char *reason) {
    Serial.println(reason);
    isDriving = false;
}

void setup() {
    Serial.begin(115200);
    // Time to open the Serial Monitor.
    delay(3000);

    const gridhop_map maze = {MAZE_ROWS, MAZE_COLS, GRIDHOP_BYTES, knownWalls, sizeof knownWalls};
    const gridhop_status status =
        gridhop_cheapest_init_maze(&solver, &maze, QUEUE_LEN, solverMemory, sizeof solverMemory);
    isDriving = true;
    if (status != GRIDHOP_OK) {
        stopDriving(gridhop_status_name(status));
    }
}

void loop() {
    if (!isDriving) {
        return;
    }
    knownWalls[here.row][here.col] = senseWalls();

    gridhop_found found;
    gridhop_cell next;
    uint32_t moves = 0;
    gridhop_status status =
        gridhop_cheapest_search(solver, &here, 1, &GOAL_CELL, 1, GRIDHOP_NO_LIMIT, &found);
    if (status == GRIDHOP_OK) {
        // Only the first move is wanted, so GRIDHOP_ROUTE_TOO_LONG is as good as GRIDHOP_OK.
        status = gridhop_cheapest_route(solver, &next, 1, &moves);
    }

    if (status != GRIDHOP_OK && status != GRIDHOP_ROUTE_TOO_LONG) {
        stopDriving(gridhop_status_name(status));
    } else if (moves == 0) {
        stopDriving("arrived");
    } else {
        driveTo(next);
        here = next;
    }
}
