//! A class as it stands after a run of `grade`. All that is written or printed is a function of it.

use firenet_classroom::decisions::Decision;
use firenet_classroom::record::{Record, Settings};
use firenet_classroom::scoring::{Grade, Rule};

pub struct Class {
    /// In order of name.
    pub members: Vec<Member>,
    pub rule: Rule,
    /// Those of this run, before any decision about one student.
    pub settings: Settings,
}

/// A student or a group, with a row.
pub struct Member {
    pub record: Record,
    pub decision: Decision,
    pub standing: Standing,
}

/// What this run has done for a member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Judged,
    /// The work and the settings are those that are stored.
    Unchanged,
    /// The download has work that the stored work came after.
    HasLaterWork,
    NotInDownload,
    /// As grading was interrupted.
    NotReached,
}

impl Class {
    pub fn grade(&self, member: &Member) -> Grade {
        self.rule.grade(&member.record, &member.decision)
    }

    /// Those under which this run measures a member's work.
    pub fn settings_for(&self, decision: &Decision) -> Settings {
        let mut settings = self.settings.clone();
        settings.extend(decision.entry.clone().map(|entry| ("entry".into(), entry)));
        settings.extend(decision.files.clone().map(|files| ("files".into(), files)));
        settings
    }

    pub fn with(&self, standing: Standing) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| member.standing == standing)
    }

    /// The exit status, JSON and JUnit speak only of these.
    pub fn in_download(&self) -> impl Iterator<Item = &Member> {
        let others = [Standing::NotInDownload, Standing::NotReached];
        self.members.iter().filter(move |member| !others.contains(&member.standing))
    }

    pub fn is_interrupted(&self) -> bool {
        self.with(Standing::NotReached).next().is_some()
    }

    /// The indices of those who fail in each way.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let measured = self.members.iter().map(|member| &member.record.measured);
        firenet_classroom::groups::groups(&Vec::from_iter(measured))
    }
}
