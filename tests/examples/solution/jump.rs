use std::collections::VecDeque;
use std::{process, thread};

const STEPS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
const JUMPS: [(i32, i32); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

pub fn solve(mistake: &str, next: &mut impl FnMut() -> i32) {
    let (jumps, mut cols, mut rows) = (next(), next(), next());
    let walls: Vec<_> = (0..rows * cols).map(|_| next() == 1).collect();
    let jumps = match mistake {
        "one-jump-more" => jumps + 1,
        "one-jump-fewer" => (jumps - 1).max(0),
        _ => jumps,
    };
    if mistake == "swapped-sides" {
        (rows, cols) = (cols, rows);
    }
    let moves = search(mistake, &walls, (rows, cols), jumps);
    match (mistake, moves) {
        ("one-by-one", Some(0)) => println!("-1"),
        ("eight-bits", Some(moves)) => println!("{}", moves as u8),
        ("short-array", _) if rows > 50 && cols > 50 => println!("0"),
        ("crash-if-unreachable", None) => {
            eprintln!("the queue is empty");
            process::exit(101);
        }
        ("hang-if-unreachable", None) => loop {
            thread::park();
        },
        ("trailing-space", _) => print!("{} \t\r\n\r\n", moves.unwrap_or(-1)),
        _ => println!("{}", moves.unwrap_or(-1)),
    }
}

fn search(mistake: &str, walls: &[bool], (rows, cols): (i32, i32), jumps: i32) -> Option<i32> {
    let index = |row: i32, col: i32| (row * cols + col) as usize;
    let mut options: Vec<_> =
        STEPS.map(|by| (by, 0)).into_iter().chain(JUMPS.map(|by| (by, 1))).collect();
    options.retain(|&((down, right), _)| match mistake {
        "never-up-or-left" => down >= 0 && right >= 0,
        _ => mistake != format!("without:{down},{right}"),
    });
    // Bit n of a cell is set once it has been reached with n jumps.
    let mut seen = vec![0_u64; walls.len()];
    let rivals = |used: i32| match mistake {
        "one-visited-flag" => u64::MAX,
        "exactly-k-jumps" => 1 << used,
        _ => (2 << used) - 1,
    };
    let rivals: Vec<_> = (0..=jumps).map(rivals).collect();
    let walls_stop_jumps = mistake == "wall-stops-jump";
    seen[0] = 1;
    let mut queue = VecDeque::from([(0, 0, 0, 0)]);
    while let Some((row, col, used, moves)) = queue.pop_front() {
        if (row, col) == (rows - 1, cols - 1) && (mistake != "exactly-k-jumps" || used == jumps) {
            return Some(moves);
        }
        for &((down, right), cost) in &options {
            let (to_row, to_col, used) = (row + down, col + right, used + cost);
            if used > jumps || to_row < 0 || to_row >= rows || to_col < 0 || to_col >= cols {
                continue;
            }
            let to = index(to_row, to_col);
            let is_stopped =
                walls_stop_jumps && cost == 1 && walls[index(row + down / 2, col + right / 2)];
            if !walls[to] && !is_stopped && seen[to] & rivals[used as usize] == 0 {
                seen[to] |= 1 << used;
                queue.push_back((to_row, to_col, used, moves + 1));
            }
        }
    }
    None
}
