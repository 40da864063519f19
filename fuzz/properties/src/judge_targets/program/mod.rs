//! The judge, against made-up programs.
//!
//! `faults` and `made_up` are the program, and `statement` is the problem. `verdicts` and `claims`
//! hold the judge to those three, which use nothing of Firenet's but the type `Board`.

mod claims;
mod faults;
mod made_up;
mod statement;
mod verdicts;

use std::num::NonZeroUsize;
use std::time::Duration;

use firenet_board::{Board, Cell};
use firenet_judge::counterexample::{Counterexample, examine};
use firenet_judge::diagnosis::diagnose;
use firenet_judge::executor::Executor;
use firenet_judge::options::Options;
use firenet_judge::score::score;
use firenet_judge::trial::{Coverage, Trial, try_plan};
use firenet_parser::Format;
use firenet_problem::plan::{Origin, OwnFile, Plan, PlannedFile, plan};
use firenet_problem::scored::ScoredBoards;
use firenet_problem::verdict::Verdict;
use serde::{Deserialize, Serialize};

use crate::draw::boards;
use crate::{Case, Choices, Input, json};
use faults::Fault;
use made_up::{LIMITS, MadeUp};
use statement::{CONTEST_BOARDS, Statement};

/// The scale of one case in so many. Only those have the judge's whole plan, or a diagnosis in a format
/// with large boards.
const LARGEST_SCALE: usize = 4096;

/// One case in 16 has this scale or more. Only those have long files, or a score.
const LONG_FILES_SCALE: usize = 16;

/// One case in 64 has this scale or more. Only those have boards of 4 × 4, or a diagnosis.
const LARGE_BOARDS_SCALE: usize = 64;

/// The program gets AC exactly when it deserves to, all that is said of it is true, and the number of
/// jobs changes none of that.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Program {
    statement: Statement,
    faults: Vec<Fault>,
    /// `None` for the judge's whole plan.
    files: Option<Vec<File>>,
    budget_ms: Option<u64>,
    shrink_ms: u64,
    /// `None` for no diagnosis.
    diagnosis_ms: Option<u64>,
    is_scored: bool,
    /// If this is more than 1, it is judged a second time, with so many.
    jobs: NonZeroUsize,
    /// The files take these in turn, round and round.
    #[serde(with = "json::boards")]
    boards: Vec<Board>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    part: Part,
    boards: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Part {
    Contest,
    Long,
    Sweep,
}

impl Case for Program {
    fn draw(choices: &mut Choices<'_>) -> Self {
        let scale = choices.size_limit(1, LARGEST_SCALE);
        let statement = choices.pick(&Statement::MOSTLY_THE_MAIN);
        let is_main = statement == Statement::Firenet;
        let has_long_files = scale >= LONG_FILES_SCALE;
        let has_large_boards = scale >= LARGE_BOARDS_SCALE;
        let is_largest = scale == LARGEST_SCALE;
        let most_boards = statement.most_boards().min(if has_long_files { 80 } else { 6 });
        let faults = choices.list(0..=2, |choices| Fault::draw(choices, most_boards));
        let files = choices.list(1..=3, |choices| File::draw(choices, most_boards));
        let has_diagnosis = is_largest || (is_main && has_large_boards);
        Self {
            statement,
            faults,
            files: (!is_main || !is_largest || choices.one_in(2)).then_some(files),
            budget_ms: choices.pick(&[None, None, Some(0), Some(500)]),
            shrink_ms: choices.pick(&[20_000, 20_000, 0, 300]),
            diagnosis_ms: has_diagnosis.then(|| choices.pick(&[4, 8, 100])),
            is_scored: has_long_files,
            jobs: NonZeroUsize::MIN.saturating_add(choices.pick(&[0, 0, 1, 2])),
            boards: choices.list(1..=6, |choices| draw_board(choices, statement, has_large_boards)),
        }
    }

    fn check(&self) {
        let report = self.judge(NonZeroUsize::MIN);
        if self.jobs > NonZeroUsize::MIN && self.made_up().repeats_itself() {
            assert_eq!(self.judge(self.jobs), report, "the number of jobs changed the report");
        }
    }

    fn input(&self) -> Option<Input> {
        Some(Input::of_boards(self.format(), &self.boards))
    }

