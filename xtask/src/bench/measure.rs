//! What every section needs: the binary, generated inputs, and median times.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::command_line::CommandLine;
use super::table::Entry;
use crate::project;

pub struct Bench {
    firenet: PathBuf,
    baseline: Option<PathBuf>,
    seed: u64,
    scratch: TempDir,
}

impl Bench {
    pub fn new(seed: u64, baseline: Option<PathBuf>) -> Result<Self> {
        let firenet = project::release_binary()?;
        Ok(Self { firenet, baseline, seed, scratch: tempfile::tempdir()? })
    }

    /// A path in a folder that is deleted when the benchmark ends.
    pub fn scratch_path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// The command `firenet WORDS`.
    pub fn firenet(&self, words: &str) -> CommandLine {
        CommandLine::new(&self.firenet).words(words)
    }

    /// The command `firenet FILE`.
    pub fn solve(&self, file: &Path) -> CommandLine {
        CommandLine::new(&self.firenet).arg(file)
    }

    /// Saves the output of `firenet gen ARGUMENTS` as a scratch file.
    pub fn generate(&self, name: &str, arguments: &str) -> Result<PathBuf> {
        eprintln!("gen {arguments}");
        let path = self.scratch_path(name);
        let file = File::create(&path)?;
        let generator = self.firenet(&format!("gen {arguments} --seed {}", self.seed));
        let status = generator.to_command().stdout(file.try_clone()?).status()?;
        ensure!(status.success(), "gen {arguments} failed");
        // Otherwise it would be written to the disk during the measurement.
        file.sync_all()?;
        Ok(path)
    }

    pub fn baseline(&self) -> Option<&Path> {
        self.baseline.as_deref()
    }

    /// If there is a baseline, times a `firenet` command with both binaries and prints the result.
    pub fn compare_with_baseline(
        &self,
        name: &str,
        rounds: usize,
        command: &CommandLine,
    ) -> Result<()> {
        let Some(baseline) = &self.baseline else { return Ok(()) };
        let baseline_command = command.with_program(baseline);
        let [time, baseline_time] = median_times(rounds, [command, &baseline_command])?;
        println!(
            "{name}: {}, which is {:.2} times the baseline's {}",
            Entry::Time(time),
            time.div_duration_f64(baseline_time),
            Entry::Time(baseline_time)
        );
        Ok(())
    }
}

/// The commands take turns, so that a change in the machine's speed affects them all alike.
pub fn median_times<const COUNT: usize>(
    rounds: usize,
    commands: [&CommandLine; COUNT],
) -> Result<[Duration; COUNT]> {
    let mut times_by_command = commands.map(|_| Vec::new());
    for _ in 0..rounds {
        for (command, times) in commands.iter().zip(&mut times_by_command) {
            times.push(command.time()?);
        }
    }
    Ok(times_by_command.map(median))
}

/// There must be at least one time.
pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
