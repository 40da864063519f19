//! After a wrong answer: how is the program wrong, and is that a known mistake?

use std::collections::HashSet;
use std::time::Duration;

use firenet_board::Board;
use firenet_problem::mistakes::{Answered, Mistake, Orientation, recognise, telling_boards};
use firenet_problem::plan::{CONTEST_BOARDS, Origin, contest_files, sweep_of_boards};
use firenet_problem::small::SmallBoards;
use firenet_problem::test::Test;

use crate::budget::Budget;
use crate::counterexample::Counterexample;
use crate::executor::Executor;
use crate::facts::{Fact, Measure, facts};
use crate::jobs::in_order;
use crate::options::Options;
use crate::pattern::Pattern;
use crate::replies::{Replies, Reply, read_replies};
use crate::tried::FailedTest;

/// Unless it is asked to be thorough, the survey stops after this many files of the sweep.
const USUAL_FILES: usize = 600;

/// Unless it is asked to be thorough, it also stops once this many boards have been wrong.
const ENOUGH_WRONG_BOARDS: usize = 300;

/// With a budget of 0, the survey stops after this many files of the sweep.
const FEW_FILES: usize = 40;

/// With a budget of 0, it also stops at the first file that has more boards than this.
const FEW_BOARDS: usize = 512;

/// Larger boards cost more than they tell, unless the smallest failing board is one of them.
const USUAL_CELLS: usize = 2500;

/// What a survey of the program's answers showed. Every figure counts distinct boards.
#[derive(Debug)]
pub struct Diagnosis {
    /// False if only the counterexample's own boards were tried.
    pub is_surveyed: bool,
    pub tried: usize,
    /// This includes answers that are missing, or are not plain numbers.
    pub wrong: usize,
    pub too_high: usize,
    pub too_low: usize,
    pub same_as: Option<&'static Mistake>,
    pub facts: Vec<Fact>,
}

/// `time` is the submission's own.
pub fn diagnose(
    executor: &Executor<'_>,
    counterexample: &Counterexample,
    time: Duration,
) -> Diagnosis {
    let FailedTest { test, failure, .. } = &counterexample.failed;
    let first = read_replies(test, failure).unwrap_or_default();
    // A survey tells nothing of a fault in the order of the boards, in chance, in reading or in
    // printing. So one is made only if a board gets a wrong number when it is alone.
    let [Reply { board, given: Some(given), right, .. }] = &first[..] else {
        return Diagnosis::counting(&first);
    };
    let fails_alone = matches!(counterexample.pattern, Pattern::SmallestBoard | Pattern::OneBoard);
    if !fails_alone || given == right || counterexample.observation.is_some() {
        return Diagnosis::counting(&first);
    }
    let cells = Measure::Cells.of(board);
    let most_cells = if cells <= USUAL_CELLS { USUAL_CELLS } else { usize::MAX };
    let mut replies = survey(executor, first.clone(), most_cells, time);
    let recognised = |replies: &[Reply]| recognise(test.format, &plain_answers(replies)?);
    let same_as = recognised(&replies).or_else(|| {
        replies.extend(ask_where_suspects_go_wrong(executor, &replies, time)?);
        recognised(&replies)
    });
    Diagnosis {
        is_surveyed: true,
        same_as,
        facts: [facts(&replies), facts_from_turning(executor, board)].concat(),
        ..Diagnosis::counting(&replies)
    }
}

/// More replies, to the small boards that would show which known mistake it makes. `None` if none fits.
fn ask_where_suspects_go_wrong(
    executor: &Executor<'_>,
    so_far: &[Reply],
    time: Duration,
) -> Option<Vec<Reply>> {
    let format = executor.options.format;
    let asked: HashSet<_> = so_far.iter().map(|reply| &reply.board).collect();
    let untried = SmallBoards::of(format).boards().filter(|board| !asked.contains(board));
    let boards = telling_boards(format, &plain_answers(so_far)?, untried);
    let mut more = Replies::new(executor, time);
    for file in boards.chunks(CONTEST_BOARDS.min(format.most_boards())) {
        more.ask(file, &|| false).ok()?;
    }
    (!more.replies.is_empty()).then_some(more.replies)
}

