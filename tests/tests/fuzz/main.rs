//! Gives each fuzz target our own inputs, whole and cut short. This takes no fuzzer.

#[path = "../../fuzz/src/lib.rs"]
mod targets;

use std::fs;
use std::panic::catch_unwind;

use gridhop_tests::cli::workspace;

fn replay(check: fn(&[u8]) -> bool) {
    let folders = ["docs/examples", "tests/fuzz/seeds"].map(|name| workspace().join(name));
    let mut accepted = 0;
    for entry in folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap()) {
        let path = entry.unwrap().path();
        let bytes = fs::read(&path).unwrap();
        for len in [bytes.len(), bytes.len() / 2, 0] {
            let outcome = catch_unwind(|| check(&bytes[..len]));
            accepted += usize::from(outcome.unwrap_or_else(|_| panic!("{len} bytes of {path:?}")));
        }
    }
    assert!(accepted > 0, "every input is refused, so tests/fuzz/seeds needs another");
}

macro_rules! replays {
    ($($target:ident)*) => {$(
        #[test]
        fn $target() {
            replay(targets::$target::check);
        }
    )*};
}

replays!(any asc console costs csv grid image judge map maze point reply ros rules scen typed);
