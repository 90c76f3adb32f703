//! The connected regions of a map, which show without a search that a goal is cut off.

use std::collections::BTreeSet;

use anyhow::Result;
use gridhop_core::map::{Regions, Walls};
use gridhop_core::rules::Movement;

use super::memory::grown;
use crate::query::RouteQuery;

/// `None` for a knight, which jumps from one region to another.
pub fn of<'a>(
    walls: &impl Walls,
    movement: Movement,
    storage: &'a mut Vec<u32>,
) -> Result<Option<Regions<'a>>> {
    let make = match movement {
        Movement::Knight => return Ok(None),
        Movement::Four | Movement::Eight => Regions::new,
        _ => Regions::with_diagonals,
    };
    Ok(Some(make(walls, grown(storage, Regions::storage_len(walls.size()))?)?))
}

/// A start that must back away from a wall is in no region, and may come to any.
pub fn is_cut_off(regions: &Regions, RouteQuery { starts, goals, .. }: RouteQuery) -> bool {
    let of_starts = BTreeSet::from_iter(starts.iter().map(|&start| regions.region(start)));
    !of_starts.contains(&None) && !goals.iter().any(|&it| of_starts.contains(&regions.region(it)))
}
