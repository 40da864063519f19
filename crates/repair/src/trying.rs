//! Trying one edit: quickly on a few tests, and then fully, as a submission of its own.

use std::time::Duration;

use firenet_judge::executor::Executor;
use firenet_judge::hazards::{HazardSearch, find_hazard, shows_hazard};
use firenet_judge::options::{Options, USUAL_TIME};
use firenet_judge::trial::try_plan;
use firenet_judge::tried::Tried;
use firenet_problem::plan::plan;
use firenet_problem::size::Size;
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_program::execution::{Cancel, Execution, Limits, Request};
use firenet_toolchains::building::{Replacement, build_edited};
use firenet_toolchains::editing::{EditableFile, Trying};
use firenet_toolchains::error::ToolchainError;
use firenet_toolchains::program::{Build, Program};

use crate::edits::Edit;
use crate::error::RepairError;
use crate::patch::Patch;

/// The time for a quick try, besides starting the runtime. Many edits never end, so it is short.
const TIME_PER_TRY: Duration = Duration::from_millis(25);

const TIME_PER_CELL: Duration = Duration::from_micros(200);

/// Most edits that never end are caught by the first test. So the later ones can have this many
/// times as long, which a slow method needs.
const PATIENCE_LATER: u32 = 5;

/// An edit that prints this much more than the right output is stopped.
const SPARE_OUTPUT: usize = 4096;

/// An edit that was seen to make a submission right.
#[derive(Debug)]
pub struct Repair {
    pub patch: Patch,
    /// As in a verdict on the edited program.
    pub boards_checked: usize,
    pub is_exhaustive: bool,
}

pub struct Candidate<'a> {
    pub file: &'a EditableFile<'a>,
    pub edit: &'a Edit,
}

impl Candidate<'_> {
    pub fn text(&self) -> String {
        self.edit.apply(self.file.text)
    }
}

pub struct QuickTry {
    pub passes: bool,
    /// The time that its executions and its compiler used.
    pub time: Duration,
}

pub enum FullTry {
    Right(Repair),
    Rejected { caught_by: Option<Test>, time: Duration },
}

#[derive(Clone, Copy)]
pub struct EditJudge<'a> {
    /// The submission as it was handed in.
    pub program: &'a Program,
    pub executor: &'a Executor<'a>,
    pub counterexample: &'a Test,
}

impl EditJudge<'_> {
    pub fn try_quickly(
        &self,
        candidate: &Candidate<'_>,
        trying: &Trying,
        tests: &[Test],
        stop: Cancel<'_>,
    ) -> Result<QuickTry, ToolchainError> {
        let program = self.program;
        let options = self.executor.options;
        let stop = &|| stop() || (options.cancel)();
        match trying {
            Trying::DoesNotCompile => Ok(QuickTry { passes: false, time: Duration::ZERO }),
            Trying::Quickly(copy) => {
                self.try_tests(tests, stop, |request| program.execute_copy(copy, request))
            }
            Trying::Separately => {
                let mut tried = match self.build(candidate, stop)? {
                    Some(edited) => {
                        self.try_tests(tests, stop, |request| edited.execute(request))?
                    }
                    None => QuickTry { passes: false, time: Duration::ZERO },
                };
                tried.time += program.compile_time();
                Ok(tried)
            }
        }
    }

    fn try_tests(
        &self,
        tests: &[Test],
        cancel: Cancel<'_>,
        execute: impl Fn(Request<'_>) -> Result<Execution, ToolchainError>,
    ) -> Result<QuickTry, ToolchainError> {
        let mut time = Duration::ZERO;
        for (index, test) in tests.iter().enumerate() {
            let patience = if index == 0 { 1 } else { PATIENCE_LATER };
            let request = Request::new(&test.input, self.quick_limits(test, patience));
            let tried = Tried::of(test, execute(Request { cancel, ..request })?);
            time += tried.execution.own_time();
            if !tried.has_passed() {
                return Ok(QuickTry { passes: false, time });
            }
        }
        Ok(QuickTry { passes: true, time })
    }

    fn quick_limits(&self, test: &Test, patience: u32) -> Limits {
        let cells: usize = test.boards.iter().map(|board| Size::of(board).cells()).sum();
        let needed = self.program.start_time() + TIME_PER_TRY + TIME_PER_CELL * cells as u32;
        let time = (patience * needed).min(self.executor.time_in_proportion(test));
        Limits {
            memory: self.executor.limits.memory,
            output: 2 * test.expected.len() + SPARE_OUTPUT,
            ..Limits::new(time, 0)
        }
    }

    /// `None` if it does not compile.
    fn build(
        &self,
        candidate: &Candidate<'_>,
        stop: Cancel<'_>,
    ) -> Result<Option<Box<Program>>, ToolchainError> {
        let replacement = Replacement { path: candidate.file.path.into(), text: candidate.text() };
        match build_edited(self.program, &replacement, stop)? {
            Build::Ready(program) => Ok(Some(program)),
            Build::Refused(_) => Ok(None),
        }
    }

    /// Gives it the user's tests, if there are any, then the plan, and then the counterexample.
    pub fn try_fully(&self, candidate: &Candidate<'_>) -> Result<FullTry, RepairError> {
        let options = self.executor.options;
        let mut time = self.program.compile_time();
        let Some(program) = self.build(candidate, options.cancel)? else {
            return Ok(FullTry::Rejected { caught_by: None, time });
        };
        program.while_making_checking_builds(options.cancel, || {
            let edited =
                Executor::new(&*program, self.executor.limits, Options { tests: None, ..options });
            let mut the_plan = plan(options.format, None);
            if options.tests.is_some() {
                the_plan.opening.splice(..0, plan(options.format, options.tests).opening);
            }
            let trial = try_plan(&edited, the_plan)?;
            time += trial.time;
            if let Some(failed) = trial.failed {
                // A time-out would make every later quick try slow.
                let is_quick = failed.failure.verdict != Verdict::TimeLimit;
                return Ok(FullTry::Rejected { caught_by: is_quick.then_some(failed.test), time });
            }
            if !edited.passes(self.counterexample) || self.has_a_new_hazard(&edited) {
                return Ok(FullTry::Rejected { caught_by: None, time: time + USUAL_TIME });
            }
            Ok(FullTry::Right(Repair {
                patch: Patch::new(candidate.file, &candidate.text()),
                boards_checked: trial.coverage.boards(),
                is_exhaustive: trial.coverage.is_exhaustive(),
            }))
        })
    }

    fn has_a_new_hazard(&self, edited: &Executor<'_>) -> bool {
        match find_hazard(edited, None, USUAL_TIME) {
            HazardSearch::NotChecked(_) | HazardSearch::NoneFound { .. } => false,
            HazardSearch::Inconclusive => true,
            HazardSearch::Found(found) => !shows_hazard(self.executor, &found),
        }
    }
}
