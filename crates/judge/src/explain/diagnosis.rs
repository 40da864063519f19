//! After a wrong answer: how is the program wrong, and is that a known mistake?

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use firenet_board::Board;

use super::counterexample::{Counterexample, Pattern};
use super::facts::{Fact, Measure, facts};
use super::replies::{Asker, Reply, read_replies};
use crate::cases::{Origin, Test, Tried, contest_files, sweep_of_boards};
use crate::mistakes::{Answered, Mistake, Orientation, recognise};
use crate::trial::{Budget, Executor, Found, Options, in_order};

/// Unless asked to be thorough, it stops after this many files of the sweep.
const USUAL_FILES: usize = 600;

/// With a budget of 0, it stops after this many.
const FEW_FILES: usize = 40;

/// Or at the first with more boards than this.
const FEW_BOARDS: usize = 512;

/// Larger boards cost more than they tell, unless the smallest failing board is one of them.
const USUAL_CELLS: usize = 2500;

/// Every figure is of the distinct boards that were tried.
#[derive(Debug)]
pub struct Diagnosis {
    /// False if only the counterexample's own boards were tried.
    pub is_surveyed: bool,
    pub tried: usize,
    /// This includes answers that are missing, or are not plain numbers.
    pub wrong: usize,
    pub too_high: usize,
    pub too_low: usize,
    /// Whether its answer to the counterexample is more than ten times the cells, either way.
    pub is_out_of_range: bool,
    pub same_as: Option<&'static Mistake>,
    pub facts: Vec<Fact>,
}

/// `time` is the submission's own.
pub fn diagnose(
    executor: &Executor<'_>,
    counterexample: &Counterexample,
    time: Duration,
) -> Diagnosis {
    let Found { test, failure, .. } = &counterexample.found;
    let is_alone = matches!(counterexample.pattern, Pattern::SmallestBoard | Pattern::OneBoard);
    let first = read_replies(test.clone(), Some(failure)).unwrap_or_default();
    // Boards tell nothing of a fault that lies in their order, in chance, or in how it prints.
    let [Reply { board, given: Some(given), right, .. }] = &first[..] else {
        return Diagnosis::counting(&first);
    };
    if !is_alone || given == right {
        return Diagnosis::counting(&first);
    }
    let cells = Measure::Cells.of(board);
    let mut found = turned_facts(executor, board);
    let most_cells = if cells <= USUAL_CELLS { USUAL_CELLS } else { usize::MAX };
    let replies = survey(executor, first.clone(), most_cells, time);
    found.extend(facts(&replies));
    let counts = Diagnosis::counting(&replies);
    let answered = |Reply { board, right, given, is_right }| {
        let given = given.filter(|&given| (given == right) == is_right)?;
        Some(Answered { board, right, given })
    };
    let answers: Option<Vec<_>> = replies.into_iter().map(answered).collect();
    Diagnosis {
        is_surveyed: true,
        is_out_of_range: given.unsigned_abs() > 10 * cells as u64,
        same_as: answers.and_then(|answers| recognise(test.format, &answers)),
        facts: found,
        ..counts
    }
}

impl Diagnosis {
    fn counting(replies: &[Reply]) -> Self {
        let count = |is_so: fn(&Reply) -> bool| replies.iter().filter(|reply| is_so(reply)).count();
        Self {
            is_surveyed: false,
            tried: replies.len(),
            wrong: count(|reply| !reply.is_right),
            too_high: count(|reply| reply.given.is_some_and(|given| given > reply.right)),
            too_low: count(|reply| reply.given.is_some_and(|given| given < reply.right)),
            is_out_of_range: false,
            same_as: None,
            facts: Vec::new(),
        }
    }
}

/// The quicker contest-sized files, and then the sweep.
fn files(options: Options<'_>) -> impl Iterator<Item = Vec<Board>> {
    let mut contest = contest_files(options.format);
    contest.retain(|(origin, _)| !matches!(origin, Origin::Shapes | Origin::Extremes));
    let is_brief = options.budget.is_zero() && !options.is_thorough;
    let most_files = if options.is_thorough {
        usize::MAX
    } else if is_brief {
        FEW_FILES
    } else {
        USUAL_FILES
    };
    let sweep = sweep_of_boards(options.format).take(most_files);
    let sweep = sweep.take_while(move |file| !is_brief || file.len() <= FEW_BOARDS);
    contest.into_iter().map(|(_, boards)| boards).chain(sweep)
}

fn turned_facts(executor: &Executor<'_>, board: &Board) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (way, fact) in [
        (Orientation::MIRRORED, Fact::RightWhenMirrored),
        (Orientation::UPSIDE_DOWN, Fact::RightWhenMirrored),
        (Orientation::TRANSPOSED, Fact::RightWhenTransposed),
    ] {
        let test = Test::new(executor.options.format, vec![way.turn(board)]);
        let is_new = !facts.contains(&fact) && test.boards[0] != *board;
        if is_new && matches!(executor.try_test(&test, &|| false), Ok(Tried::Passed(_))) {
            facts.push(fact);
        }
    }
    facts
}

/// Adds the first reply about each board of the [`files`], until the time is spent.
fn survey(
    executor: &Executor<'_>,
    mut replies: Vec<Reply>,
    most_cells: usize,
    time: Duration,
) -> Vec<Reply> {
    let mut asked: HashSet<_> = replies.iter().map(|reply| reply.board.clone()).collect();
    let new_boards = |mut boards: Vec<Board>| {
        boards
            .retain(|board| Measure::Cells.of(board) <= most_cells && asked.insert(board.clone()));
        Some(boards).filter(|boards| !boards.is_empty())
    };
    let mut budget = Budget::new(time);
    let _ = in_order(
        executor.options.jobs,
        files(executor.options).filter_map(new_boards),
        |boards, stop| {
            let mut asker = Asker::new(executor, time);
            asker.ask(&boards, stop).map(|()| asker)
        },
        |asker| {
            let Ok(asker) = asker else { return ControlFlow::Break(()) };
            replies.extend(asker.replies);
            budget.spend(asker.time_taken);
            if budget.is_spent() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        },
    );
    replies
}
