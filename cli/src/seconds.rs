//! Times on the command line.

use std::time::Duration;

/// From 0 to a day.
pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    parse_from(0.0, text)
}

pub fn parse_timeout(text: &str) -> Result<Duration, String> {
    parse_from(0.001, text)
}

fn parse_from(least: f64, text: &str) -> Result<Duration, String> {
    const MOST: f64 = 86_400.0;
    let seconds = text.parse().ok().filter(|seconds| (least..=MOST).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("expected seconds from {least} to {MOST}, such as 2 or 0.5"))
}
