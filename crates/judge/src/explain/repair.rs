//! The search for one small edit that makes a rejected program right.
//!
//! An edit is first tried quickly, on the counterexample and a few other tests. One that passes
//! those is built as a submission, and counts only if it is then accepted with no new hazard.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use firenet_problem::extreme::tested_side;
use firenet_problem::plan::plan;
use firenet_problem::size::Size;
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_program::execute::Cancel;
use firenet_program::execution::{Execution, Limits};

use super::counterexample::{Counterexample, Pattern};
use super::explanation::USUAL_TIME;
use super::hazards::{HazardSearch, find_hazard, shows_hazard};
use super::observations::first_tests;
use super::patch::Patch;
use crate::error::ToolchainError;
use crate::language::{
    Batch, Build, Edit, EditedFile, NotEditable, Program, Replacement, Submission, Trying,
    build_edited,
};
use crate::trial::{Budget, Executor, Options, Progress, Tried, in_order, try_files};

/// How many edits are compiled together.
const BATCH: usize = 128;

/// The time for a quick try, besides starting the runtime. Many edits never end, so it is short.
const TIME_PER_TRY: Duration = Duration::from_millis(25);
const TIME_PER_CELL: Duration = Duration::from_micros(200);

/// Most edits that never end are caught by the first test. So the later ones can have this many
/// times as long, which a slow method needs.
const PATIENCE_LATER: u32 = 5;

/// An edit that prints this much more than the right output is stopped.
const SPARE_OUTPUT: usize = 4096;

#[derive(Debug)]
pub enum RepairSearch {
    /// It was not asked for, or the submission needs none.
    NotMade {
        is_possible: bool,
    },
    NotEditable(NotEditable),
    /// The submission fails only sometimes, so any edit might pass by chance.
    CannotBeShown,
    NoneFound {
        tried: usize,
        /// The edits that the search did not reach.
        left: usize,
        /// What ended the search before those, if the budget did not.
        error: Option<ToolchainError>,
    },
    Found(Box<Repair>),
}

/// An edit that was seen to make a submission right.
#[derive(Debug)]
pub struct Repair {
    pub patch: Patch,
    /// As in a verdict on the edited program.
    pub boards_checked: usize,
    pub is_exhaustive: bool,
}

pub fn repair(
    executor: &Executor<'_>,
    submission: &Submission,
    counterexample: &Counterexample,
) -> RepairSearch {
    let Executor { program, options, .. } = *executor;
    let is_chance = matches!(counterexample.pattern, Pattern::Sometimes { .. });
    if !options.repairs {
        return RepairSearch::NotMade { is_possible: program.can_be_edited() && !is_chance };
    }
    if is_chance {
        return RepairSearch::CannotBeShown;
    }
    let Submission::Path(path) = submission else {
        return RepairSearch::NotEditable(NotEditable::Language);
    };
    let files = match program.edits(options.format, tested_side(options.format)) {
        Ok(files) => files,
        Err(reason) => return RepairSearch::NotEditable(reason),
    };
    let mut candidates = Vec::new();
    for file in &files {
        candidates.extend(file.edits.iter().map(|edit| Candidate { file, edit }));
    }
    candidates.sort_by_key(|candidate| candidate.edit.cost);

    let counterexample = &counterexample.failed.test;
    let mut tests = vec![counterexample.clone()];
    tests.extend(first_tests(options.format));
    let judge = EditJudge { executor, path, counterexample };
    let mut search = Search {
        judge,
        tests,
        budget: Budget::new(options.search_budget()),
        tried: 0,
        all: candidates.len(),
    };
    let error = match search.through(&candidates) {
        ControlFlow::Break(End::Found(repair)) => return RepairSearch::Found(repair),
        ControlFlow::Break(End::Failed(error)) => Some(error),
        ControlFlow::Break(End::OutOfTime) | ControlFlow::Continue(()) => None,
    };
    RepairSearch::NoneFound { tried: search.tried, left: search.all - search.tried, error }
}

/// Why a search ends before the last edit.
enum End {
    Found(Box<Repair>),
    OutOfTime,
    Failed(ToolchainError),
}

fn unless_failed<T>(result: Result<T, ToolchainError>) -> ControlFlow<End, T> {
    match result {
        Ok(value) => ControlFlow::Continue(value),
        Err(error) => ControlFlow::Break(End::Failed(error)),
    }
}

struct Candidate<'a> {
    file: &'a EditedFile<'a>,
    edit: &'a Edit,
}

impl Candidate<'_> {
    fn text(&self) -> String {
        self.edit.apply(self.file.text)
    }
}

struct Search<'a> {
    judge: EditJudge<'a>,
    /// For the quick tries. A test that has caught an edit in the full trial joins them.
    tests: Vec<Test>,
    budget: Budget,
    tried: usize,
    all: usize,
}

