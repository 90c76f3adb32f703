//! The input of one run.

use std::fmt;

use super::terrain;
use crate::judge::Case;
use crate::judge::write_cases;

/// One jump case, or up to ten climb cases, within the judge's limits.
#[derive(Clone)]
pub struct Trial {
    pub cases: Vec<Case>,
    pub origin: Origin,
}

#[derive(Clone)]
pub enum Origin {
    Corner,
    Random,
    Large,
    /// At this `FILE:LINE`.
    Listed(String),
    /// Listed cases that have each passed alone, from this `FILE:LINE` on.
    Together(String),
}

impl Trial {
    pub fn text(&self) -> Vec<u8> {
        let mut text = Vec::new();
        write_cases(&mut text, &self.cases).expect("a Vec takes any write");
        text
    }

    /// The right output, a line per case.
    pub fn expected(&self) -> Vec<String> {
        let line = |case: &Case| {
            case.grid.problem().verdict(terrain::moves(case, case.query.budget)).to_string()
        };
        self.cases.iter().map(line).collect()
    }

    pub fn cells(&self) -> usize {
        self.cases.iter().map(|case| case.grid.size().area()).sum()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Corner => f.write_str("a corner case"),
            Self::Random => f.write_str("a random case"),
            Self::Large => f.write_str("a large case"),
            Self::Listed(place) => write!(f, "the case at {place}"),
            Self::Together(place) => write!(f, "the cases from {place} in one run"),
        }
    }
}

/// All the inputs of one check, in order.
pub struct Plan {
    pub trials: Box<dyn Iterator<Item = Trial> + Send>,
    /// The number of `trials`.
    pub runs: u64,
    /// Inputs on which accepted solutions differ, so that a difference is only worth a note.
    pub disputed: Vec<Trial>,
}
