//! What C's pointer to a solver points to. It lies at the start of the lent memory.

use gridhop_core::cheapest::Solver;

use super::setup::Setup;
use crate::dispatch::SearchFns;

/// Finds routes of least total cost.
pub struct gridhop_cheapest {
    pub(super) setup: Setup,
    /// The same as [`Setup::search`]. Keeping it here spares a program with no layers that code.
    pub(super) search: &'static SearchFns<Setup>,
    pub(super) solver: Solver<'static>,
    /// What `init` was given, for when a new layer needs more storage and the solver is made again.
    pub(super) bytes: usize,
    pub(super) queue_len: usize,
}
