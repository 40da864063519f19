//! One libFuzzer process: its flags, and what its log says.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::project;

/// Each of these saves much time. The last guards against what only unsafe code can do, and ours
/// keeps no pointer to the stack. Running a finding by hand gives the full report.
const SANITIZER_OPTIONS: &str =
    "malloc_context_size=0:quarantine_size_mb=4:detect_stack_use_after_return=0";

/// Their cases cost tens of times the others', so a number of runs is divided by ten.
const COSTLY_TARGETS: [&str; 3] = ["parse_memory", "solver_large", "solver_slowness"];

pub struct Fuzzer<'a> {
    pub target: &'a str,
    pub binaries: &'a Path,
    /// It has a folder for each target.
    pub corpora: &'a Path,
    /// Inputs for `parse_bytes`.
    pub seeds: &'a Path,
}

#[derive(Clone, Copy)]
pub enum Length {
    Seconds(u32),
    Runs(u32),
}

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

impl Fuzzer<'_> {
    pub fn run(&self, copy: usize, length: Length) -> Result<Tally> {
        let (corpus, artifacts) = (self.corpora.join(self.target), self.artifacts());
        [&corpus, &artifacts].into_iter().try_for_each(std::fs::create_dir_all)?;
        let log_path = artifacts.join(format!("log-{copy}.txt"));
        let mut command = self.command();
        command.arg(corpus).arg("-print_final_stats=1").stderr(File::create(&log_path)?);
        match length {
            Length::Seconds(seconds) => command.arg(format!("-max_total_time={seconds}")),
            Length::Runs(runs) => {
                let share = if COSTLY_TARGETS.contains(&self.target) { 10 } else { 1 };
                command.arg(format!("-runs={}", runs.div_ceil(share))).arg("-seed=1")
            }
        };
        if self.target == "parse_bytes" {
            command.arg(self.seeds).args(["-max_len=1024", "-dict=firenet.dict"]);
        } else {
            command.args(["-max_len=200", "-len_control=0"]);
        }
        eprintln!("fuzzing {}", self.target);
        let start = Instant::now();
        let status = command.status()?;
        let seconds = start.elapsed().as_secs_f64();
        let tally = Tally::of(&firenet_judge::printable(&std::fs::read(&log_path)?), seconds);
        (status.success() || tally.finding.is_some()).then_some(tally).with_context(|| {
            format!("{} stopped with {status}; see {}", self.target, log_path.display())
        })
    }

    /// Replaces a failing input with each shorter one that still fails, and gives its path.
    pub fn minimised(&self, input: &Path) -> Result<PathBuf> {
        let input = home().join(input);
        let mut command = self.command();
        command.args(["-minimize_crash=1", "-runs=3000", "-max_total_time=5"]);
        command.arg(format!("-exact_artifact_path={}", input.display())).arg(&input).output()?;
        Ok(input)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(self.binaries.join(self.target));
        command.current_dir(home()).env("ASAN_OPTIONS", SANITIZER_OPTIONS);
        // With thousands of small cases a second, the entropic schedule's own sums take a third of
        // the time. Leaks are still looked for at the end.
        command.args(["-timeout=20", "-entropic=0", "-detect_leaks=0"]);
        command.arg(format!("-artifact_prefix=artifacts/{}/", self.target));
        command
    }

    fn artifacts(&self) -> PathBuf {
        home().join("artifacts").join(self.target)
    }
}

fn home() -> PathBuf {
    project::root().join("fuzz")
}

impl Tally {
    fn of(log: &str, seconds: f64) -> Self {
        let word_after = |key| log.rsplit_once(key)?.1.split_whitespace().next();
        let number_after = |key| word_after(key)?.split('/').next()?.parse().ok();
        let executions = number_after("stat::number_of_executed_units:").unwrap_or(0);
        // A panic and its message, or else the first lines of libFuzzer's or the sanitizer's report.
        let is_cause = |line: &&str| line.contains("panicked at") || line.contains("ERROR: ");
        let cause = log.lines().skip_while(|line| !is_cause(line)).take(4);
        let message = cause.collect::<Vec<_>>().join("\n");
        Self {
            executions,
            per_second: (executions as f64 / seconds) as u64,
            edges: number_after(" cov: ").unwrap_or(0),
            corpus: number_after(" corp: ").unwrap_or(0),
            finding: word_after("Test unit written to ")
                .filter(|_| !message.is_empty())
                .map(|input| Finding { input: input.into(), message }),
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
