//! Submissions that fail in the same way, so that a teacher can explain it once.

use firenet_board::Board;

use crate::cases::{Verdict, rank};
use crate::explain::Examined;
use crate::process::Ending;

/// What two failures must share to be the same.
#[derive(PartialEq)]
enum Way<'a> {
    Mistake(&'static str),
    /// The smallest failing input, and the words printed or the way in which it ended.
    Symptom(Verdict, &'a [Board], Option<&'a [u8]>, Ending),
}

/// The indices of the rejected submissions that share each way of failing. The largest group comes
/// first, and within a group the submission with the smallest counterexample.
pub fn groups(class: &[Option<&Examined>]) -> Vec<Vec<usize>> {
    let mut groups: Vec<(Way<'_>, Vec<usize>)> = Vec::new();
    for (index, way) in
        class.iter().enumerate().filter_map(|(index, it)| Some((index, way((*it)?)?)))
    {
        match groups.iter_mut().find(|(known, _)| *known == way) {
            Some((_, members)) => members.push(index),
            None => groups.push((way, vec![index])),
        }
    }
    let mut groups: Vec<_> = groups.into_iter().map(|(_, members)| members).collect();
    let size = |&index: &usize| Some(rank(class[index]?.report.found()?.test.boards.first()?));
    groups.iter_mut().for_each(|members| members.sort_by_key(size));
    groups.sort_by_key(|members| std::cmp::Reverse(members.len()));
    groups
}

fn way(examined: &Examined) -> Option<Way<'_>> {
    let (test, failure) = examined.report.found().map(|found| (&found.test, &found.failure))?;
    let printed = failure.mismatch.as_ref().map(|mismatch| &mismatch.actual[..]);
    Some(match examined.diagnosis.as_ref().and_then(|diagnosis| diagnosis.same_as) {
        Some(mistake) => Way::Mistake(mistake.name),
        None => Way::Symptom(failure.verdict, &test.boards, printed, failure.execution.ending),
    })
}
