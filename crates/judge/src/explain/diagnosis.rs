//! After a wrong answer: how is the program wrong, and is that a known mistake?

use std::collections::HashSet;
use std::time::Instant;

use firenet_board::Board;

use super::counterexample::{Counterexample, Pattern};
use super::facts::{Fact, facts};
use crate::Error;
use crate::cases::{Origin, Test, contest_files, rank, sweep_files};
use crate::mistakes::{Answered, Mistake, Orientation, recognise};
use crate::trial::{Executor, Found, Interview, Options, Reply, first_found, now, read_replies};

/// Unless asked to be thorough, it stops after this many files of the sweep.
const USUAL_FILES: usize = 600;

/// With a budget of 0, it stops after this many.
const FEW_FILES: usize = 40;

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

pub fn diagnose(
    executor: &Executor<'_>,
    counterexample: &Counterexample,
    deadline: Instant,
) -> Result<Diagnosis, Error> {
    let Found { test, failure, .. } = &counterexample.found;
    let is_alone = matches!(counterexample.pattern, Pattern::SmallestBoard | Pattern::OneBoard);
    let first = read_replies(test.clone(), Some(failure)).unwrap_or_default();
    // Boards tell nothing of a fault that lies in their order, in chance, or in how it prints.
    let [Reply { board, given: Some(given), right, .. }] = &first[..] else {
        return Ok(Diagnosis::counting(&first));
    };
    if !is_alone || given == right {
        return Ok(Diagnosis::counting(&first));
    }
    let mut found = turned_facts(executor, board, deadline)?;
    let most_cells = if rank(board).0 <= USUAL_CELLS { USUAL_CELLS } else { usize::MAX };
    let replies = survey(executor, first.clone(), files(executor.options), most_cells, deadline)?;
    found.extend(facts(&replies));
    let is_out_of_range = given.unsigned_abs() > 10 * rank(board).0 as u64;
    let counts = Diagnosis::counting(&replies);
    let answered = |Reply { board, right, given, is_right }| {
        let given = given.filter(|&given| (given == right) == is_right)?;
        Some(Answered { board, right, given })
    };
    let answers: Option<Vec<_>> = replies.into_iter().map(answered).collect();
    let same_as = answers.and_then(|answers| recognise(test.format, &answers));
    Ok(Diagnosis { is_surveyed: true, is_out_of_range, same_as, facts: found, ..counts })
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
fn files(options: Options<'_>) -> impl Iterator<Item = Vec<Board>> + Send {
    let mut contest = contest_files(options.format);
    contest.retain(|(origin, _)| !matches!(origin, Origin::Shapes | Origin::Extremes));
    let count = match (options.is_thorough, options.budget.is_zero()) {
        (true, _) => usize::MAX,
        (_, false) => USUAL_FILES,
        (_, true) => FEW_FILES,
    };
    contest.into_iter().map(|(_, boards)| boards).chain(sweep_files(options.format).take(count))
}

fn turned_facts(
    executor: &Executor<'_>,
    board: &Board,
    deadline: Instant,
) -> Result<Vec<Fact>, Error> {
    let mut facts = Vec::new();
    for (way, fact) in [
        (Orientation::MIRRORED, Fact::RightWhenMirrored),
        (Orientation::UPSIDE_DOWN, Fact::RightWhenMirrored),
        (Orientation::TRANSPOSED, Fact::RightWhenTransposed),
    ] {
        let test = Test::new(executor.options.format, vec![way.turn(board)]);
        let is_new = !facts.contains(&fact) && test.boards[0] != *board;
        if is_new && now() < deadline && executor.try_at_leisure(&test, &|| false)?.is_ok() {
            facts.push(fact);
        }
    }
    Ok(facts)
}

/// Adds the first reply about each board of these files, until the deadline.
fn survey(
    executor: &Executor<'_>,
    mut replies: Vec<Reply>,
    files: impl Iterator<Item = Vec<Board>> + Send,
    most_cells: usize,
    deadline: Instant,
) -> Result<Vec<Reply>, Error> {
    let (interview, is_late) = (Interview::new(executor), || now() >= deadline);
    let mut asked: HashSet<_> = replies.iter().map(|reply| reply.board.clone()).collect();
    let new_boards = |mut boards: Vec<Board>| {
        boards.retain(|board| rank(board).0 <= most_cells && asked.insert(board.clone()));
        Some(boards).filter(|boards| !boards.is_empty())
    };
    first_found(
        executor.options.jobs,
        files.take_while(|_| !is_late()).filter_map(new_boards),
        |boards, _| match interview.ask(&boards, &is_late) {
            Err(Error::Interrupted) if !(executor.options.cancel)() => Ok(Vec::new()),
            more => more,
        },
        |more| {
            replies.extend(more);
            Ok(None::<()>)
        },
    )?;
    Ok(replies)
}
