//! Bringing the record of each student of a download up to date.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use firenet_classroom::decisions::Decision;
use firenet_classroom::error::DownloadError;
use firenet_classroom::record::{Measured, Record};
use firenet_classroom::roster::{Roster, Student};
use firenet_classroom::work::Work;
use firenet_judge::jobs::in_order;
use firenet_judge::options::Options;
use firenet_problem::scored::ScoredBoards;
use firenet_program::execution::Cancel;
use firenet_toolchains::options::{BuildOptions, NamedFiles};

use super::store::Store;
use crate::class::{Class, Member, Standing};
use crate::file_kinds::FileKinds;
use crate::judging::Judging;
use crate::own_folder::OwnFolder;
use crate::render::measured::{self, Withheld};
use crate::render::progress;
use crate::render::verdict::Judged;
use crate::report::HandedIn;
use crate::saving;
use crate::stages::Settings;
use crate::stop::Stop;
use crate::whole_work::judge_work;

/// A submission's own time for shrinking. It is less than in `judge`, as a class has many.
const SHRINK_TIME: Duration = Duration::from_secs(6);

pub struct Updating<'a> {
    pub judging: &'a Judging<'a>,
    pub roster: &'a Roster<'a>,
    /// The whole path of the roster's download.
    pub download: &'a Path,
    pub kinds: &'a FileKinds<'a>,
    pub withheld: &'a Withheld<'a>,
    pub store: &'a Store,
    /// For each student of the roster, or none.
    pub save_folders: &'a [OwnFolder],
}

impl Updating<'_> {
    /// Each job takes one student at a time, and stores a new result at once. After Ctrl-C, the rest
    /// stay as they were.
    pub fn update_all(&self, class: &mut Class) -> Result<(), Stop> {
        let Self { judging, roster, .. } = *self;
        let usual = Options { shrink_time: SHRINK_TIME, ..Options::new(judging.format) };
        let scored = ScoredBoards::new(judging.format, judging.tests.as_deref());
        let settings = Settings { scored: Some(&scored), ..judging.settings(usual) };
        let names = class.members.iter().map(|member| &*member.record.submission);
        let places: HashMap<_, _> = names.zip(0..).collect();

        let bar = progress::Bar::new("grading", "", roster.students.len());
        let update = |index: usize, _: Cancel<'_>| {
            let progress = &|progress| bar.follow(index, progress);
            let options = Options { progress, jobs: NonZeroUsize::MIN, ..settings.options };
            let place = places[&*roster.students[index].submission];
            let member = &class.members[place];
            let updated = self.update(index, member, class, Settings { options, ..settings });
            bar.finish_one(index);
            (place, updated)
        };
        let mut finished = Vec::new();
        let take = |(place, updated)| match updated {
            Ok(member) => {
                finished.push((place, member));
                Ok(())
            }
            Err(Stop::Status(_)) if judging.interrupt.has_come() => Ok(()),
            Err(stop) => Err(stop),
        };
        let indices = (0..roster.students.len()).take_while(|_| !judging.interrupt.has_come());
        in_order(settings.options.jobs, indices, update, take)?;
        for (place, member) in finished {
            class.members[place] = member;
        }
        Ok(())
    }

    /// `index` is the member's place in the roster.
    fn update(
        &self,
        index: usize,
        Member { record: stored, decision, .. }: &Member,
        class: &Class,
        settings: Settings<'_>,
    ) -> Result<Member, Stop> {
        let student = &self.roster.students[index];
        let origin = self.roster.origin(student, self.download, self.kinds);
        let work = Work::of(student, self.kinds);
        let digest = work.as_ref().ok().map(|work| work.digest.clone());
        let mut record = stored.clone();
        if stored.is_later_than(&origin, digest.as_ref()) {
            return Ok(Member {
                record,
                decision: decision.clone(),
                standing: Standing::HasLaterWork,
            });
        }
        record.take_work(origin, digest);
        record.settings = class.settings_for(decision);
        let is_the_same = record.work == stored.work && record.settings == stored.settings;
        let save_folder = self.save_folders.get(index);
        // A record has too little of a failure to save it.
        let must_save = save_folder.is_some() && has_a_failure(stored);
        if !is_the_same || !stored.measured.is_settled || must_save {
            record.measured = self.measure(student, work, decision, settings, save_folder)?;
        }
        record.note(decision, class.rule.points);
        let is_unchanged = is_the_same && record.measured == stored.measured;
        let standing = if is_unchanged { Standing::Unchanged } else { Standing::Judged };
        if standing == Standing::Judged {
            self.store.save(&record)?;
        }
        Ok(Member { record, decision: decision.clone(), standing })
    }

    fn measure(
        &self,
        Student { submission, .. }: &Student<'_>,
        work: Result<Work, DownloadError>,
        decision: &Decision,
        settings: Settings<'_>,
        save_folder: Option<&OwnFolder>,
    ) -> Result<Measured, Stop> {
        let work = match work {
            Ok(work) => work,
            Err(error) => {
                let judged = Judged::without_a_verdict(submission.clone(), error.into());
                return Ok(measured::of(&judged, &HandedIn::default(), self.withheld));
            }
        };
        let files = decision.files.as_deref().and_then(NamedFiles::parse);
        let files = files.unwrap_or(settings.build.files.clone());
        let build = &BuildOptions { files, ..settings.build.clone() };
        let entry = decision.entry.as_ref().map(Path::new);
        let settings = Settings { build, ..settings };
        let (judged, handed_in) = judge_work(self.judging, submission, &work, entry, settings)?;
        if let (Some(folder), Ok(report)) = (save_folder, &judged.report) {
            saving::save(folder, report)?;
        }
        Ok(Measured {
            json: self.judging.json(&judged),
            fingerprint: work.fingerprint.clone(),
            sources: work.sources(),
            ..measured::of(&judged, &handed_in, self.withheld)
        })
    }
}

fn has_a_failure(Record { measured, .. }: &Record) -> bool {
    measured.example.is_some() || measured.has_hazard
}
