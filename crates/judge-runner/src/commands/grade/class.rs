//! Judging every student of a class.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use firenet_classroom::roster::{Roster, Student};
use firenet_judge::jobs::in_order;
use firenet_judge::options::Options;
use firenet_problem::scored::ScoredBoards;
use firenet_program::execution::Cancel;
use firenet_toolchains::building::Submission;
use firenet_toolchains::kinds::is_source;
use firenet_toolchains::options::BuildOptions;

use crate::judging::Judging;
use crate::render::verdict::Judged;
use crate::render::{grade_rows, progress};
use crate::stages::Settings;
use crate::stop::Stop;

/// A submission's own time for shrinking. It is less than in `judge`, as a class has many.
const SHRINK_TIME: Duration = Duration::from_secs(6);

/// The submissions that were judged to the end: all of them, unless the user pressed Ctrl-C.
#[derive(Default)]
pub struct Finished {
    pub class: Vec<Judged>,
    /// The place of each in the roster.
    pub indices: Vec<usize>,
}

/// Each job judges one submission at a time.
pub fn judge_all(judging: &Judging<'_>, roster: &Roster, starter: Option<&Path>) -> Finished {
    let usual = Options { shrink_time: SHRINK_TIME, ..Options::new(judging.format) };
    let settings = judging.settings(usual);
    let scored = ScoredBoards::new(judging.format, judging.tests.as_deref());
    let build = BuildOptions { starter: starter.map(Path::to_owned), ..settings.build.clone() };
    let for_each = Settings { scored: Some(&scored), build: &build, ..settings };

    let bar = progress::Bar::new("grading", "", roster.students.len());
    let judge = |index: usize, _: Cancel<'_>| {
        let progress = &|progress| bar.follow(index, progress);
        let options = Options { progress, jobs: NonZeroUsize::MIN, ..settings.options };
        let judged =
            judge_one(judging, roster, &roster.students[index], Settings { options, ..for_each });
        bar.finish_one(index);
        (index, judged)
    };
    let mut finished = Finished::default();
    let take = |(index, judged): (usize, Result<Judged, Stop>)| {
        if let Ok(judged) = judged {
            finished.indices.push(index);
            finished.class.push(judged);
        }
        Ok::<(), Infallible>(())
    };
    let indices = (0..roster.students.len()).take_while(|_| !judging.interrupt.has_come());
    let Ok(()) = in_order(settings.options.jobs, indices, judge, take);
    finished
}

/// Fails only if it was interrupted.
fn judge_one(
    judging: &Judging<'_>,
    roster: &Roster,
    student: &Student,
    settings: Settings<'_>,
) -> Result<Judged, Stop> {
    let name = grade_rows::name_of(student);
    let work = match roster.work_of(student, &|path| is_source(path, settings.build)) {
        Ok(work) => work,
        Err(error) => return Ok(Judged { name, report: Err(error.into()), took: Duration::ZERO }),
    };
    let temporary_folder = work.temporary_folder.clone();
    let build = &BuildOptions { temporary_folder, ..settings.build.clone() };
    let submission = Submission::Path(work.path.clone());
    judging.judge(name, &submission, Settings { build, ..settings }, &|_| ())
}