impl Diagnosis {
    fn counting(replies: &[Reply]) -> Self {
        let count = |is_so: fn(&Reply) -> bool| {
            let boards = replies.iter().filter(|reply| is_so(reply)).map(|reply| &reply.board);
            boards.collect::<HashSet<_>>().len()
        };
        Self {
            is_surveyed: false,
            tried: count(|_| true),
            wrong: count(|reply| !reply.is_right),
            too_high: count(|reply| reply.given.is_some_and(|given| given > reply.right)),
            too_low: count(|reply| reply.given.is_some_and(|given| given < reply.right)),
            same_as: None,
            facts: Vec::new(),
        }
    }
}

/// `None` if a reply has no number, or if its number is right and the rest of it is not. No known
/// mistake behaves like that.
fn plain_answers(replies: &[Reply]) -> Option<Vec<Answered>> {
    let as_plain_answer = |reply: &Reply| {
        let given = reply.given.filter(|&given| (given == reply.right) == reply.is_right)?;
        Some(Answered { board: reply.board.clone(), right: reply.right, given })
    };
    replies.iter().map(as_plain_answer).collect()
}

/// Tries the failing board mirrored, and transposed.
fn facts_from_turning(executor: &Executor<'_>, board: &Board) -> Vec<Fact> {
    let is_right_when = |orientation: Orientation| {
        let turned = orientation.turn(board);
        turned != *board && executor.passes(&Test::new(executor.options.format, vec![turned]))
    };
    let mut facts = Vec::new();
    if is_right_when(Orientation::MIRRORED) {
        facts.push(Fact::RightWhenMirrored);
    } else if is_right_when(Orientation::UPSIDE_DOWN) {
        facts.push(Fact::RightWhenUpsideDown);
    }
    if is_right_when(Orientation::TRANSPOSED) {
        facts.push(Fact::RightWhenTransposed);
    }
    facts
}

/// Adds a reply for each new board of the [`survey_files`], until the time is spent.
fn survey(
    executor: &Executor<'_>,
    mut replies: Vec<Reply>,
    most_cells: usize,
    time: Duration,
) -> Vec<Reply> {
    let mut asked: HashSet<_> = replies.iter().map(|reply| reply.board.clone()).collect();
    let only_new_boards = |mut boards: Vec<Board>| {
        boards.retain(|board| Measure::Cells.of(board) <= most_cells);
        boards.retain(|board| asked.insert(board.clone()));
        boards
    };
    let files = survey_files(executor.options).map(only_new_boards);
    let mut budget = Budget::new(time);
    let mut wrong = 0;
    let _ = in_order(
        executor.options.jobs,
        files.filter(|boards| !boards.is_empty()),
        |boards, stop| {
            let mut of_file = Replies::new(executor, time);
            of_file.ask(&boards, stop).map(|()| of_file)
        },
        |of_file| {
            let of_file = of_file.map_err(drop)?;
            wrong += of_file.replies.iter().filter(|reply| !reply.is_right).count();
            replies.extend(of_file.replies);
            budget.spend(of_file.time_taken);
            let has_enough = wrong >= ENOUGH_WRONG_BOARDS && !executor.options.is_thorough;
            if budget.is_spent() || has_enough { Err(()) } else { Ok(()) }
        },
    );
    replies
}

/// The quicker contest-sized files, and then the sweep.
fn survey_files(options: Options<'_>) -> impl Iterator<Item = Vec<Board>> {
    let mut contest = contest_files(options.format);
    contest.retain(|file| !matches!(file.origin, Origin::Shapes | Origin::Extremes));
    let is_brief = options.search_budget().is_zero() && !options.is_thorough;
    let most_files = if options.is_thorough {
        usize::MAX
    } else if is_brief {
        FEW_FILES
    } else {
        USUAL_FILES
    };
    let most_boards = if is_brief { FEW_BOARDS } else { usize::MAX };
    let sweep = sweep_of_boards(options.format).take(most_files);
    let sweep = sweep.take_while(move |boards| boards.len() <= most_boards);
    contest.into_iter().map(|file| file.boards).chain(sweep)
}
