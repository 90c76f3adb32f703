//! MovingAI scenarios.
#![no_main]

use gridhop::read::maps::scenario;
use gridhop_fuzz::read_twice;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(scenario) = read_twice(bytes, scenario::read) else { return };
    assert!(!scenario.trips.is_empty() && !scenario.map_name().contains(['/', '\\']));
    for trip in scenario.trips {
        assert!(scenario.size.contains(trip.from) && scenario.size.contains(trip.to));
    }
});
