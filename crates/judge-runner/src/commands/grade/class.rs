//! Judging every student of a class.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use firenet_classroom::roster::{Roster, Student};
use firenet_judge::language::{BuildOptions, Submission, is_source};
use firenet_judge::trial::Options;
use firenet_problem::scored::ScoredBoards;
use firenet_program::execute::Cancel;

use crate::judging::Judging;
use crate::render::verdict::Judged;
use crate::render::{grade_rows, progress};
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
    let usual = Options { shrink_time: SHRINK_TIME, ..Options::new(judging.format()) };
    let options = judging.options(usual);
    let scored = ScoredBoards::new(options.format, options.tests);
    let build = BuildOptions { starter: starter.map(Path::to_owned), ..options.build.clone() };
    let for_each =
        Options { scored: Some(&scored), build: &build, jobs: NonZeroUsize::MIN, ..options };

    let bar = progress::Bar::new("grading", "", roster.students.len());
    let judge = |index: usize, _: Cancel<'_>| {
        let options = Options { progress: &|progress| bar.follow(index, progress), ..for_each };
        let judged = judge_one(judging, roster, &roster.students[index], options);
        bar.finish_one(index);
        (index, judged)
    };
    let mut finished = Finished::default();
    let take = |(index, judged): (usize, Result<Judged, Stop>)| {
        if let Ok(judged) = judged {
            finished.indices.push(index);
            finished.class.push(judged);
        }
        ControlFlow::<Infallible>::Continue(())
    };
    let indices = (0..roster.students.len()).take_while(|_| !judging.interrupt.has_come());
    let ControlFlow::Continue(()) =
        firenet_judge::trial::in_order(options.jobs, indices, judge, take);
    finished
}

/// Fails only if it was interrupted.
fn judge_one(
    judging: &Judging<'_>,
    roster: &Roster,
    student: &Student,
    options: Options<'_>,
) -> Result<Judged, Stop> {
    let name = grade_rows::name_of(student);
    let work = match roster.work_of(student, &|path| is_source(path, options.build)) {
        Ok(work) => work,
        Err(error) => return Ok(Judged { name, report: Err(error.into()), took: Duration::ZERO }),
    };
    let temporary_folder = work.temporary_folder.clone();
    let build = &BuildOptions { temporary_folder, ..options.build.clone() };
    let submission = Submission::Path(work.path.clone());
    judging.judge(name, &submission, Options { build, ..options }, &|_| ())
}
