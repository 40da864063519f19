//! Why a person should look at a row. Only the teacher reads this, so it is where flags are named.

use std::collections::BTreeMap;

use firenet_problem::verdict::Verdict;

use super::grade_rows::Row;
use super::submission;
use super::text::some_of;
use super::verdict::Judged;
use crate::report::{HandedIn, NotJudged, Report, Rival};

/// Those that lie in the result, which the row has already.
pub fn reasons(judged: &Judged, handed_in: &HandedIn, row: &Row) -> Vec<String> {
    let report = match &judged.report {
        Ok(report) => report,
        Err(NotJudged::SeveralPrograms(rivals)) => return vec![which_program(rivals)],
        Err(_) => return vec![row.note.clone()],
    };
    let mut reasons = Vec::from_iter(of_the_score(report).map(String::from));
    if !handed_in.alike.is_empty() {
        reasons.push(
            "it has several programs that earn the same, which may not be one student's".into(),
        );
    }
    let with_a_flag = report.hints.iter().filter(|hint| submission::advice(hint).is_some());
    reasons.extend(with_a_flag.map(submission::hint));
    reasons
}

fn of_the_score(report: &Report) -> Option<&'static str> {
    match report.score {
        None => Some("its score could not be measured"),
        Some(_) if report.verdict() == Verdict::CompileError => Some("it does not compile"),
        Some(score) => (score.percent() == 0).then_some("its score is 0"),
    }
}

fn which_program(rivals: &[Rival]) -> String {
    let described = |Rival { entry, score }: &Rival| match score {
        Some(percent) => format!("{} would earn {percent}%", entry.display()),
        None => entry.display().to_string(),
    };
    format!(
        "it has several programs: {}; name the one that counts with `--entry`, or take the others out",
        some_of(rivals.iter().map(described))
    )
}

/// For each submission, a reason if its code is byte for byte another's.
pub fn copies(class: &[Judged], handed_in: &[HandedIn]) -> Vec<Option<String>> {
    let mut by_code = BTreeMap::<_, Vec<_>>::new();
    for (judged, HandedIn { fingerprint, .. }) in class.iter().zip(handed_in) {
        by_code.entry(fingerprint).or_default().push(&judged.name);
    }
    let reason = |(judged, HandedIn { fingerprint, .. }): (&Judged, &HandedIn)| {
        let all = &by_code[fingerprint];
        let others = all.iter().filter(|&&name| *name != judged.name);
        (fingerprint.has_code() && all.len() > 1)
            .then(|| format!("its code is byte for byte that of {}", some_of(others)))
    };
    class.iter().zip(handed_in).map(reason).collect()
}
