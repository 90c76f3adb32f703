//! Cost grids in each text format. Every cost is within the limit.

use gridhop::map::{MapFile, cells};
use gridhop::read::maps::{Content, Format, MAX_COST, Options};

use super::readers::check_map;

pub fn check(bytes: &[u8]) -> bool {
    let mut is_accepted = false;
    for (format, scale) in
        [(Format::Csv, None), (Format::Csv, Some(7.5)), (Format::Grid, None), (Format::Asc, None)]
    {
        let options = Options { scale, several_ends: true, ..Options::new(Content::Costs) };
        let Some(MapFile { map, .. }) = check_map(bytes, Some(format), &options) else { continue };
        is_accepted = true;
        let mut costs = cells(map.grid.size()).filter_map(|cell| map.amount(cell));
        assert!(costs.all(|cost| (0.0..=MAX_COST).contains(&cost)));
    }
    is_accepted
}
