//! The YAML of ROS maps.

use gridhop::read::maps::{Format, Options};
use gridhop_core::judge::Problem;

use super::readers::{check_map, stays_in_its_folder};

pub fn check(bytes: &[u8]) -> bool {
    let mut is_accepted = false;
    for world in [false, true].into_iter().filter(|_| stays_in_its_folder(bytes)) {
        is_accepted |=
            check_map(bytes, Some(Format::Yaml), &Options { world, ..Options::new(Problem::Jump) })
                .is_some();
    }
    is_accepted
}
