//! The search for one small edit that makes a rejected program right.
//!
//! An edit is first tried quickly, on the counterexample and a few other tests. One that passes
//! those is built as a submission, and counts only if it is then accepted with no new hazard.

use firenet_judge::budget::Budget;
use firenet_judge::counterexample::Counterexample;
use firenet_judge::executor::Executor;
use firenet_judge::jobs::in_order;
use firenet_judge::observations::first_tests;
use firenet_judge::options::Progress;
use firenet_problem::test::Test;
use firenet_program::execution::Cancel;
use firenet_toolchains::editing::{Batch, Trying};
use firenet_toolchains::error::ToolchainError;
use firenet_toolchains::program::Program;

use crate::edits::edits_of;
use crate::error::RepairError;
use crate::trying::{Candidate, EditJudge, FullTry, Repair};

/// How many edits are compiled together.
const BATCH: usize = 128;

#[derive(Debug)]
pub enum RepairSearch {
    /// It was not asked for, or the submission needs none.
    NotMade {
        is_possible: bool,
    },
    /// It is not source in a language that can be edited.
    OtherLanguage,
    /// Each file has too many tokens.
    TooLong,
    /// The submission fails only sometimes, so any edit might pass by chance.
    CannotBeShown,
    NoneFound {
        tried: usize,
        /// The edits that the search did not reach.
        left: usize,
        /// What ended the search before those, if the budget did not.
        error: Option<RepairError>,
    },
    Found(Box<Repair>),
}

/// Says whether a search could be made, and makes none.
pub fn without_searching(program: &Program, counterexample: &Counterexample) -> RepairSearch {
    let is_possible = !program.editable_files().is_empty() && !counterexample.is_by_chance();
    RepairSearch::NotMade { is_possible }
}

/// `executor` is that of the `program`.
pub fn search(
    program: &Program,
    executor: &Executor<'_>,
    counterexample: &Counterexample,
) -> RepairSearch {
    let options = executor.options;
    if counterexample.is_by_chance() {
        return RepairSearch::CannotBeShown;
    }
    let files = program.editable_files();
    if files.is_empty() {
        return RepairSearch::OtherLanguage;
    }
    let with_edits = |file| Some((file, edits_of(file, options.format)?));
    let edited: Vec<_> = files.into_iter().filter_map(with_edits).collect();
    if edited.is_empty() {
        return RepairSearch::TooLong;
    }
    let mut candidates = Vec::new();
    for (file, edits) in &edited {
        candidates.extend(edits.iter().map(|edit| Candidate { file, edit }));
    }
    candidates.sort_by_key(|candidate| candidate.edit.cost);

    let counterexample = &counterexample.failed.test;
    let mut tests = vec![counterexample.clone()];
    tests.extend(first_tests(options.format));
    let judge = EditJudge { program, executor, counterexample };
    let mut search = EditSearch {
        judge,
        tests,
        budget: Budget::new(options.search_budget()),
        tried: 0,
        all: candidates.len(),
    };
    let error = match search.through(&candidates) {
        Err(SearchEnd::Found(repair)) => return RepairSearch::Found(repair),
        Err(SearchEnd::Failed(error)) => Some(error),
        Err(SearchEnd::OutOfTime) | Ok(()) => None,
    };
    RepairSearch::NoneFound { tried: search.tried, left: search.all - search.tried, error }
}

/// Why a search ends before the last edit.
enum SearchEnd {
    Found(Box<Repair>),
    OutOfTime,
    Failed(RepairError),
}

impl From<ToolchainError> for SearchEnd {
    fn from(error: ToolchainError) -> Self {
        Self::Failed(error.into())
    }
}

struct EditSearch<'a> {
    judge: EditJudge<'a>,
    /// For the quick tries. A test that has caught an edit in the full trial joins them.
    tests: Vec<Test>,
    budget: Budget,
    tried: usize,
    all: usize,
}

impl EditSearch<'_> {
    /// It finds the first repair in the list, whatever the number of jobs.
    fn through<'c>(&mut self, candidates: &'c [Candidate<'c>]) -> Result<(), SearchEnd> {
        let program = self.judge.program;
        let options = self.judge.executor.options;
        self.check_the_time()?;
        self.show_progress();
        let build = |some: &'c [Candidate<'c>], stop: Cancel<'_>| {
            let texts = some.iter().map(Candidate::text).collect();
            (some, program.build_batch(texts, &|| stop() || (options.cancel)()))
        };
        in_order(options.jobs, candidates.chunks(BATCH), build, |(some, batch)| {
            self.try_batch(&batch?, some)
        })
    }

    fn try_batch(&mut self, batch: &Batch, candidates: &[Candidate<'_>]) -> Result<(), SearchEnd> {
        self.budget.spend(batch.time);
        let judge = self.judge;
        let tests = self.tests.clone();
        let try_quickly = |index: usize, stop: Cancel<'_>| {
            (index, judge.try_quickly(&candidates[index], &batch.each[index], &tests, stop))
        };
        in_order(judge.executor.options.jobs, 0..candidates.len(), try_quickly, |(index, quick)| {
            let quick = quick?;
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
    ) -> Result<(), SearchEnd> {
        if passed < self.tests.len() {
            let again = self.judge.try_quickly(candidate, trying, &self.tests, &|| false)?;
            self.budget.spend(again.time);
            if !again.passes {
                return Ok(());
            }
        }
        match self.judge.try_fully(candidate).map_err(SearchEnd::Failed)? {
            FullTry::Right(repair) => Err(SearchEnd::Found(Box::new(repair))),
            FullTry::Rejected { caught_by, time } => {
                self.budget.spend(time);
                self.tests.extend(caught_by);
                Ok(())
            }
        }
    }

    fn check_the_time(&self) -> Result<(), SearchEnd> {
        if self.budget.is_spent() {
            return Err(SearchEnd::OutOfTime);
        }
        Ok(())
    }

    fn show_progress(&self) {
        (self.judge.executor.options.progress)(Progress::Edits {
            done: self.tried,
            total: self.all,
        });
    }
}
