//! From a submission's answers to the mistake that gives the same.

use std::collections::HashSet;

use firenet_board::Board;
use firenet_parser::Format;

use super::catalogue::catalogue;
use super::mistake::Mistake;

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
    let (mut wrong, mut right): (Vec<_>, Vec<_>) =
        answers.iter().partition(|answered| answered.given != answered.right);
    let mut distinct = HashSet::new();
    wrong.iter().find(|wrong| {
        distinct.insert(&wrong.board);
        distinct.len() == FEWEST_WRONG_BOARDS
    })?;
    // Wrong answers rule most methods out at once, and small boards do so cheaply.
    for answers in [&mut wrong, &mut right] {
        answers.sort_by_key(|answered| answered.board.rows() * answered.board.cols());
    }
    let in_turn = (0..wrong.len().max(right.len())).flat_map(|at| [wrong.get(at), right.get(at)]);
    let in_turn: Vec<_> = in_turn.flatten().copied().collect();

    let (mut named, mut not_ruled_out) = (None::<&Mistake>, HashSet::new());
    for mistake in catalogue().iter().filter(|mistake| mistake.may_fail_in(format)) {
        if named.is_some_and(|named| named.name == mistake.name) {
            continue;
        }
        match agreement(mistake, &in_turn) {
            Agreement::Differs => continue,
            Agreement::WhereKnown => {}
            Agreement::Everywhere => named = Some(mistake),
        }
        not_ruled_out.insert(mistake.name);
    }
    named.filter(|_| not_ruled_out.len() == 1)
}

enum Agreement {
    Differs,
    WhereKnown,
    Everywhere,
}

fn agreement(mistake: &Mistake, answers: &[&Answered]) -> Agreement {
    let mut agreement = Agreement::Everywhere;
    for answered in answers {
        match mistake.gives(&answered.board, answered.given) {
            Some(true) => {}
            Some(false) => return Agreement::Differs,
            None => agreement = Agreement::WhereKnown,
        }
    }
    agreement
}
