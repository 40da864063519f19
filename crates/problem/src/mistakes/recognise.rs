//! From a submission's answers to the mistake that gives the same.

use std::collections::HashSet;

use firenet_board::Board;
use firenet_parser::Format;

use super::catalogue::catalogue;
use super::mistake::{Agreement, Mistake};

/// A board, with its proved answer and a submission's.
#[derive(Clone, Debug)]
pub struct Answered {
    pub board: Board,
    pub right: i64,
    pub given: i64,
}

/// A wrong answer is mostly off by one, so on fewer distinct boards two faults agree by chance.
const FEWEST_WRONG_BOARDS: usize = 6;

/// The mistake that gives the submission's answer on every one of these boards, if the answers
/// single it out.
///
/// Nothing is assumed of a board on which a method takes too long to follow. Such a mistake is
/// never named, and unless another board rules it out, it keeps any other from being named too.
pub fn recognise(format: &Format, answers: &[Answered]) -> Option<&'static Mistake> {
    let (wrong, right): (Vec<_>, Vec<_>) =
        answers.iter().partition(|answered| answered.given != answered.right);
    let wrong_boards: HashSet<_> = wrong.iter().map(|answered| &answered.board).collect();
    if wrong_boards.len() < FEWEST_WRONG_BOARDS {
        return None;
    }
    let answers = most_telling_first(wrong, right);
    let mut named: Option<&Mistake> = None;
    let mut not_ruled_out = HashSet::new();
    for mistake in catalogue().iter().filter(|mistake| mistake.may_fail_in(format)) {
        if named.is_some_and(|named| named.name == mistake.name) {
            continue;
        }
        let each = answers.iter().map(|answered| mistake.gives(&answered.board, answered.given));
        match Agreement::of_all(each) {
            Agreement::Differs => continue,
            Agreement::Unknown => {}
            Agreement::Agrees => named = Some(mistake),
        }
        not_ruled_out.insert(mistake.name);
    }
    named.filter(|_| not_ruled_out.len() == 1)
}

/// Wrong and right answers in turn, the smallest boards first. Wrong answers rule most methods out
/// at once, and small boards do so cheaply.
fn most_telling_first<'a>(
    mut wrong: Vec<&'a Answered>,
    mut right: Vec<&'a Answered>,
) -> Vec<&'a Answered> {
    let cells = |answered: &&Answered| answered.board.rows() * answered.board.cols();
    wrong.sort_by_key(cells);
    right.sort_by_key(cells);
    let mut all = Vec::new();
    for index in 0..wrong.len().max(right.len()) {
        all.extend(wrong.get(index));
        all.extend(right.get(index));
    }
    all
}
