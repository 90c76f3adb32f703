//! The unit that the readers of typed grids work on.

use crate::read::input::Line;

/// A line, and its text before any comment.
pub type Row<'a> = (&'a Line, &'a str);
