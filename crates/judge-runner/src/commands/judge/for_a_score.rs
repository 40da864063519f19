//! `judge` beside a `firenet.toml`: a student's work is judged as `grade` will judge it, and scored.

use firenet_classroom::scoring::Rule;
use firenet_classroom::work::Work;
use firenet_judge::options::Options;
use firenet_problem::scored::ScoredBoards;
use firenet_toolchains::building::Submission;
use firenet_toolchains::starter::Starter;

use crate::file_kinds::FileKinds;
use crate::judging::Judging;
use crate::render::audience::Audience;
use crate::render::verdict::{self, Judged};
use crate::render::verdict_json::with_score;
use crate::render::{download, message, no_score, progress, score};
use crate::report::HandedIn;
use crate::stages::Settings;
use crate::stop::{Stop, print_result};
use crate::whole_work::judge_work;

pub fn judge(judging: &Judging<'_>, submission: &Submission, rule: &Rule) -> Result<Judged, Stop> {
    let (judged, HandedIn { mut unread, .. }) = measure(judging, submission)?;
    unread.retain(|file| file.may_hold_work);
    if !unread.is_empty() {
        message::warning(&format!("not used: {}", download::unread(&unread)));
    }
    match &judged.report {
        Err(why) => message::error(&no_score::before_handing_in(why)),
        Ok(_) if judging.prints_text() => {
            let report = verdict::whole(&judged, Audience::Owner);
            let score = score::before_handing_in(judged.code(), judged.boards(), rule);
            print_result(&format!("{report}\n{score}"))?;
        }
        Ok(_) => {}
    }
    let score = judged.boards().map(|boards| rule.points_for(boards));
    judging.print_json(|| with_score(judging.json(&judged)?, score))?;
    Ok(judged)
}

fn measure(judging: &Judging<'_>, submission: &Submission) -> Result<(Judged, HandedIn), Stop> {
    let name = name(submission);
    let bar = progress::Bar::new(&name, "compiling", 1);
    let progress = &|progress| bar.show(progress);
    let scored = ScoredBoards::new(judging.format, judging.tests.as_deref());
    let usual = judging.settings(Options { progress, ..Options::new(judging.format) });
    let settings = Settings { scored: Some(&scored), ..usual };
    let Submission::Path(path) = submission else {
        return Ok((judging.judge(name, submission, settings, &|_| ())?, HandedIn::default()));
    };
    let starter = Starter::of(settings.build).map_err(anyhow::Error::new)?;
    match Work::at_path(path, &FileKinds { build: settings.build, starter: starter.as_ref() }) {
        Ok(work) => judge_work(judging, &name, &work, None, settings),
        Err(error) => Ok((Judged::without_a_verdict(name, error.into()), HandedIn::default())),
    }
}

/// The current folder goes by its own name.
fn name(submission: &Submission) -> String {
    let name = verdict::name(submission);
    let here = std::env::current_dir().unwrap_or_default();
    match here.file_name() {
        Some(own) if name == "." => own.to_string_lossy().into(),
        _ => name,
    }
}
