//! Judging one student's work. It gets a score only if no choice among its files could change that.

use std::path::{Path, PathBuf};

use firenet_classroom::roster::Student;
use firenet_classroom::work::Work;
use firenet_problem::verdict::Verdict;
use firenet_toolchains::building::Submission;
use firenet_toolchains::error::ToolchainError;
use firenet_toolchains::options::BuildOptions;
use firenet_toolchains::submission::entries_of;

use crate::file_kinds::FileKinds;
use crate::judging::Judging;
use crate::render::verdict::Judged;
use crate::report::{HandedIn, NotJudged, Report, Rival};
use crate::stages::Settings;
use crate::stop::Stop;

/// With more programs than this, none is tried.
const MOST_PROGRAMS: usize = 4;

/// Fails only if it was interrupted.
pub fn judge_student(
    judging: &Judging<'_>,
    student: &Student<'_>,
    settings: Settings<'_>,
    kinds: &FileKinds<'_>,
) -> Result<(Judged, HandedIn), Stop> {
    let name = student.submission.clone();
    let work = match Work::of(student, kinds) {
        Ok(work) => work,
        Err(error) => {
            return Ok((Judged::without_a_verdict(name, error.into()), HandedIn::default()));
        }
    };
    let build =
        BuildOptions { temporary_folder: work.temporary_folder(), ..settings.build.clone() };
    let submission = Submission::Path(work.path.clone());
    let judge = |entry: Option<&PathBuf>| {
        let build = &BuildOptions { entry: entry.cloned(), ..build.clone() };
        judging.judge(name.clone(), &submission, Settings { build, ..settings }, &|_| ())
    };
    let mut alike = Vec::new();
    let mut judged = match entries(&work.path, &build) {
        Err(error) => Judged::without_a_verdict(name.clone(), error.into()),
        Ok(entries) if entries.len() <= 1 => judge(entries.first())?,
        Ok(entries) => {
            let tried = if entries.len() <= MOST_PROGRAMS { &entries[..] } else { &[] };
            let all = tried.iter().map(|entry| judge(Some(entry))).collect::<Result<_, _>>()?;
            let judged = any_if_all_earn_the_same(&name, &entries, all);
            alike = if judged.report.is_ok() { entries } else { Vec::new() };
            judged
        }
    };
    // A file by itself was read if it is of a known kind, as an executable is without being source.
    let is_of_unknown_kind =
        matches!(judged.report, Err(NotJudged::Toolchain(ToolchainError::UnknownKind { .. })));
    let was_read = work.path.is_file() && !is_of_unknown_kind;
    let unread = if was_read { Vec::new() } else { work.unread.clone() };
    let handed_in = HandedIn { unread, alike, fingerprint: work.fingerprint.clone() };
    judged.report = in_view_of(&handed_in, judged.report);
    Ok((judged, handed_in))
}

/// A file by itself has none. `--entry` is for the students who have such a file.
fn entries(work: &Path, build: &BuildOptions) -> Result<Vec<PathBuf>, ToolchainError> {
    if !work.is_dir() {
        return Ok(Vec::new());
    }
    match entries_of(work, build) {
        Err(ToolchainError::NoSuchEntry(_)) => {
            entries_of(work, &BuildOptions { entry: None, ..build.clone() })
        }
        entries => entries,
    }
}

/// `all` are the results of the `entries`, or none.
fn any_if_all_earn_the_same(name: &str, entries: &[PathBuf], mut all: Vec<Judged>) -> Judged {
    let percent = |judged: &Judged| Some(judged.report.as_ref().ok()?.score?.percent());
    let scores: Vec<_> = all.iter().map(percent).collect();
    if let [first @ Some(_), rest @ ..] = &scores[..]
        && rest.iter().all(|score| score == first)
    {
        return all.swap_remove(0);
    }
    let rival = |(index, entry): (usize, &PathBuf)| Rival {
        entry: entry.clone(),
        score: scores.get(index).copied().flatten(),
    };
    let rivals = entries.iter().enumerate().map(rival).collect();
    Judged::without_a_verdict(name.into(), NotJudged::SeveralPrograms(rivals))
}

/// A rejection is not held against a student whose program may be in a file that was not read.
fn in_view_of(
    HandedIn { unread, fingerprint, .. }: &HandedIn,
    report: Result<Report, NotJudged>,
) -> Result<Report, NotJudged> {
    use ToolchainError::{NoSource, NoSubmission, UnknownKind};
    match report {
        Err(NotJudged::Toolchain(NoSource { .. } | NoSubmission | UnknownKind { .. })) => {
            let has_anything = fingerprint.has_code() || !unread.is_empty();
            Err(if has_anything { NotJudged::NoSource } else { NotJudged::NothingNew })
        }
        Ok(report)
            if report.verdict() != Verdict::Accepted
                && unread.iter().any(|file| file.may_hold_work) =>
        {
            Err(NotJudged::MayBeUnread)
        }
        other => other,
    }
}
