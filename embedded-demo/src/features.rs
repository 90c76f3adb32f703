//! The commands that Cargo's features have chosen.
//!
//! These are constants and not `#[cfg]` attributes, so that every choice compiles the same code. The
//! optimiser then drops whatever only a missing command uses.

use gridhop_core::judge::Problem;

/// A console with no command would be of no use, so no choice at all stands for everything.
const HAS_ALL: bool = !cfg!(any(feature = "path", feature = "jump", feature = "climb"));

pub const HAS_PATH: bool = HAS_ALL || cfg!(feature = "path");
pub const HAS_FAST_PATH: bool = HAS_ALL || cfg!(feature = "fast-path");
pub const HAS_JUMP: bool = HAS_ALL || cfg!(feature = "jump");
pub const HAS_CLIMB: bool = HAS_ALL || cfg!(feature = "climb");
pub const HAS_JUDGE: bool = HAS_JUMP || HAS_CLIMB;

pub const fn has(problem: Problem) -> bool {
    match problem {
        Problem::Jump => HAS_JUMP,
        Problem::Climb => HAS_CLIMB,
    }
}
