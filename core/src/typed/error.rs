use core::fmt;

use crate::MAX_SIDE;
use crate::judge::Position;

/// Why a text is no grid or no maze, and where. `Display` writes both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ParseError {
    /// The place.
    pub at: Position,
    /// What is wrong there.
    pub cause: Cause,
}

/// What is wrong with a grid or a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Cause {
    /// A row is not as long as the first.
    Ragged {
        /// The cells of this row.
        found: u16,
        /// Those of the first.
        first: u16,
    },
    /// Spaces stand between some cells of a row, but not all.
    UnevenSpaces,
    /// More than [`MAX_SIDE`] rows.
    TooManyRows,
    /// More than [`MAX_SIDE`] columns.
    TooManyColumns,
    /// The first line of a maze has only one post, or does not end in one.
    BadFirstLine,
    /// A line of a maze reaches further left or right than the first.
    OutsidePosts,
    /// A line of posts has something else in a post's place.
    ExpectedPost,
    /// What lies between two posts is neither a whole wall nor a whole gap.
    ExpectedHorizontalWall,
    /// What stands under a post is neither a wall nor a gap.
    ExpectedVerticalWall,
    /// A cell of a maze holds something other than a start or a goal.
    ExpectedMark,
    /// For a program that cannot use an [unseen side](super::maze::Event::UnseenSide) to refuse it with.
    UnknownWall,
    /// A maze has no last line of posts.
    UnfinishedMaze,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Ragged { found, first } => {
                let plural = if found == 1 { "" } else { "s" };
                write!(f, "this row has {found} cell{plural}, but the first has {first}")
            }
            Self::UnevenSpaces => f.write_str(
                "spaces stand between only some cells of this row: write . for a free cell",
            ),
            Self::TooManyRows => write!(f, "the limit is {MAX_SIDE} rows"),
            Self::TooManyColumns => write!(f, "the limit is {MAX_SIDE} columns"),
            Self::BadFirstLine => f.write_str(
                "a maze begins with a line of posts, such as `o---o---o`, that ends in a post",
            ),
            Self::OutsidePosts => f.write_str("this is outside the posts of the maze's first line"),
            Self::ExpectedPost => f.write_str("in this line of posts, expected a post, `o` or `+`"),
            Self::ExpectedHorizontalWall => f.write_str(
                "in this line of posts, expected only `-` or only spaces between two posts",
            ),
            Self::ExpectedVerticalWall => {
                f.write_str("in this line of cells, expected `|` or a space under each post")
            }
            Self::ExpectedMark => f.write_str("expected S, G or spaces between the posts"),
            Self::UnknownWall => f.write_str(
                "`.` is an unknown wall, but a route needs all walls known: draw it, or a space",
            ),
            Self::UnfinishedMaze => f.write_str("the maze ends before its last line of posts"),
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.at.line, self.at.column, self.cause)
    }
}

impl core::error::Error for ParseError {}