    fn shrinkable_boards(&mut self) -> Option<&mut Vec<Board>> {
        Some(&mut self.boards)
    }
}

impl File {
    fn draw(choices: &mut Choices<'_>, most_boards: usize) -> Self {
        let part = choices.pick(&[Part::Contest, Part::Long, Part::Sweep]);
        let most = if part == Part::Contest { CONTEST_BOARDS } else { usize::MAX };
        Self { part, boards: choices.within(1..=most.min(most_boards)) }
    }
}

fn draw_board(choices: &mut Choices<'_>, statement: Statement, may_be_large: bool) -> Board {
    let most_side = if may_be_large { 4 } else { 3 };
    let rows = choices.within(1..=most_side);
    let cols = if statement.is_square() { rows } else { choices.within(1..=most_side - 1) };
    boards::from_fn(rows, cols, |_, _| {
        if choices.one_in(2) { choices.pick(statement.cells()) } else { Cell::Open }
    })
}

impl Program {
    fn format(&self) -> &'static Format {
        Format::named(self.statement.name()).expect("a format of that name")
    }

    fn made_up(&self) -> MadeUp<'_> {
        MadeUp::new(self.statement, &self.faults)
    }

    fn plan(&self) -> Plan<'static> {
        let Some(files) = &self.files else { return plan(self.format(), None) };
        let mut boards = self.boards.iter().cycle().cloned();
        let (mut opening, mut sweep) = (Vec::new(), Vec::new());
        for file in files {
            let (list, origin) = match file.part {
                Part::Contest => (&mut opening, Origin::Random),
                Part::Long => (&mut opening, Origin::LongFile),
                Part::Sweep => (&mut sweep, Origin::Sweep),
            };
            let boards = boards.by_ref().take(file.boards).collect();
            list.push(PlannedFile::Own(OwnFile { origin, boards }));
        }
        Plan { opening, sweep: Box::new(sweep.into_iter()) }
    }

    /// Checks what each stage says, and gives all of that as text.
    fn judge(&self, jobs: NonZeroUsize) -> String {
        let program = &self.made_up();
        let options = Options {
            budget: self.budget_ms.map(Duration::from_millis),
            shrink_time: Duration::from_millis(self.shrink_ms),
            jobs,
            ..Options::new(self.format())
        };
        let executor = &Executor::new(program, LIMITS, options);
        let trial = try_plan(executor, self.plan()).expect("it can always be executed");
        verdicts::check_trial(program, self.plan(), options.budget, &trial);
        if trial.coverage.is_exhaustive() && self.files.is_none() {
            verdicts::check_every_board(program, &trial.coverage);
        }
        let Trial { coverage, failed, .. } = trial;
        let mut report = coverage_in_words(&coverage);
        let Some(failed) = failed else { return report };

        let found = examine(executor, failed.clone());
        claims::check_counterexample(program, &failed, &found, options.shrink_time);
        report += &counterexample_in_words(&found);
        let verdict = found.failed.failure.verdict;
        if let (Some(time), Verdict::WrongAnswer) = (self.diagnosis_ms, verdict) {
            let diagnosis = diagnose(executor, &found, Duration::from_millis(time));
            // With more jobs, it is also asked about boards whose answers are thrown away.
            if jobs == NonZeroUsize::MIN {
                claims::check_diagnosis(program, &found, &diagnosis);
            }
            report += &format!("{diagnosis:?}");
        }
        if self.is_scored {
            let scored = ScoredBoards { boards: self.boards.clone(), by_guessing: 0 };
            let score = score(executor, &scored, verdict).expect("it can always be executed");
            claims::check_score(program, &self.boards, score);
            report += &format!("{score:?}");
        }
        report
    }
}

fn coverage_in_words(coverage: &Coverage) -> String {
    let Coverage { slowest, memory, extent, .. } = coverage;
    format!("{} boards, {slowest:?}, {memory} bytes, {extent:?}; ", coverage.boards())
}

fn counterexample_in_words(found: &Counterexample) -> String {
    let Counterexample { failed, pattern, has_lesser_failure, observation } = found;
    let (verdict, boards) = (failed.failure.verdict, &failed.test.boards);
    format!("{verdict:?} on {boards:?}, {pattern:?}, {has_lesser_failure}, {observation:?}; ")
}
