//! Whatever a program is fed keeps the judge's format and limits, and a seed repeats it.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::ops::RangeInclusive;

use gridhop_tests::cli::Run;

use crate::{assert_difference, check_command};

/// The report of a check, and every input of its program.
fn logged(options: &str, args: &str, stdin: &str) -> (Run, BTreeSet<String>) {
    let log = tempfile::tempdir().unwrap();
    let mut command = check_command(&format!("{options} --timeout 600 --shrink-time 600"), args);
    let run = Run::of(command.env("SOLUTION_LOG", log.path()), stdin);
    let paths = fs::read_dir(log.path()).unwrap().map(|entry| entry.unwrap().path());
    let whole = paths.filter(|path| path.extension().is_some());
    (run, whole.map(|path| fs::read_to_string(path).unwrap()).collect())
}

/// Reads lines of plain numbers with one space between, each within its range.
struct Strict<'a>(std::str::SplitInclusive<'a, char>);

impl Strict<'_> {
    fn line(&mut self, ranges: &[RangeInclusive<usize>]) -> Vec<usize> {
        let line = self.0.next().unwrap().strip_suffix('\n').unwrap();
        let numbers: Vec<usize> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        assert_eq!(numbers.len(), ranges.len(), "{line}");
        assert!(numbers.iter().zip(ranges).all(|(number, range)| range.contains(number)), "{line}");
        numbers
    }
}

fn assert_clean_jump(text: &str) {
    let mut lines = Strict(text.split_inclusive('\n'));
    lines.line(&[0..=30]);
    let size = lines.line(&[1..=200, 1..=200]);
    let cells: Vec<_> = (0..size[1]).flat_map(|_| lines.line(&vec![0..=1; size[0]])).collect();
    assert_eq!((cells.first(), cells.last(), lines.0.next()), (Some(&0), Some(&0), None));
}

/// Returns whether a case has its start on its goal.
fn assert_clean_climb(text: &str) -> bool {
    let mut lines = Strict(text.split_inclusive('\n'));
    let mut has_same_ends = false;
    for _ in 0..lines.line(&[1..=10])[0] {
        let mut ranges = vec![2..=100, 2..=100, 0..=10_000, 0..=10_000];
        ranges.resize(8, 1..=100);
        let [rows, cols, count, _, xs, ys, xe, ye] = lines.line(&ranges).try_into().unwrap();
        assert!(xs.max(xe) <= rows && ys.max(ye) <= cols, "{text}");
        let mut taken = HashSet::from([(xs, ys), (xe, ye)]);
        has_same_ends |= taken.len() == 1;
        for _ in 0..count {
            let obstacle = lines.line(&[1..=rows, 1..=cols, 1..=50]);
            assert!(taken.insert((obstacle[0], obstacle[1])), "{text}");
        }
    }
    assert_eq!(lines.0.next(), None);
    has_same_ends
}

#[test]
fn planned_inputs_are_clean_and_reach_the_limits() {
    let (_, inputs) = logged("jump --runs 50", "jump right", "");
    inputs.iter().for_each(|text| assert_clean_jump(text));
    assert!(inputs.iter().any(|text| text.starts_with("30\n200 200\n")));

    let (_, inputs) = logged("climb --runs 50", "climb right", "");
    assert_eq!(inputs.iter().filter(|text| assert_clean_climb(text)).count(), 2);
    assert!(inputs.iter().any(|text| text.starts_with("10\n100 100 9998 10000 ")));
}

fn generated(options: &str) -> String {
    gridhop_tests::cli::gridhop(options.split(' '), "").success()
}

#[test]
fn inputs_stay_clean_while_shrinking() {
    let list = generated("gen jump --shape sealed --size 40,30");
    let (run, inputs) = logged("jump --cases -", "jump crash-if-unreachable", &list);
    assert_difference(&run, &["shrunk from 1200 to 3 cells"]);
    assert!(inputs.len() > 5);
    inputs.iter().for_each(|text| assert_clean_jump(text));

    let list = generated("gen climb --size 30 --density 90 --budget 58");
    let (run, inputs) = logged("climb --cases -", "climb misspelt", &list);
    assert_difference(&run, &["shrunk from 900 to 4 cells"]);
    assert!(inputs.len() > 5);
    assert!(!inputs.iter().any(|text| assert_clean_climb(text)));
}

#[test]
fn the_printed_seed_repeats_the_inputs() {
    let (first, inputs) = logged("climb --runs 10", "climb right", "");
    let seed: u64 = first.stdout.split_whitespace().nth(1).unwrap().parse().unwrap();
    let with_seed = |seed| logged(&format!("climb --runs 10 --seed {seed}"), "climb right", "");
    let (again, same_inputs) = with_seed(seed);
    assert!(again.stdout == first.stdout && same_inputs == inputs);
    assert!(with_seed(seed + 1).1 != inputs);
}

#[test]
fn the_report_does_not_depend_on_the_jobs() {
    let list = generated("gen jump --size 20 --density 40 --budget 3 --seed 2");
    let with_jobs =
        |jobs| logged(&format!("jump --cases - --jobs {jobs}"), "jump one-visited-flag", &list).0;
    let alone = with_jobs(1);
    assert_difference(&alone, &["shrunk from 400 to"]);
    assert_eq!(with_jobs(5), alone);
}
