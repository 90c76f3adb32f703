//! The cases of `--cases`.

use std::path::Path;

use anyhow::{Result, ensure};
use gridhop_core::judge::Problem;

use crate::check::limits;
use crate::check::trial::{Origin, Plan, Trial};
use crate::judge::Case;
use crate::read::Input;
use crate::read::judge::Reader;
use crate::system::note;

/// The list is held in memory, so that a damaged one is refused before anything runs.
const MAX_LISTED: usize = 5_000;

impl Plan {
    /// Each case alone, and then climb's cases ten to a run, for state that outlives a case.
    pub fn listed(problem: Problem, path: &Path) -> Result<Self> {
        let input = Input::open(path)?;
        let name = input.name.clone();
        let mut reader = Reader::new(input, problem);
        let listed = read_all(&mut reader);
        reader.note_skipped_lines();
        let listed = listed?;
        ensure!(!listed.is_empty(), "{name} has no case within the judge's limits");

        let (disputed, agreed): (Vec<_>, Vec<_>) =
            listed.into_iter().partition(|(case, _)| limits::is_disputed(case));
        let most_in_a_run = if problem == Problem::Climb { limits::MOST_CASES } else { 1 };
        let together = agreed.chunks(most_in_a_run).filter(|run| run.len() > 1).map(|run| Trial {
            cases: run.iter().map(|(case, _)| case.clone()).collect(),
            origin: Origin::Together(run[0].1.clone()),
        });
        let alone = |(case, place)| Trial { cases: vec![case], origin: Origin::Listed(place) };
        let together: Vec<_> = together.collect();
        Ok(Self {
            runs: (agreed.len() + together.len()) as u64,
            trials: Box::new(agreed.into_iter().map(alone).chain(together)),
            disputed: disputed.into_iter().map(alone).collect(),
        })
    }
}

/// Each case that the judge could give, with its place.
fn read_all(reader: &mut Reader) -> Result<Vec<(Case, String)>> {
    let mut listed = Vec::new();
    for count in 1.. {
        let Some(case) = reader.next_case()? else { break };
        let place = reader.place();
        ensure!(count <= MAX_LISTED, "{place}: a list may hold at most {MAX_LISTED} cases");
        match limits::breach(&case) {
            Some(breach) => note(format_args!("{place}: case left out: {breach}")),
            None => listed.push((case, place)),
        }
    }
    Ok(listed)
}
