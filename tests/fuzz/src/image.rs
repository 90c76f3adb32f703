//! Images, which are told apart by their first bytes.

use gridhop::read::maps::{Format, Options};
use gridhop_core::judge::Problem;

use super::readers::check_map;

pub fn check(bytes: &[u8]) -> bool {
    check_map(bytes, Some(Format::Image), &Options::new(Problem::Jump));
    check_map(bytes, Some(Format::Image), &Options::new(Problem::Climb)).is_some()
}
