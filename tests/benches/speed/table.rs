//! Times as the Markdown tables of `docs/performance.md`.

pub enum Column {
    /// In µs.
    Time(&'static str),
    /// As a multiple of the nearest `Time` to its left.
    Ratio(&'static str),
}

pub struct Row {
    pub name: String,
    /// Seconds, for each column.
    pub times: Vec<f64>,
}

impl Row {
    pub fn new(name: impl Into<String>, times: impl Into<Vec<f64>>) -> Self {
        Self { name: name.into(), times: times.into() }
    }

    pub fn mean(rows: &[Self]) -> Self {
        let mean = |col: usize| {
            (rows.iter().map(|row| row.times[col].ln()).sum::<f64>() / rows.len() as f64).exp()
        };
        Self::new("**geometric mean**", (0..rows[0].times.len()).map(mean).collect::<Vec<_>>())
    }
}

pub fn print(columns: &[Column], rows: &[Row]) {
    let titles: Vec<_> =
        columns.iter().map(|&(Column::Time(title) | Column::Ratio(title))| title).collect();
    println!("| | {} |\n|{}", titles.join(" | "), " --- |".repeat(columns.len() + 1));
    for Row { name, times } in rows {
        assert_eq!(times.len(), columns.len());
        let mut ours = f64::NAN;
        let figure = |(column, &time): (&Column, &f64)| match column {
            Column::Time(_) => {
                ours = time;
                format!("{} µs", three_digits(time * 1e6))
            }
            Column::Ratio(_) => format!("{}×", three_digits(time / ours)),
        };
        let figures: Vec<_> = columns.iter().zip(times).map(figure).collect();
        println!("| {name} | {} |", figures.join(" | "));
    }
}

fn three_digits(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{value:.decimals$}")
}
