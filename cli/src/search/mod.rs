//! The searches of jump, climb and path.

mod budgeted;
mod interface;
mod min_budget;
mod path;

pub use gridhop_core::fewest::MAX_BUDGET as MAX_BREAKS;

pub use self::budgeted::{Budgeted, budget_of, draw_case};
pub use self::interface::Search;
pub use self::path::{Moves, PathRules};
