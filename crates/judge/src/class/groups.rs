//! Submissions that fail in the same way, so that a teacher can explain it once.

use firenet_board::Board;

use crate::cases::{Verdict, rank};
use crate::explain::Report;
use crate::process::Ending;
use crate::trial::Found;

/// What two failures must share to be the same.
#[derive(PartialEq)]
enum Way<'a> {
    Mistake(&'static str),
    /// The smallest failing input, and the words printed or the way in which it ended.
    Symptom(Verdict, &'a [Board], Option<&'a [u8]>, Ending),
}

/// The indices of the rejected submissions that share each way of failing. The largest group comes
/// first, and within a group the submission with the smallest counterexample.
pub fn groups(class: &[Option<&Report>]) -> Vec<Vec<usize>> {
    let mut groups: Vec<(Way<'_>, Vec<usize>)> = Vec::new();
    for (index, report) in class.iter().enumerate() {
        let Some(way) = report.and_then(way) else { continue };
        match groups.iter_mut().find(|(known, _)| *known == way) {
            Some((_, members)) => members.push(index),
            None => groups.push((way, vec![index])),
        }
    }
    let mut groups: Vec<_> = groups.into_iter().map(|(_, members)| members).collect();
    let size = |&index: &usize| Some(rank(class[index]?.found()?.test.boards.first()?));
    groups.iter_mut().for_each(|members| members.sort_by_key(size));
    groups.sort_by_key(|members| std::cmp::Reverse(members.len()));
    groups
}

fn way(report: &Report) -> Option<Way<'_>> {
    let Found { test, failure, .. } = report.found()?;
    let printed = failure.mismatch.as_ref().map(|mismatch| &mismatch.actual[..]);
    Some(match report.mistake() {
        Some(mistake) => Way::Mistake(mistake.name),
        None => Way::Symptom(failure.verdict, &test.boards, printed, failure.execution.ending),
    })
}
