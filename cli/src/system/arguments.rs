//! Values on the command line that several commands take.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridhop_core::judge::Problem;

/// Reads a problem's name or number.
pub fn problem_parser() -> impl TypedValueParser<Value = Problem> {
    let names =
        [PossibleValue::new("jump").alias("1600"), PossibleValue::new("climb").alias("19952")];
    PossibleValuesParser::new(names)
        .map(|name| if matches!(&*name, "jump" | "1600") { Problem::Jump } else { Problem::Climb })
}

/// Reads a whole number. clap's own parser speaks of Rust's types and ranges when it refuses one.
pub fn whole_number<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            format!("expected a whole number from {} to {}", range.start(), range.end())
        })
    }
}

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
