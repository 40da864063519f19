//! Judging every student of a class.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use firenet_classroom::roster::Roster;
use firenet_judge::jobs::in_order;
use firenet_judge::options::Options;
use firenet_problem::scored::ScoredBoards;
use firenet_program::execution::Cancel;
use firenet_toolchains::options::BuildOptions;

use super::student::judge_student;
use crate::file_kinds::FileKinds;
use crate::judging::Judging;
use crate::render::progress;
use crate::render::verdict::Judged;
use crate::report::HandedIn;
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
    pub handed_in: Vec<HandedIn>,
}

/// Each job judges one submission at a time.
pub fn judge_all(
    judging: &Judging<'_>,
    roster: &Roster<'_>,
    starter: Option<&Path>,
    kinds: &FileKinds<'_>,
) -> Finished {
    let usual = Options { shrink_time: SHRINK_TIME, ..Options::new(judging.format) };
    let settings = judging.settings(usual);
    let scored = ScoredBoards::new(judging.format, judging.tests.as_deref());
    let build = BuildOptions { starter: starter.map(Path::to_owned), ..settings.build.clone() };
    let for_each = Settings { scored: Some(&scored), build: &build, ..settings };

    let bar = progress::Bar::new("grading", "", roster.students.len());
    let judge = |index: usize, _: Cancel<'_>| {
        let progress = &|progress| bar.follow(index, progress);
        let options = Options { progress, jobs: NonZeroUsize::MIN, ..settings.options };
        let settings = Settings { options, ..for_each };
        let judged = judge_student(judging, &roster.students[index], settings, kinds);
        bar.finish_one(index);
        (index, judged)
    };
    let mut finished = Finished::default();
    let take = |(index, judged): (usize, Result<(Judged, HandedIn), Stop>)| {
        if let Ok((judged, handed_in)) = judged {
            finished.handed_in.push(handed_in);
            finished.indices.push(index);
            finished.class.push(judged);
        }
        Ok::<(), Infallible>(())
    };
    let indices = (0..roster.students.len()).take_while(|_| !judging.interrupt.has_come());
    let Ok(()) = in_order(settings.options.jobs, indices, judge, take);
    finished
}
