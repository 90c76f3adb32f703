//! Cases from and to the judge's text.

mod read;
mod recent;
mod write;

use gridhop_core::judge::Problem;

pub use self::read::Reader;
pub use self::write::write_cases;

/// What the problem's statement calls the budget.
pub(crate) fn budget_letter(problem: Problem) -> char {
    match problem {
        Problem::Jump => 'K',
        Problem::Climb => 'F',
    }
}
