//! An output, held against the proved answers.

use firenet_problem::compare::Mismatch;
use firenet_problem::verdict::Verdict;

use super::causes;
use super::style::{BAD, GOOD};
use super::text::{counted, words_or_nothing};

pub fn report(boards: usize, mismatch: Option<&Mismatch>) -> String {
    let Some(mismatch @ Mismatch { verdict, board, .. }) = mismatch else {
        return format!("{}: right on {}\n", named(Verdict::Accepted), counted(boards, "board"));
    };
    format!("{} on board {}: {}\n", named(*verdict), board + 1, difference(mismatch))
}

/// A clause that says what is wrong.
pub fn difference(mismatch: &Mismatch) -> String {
    if let Some(flaw) = &mismatch.flaw {
        return causes::flaw(flaw);
    }
    let expected = words_or_nothing(&mismatch.expected);
    let actual = words_or_nothing(&mismatch.actual);
    format!("expected {expected}, but found {actual}")
}

pub fn too_long(spare_mib: usize) -> String {
    format!("{}: it is over {spare_mib} MiB longer than the answers\n", named(Verdict::OutputLimit))
}

/// As in `WA (wrong answer)`.
pub fn named(verdict: Verdict) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    format!("{style}{}{style:#} ({})", verdict.code(), verdict.meaning())
}
