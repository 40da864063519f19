//! Starting a libFuzzer process, with the flags that suit its target.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::tally::Tally;
use crate::project;

/// Each of these saves much time. The check for use after return guards against what only unsafe
/// code can do, and ours keeps no pointer to the stack. For the sanitizer's full report, give a
/// finding to its target by hand.
const SANITIZER_OPTIONS: &str =
    "malloc_context_size=0:quarantine_size_mb=4:detect_stack_use_after_return=0";

/// Their cases cost tens of times as much as the others'.
const COSTLY_TARGETS: [&str; 9] = [
    "parse_memory",
    "program",
    "read_reports",
    "read_source",
    "repair_edits",
    "solver_large",
    "solver_slowness",
    "solver_ways",
    "term",
];

/// A costly target gets a number of cases divided by this.
const COSTLY_DIVISOR: u32 = 10;

/// What all the processes of one `cargo xtask fuzz` share.
pub struct Campaign {
    pub length: Length,
    /// How many processes each target gets. With cores to spare, several share it and its corpus.
    pub copies: usize,
    /// The folder of the targets' binaries.
    pub binaries: PathBuf,
    /// It has a folder for each target.
    pub corpora: PathBuf,
    /// The folder of starting inputs for `parse_bytes`.
    pub seeds: PathBuf,
}

/// How long each process goes on.
#[derive(Clone, Copy)]
pub enum Length {
    Seconds(u32),
    /// From a fixed seed.
    Cases(u32),
}

impl Campaign {
    /// Fuzzes a target in one process, to the end. `copy` tells its log from those of the others.
    pub fn fuzz(&self, target: &str, copy: usize) -> Result<Tally> {
        let corpus = self.corpora.join(target);
        let artifacts = fuzz_folder().join("artifacts").join(target);
        fs::create_dir_all(&corpus)?;
        fs::create_dir_all(&artifacts)?;
        let log_path = artifacts.join(format!("log-{copy}.txt"));
        let mut command = self.fuzzing_command(target, &corpus);
        command.stderr(File::create(&log_path)?);

        eprintln!("fuzzing {target}");
        let start = Instant::now();
        let status = command.status()?;
        let seconds = start.elapsed().as_secs_f64();

        let log = firenet_text::printable::printable(&fs::read(&log_path)?);
        let tally = Tally::of(&log, seconds);
        let is_explained = status.success() || tally.finding.is_some();
        ensure!(is_explained, "{target} stopped with {status}; see {}", log_path.display());
        Ok(tally)
    }

    /// Replaces a failing input with each shorter one that still fails, and gives its full path.
    pub fn minimise(&self, target: &str, input: &Path) -> Result<PathBuf> {
        let input = fuzz_folder().join(input);
        let mut command = self.command(target);
        command.args(["-minimize_crash=1", "-runs=3000", "-max_total_time=5"]);
        command.arg(format!("-exact_artifact_path={}", input.display()));
        command.arg(&input).output()?;
        Ok(input)
    }

    fn fuzzing_command(&self, target: &str, corpus: &Path) -> Command {
        let mut command = self.command(target);
        command.arg(corpus).arg("-print_final_stats=1");
        match self.length {
            Length::Seconds(seconds) => command.arg(format!("-max_total_time={seconds}")),
            Length::Cases(cases) => {
                let divisor = if COSTLY_TARGETS.contains(&target) { COSTLY_DIVISOR } else { 1 };
                command.arg(format!("-runs={}", cases.div_ceil(divisor))).arg("-seed=1")
            }
        };
        if target == "parse_bytes" {
            command.arg(&self.seeds).args(["-max_len=1024", "-dict=firenet.dict"]);
        } else {
            // These inputs are choices and not text, so they may have their full length at once.
            command.args(["-max_len=200", "-len_control=0"]);
        }
        command
    }

    fn command(&self, target: &str) -> Command {
        let mut command = Command::new(self.binaries.join(target));
        command.current_dir(fuzz_folder());
        command.env("ASAN_OPTIONS", SANITIZER_OPTIONS);
        command.arg("-timeout=20");
        // With thousands of small cases a second, the entropic schedule's own sums take a third of
        // the time.
        command.arg("-entropic=0");
        // Leaks are still looked for at the end.
        command.arg("-detect_leaks=0");
        command.arg(format!("-artifact_prefix=artifacts/{target}/"));
        command
    }
}

fn fuzz_folder() -> PathBuf {
    project::root().join("fuzz")
}
