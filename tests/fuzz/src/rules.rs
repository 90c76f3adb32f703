//! Rules that break their contract: every query of `cheapest` and `fewest` ends, without a panic.

#[path = "../../../core/tests/rules/fickle.rs"]
mod fickle;

pub fn check(bytes: &[u8]) -> bool {
    fickle::search_every_way(bytes) > 0
}
