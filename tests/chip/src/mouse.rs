//! A micromouse's replans in 16×16 mazes, beside the flood that its builder would write by hand.

use cortex_m_semihosting::hprintln;
use fastrand::Rng;
use gridhop_core::rules::{Maze, SeenMaze, Turning, Unseen};
use gridhop_core::{Cell, Heading, Queue, Size, cheapest, route};

use crate::counter::{Counter, Tally};

const SIDE: usize = 16;
const SIZE: Size = Size::new(SIDE as u16, SIDE as u16);
const START: Cell = Cell::new(15, 0);
const CENTRE: [Cell; 4] = [Cell::new(7, 7), Cell::new(7, 8), Cell::new(8, 7), Cell::new(8, 8)];
/// A wall, the same wall from its other side, and the step through it.
const SIDES: [(u8, u8, i16, i16); 4] = [
    (Maze::NORTH, Maze::SOUTH, -1, 0),
    (Maze::EAST, Maze::WEST, 0, 1),
    (Maze::SOUTH, Maze::NORTH, 1, 0),
    (Maze::WEST, Maze::EAST, 0, -1),
];

type Walls = [u8; SIDE * SIDE];

fn beyond(cell: Cell, down: i16, right: i16) -> Option<Cell> {
    let next = Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right));
    SIZE.contains(next).then_some(next)
}

/// Carved depth-first, with a few more openings for the loops that contest mazes have.
fn maze(seed: u64) -> Walls {
    let (mut rng, mut walls) = (Rng::with_seed(seed), [15; SIDE * SIDE]);
    let (mut trail, mut depth) = ([START; SIDE * SIDE], 1);
    while depth > 0 {
        let (cell, mut sides) = (trail[depth - 1], SIDES);
        rng.shuffle(&mut sides);
        depth -= 1;
        for (wall, back, down, right) in sides {
            let Some(next) = beyond(cell, down, right) else { continue };
            let is_new = walls[SIZE.index(next)] == 15;
            if is_new || rng.u8(..60) == 0 {
                walls[SIZE.index(cell)] &= !wall;
                walls[SIZE.index(next)] &= !back;
            }
            if is_new {
                (trail[depth + 1], depth) = (next, depth + 2);
                break;
            }
        }
    }
    walls
}

/// Each cell's steps to the centre, as far out as `from`, and then the steps down from there.
fn flood(walls: &Walls, from: Cell, route: &mut [u8; 256]) -> usize {
    let mut steps = [u8::MAX; SIDE * SIDE];
    let mut queue = [0u8; SIDE * SIDE];
    let (mut head, mut tail) = (0, 0);
    for goal in CENTRE {
        steps[SIZE.index(goal)] = 0;
        queue[tail] = SIZE.index(goal) as u8;
        tail += 1;
    }
    while head < tail && steps[SIZE.index(from)] == u8::MAX {
        let at = usize::from(queue[head]);
        head += 1;
        for (wall, _, down, right) in SIDES {
            if walls[at] & wall == 0
                && let Some(next) =
                    beyond(Cell::new((at / SIDE) as u16, (at % SIDE) as u16), down, right)
                && steps[SIZE.index(next)] == u8::MAX
            {
                steps[SIZE.index(next)] = steps[at] + 1;
                queue[tail] = SIZE.index(next) as u8;
                tail += 1;
            }
        }
    }
    let (mut cell, mut len) = (from, 0);
    while steps[SIZE.index(cell)] > 0 {
        let at = SIZE.index(cell);
        let open = SIDES.iter().filter(|side| walls[at] & side.0 == 0);
        let mut around = open.filter_map(|side| beyond(cell, side.2, side.3));
        cell = around.find(|&next| steps[SIZE.index(next)] < steps[at]).unwrap();
        route[len] = SIZE.index(cell) as u8;
        len += 1;
    }
    len
}

pub fn replans(counter: &Counter) {
    let (mut storage, mut queue) = ([0; cheapest::storage_len(SIZE, 1)], Queue::<64>::new());
    let bytes = size_of_val(&storage) + size_of_val(&queue);
    let mut solver = cheapest::Solver::new(SIZE, 1, &mut storage, &mut queue).unwrap();
    hprintln!(
        "16x16 maze: {} bytes of storage and queue, {} of solver",
        bytes,
        size_of_val(&solver)
    );
    let mut route = [0; 256];
    let mut replan = |walls: &Walls, from: Cell, [ours, theirs]: &mut [Tally; 2]| {
        let (expected, by_hand) = counter.count(|| flood(walls, from, &mut route));
        let (len, by_solver) = counter.count(|| {
            solver.search(&Maze::new(SIZE, walls).unwrap(), from, CENTRE, None).unwrap();
            let cells = solver.route().unwrap().zip(&mut route);
            cells.map(|(cell, slot)| *slot = SIZE.index(cell) as u8).count()
        });
        assert_eq!(len, expected);
        ours.add(by_solver);
        theirs.add(by_hand);
        Cell::new(u16::from(route[0]) / SIZE.cols, u16::from(route[0]) % SIZE.cols)
    };
    let (mut exploring, mut known) = Default::default();
    for seed in 0..16 {
        let (walls, mut seen, mut at) = (maze(seed), [0; SIDE * SIDE], START);
        while !CENTRE.contains(&at) {
            seen[SIZE.index(at)] |= walls[SIZE.index(at)];
            for (wall, back, down, right) in SIDES {
                if let Some(next) =
                    beyond(at, down, right).filter(|_| walls[SIZE.index(at)] & wall != 0)
                {
                    seen[SIZE.index(next)] |= back;
                }
            }
            at = replan(&seen, at, &mut exploring);
        }
        replan(&walls, START, &mut known);
    }
    for (name, [ours, theirs]) in [("while exploring", exploring), ("with every wall known", known)]
    {
        hprintln!("  a replan {}: {}; a flood by hand: {}", name, ours, theirs);
    }
}

#[inline(never)]
pub fn speed_runs(counter: &Counter) {
    const TURN: u32 = 3;
    let mut storage = [0; cheapest::storage_len_with_states(SIZE, 1 + 2 * TURN, 4)];
    let mut queue = Queue::<128>::new();
    let lent = size_of_val(&storage) + size_of_val(&queue);
    let mut solver =
        cheapest::Solver::with_states(SIZE, 1 + 2 * TURN, 4, &mut storage, &mut queue).unwrap();
    let mut tallies = [Tally::default(), Tally::default()];
    for seed in 0..32 {
        let known = maze(seed).map(|walls| walls | SeenMaze::ALL_SEEN);
        let mut half_seen = known;
        half_seen.iter_mut().step_by(3).for_each(|cell| *cell = 0);
        half_seen[SIDE * SIDE / 2..].fill(0);
        for ((cells, unseen), tally) in
            [(known, Unseen::Shut), (half_seen, Unseen::Open)].iter().zip(&mut tallies)
        {
            let (legs, instructions) = counter.count(|| {
                let maze = SeenMaze::new(SIZE, cells, *unseen).unwrap();
                let rules = Turning::new(maze, TURN).unwrap().facing(Heading::North).unwrap();
                solver.search(&rules, START, CENTRE, None).unwrap();
                route::legs(START, solver.route().unwrap()).count()
            });
            assert!(legs > 1);
            tally.add(instructions);
        }
    }
    let bytes = lent + size_of_val(&solver) + size_of::<Walls>();
    hprintln!("a speed run with turn costs, in {} bytes with the solver and the maze:", bytes);
    hprintln!("  with every wall known: {}; with a third known: {}", tallies[0], tallies[1]);
}
