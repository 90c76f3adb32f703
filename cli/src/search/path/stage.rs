//! What either search of path is made from, beside its rules.

use anyhow::Result;

use crate::maps::Map;
use crate::route::Kind;
use crate::search::interface::Search;
use crate::solver::Workspace;

pub type Boxed<'a> = Result<Box<dyn Search<'a> + 'a>>;

pub struct Stage<'a> {
    pub map: &'a Map,
    /// Of a move that breaks nothing.
    pub kind: Kind,
    pub workspace: &'a mut Workspace,
}
