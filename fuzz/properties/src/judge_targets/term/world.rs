//! The made-up world in which `grade` runs: its judge, its Ctrl-C, and its power cuts.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use firenet::world::World;
use firenet::{NotJudged, Outcome, Report, Settings, Tested};
use firenet_judge::counterexample::Counterexample;
use firenet_judge::executor::Executor;
use firenet_judge::pattern::Pattern;
use firenet_judge::score::Score;
use firenet_judge::trial::{Trial, try_plan};
use firenet_problem::plan::{Origin, OwnFile, Plan, PlannedFile};
use firenet_problem::small::SmallBoards;
use firenet_program::execution::{ExecuteError, Execution, Limits, Request};
use firenet_sandbox::error::SandboxError;
use firenet_sandbox::interrupt::Interrupt;
use firenet_toolchains::building::Submission;
use firenet_toolchains::error::ToolchainError;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::download::save;
use super::work::{Merit, SCORED_BOARDS, read_source};
use crate::Choices;

const SIGINT: u8 = 2;

/// A step is the judging of one program, or one write.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Mishap {
    CtrlCAtStep(usize),
    KilledAtStep(usize),
    BrokenCompiler,
}

impl Mishap {
    pub fn draw(choices: &mut Choices<'_>) -> Self {
        let step = choices.below(18);
        let killed = Self::KilledAtStep(step);
        choices.pick(&[killed, killed, Self::CtrlCAtStep(step), Self::BrokenCompiler])
    }
}

/// The files below a folder, by their paths within it.
pub type Snapshot = BTreeMap<PathBuf, Vec<u8>>;

pub fn snapshot(folder: &Path) -> Snapshot {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file());
    let named = |path: &Path| (path.strip_prefix(folder).unwrap().into(), fs::read(path).unwrap());
    files.map(|file| named(file.path())).collect()
}

/// What one command did.
#[derive(Default)]
pub struct Ran {
    pub status: u8,
    pub said: String,
    /// The secret of each program that was given a verdict, in order.
    pub judged: Vec<String>,
}

/// Gives `firenet` these words. `out` is the folder that it writes.
pub fn run(words: &[OsString], out: &Path, mishap: Option<Mishap>) -> Ran {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    firenet::world::choose(&MadeUp);
    *state() = Some(State { out: out.into(), mishap, ..State::default() });
    let status = firenet::run(words);
    let State { ran, when_killed, .. } = state().take().unwrap();
    if let Some(files) = when_killed {
        fs::remove_dir_all(out).unwrap();
        for (path, bytes) in files {
            save(&out.join(path), &bytes);
        }
    }
    Ran { status, ..ran }
}

#[derive(Default)]
struct State {
    out: PathBuf,
    mishap: Option<Mishap>,
    steps: usize,
    interrupt: Interrupt,
    /// A run cannot be killed within a process. So it goes on, and then these files are put back.
    when_killed: Option<Snapshot>,
    ran: Ran,
}

fn state() -> MutexGuard<'static, Option<State>> {
    static STATE: Mutex<Option<State>> = Mutex::new(None);
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn with_state<T>(change: impl FnOnce(&mut State) -> T) -> T {
    change(state().as_mut().expect("a command is running"))
}

impl State {
    fn take_a_step(&mut self) {
        if self.mishap == Some(Mishap::KilledAtStep(self.steps)) {
            self.when_killed = Some(snapshot(&self.out));
            self.interrupt.raise(SIGINT);
        } else if self.mishap == Some(Mishap::CtrlCAtStep(self.steps)) {
            self.interrupt.raise(SIGINT);
        }
        self.steps += 1;
    }
}

struct MadeUp;

impl World for MadeUp {
    fn judge(
        &self,
        submission: &Submission,
        settings: Settings<'_>,
        _: &dyn Fn(&Report),
    ) -> Result<Report, NotJudged> {
        let (Submission::Path(folder), Some(entry)) = (submission, &settings.build.entry) else {
            let no_source = ToolchainError::NoSource { folder: PathBuf::new(), extensions: vec![] };
            return Err(no_source.into());
        };
        let (secret, merit) = read_source(&fs::read_to_string(folder.join(entry)).unwrap());
        with_state(|state| {
            state.take_a_step();
            if state.mishap == Some(Mishap::BrokenCompiler) {
                return Err(ExecuteError("the compiler is broken".into()));
            }
            if !state.interrupt.has_come() {
                state.ran.judged.push(secret.clone());
            }
            Ok(())
        })?;
        Ok(report(&secret, merit, settings))
    }

    fn catch_interrupts(&self) -> Result<Interrupt, SandboxError> {
        Ok(with_state(|state| state.interrupt.clone()))
    }

    fn print(&self, text: &str) -> io::Result<()> {
        self.print_message(text);
        Ok(())
    }

    fn print_message(&self, text: &str) {
        with_state(|state| state.ran.said += text);
    }

    fn before_a_write(&self) {
        with_state(State::take_a_step);
    }
}

/// A program that is not right prints its secret, or has the compiler print it.
fn report(secret: &str, merit: Merit, settings: Settings<'_>) -> Report {
    let (right, outcome) = match merit {
        Merit::Right => (SCORED_BOARDS, outcome_of_printing("1", settings)),
        Merit::RightOn(boards) => (boards, outcome_of_printing(secret, settings)),
        Merit::DoesNotCompile => (0, Outcome::CompileError { compiler_output: secret.into() }),
    };
    let score = Score {
        is_accepted: merit == Merit::Right,
        right,
        out_of: SCORED_BOARDS,
        by_guessing: 0,
        not_reached: 0,
        has_pairs: false,
    };
    Report { score: Some(score), ..Report::of(outcome) }
}

/// On a plan whose only board is one open cell.
fn outcome_of_printing(output: &str, settings: Settings<'_>) -> Outcome {
    let program = |_: Request<'_>| Execution { stdout: output.into(), ..Execution::default() };
    let limits = Limits::default();
    let file = OwnFile { origin: Origin::Sample, boards: vec![SmallBoards::simplest()] };
    let plan = Plan { opening: vec![PlannedFile::Own(file)], sweep: Box::new(std::iter::empty()) };
    let trial = try_plan(&Executor::new(&program, limits, settings.options), plan);
    let Trial { coverage, failed, .. } = trial.expect("a closure can be executed");
    let tested = Tested { coverage, limits, footprint: 0, limit_source: None };
    let Some(failed) = failed else { return Outcome::Accepted(tested) };
    let pattern = Pattern::SmallestBoard;
    let found = Counterexample { failed, pattern, has_lesser_failure: false, observation: None };
    Outcome::Rejected(tested, Box::new(found))
}
