//! Why a person should look at a row. Only the teacher reads this, so it is where flags are named.

use std::collections::HashMap;

use firenet_classroom::record::{Credit, Settings};
use firenet_classroom::timing::Timing;
use firenet_problem::verdict::Verdict;

use super::decision::DECISIONS;
use super::submission;
use super::text::some_of;
use super::verdict::Judged;
use crate::class::{Class, Member, Standing};
use crate::report::{HandedIn, NotJudged, Rival};
use crate::stored_settings::FIRENET;

/// Those that are stored with the result, whose `note` this is.
pub fn of_the_result(judged: &Judged, handed_in: &HandedIn, note: &str) -> Vec<String> {
    let report = match &judged.report {
        Ok(report) => report,
        Err(NotJudged::SeveralPrograms(rivals)) => return vec![which_program(rivals)],
        Err(_) => return vec![note.into()],
    };
    let mut reasons = Vec::new();
    if report.score.is_none() {
        reasons.push("its score could not be measured".into());
    }
    if report.verdict() == Verdict::CompileError {
        reasons.push("it does not compile".into());
    }
    if !handed_in.alike.is_empty() {
        reasons.push(
            "it has several programs that earn the same, which may not be one student's".into(),
        );
    }
    let with_a_flag = report.hints.iter().filter(|hint| submission::advice(hint).is_some());
    reasons.extend(with_a_flag.map(submission::hint));
    reasons
}

fn which_program(rivals: &[Rival]) -> String {
    let described = |Rival { entry, result }: &Rival| match result {
        Some((verdict, boards)) if boards.is_accepted => {
            format!("{} gets {verdict}", entry.display())
        }
        Some((verdict, boards)) => {
            format!("{} gets {verdict} with {} of {}", entry.display(), boards.right, boards.out_of)
        }
        None => entry.display().to_string(),
    };
    format!(
        "it has several programs: {}; name the one that counts as its `entry` in {DECISIONS}",
        some_of(rivals.iter().map(described))
    )
}

/// For each member, all the reasons but a gradebook's.
pub fn reasons(class: &Class) -> Vec<Vec<String>> {
    let mut by_code = HashMap::<_, Vec<_>>::new();
    for Member { record, .. } in &class.members {
        by_code.entry(&record.measured.fingerprint).or_default().push(&record.submission);
    }
    by_code.remove(&None);
    let reasons = |member: &Member| {
        let mut reasons = of_the_decision(class, member);
        if member.standing == Standing::HasLaterWork {
            reasons.push(
                "its work in this download seems older than what was judged before, and was passed \
                 over (to take it, remove the row's file from `stored`)"
                    .into(),
            );
        }
        if member.standing == Standing::NotReached {
            reasons.push("this run was interrupted before it came to this row".into());
        } else if !reasons.is_empty() || !has_been_looked_at(member) {
            reasons.extend(of_the_measure(class, member));
            let all = by_code.get(&member.record.measured.fingerprint).into_iter().flatten();
            let others = some_of(all.filter(|&&name| *name != member.record.submission));
            if !others.is_empty() {
                reasons.push(format!("its code is byte for byte that of {others}"));
            }
        }
        reasons
    };
    class.members.iter().map(reasons).collect()
}

/// An entry that leads to no verdict may be a slip, such as the second half of a comment with a comma.
fn has_been_looked_at(Member { record, decision, .. }: &Member) -> bool {
    decision.score.is_some() && (decision.entry.is_none() || record.measured.credit != Credit::None)
}

fn of_the_decision(class: &Class, Member { record, decision, .. }: &Member) -> Vec<String> {
    let Some(decided_on) = &record.decided_on else { return Vec::new() };
    let points = class.rule.points;
    let mut reasons = Vec::new();
    if decided_on.work != record.work {
        let has = if decided_on.work.is_some() { "has" } else { "may have" };
        reasons.push(format!("its work {has} changed since you decided on it"));
    }
    if decision.score.is_some() && decided_on.points != points {
        let then = decided_on.points;
        reasons.push(format!("you decided its score out of {then}, and it is now out of {points}"));
    }
    if let Some(last) = reasons.last_mut() {
        *last += &format!(" (to confirm the decision, change its comment in {DECISIONS})");
    }
    if decision.score.is_some_and(|score| score > points) {
        reasons.push(format!("its decided score is more than the {points} points"));
    }
    reasons
}

fn of_the_measure(class: &Class, member: &Member) -> Vec<String> {
    let Member { record, decision, .. } = member;
    let grade = class.grade(member);
    let mut reasons = record.measured.review.clone();
    if grade.score == Some(0.0) && record.measured.verdict != Verdict::CompileError.code() {
        reasons.insert(0, "its score is 0".into());
    }
    let before = class.rule.earned_by(record.replaced_credit);
    if let Some(before) = before.filter(|&before| grade.measured < Some(before)) {
        reasons.push(format!("the work that it replaced earned more, {before}"));
    }
    if grade.timing == Timing::Late && class.rule.penalty > 0.0 && decision.score.is_none() {
        reasons
            .push(format!("it is late, and has no penalty until {DECISIONS} has its `days_late`"));
    }
    reasons.extend(of_the_settings(&record.settings, &class.settings_for(decision)));
    reasons
}

fn of_the_settings(stored: &Settings, now: &Settings) -> Option<String> {
    let changed = now.keys().filter(|&name| stored.get(name) != now.get(name));
    let changed = Vec::from_iter(changed.map(|name| format!("`{name}`")));
    let how = match &changed[..] {
        [] => return None,
        _ if stored.get(FIRENET) != now.get(FIRENET) => "by another version of Firenet".into(),
        _ => format!("with another {}", changed.join(" and ")),
    };
    Some(format!("it was judged {how}; grade a download that has its work"))
}
