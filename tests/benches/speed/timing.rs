//! Criterion takes the samples. This keeps the fastest of each, to print ratios at the end.

use std::fmt::{Debug, Write};
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

pub struct Bench {
    criterion: Criterion,
    tables: String,
}

impl Bench {
    pub fn from_args() -> Self {
        let criterion = Criterion::default()
            .sample_size(10)
            .nresamples(1001)
            .warm_up_time(Duration::from_millis(20))
            .measurement_time(Duration::from_millis(200))
            .configure_from_args();
        Self { criterion, tables: String::new() }
    }

    /// Seconds for one call of `work`, which must return `answer` every time.
    /// NaN if the command line leaves this benchmark out.
    pub fn time<T: PartialEq + Debug>(
        &mut self,
        name: &str,
        answer: &T,
        mut work: impl FnMut() -> T,
    ) -> f64 {
        self.time_in_turns(name, answer, [&mut work])[0]
    }

    /// As [`time`](Self::time), for close rivals. They take turns, so that a change in the
    /// machine's speed hits them alike. Criterion's own report is about their sum.
    pub fn time_in_turns<T: PartialEq + Debug, const N: usize>(
        &mut self,
        name: &str,
        answer: &T,
        mut rivals: [&mut dyn FnMut() -> T; N],
    ) -> [f64; N] {
        let (group, name) = name.split_once('/').expect("names are GROUP/NAME");
        let mut fastest = [f64::NAN; N];
        let mut group = self.criterion.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
            bencher.iter_custom(|calls| {
                let times = rivals.each_mut().map(|work| {
                    let start = Instant::now();
                    (0..calls).for_each(|_| assert_eq!(&black_box(&mut *work)(), answer, "{name}"));
                    start.elapsed()
                });
                for (fastest, time) in fastest.iter_mut().zip(times) {
                    *fastest = fastest.min(time.as_secs_f64() / calls as f64);
                }
                times.iter().sum()
            });
        });
        fastest
    }

    /// As [`table_without_mean`](Self::table_without_mean), with a last row of geometric means.
    pub fn table(&mut self, title: &str, columns: &[&str], rows: &[Row]) {
        let mut rows: Vec<_> = rows.iter().filter(|row| row.is_measured()).cloned().collect();
        if rows.len() > 1 {
            rows.push(Row::mean("geometric mean", &rows));
        }
        self.table_without_mean(title, columns, &rows);
    }

    /// Adds a table whose rows give a time, then other times as multiples of it.
    pub fn table_without_mean(&mut self, title: &str, columns: &[&str], rows: &[Row]) {
        if !rows.iter().any(Row::is_measured) {
            return;
        }
        let out = &mut self.tables;
        writeln!(
            out,
            "\n{title}\n\n| | {} |\n|{}",
            columns.join(" | "),
            " --- |".repeat(columns.len() + 1)
        )
        .unwrap();
        for Row { name, times } in rows {
            let ratios: String = times[1..]
                .iter()
                .map(|time| format!(" {}× |", three_digits(time / times[0])))
                .collect();
            writeln!(out, "| {name} | {} µs |{ratios}", three_digits(times[0] * 1e6)).unwrap();
        }
    }

    pub fn remark(&mut self, text: &str) {
        writeln!(self.tables, "\n{text}").unwrap();
    }

    pub fn print_tables(self) {
        print!("{}", self.tables);
    }
}

/// Seconds for a rival too slow for criterion's samples: the fastest of the calls that begin in the
/// first 0.2 s. It is left out if `ours` was.
pub fn time_after<T: PartialEq + Debug>(ours: f64, answer: &T, mut work: impl FnMut() -> T) -> f64 {
    let (first, mut fastest) = (Instant::now(), f64::NAN);
    while !ours.is_nan() && first.elapsed() < Duration::from_millis(200) {
        let start = Instant::now();
        assert_eq!(&black_box(&mut work)(), answer);
        fastest = fastest.min(start.elapsed().as_secs_f64());
    }
    fastest
}

#[derive(Clone)]
pub struct Row {
    pub name: String,
    pub times: Vec<f64>,
}

impl Row {
    pub fn new(name: impl Into<String>, times: impl Into<Vec<f64>>) -> Self {
        Self { name: name.into(), times: times.into() }
    }

    fn is_measured(&self) -> bool {
        self.times.iter().any(|time| !time.is_nan())
    }

    /// The geometric mean of each column.
    pub fn mean(name: &str, rows: &[Self]) -> Self {
        let mean = |col: usize| {
            (rows.iter().map(|row| row.times[col].ln()).sum::<f64>() / rows.len() as f64).exp()
        };
        Self::new(name, (0..rows[0].times.len()).map(mean).collect::<Vec<_>>())
    }
}

fn three_digits(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{value:.decimals$}")
}
