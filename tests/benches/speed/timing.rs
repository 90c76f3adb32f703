//! Races, in which every racer is timed alike and must give the same answer.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

const TURNS: usize = 15;
/// Quick calls are repeated until a turn is this long, which the clock can measure.
const SHORTEST_TURN: Duration = Duration::from_millis(2);
/// A racer that has had this long, and two turns, gets no more.
const ENOUGH: Duration = Duration::from_millis(250);

/// Seconds for one call of each racer, in its fastest turn. They take turns, so that a change in the
/// machine's speed hits them alike.
pub fn race<T: PartialEq + Debug, const N: usize>(
    name: &str,
    mut racers: [&mut dyn FnMut() -> T; N],
) -> [f64; N] {
    let answer = racers[0]();
    let (mut fastest, mut calls, mut spent) = ([f64::INFINITY; N], [1; N], [Duration::ZERO; N]);
    for turn in 0..TURNS {
        for (nth, racer) in racers.iter_mut().enumerate() {
            while turn < 2 || spent[nth] < ENOUGH {
                let start = Instant::now();
                for _ in 0..calls[nth] {
                    assert_eq!(black_box(&mut *racer)(), answer, "{name}: racer {nth} disagrees");
                }
                let time = start.elapsed();
                spent[nth] += time;
                if time >= SHORTEST_TURN {
                    fastest[nth] = fastest[nth].min(time.as_secs_f64() / f64::from(calls[nth]));
                    break;
                }
                calls[nth] *= 2;
            }
        }
    }
    eprintln!("{name}: {:.1?} µs", fastest.map(|time| time * 1e6));
    fastest
}
