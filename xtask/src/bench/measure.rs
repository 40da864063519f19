//! Making inputs, and timing whole processes.

use std::ffi::OsString;
use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use firenet_judge::{Ending, Execution, Limits, Program, printable};
use tempfile::TempDir;

use crate::project::{self, in_words};

/// An executable and its arguments.
pub type Words = Vec<OsString>;

/// Boards that a peer does faster than this are left out of the targets.
pub const TRIVIAL_SECONDS: f64 = 0.020;

pub struct Bench {
    firenet: PathBuf,
    baseline: Option<PathBuf>,
    seed: u64,
    folder: TempDir,
}

impl Bench {
    pub fn new(seed: u64, baseline: Option<PathBuf>) -> Result<Self> {
        Ok(Self {
            firenet: project::release_binary()?,
            baseline,
            seed,
            folder: tempfile::tempdir()?,
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Has `firenet gen` write a file.
    pub fn generate(&self, name: &str, arguments: &str) -> Result<PathBuf> {
        eprintln!("gen {arguments}");
        let (path, seed) = (self.path(name), self.seed.to_string());
        let file = File::create(&path)?;
        let status = Command::new(&self.firenet)
            .arg("gen")
            .args(arguments.split(' '))
            .args(["--seed", &seed])
            .stdout(file.try_clone()?)
            .status()?;
        ensure!(status.success(), "gen {arguments} failed");
        // Otherwise it would be written to the disk during the measurement.
        file.sync_all()?;
        Ok(path)
    }

    /// The command `firenet ARGUMENTS FILE`.
    pub fn firenet(&self, arguments: &str, file: &Path) -> Words {
        let mut words = words(arguments, file);
        words.insert(0, self.firenet.clone().into());
        words
    }

    /// The median times of a command and of the baseline's, if there is a baseline.
    pub fn beside_baseline(
        &self,
        rounds: usize,
        arguments: &str,
        file: &Path,
    ) -> Result<Option<[f64; 2]>> {
        let Some(baseline) = &self.baseline else { return Ok(None) };
        let ours = self.firenet(arguments, file);
        let theirs = [&[baseline.into()], &ours[1..]].concat();
        medians(rounds, [&ours, &theirs]).map(Some)
    }

    /// A table's cell: how long solving a file takes, as a multiple of the baseline's time.
    pub fn share_of_baseline(&self, rounds: usize, file: &Path) -> Result<String> {
        let Some([ours, baseline]) = self.beside_baseline(rounds, "", file)? else {
            return Ok("-".to_owned());
        };
        let mark = if ours > 1.1 * baseline { "**" } else { "" };
        Ok(format!("{mark}{:.2} ×{mark}", ours / baseline))
    }
}

pub fn words(command: &str, file: &Path) -> Words {
    command.split_whitespace().map(OsString::from).chain([file.into()]).collect()
}

/// The wall time of a whole process whose output is thrown away, in seconds.
pub fn time(words: &Words) -> Result<f64> {
    let started = Instant::now();
    let status = Command::new(&words[0])
        .args(&words[1..])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .status();
    let seconds = started.elapsed().as_secs_f64();
    // Status 1 is a verdict, not a failure to do the job.
    ensure!(matches!(status?.code(), Some(0 | 1)), "{words:?} failed");
    Ok(seconds)
}

/// Times the commands in turn, again and again, and gives the median of each.
pub fn medians<const COUNT: usize>(
    rounds: usize,
    commands: [&Words; COUNT],
) -> Result<[f64; COUNT]> {
    let mut times = commands.map(|_| Vec::new());
    for _ in 0..rounds {
        for (words, times) in commands.iter().zip(&mut times) {
            times.push(time(words)?);
        }
    }
    Ok(times.map(median))
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Runs a command under the judge, for its output and its memory.
pub fn observe(words: &Words, cap: Duration) -> Result<Execution, firenet_judge::Error> {
    let limits = Limits { output: 1 << 28, ..Limits::new(cap, 16 << 10) };
    Program::from_command(&words[0], &words[1..], &Default::default())?.execute(
        b"",
        limits,
        &|| false,
    )
}

/// What a successful run printed and used.
pub struct Outcome {
    pub answers: u64,
    pub seconds: f64,
    pub mib: f64,
}

pub fn outcome(words: &Words) -> Result<Outcome> {
    let run = observe(words, Duration::from_secs(3600))
        .map_err(in_words)
        .with_context(|| format!("{words:?}"))?;
    ensure!(
        run.ending == Ending::Exited(0),
        "{words:?}: {}: {}",
        firenet::ending(run.ending),
        printable(&run.stderr)
    );
    Ok(Outcome {
        answers: digest(&run.stdout),
        seconds: run.wall.as_secs_f64(),
        mib: project::mib(run.memory),
    })
}

pub fn digest(answers: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(answers);
    hasher.finish()
}

pub fn shown(seconds: f64) -> String {
    match seconds {
        ..0.002 => format!("{:.2} ms", seconds * 1e3),
        ..0.1 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// A target, and whether it was met.
pub fn against(target: &str, is_met: bool) -> String {
    format!("{target}: {}", if is_met { "met" } else { "**missed**" })
}

/// The first two lines of a Markdown table.
pub fn heading(columns: &str) -> String {
    format!("| {columns} |\n|{}\n", "---|".repeat(columns.split('|').count()))
}
