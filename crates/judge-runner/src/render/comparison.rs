//! An output, held against the proved answers.

use firenet_judge::{Mismatch, Verdict};

use super::causes;
use super::style::{BAD, GOOD};
use super::text::{counted, words_or_nothing};

pub fn report(boards: usize, mismatch: Option<&Mismatch>) -> String {
    let Some(mismatch @ Mismatch { verdict, board, .. }) = mismatch else {
        return format!("{GOOD}AC{GOOD:#} (accepted): right on {}\n", counted(boards, "board"));
    };
    let (code, meaning) = (verdict.code(), verdict.meaning());
    format!("{BAD}{code}{BAD:#} ({meaning}) on board {}: {}\n", board + 1, difference(mismatch))
}

/// A clause that says what is wrong.
pub fn difference(mismatch: &Mismatch) -> String {
    let [proved, written] = [&mismatch.expected, &mismatch.actual].map(|it| words_or_nothing(it));
    let plain = || format!("expected {proved}, but found {written}");
    mismatch.flaw.as_ref().map_or_else(plain, causes::flaw)
}

pub fn too_long(spare_mib: usize) -> String {
    let (code, meaning) = (Verdict::OutputLimit.code(), Verdict::OutputLimit.meaning());
    format!("{BAD}{code}{BAD:#} ({meaning}): it is over {spare_mib} MiB longer than the answers\n")
}
