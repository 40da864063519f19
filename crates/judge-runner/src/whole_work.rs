//! Judging one student's work. It gets a score only if no choice among its files could change that.

use std::path::{Path, PathBuf};

use firenet_classroom::work::Work;
use firenet_problem::verdict::Verdict;
use firenet_toolchains::building::Submission;
use firenet_toolchains::error::ToolchainError;
use firenet_toolchains::options::BuildOptions;
use firenet_toolchains::submission::entries_of;

use crate::judging::Judging;
use crate::render::verdict::Judged;
use crate::report::{HandedIn, NotJudged, Report, Rival};
use crate::stages::Settings;
use crate::stop::Stop;

/// With more programs than this, none is tried.
const MOST_PROGRAMS: usize = 4;

/// `decided_entry` is the file that the teacher named for this very student. Fails only if it was
/// interrupted.
pub fn judge_work(
    judging: &Judging<'_>,
    name: &str,
    work: &Work,
    decided_entry: Option<&Path>,
    settings: Settings<'_>,
) -> Result<(Judged, HandedIn), Stop> {
    let build =
        BuildOptions { temporary_folder: work.temporary_folder(), ..settings.build.clone() };
    let submission = Submission::Path(work.path.clone());
    let judge = |entry: Option<&PathBuf>| {
        let build = &BuildOptions { entry: entry.cloned(), ..build.clone() };
        judging.judge(name.into(), &submission, Settings { build, ..settings }, &|_| ())
    };
    let mut handed_in = HandedIn::default();
    let mut judged = match entries(&work.path, decided_entry, &build) {
        Err(why) => Judged::without_a_verdict(name.into(), why),
        Ok(entries) if entries.len() <= 1 => {
            let judged = judge(entries.first())?;
            handed_in.is_settled = judged.boards().is_some();
            judged
        }
        Ok(entries) => {
            let tried = if entries.len() <= MOST_PROGRAMS { &entries[..] } else { &[] };
            let all: Vec<_> = tried.iter().map(|it| judge(Some(it))).collect::<Result<_, _>>()?;
            handed_in.is_settled = all.iter().all(|judged| judged.boards().is_some());
            let judged = any_if_all_earn_the_same(name, &entries, all);
            handed_in.alike = if judged.report.is_ok() { entries } else { Vec::new() };
            judged
        }
    };
    // A file by itself was read if it is of a known kind, as an executable is without being source.
    let is_of_unknown_kind =
        matches!(judged.report, Err(NotJudged::Toolchain(ToolchainError::UnknownKind { .. })));
    if !work.path.is_file() || is_of_unknown_kind {
        handed_in.unread.clone_from(&work.unread);
    }
    let may_be_unread =
        decided_entry.is_none() && handed_in.unread.iter().any(|file| file.may_hold_work);
    let has_anything = work.fingerprint.is_some() || !handed_in.unread.is_empty();
    judged.report = in_view_of_the_files(judged.report, has_anything, may_be_unread);
    Ok((judged, handed_in))
}

/// A file by itself has none. `--entry` is for the students who have such a file.
fn entries(
    work: &Path,
    decided: Option<&Path>,
    build: &BuildOptions,
) -> Result<Vec<PathBuf>, NotJudged> {
    if !work.is_dir() {
        return Ok(Vec::new());
    }
    let with = |entry: Option<&Path>| {
        entries_of(work, &BuildOptions { entry: entry.map(Path::to_owned), ..build.clone() })
    };
    match (with(decided.or(build.entry.as_deref())), decided) {
        (Err(ToolchainError::NoSuchEntry(entry)), Some(_)) => Err(NotJudged::NoSuchEntry(entry)),
        (Err(ToolchainError::NoSuchEntry(_)), None) => Ok(with(None)?),
        (Ok(mut entries), Some(decided)) => {
            // Other programs are there if the one that is named looks like a stub.
            entries.retain(|entry| entry.file_name() == decided.file_name());
            Ok(if entries.is_empty() { vec![decided.into()] } else { entries })
        }
        (entries, _) => Ok(entries?),
    }
}

/// `all` are the results of the `entries`, or none.
fn any_if_all_earn_the_same(name: &str, entries: &[PathBuf], mut all: Vec<Judged>) -> Judged {
    let earned = |judged: &Judged| judged.boards().map(|it| (it.is_accepted, it.right));
    if let [first, rest @ ..] = &all[..]
        && earned(first).is_some()
        && rest.iter().all(|other| earned(other) == earned(first))
    {
        return all.swap_remove(0);
    }
    let rival = |(index, entry): (usize, &PathBuf)| Rival {
        entry: entry.clone(),
        result: all.get(index).and_then(|judged| Some((judged.code(), judged.boards()?))),
    };
    let rivals = entries.iter().enumerate().map(rival).collect();
    Judged::without_a_verdict(name.into(), NotJudged::SeveralPrograms(rivals))
}

/// A rejection is not held against a student whose program may be in a file that was not read.
fn in_view_of_the_files(
    report: Result<Report, NotJudged>,
    has_anything: bool,
    may_be_unread: bool,
) -> Result<Report, NotJudged> {
    use ToolchainError::{NoSource, NoSubmission, UnknownKind};
    match report {
        Err(NotJudged::Toolchain(NoSource { .. } | NoSubmission | UnknownKind { .. })) => {
            Err(if has_anything { NotJudged::NoSource } else { NotJudged::NothingNew })
        }
        Ok(report) if may_be_unread && report.verdict() != Verdict::Accepted => {
            Err(NotJudged::MayBeUnread)
        }
        other => other,
    }
}
