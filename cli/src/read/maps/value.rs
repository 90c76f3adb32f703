//! The meaning of one cell in a file.

/// What a symbol or a field of text says about its cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Free,
    /// Also a cell with no height.
    Wall,
    Start,
    Goal,
    /// A height or a cost.
    Amount(f64),
}
