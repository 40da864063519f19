//! What the log of a libFuzzer process says.

use std::path::PathBuf;

/// Enough for a panic's place and message, and the two sides of a failed `assert_eq!`.
const MESSAGE_LINES: usize = 4;

#[derive(Debug, Default, PartialEq)]
pub struct Tally {
    pub executions: u64,
    pub per_second: u64,
    pub edges: u64,
    /// The inputs that were worth keeping.
    pub corpus: u64,
    pub finding: Option<Finding>,
}

#[derive(Debug, PartialEq)]
pub struct Finding {
    pub input: PathBuf,
    pub message: String,
}

impl Tally {
    /// Reads the log of a process that took this many seconds.
    pub fn of(log: &str, seconds: f64) -> Self {
        let executions = last_number_after(log, "stat::number_of_executed_units:").unwrap_or(0);
        Self {
            executions,
            per_second: (executions as f64 / seconds) as u64,
            edges: last_number_after(log, " cov: ").unwrap_or(0),
            corpus: last_number_after(log, " corp: ").unwrap_or(0),
            finding: Finding::of(log),
        }
    }

    /// Processes that share a corpus cover the same edges, and find the same bug.
    pub fn add(&mut self, other: Self) {
        self.executions += other.executions;
        self.per_second += other.per_second;
        self.edges = self.edges.max(other.edges);
        self.corpus = self.corpus.max(other.corpus);
        self.finding = self.finding.take().or(other.finding);
    }
}

impl Finding {
    /// libFuzzer also writes out inputs that are merely slow, so a finding needs a message too: a
    /// panic, or the start of libFuzzer's or the sanitizer's report.
    fn of(log: &str) -> Option<Self> {
        let input = last_word_after(log, "Test unit written to ")?;
        let is_cause = |line: &str| line.contains("panicked at") || line.contains("ERROR: ");
        let start = log.lines().position(is_cause)?;
        let message: Vec<_> = log.lines().skip(start).take(MESSAGE_LINES).collect();
        Some(Self { input: input.into(), message: message.join("\n") })
    }
}

/// The word that follows the last `key` in the log.
fn last_word_after<'a>(log: &'a str, key: &str) -> Option<&'a str> {
    let (_, rest) = log.rsplit_once(key)?;
    rest.split_whitespace().next()
}

/// Of a word such as `12/3Kb`, this gives 12.
fn last_number_after(log: &str, key: &str) -> Option<u64> {
    let word = last_word_after(log, key)?;
    word.split('/').next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_gives_its_last_figures_and_its_finding() {
        let figures = "#2 INITED cov: 10 ft: 11 corp: 1/1b exec/s: 0\n\
            #90 NEW cov: 25 ft: 70 corp: 12/3Kb lim: 200 exec/s: 45\n\
            Test unit written to artifacts/x/slow-unit-1\n\
            stat::number_of_executed_units: 100\n";
        let tally = Tally { executions: 100, per_second: 50, edges: 25, corpus: 12, finding: None };
        assert_eq!(Tally::of(figures, 2.0), tally);

        let message = "thread panicked at a.rs:1:1:\nit differs\n  left: 1\n right: 2";
        let log = format!("{figures}{message}\n==1== ERROR: libFuzzer\nTest unit written to b\n");
        let finding = Finding { input: "b".into(), message: message.to_owned() };
        assert_eq!(Tally::of(&log, 2.0).finding, Some(finding));
    }
}
