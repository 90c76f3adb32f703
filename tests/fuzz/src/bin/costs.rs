//! Cost grids in each text format. Every cost is within the limit.
#![no_main]

use gridhop::case::Grid;
use gridhop::read::maps::{Content, Format, MAX_COST, Options};
use gridhop_fuzz::check_map;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (format, scale) in
        [(Format::Csv, None), (Format::Csv, Some(7.5)), (Format::Grid, None), (Format::Asc, None)]
    {
        let options = Options { scale, several_ends: true, ..Options::new(Content::Costs) };
        if let Some(Grid::Heights(costs)) = check_map(bytes, format, options).map(|map| map.grid) {
            assert!(costs.range().is_none_or(|(low, high)| low >= 0 && high <= MAX_COST.into()));
        }
    }
});