impl Search<'_> {
    /// It finds the first repair in the list, whatever the number of jobs.
    fn through<'c>(&mut self, candidates: &'c [Candidate<'c>]) -> ControlFlow<End> {
        let Executor { program, options, .. } = *self.judge.executor;
        self.check_the_time()?;
        self.show_progress();
        let build = |some: &'c [Candidate<'c>], stop: Cancel<'_>| {
            let texts = some.iter().map(Candidate::text).collect();
            (some, program.build_batch(texts, &|| stop() || (options.cancel)()))
        };
        in_order(options.jobs, candidates.chunks(BATCH), build, |(some, batch)| {
            self.try_batch(&unless_failed(batch)?, some)
        })
    }

    fn try_batch(&mut self, batch: &Batch, candidates: &[Candidate<'_>]) -> ControlFlow<End> {
        self.budget.spend(batch.time);
        let judge = self.judge;
        let tests = self.tests.clone();
        let try_quickly = |index: usize, stop: Cancel<'_>| {
            (index, judge.try_quickly(&candidates[index], &batch.each[index], &tests, stop))
        };
        in_order(judge.executor.options.jobs, 0..candidates.len(), try_quickly, |(index, quick)| {
            let quick = unless_failed(quick)?;
            self.budget.spend(quick.time);
            if quick.passes {
                self.confirm(&candidates[index], &batch.each[index], tests.len())?;
            }
            self.tried += 1;
            self.show_progress();
            self.check_the_time()
        })
    }

    /// Goes on with an edit that has passed the first `passed` of the tests.
    fn confirm(
        &mut self,
        candidate: &Candidate<'_>,
        trying: &Trying,
        passed: usize,
    ) -> ControlFlow<End> {
        if passed < self.tests.len() {
            let again = self.judge.try_quickly(candidate, trying, &self.tests, &|| false);
            let again = unless_failed(again)?;
            self.budget.spend(again.time);
            if !again.passes {
                return ControlFlow::Continue(());
            }
        }
        match unless_failed(self.judge.try_fully(candidate))? {
            FullTry::Right(repair) => ControlFlow::Break(End::Found(Box::new(repair))),
            FullTry::Rejected { caught_by, time } => {
                self.budget.spend(time);
                self.tests.extend(caught_by);
                ControlFlow::Continue(())
            }
        }
    }

    fn check_the_time(&self) -> ControlFlow<End> {
        if self.budget.is_spent() {
            return ControlFlow::Break(End::OutOfTime);
        }
        ControlFlow::Continue(())
    }

    fn show_progress(&self) {
        (self.judge.executor.options.progress)(Progress::Edits {
            done: self.tried,
            total: self.all,
        });
    }
}

struct QuickTry {
    passes: bool,
    /// The time that its executions and its compiler used.
    time: Duration,
}

enum FullTry {
    Right(Repair),
    Rejected { caught_by: Option<Test>, time: Duration },
}

#[derive(Clone, Copy)]
struct EditJudge<'a> {
    /// Of the submission as it was handed in.
    executor: &'a Executor<'a>,
    path: &'a Path,
    counterexample: &'a Test,
}

impl EditJudge<'_> {
    fn try_quickly(
        &self,
        candidate: &Candidate<'_>,
        trying: &Trying,
        tests: &[Test],
        stop: Cancel<'_>,
    ) -> Result<QuickTry, ToolchainError> {
        let Executor { program, options, .. } = *self.executor;
        let stop = &|| stop() || (options.cancel)();
        match trying {
            Trying::DoesNotCompile => Ok(QuickTry { passes: false, time: Duration::ZERO }),
            Trying::Quickly(line) => self
                .try_tests(tests, |input, limits| program.execute_other(line, input, limits, stop)),
            Trying::Separately => {
                let mut tried = match self.build(candidate, stop)? {
                    Some(edited) => {
                        self.try_tests(tests, |input, limits| edited.execute(input, limits, stop))?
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
        execute: impl Fn(&[u8], Limits) -> Result<Execution, ToolchainError>,
    ) -> Result<QuickTry, ToolchainError> {
        let mut time = Duration::ZERO;
        for (index, test) in tests.iter().enumerate() {
            let patience = if index == 0 { 1 } else { PATIENCE_LATER };
            let tried = Tried::of(test, execute(&test.input, self.quick_limits(test, patience))?);
            time += tried.execution().own_time();
            if let Tried::Failed(_) = tried {
                return Ok(QuickTry { passes: false, time });
            }
        }
        Ok(QuickTry { passes: true, time })
    }

    fn quick_limits(&self, test: &Test, patience: u32) -> Limits {
        let cells: usize = test.boards.iter().map(|board| Size::of(board).cells()).sum();
        let needed =
            self.executor.program.start_time() + TIME_PER_TRY + TIME_PER_CELL * cells as u32;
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
        match build_edited(self.path, &replacement, self.executor.options.build, stop)? {
            Build::Ready(program) => Ok(Some(program)),
            Build::Refused(_) => Ok(None),
        }
    }

    /// Gives it the user's tests, if there are any, then the plan, and then the counterexample.
    fn try_fully(&self, candidate: &Candidate<'_>) -> Result<FullTry, ToolchainError> {
        let options = self.executor.options;
        let mut time = self.executor.program.compile_time();
        let Some(program) = self.build(candidate, options.cancel)? else {
            return Ok(FullTry::Rejected { caught_by: None, time });
        };
        program.while_making_checking_builds(options.cancel, || {
            let edited = Executor::new(&program, Options { tests: None, ..options });
            let mut the_plan = plan(options.format, None);
            if options.tests.is_some() {
                the_plan.opening.splice(..0, plan(options.format, options.tests).opening);
            }
            let trial = try_files(&edited, the_plan)?;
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
