//! Finding the answers in an output that also has prompts, labels or other words. Scores and
//! observations both use this.
//!
//! The answers are looked for at the same places in all of a program's outputs. So printing several
//! numbers for each board gains nothing: only one of them counts.

use std::collections::BTreeMap;

use firenet_parser::Answers;
use firenet_problem::compare::compare;
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_text::regex;

/// The most numbers that may come before the first answer.
const MOST_BEFORE: usize = 8;

/// The most numbers that may go with each board, its answer included.
const MOST_FOR_A_BOARD: usize = 6;

/// An output is read only this far, and only this many series are taken from it.
const MOST_BYTES: usize = 256 << 10;
const MOST_SERIES: usize = 32;

/// The answers are every `step`-th number of a series, from the one at `start`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct AnswerPlaces {
    series: Series,
    start: usize,
    step: usize,
}

/// Some of the numbers in an output.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Series {
    All,
    /// For answers that run together: an output whose only number has a digit for each board.
    SingleDigits,
    /// Those between these two words, either of which is empty at the edge of a line. In
    /// `Row 2: Answer: 5`, that sets the answer apart from however many prompts.
    Between {
        before: String,
        after: String,
    },
}

/// What a program printed for a test.
pub struct Printed {
    test: Test,
    series: BTreeMap<Series, Vec<String>>,
}

impl Printed {
    pub fn new(test: Test, output: &[u8]) -> Self {
        let output = String::from_utf8_lossy(&output[..output.len().min(MOST_BYTES)]);
        let mut printed = Self { test, series: BTreeMap::new() };
        // A number has its sign and its decimals, even within a word.
        let number = regex!(r"-?\d+(\.\d+)?");
        for line in output.lines() {
            let gaps: Vec<_> = number.split(line).collect();
            for (found, around) in number.find_iter(line).zip(gaps.windows(2)) {
                let before = around[0].split_whitespace().last().unwrap_or_default().into();
                let after = around[1].split_whitespace().next().unwrap_or_default().into();
                printed.add(Series::All, found.as_str());
                printed.add(Series::Between { before, after }, found.as_str());
            }
        }
        printed.add_single_digits();
        printed
    }

    fn add(&mut self, series: Series, number: &str) {
        if self.series.len() < MOST_SERIES || self.series.contains_key(&series) {
            let without_zero_decimals = regex!(r"\.0+$").replace(number, "");
            self.series.entry(series).or_default().push(without_zero_decimals.into());
        }
    }

    fn add_single_digits(&mut self) {
        let Some([only]) = self.series.get(&Series::All).map(Vec::as_slice) else { return };
        if only.len() == self.boards() && only.bytes().all(|byte| byte.is_ascii_digit()) {
            let digits = only.chars().map(String::from).collect();
            self.series.insert(Series::SingleDigits, digits);
        }
    }

    pub fn boards(&self) -> usize {
        self.test.boards.len()
    }

    /// All the places at which its answers might be.
    pub fn possible_places(&self) -> Vec<AnswerPlaces> {
        let mut all_places = Vec::new();
        for series in self.series.keys() {
            for start in 0..=MOST_BEFORE {
                let with_step = |step| AnswerPlaces { series: series.clone(), start, step };
                all_places.extend((1..=MOST_FOR_A_BOARD).map(with_step));
            }
        }
        all_places
    }

    /// Whether it has some kind of number once for each board, or has every answer right.
    pub fn fits_its_boards(&self) -> bool {
        self.series.values().any(|numbers| numbers.len() == self.boards())
            || self.possible_places().iter().any(|places| self.are_all_right(places))
    }

    pub fn are_all_right(&self, places: &AnswerPlaces) -> bool {
        self.are_right(places) == vec![true; self.boards()]
    }

    /// For each board in turn, whether it has the right answer. It is empty if answers are missing.
    pub fn are_right(&self, places: &AnswerPlaces) -> Vec<bool> {
        let numbers = self.series.get(&places.series).into_iter().flatten();
        let given = numbers.skip(places.start).step_by(places.step);
        // Otherwise a number could count for the board before its own.
        if given.clone().count() < self.boards() {
            return Vec::new();
        }
        let Test { format, boards, expected, .. } = &self.test;
        let text = String::from_utf8_lossy(expected);
        if format.answers == Answers::Placement {
            let words = given.take(text.split_whitespace().count());
            let placement: String = words.map(|word| format!("{word} ")).collect();
            let mismatch = compare(format, boards, expected, placement.as_bytes());
            return vec![mismatch.is_none_or(|it| it.verdict != Verdict::WrongAnswer)];
        }
        let due = text.lines().filter(|line| !line.starts_with("Case"));
        due.zip(given).map(|(due, given)| due == given).collect()
    }
}
