//! Who has a row: the students of this download, and those who are stored.

use firenet_classroom::record::{Origin, Record};
use firenet_classroom::roster::{Roster, Student};

use super::store::Store;
use crate::class::{Member, Standing};
use crate::render::measured;
use crate::stop::Stop;

/// Each is as it stands before any judging. `points` is what the assignment is worth.
pub fn of(
    store: &Store,
    roster: &Roster<'_>,
    origin: &dyn Fn(&Student<'_>) -> Origin,
    points: f64,
) -> Result<Vec<Member>, Stop> {
    let mut stored = store.records()?;
    let in_download = roster.students.iter().map(|student| &*student.submission);
    let submissions = in_download.chain(stored.keys().map(String::as_str)).collect();
    let mut decisions = store.decisions(&submissions)?;
    for (submission, record) in &mut stored {
        record.note(&decisions.get(submission).cloned().unwrap_or_default(), points);
    }

    let mut member = |record: Record, standing| {
        let decision = decisions.remove(&record.submission).unwrap_or_default();
        Member { record, decision, standing }
    };
    let mut members = Vec::new();
    for student in &roster.students {
        let new =
            || Record::new(student.submission.clone(), origin(student), measured::unfinished());
        let record = stored.remove(&student.submission).unwrap_or_else(new);
        members.push(member(record, Standing::NotReached));
    }
    members.extend(stored.into_values().map(|record| member(record, Standing::NotInDownload)));
    members.sort_by_cached_key(|it| {
        (it.record.submission.to_lowercase(), it.record.submission.clone())
    });
    Ok(members)
}
