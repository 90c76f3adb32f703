//! The firmware and its client: on the host, and as real images in QEMU and rp2040js.

#[cfg(unix)]
mod black_pill;
mod console;
mod debug_port;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod images;
#[cfg(unix)]
mod keep_up;
#[cfg(unix)]
mod lines;
mod noise;
mod noisy_wire;
#[cfg(target_os = "linux")]
mod pico;
#[cfg(target_os = "linux")]
mod port;
#[cfg(target_os = "linux")]
mod port_path;
mod puzzle;
#[cfg(unix)]
mod qemu;
#[cfg(unix)]
mod qemu_path;
mod serial;
mod slow_board;
mod typed_parser;
mod typed_path;
mod typing;

use gridhop::generate::{Recipe, Shape};
use gridhop::judge::{Case, write_cases};
use gridhop_core::Size;
use gridhop_core::judge::Problem;

/// A jump input whose answer is 3.
const JUMP: &str = "1\n4 3\n0 0 0 0\n1 1 0 0\n0 1 0 0\n";
/// A climb input whose goal is 2 moves away.
const CLIMB: &str = "1\n2 2 2 5 1 1 2 2\n1 2 3\n2 1 9\n";

fn text_of(cases: &[Case]) -> Vec<u8> {
    let mut text = Vec::new();
    write_cases(&mut text, cases).unwrap();
    text
}

fn random_case(random: &mut fastrand::Rng, problem: Problem, max_side: u16) -> Case {
    let size = Size { rows: random.u16(1..=max_side), cols: random.u16(1..=max_side) };
    let shape = random.choice([Shape::Random, Shape::Random, Shape::Maze, Shape::Hills]).unwrap();
    let side = u32::from(max_side);
    let budget = random.u32(..if problem == Problem::Jump { side / 2 } else { 4 * side });
    let (density, height, seed) = (random.u32(..60), random.u32(1..=50), random.u64(..));
    Recipe { problem, shape, size, budget, density, height, seed }.case()
}
