//! Input of no named format, which its first lines must tell.

use gridhop::read::maps::{Content, Options};

use super::readers::{check_map, stays_in_its_folder};

pub fn check(bytes: &[u8]) -> bool {
    let mut is_accepted = false;
    for content in
        [Content::Walls, Content::Costs].into_iter().filter(|_| stays_in_its_folder(bytes))
    {
        is_accepted |=
            check_map(bytes, None, &Options { several_ends: true, ..Options::new(content) })
                .is_some();
    }
    is_accepted
}
