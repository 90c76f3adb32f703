//! Prints the instructions that the real firmware images spend on receiving and on searching, and
//! runs `tests/chip`, which counts those of `cheapest`.
//!
//!     cargo bench -p gridhop-tests --bench chip

#[cfg(not(unix))]
fn main() {
    panic!("this benchmark needs pseudo-terminals");
}

#[cfg(unix)]
fn main() {
    unix::print_cheapest();
    unix::print_firmware();
}

#[cfg(unix)]
mod unix {
    use gridhop::generate::{Recipe, Shape};
    use gridhop_core::Size;
    use gridhop_core::judge::Problem;
    use gridhop_tests::instructions::{Chip, MICROBIT_PATHS, STM32_PATHS};
    use gridhop_tests::six_maps::SIX_MAPS;

    /// A short cut settles most random maps. With fewer seeds, no full flood may be among them.
    const SEEDS: u64 = 16;

    pub fn print_cheapest() {
        let workspace = gridhop_tests::cli::workspace();
        for target in ["thumbv6m-none-eabi", "thumbv7em-none-eabihf"] {
            let mut cargo = std::process::Command::new(env!("CARGO"));
            cargo.current_dir(workspace.join("tests/chip"));
            cargo.args(["run", "--release", "--locked", "--target", target, "--target-dir"]);
            assert!(cargo.arg(workspace.join("target")).status().expect("cargo starts").success());
            println!();
        }
    }

    pub fn print_firmware() {
        let chip = &mut start("stm32f405");
        print_searches(chip, "jump", Problem::Jump, 200);
        print_paths(chip, STM32_PATHS);
        *chip = start("microbit-v1");
        print_searches(chip, "jump", Problem::Jump, 100);
        print_searches(chip, "climb", Problem::Climb, 100);
        print_searches(chip, "route jump", Problem::Jump, 64);
        chip.is_paced = true;
        print_paths(chip, MICROBIT_PATHS);
        println!("receiving: instructions for each byte");
        for (name, per_byte) in chip.measure_reception() {
            println!("{name:12} {per_byte:7.0}");
        }
    }

    fn start(board: &str) -> Chip {
        let mut chip = Chip::start(board);
        println!("{board}, with a queue of {}\n", chip.terminal.info("queue"));
        chip
    }

    fn print_searches(chip: &mut Chip, command: &str, problem: Problem, side: u16) {
        let budget = if problem == Problem::Jump { 30 } else { 2 * u32::from(side) };
        let size = Size { rows: side, cols: side };
        println!("{command}, {size}, budget {budget}: millions of instructions, by seed");
        let mut worst = 0.0_f64;
        for (name, shape, density) in SIX_MAPS {
            print!("{name:12}");
            for seed in 0..if shape == Shape::Random { SEEDS } else { 1 } {
                let recipe = Recipe::new(problem, shape, size, budget);
                let case = Recipe { density, seed, ..recipe }.case();
                let millions = chip.measure(command, &case).search / 1e6;
                print!(" {millions:7.2}");
                worst = worst.max(millions);
            }
            println!();
        }
        println!("{:12} {worst:7.2}\n", "worst");
    }

    fn print_paths(chip: &mut Chip, kinds: &[(&str, u16)]) {
        println!("route path: millions of instructions on each map, and the most for a byte");
        for &(words, side) in kinds {
            print!("{words:7} {side:4}");
            let costs = chip.measure_paths(words, side);
            costs.iter().for_each(|cost| print!(" {:7.2}", cost.search / 1e6));
            println!(" {:7.0}", costs.iter().map(|cost| cost.per_byte).fold(0.0, f64::max));
        }
        println!();
    }
}
