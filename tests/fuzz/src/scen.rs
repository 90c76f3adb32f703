//! MovingAI scenarios.

use gridhop::read::maps::scenario;

use super::readers::read_twice;

pub fn check(bytes: &[u8]) -> bool {
    let Some(scenario) = read_twice(bytes, scenario::read) else { return false };
    assert!(!scenario.trips.is_empty() && !scenario.map_name().contains(['/', '\\']));
    for trip in scenario.trips {
        assert!(scenario.size.contains(trip.from) && scenario.size.contains(trip.to));
    }
    true
}
