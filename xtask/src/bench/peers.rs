//! The general matching libraries, and our own backtracking.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use firenet_judge::{Ending, Error, printable};

use super::measure::{Bench, Words, digest, observe};
use crate::project::{self, in_words};

#[derive(Clone, Copy, PartialEq)]
pub enum Peer {
    Btf,
    Igraph,
    Scipy,
    Acl,
    Backtrack,
}

impl Peer {
    /// igraph is first, as it is seldom capped and so lowers the cap for the rest.
    pub const ALL: [Self; 5] = [Self::Igraph, Self::Btf, Self::Scipy, Self::Acl, Self::Backtrack];

    pub fn name(self) -> &'static str {
        match self {
            Self::Btf => "BTF",
            Self::Igraph => "igraph",
            Self::Scipy => "SciPy",
            Self::Acl => "ac-library",
            Self::Backtrack => "backtrack",
        }
    }
}

pub struct Timing {
    pub seconds: f64,
    pub answers: u64,
}

/// Or a word for why there is none.
pub type Attempt = Result<Timing, &'static str>;

/// How many times the cap a Python peer's whole process may take. It caps its own calls, so that
/// building a graph, which is not timed, cannot put the fastest peer out of the race.
const PYTHON_ALLOWANCE: u32 = 10;

const SIGALRM: i32 = 14;

pub struct Peers {
    harness: PathBuf,
    python: PathBuf,
    cap: Duration,
}

impl Peers {
    pub fn new(python: &Path, cap: u64) -> Result<Self> {
        let harness = project::build(&["--manifest-path", "xtask/peers/Cargo.toml"])?;
        Ok(Self { harness, python: python.into(), cap: Duration::from_secs(cap) })
    }

    /// Runs a peer once on a file. It is stopped early once it cannot beat `fastest` seconds.
    pub fn run(
        &self,
        peer: Peer,
        file: &Path,
        bench: &Bench,
        fastest: Option<f64>,
    ) -> Result<Attempt> {
        // The half second is for what is not timed, such as reading.
        let hopeless = fastest.map(|seconds| Duration::from_secs_f64(1.5 * seconds + 0.5));
        let cap = hopeless.unwrap_or(self.cap).min(self.cap);
        let harness = |task: &str| vec![OsString::from(&self.harness), task.into(), file.into()];
        let python = |library: &str| {
            let graphs = bench.path("graphs");
            let labelling =
                Self::report(&[harness("export"), vec![graphs.clone().into()]].concat(), self.cap)?;
            let script = project::root().join("xtask/peers/python_peers.py");
            let matching = Self::report(
                &vec![
                    self.python.clone().into(),
                    script.into(),
                    library.into(),
                    graphs.into(),
                    cap.as_secs_f64().to_string().into(),
                ],
                PYTHON_ALLOWANCE * self.cap,
            )?;
            Ok(labelling.and_then(|labelling| {
                matching.map(|matching| Timing {
                    seconds: matching.seconds + labelling.seconds,
                    ..matching
                })
            }))
        };
        match peer {
            Peer::Btf => Self::report(&harness("btf"), cap),
            Peer::Acl => Self::report(&harness("acl"), cap),
            Peer::Igraph => python("igraph"),
            Peer::Scipy => python("scipy"),
            Peer::Backtrack => {
                let run = observe(&bench.firenet("--engine backtrack --threads 1", file), cap)
                    .map_err(in_words)?;
                Ok(match run.ending {
                    Ending::Exited(0) => {
                        Ok(Timing { seconds: run.wall.as_secs_f64(), answers: digest(&run.stdout) })
                    }
                    Ending::Exited(2) => Err("refuses"),
                    _ => Err("capped"),
                })
            }
        }
    }

    /// Runs a harness, which prints its own time and then the answers.
    fn report(words: &Words, cap: Duration) -> Result<Attempt> {
        let run = match observe(words, cap) {
            Err(Error::Start { .. }) => return Ok(Err("missing")),
            run => run.map_err(in_words)?,
        };
        match run.ending {
            Ending::Exited(0) => {
                let (seconds, answers) = str::from_utf8(&run.stdout)?
                    .split_once('\n')
                    .context("a peer printed no time")?;
                Ok(Ok(Timing { seconds: seconds.parse()?, answers: digest(answers.as_bytes()) }))
            }
            Ending::Exited(3) => Ok(Err("missing")),
            Ending::CpuLimit
            | Ending::WallLimit
            | Ending::MemoryLimit
            | Ending::Signalled(SIGALRM) => Ok(Err("capped")),
            ending => bail!("{words:?}: {}: {}", firenet::ending(ending), printable(&run.stderr)),
        }
    }
}
