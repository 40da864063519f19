//! `firenet judge`.

mod for_a_score;

use std::cell::Cell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use firenet_classroom::archive::is_archive;
use firenet_classroom::scoring::Rule;
use firenet_classroom::work::{SETTINGS_FILE, Work};
use firenet_judge::options::Options;
use firenet_toolchains::building::Submission;
use firenet_toolchains::kinds::is_source;
use firenet_toolchains::options::{BuildOptions, Protection};

use crate::assignment::COPY_OF_STARTER;
use crate::file_kinds::FileKinds;
use crate::judging::{Judging, JudgingArguments};
use crate::own_folder::OwnFolder;
use crate::render::audience::Audience;
use crate::render::verdict::{self, Judged};
use crate::render::{download, explanation, message, progress};
use crate::report::Report;
use crate::saving;
use crate::stages::Settings;
use crate::stop::{Stop, print_result, refuse};

#[derive(Args)]
pub struct Arguments {
    /// Source in C, C++, Rust, Python, Java, JavaScript, Go or Pascal, a folder or an archive of it, or an executable [default: this folder, if it has a firenet.toml]
    #[arg(value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    #[command(flatten)]
    judging: JudgingArguments,
    /// Hide your files from the submission too, and confine an executable or a command
    #[arg(long)]
    isolate: bool,
    /// Let source, and its build, change your files, use the network and signal other processes
    #[arg(long, conflicts_with = "isolate")]
    no_isolate: bool,
    /// A command to judge, with its arguments
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl Arguments {
    fn submissions(&self) -> Vec<Submission> {
        let mut all: Vec<_> = self.submissions.iter().cloned().map(Submission::Path).collect();
        if let [executable, arguments @ ..] = &self.command[..] {
            all.push(Submission::Command {
                executable: executable.clone(),
                arguments: arguments.into(),
            });
        }
        if all.is_empty() { vec![Submission::Path(".".into())] } else { all }
    }

    /// An assignment is judged as `grade` will judge it, as far as this system can.
    fn build_options(&self, is_an_assignment: bool) -> BuildOptions {
        let can_isolate = || firenet_sandbox::execute::check_isolation().is_ok();
        let protection = if self.no_isolate {
            Protection::None
        } else if self.isolate || (is_an_assignment && self.command.is_empty() && can_isolate()) {
            Protection::Isolation
        } else {
            Protection::Guard
        };
        BuildOptions {
            protection,
            starter: Some(COPY_OF_STARTER.into())
                .filter(|it: &PathBuf| is_an_assignment && it.is_dir()),
            may_be_a_strangers: is_an_assignment,
            ..self.judging.build_options()
        }
    }

    /// Any word of a command may name a file.
    fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = self.submissions.clone();
        inputs.extend(self.command.iter().map(PathBuf::from));
        inputs
    }
}

/// `rule` is that of the `firenet.toml` in the current folder, if there is one.
pub fn run(arguments: &Arguments, rule: Option<Rule>) -> Result<(), Stop> {
    if rule.is_none() && arguments.inputs().is_empty() {
        refuse!("name a SUBMISSION to judge, or run this in a folder that has a {SETTINGS_FILE}");
    }
    let build = arguments.build_options(rule.is_some());
    let submissions = arguments.submissions();
    let judging = Judging::new(&arguments.judging, arguments.inputs(), &[], build.clone())?;
    say_if_there_is_no_guard(&submissions, &build);
    let save_folders = judging.save_folders(submissions.len())?;
    // One submission's report is printed as it comes. Those of several follow a table at the end.
    let prints_at_once = judging.prints_text() && (submissions.len() == 1 || rule.is_some());
    let mut all = Vec::new();
    for (index, submission) in submissions.iter().enumerate() {
        let judged = match &rule {
            Some(rule) => for_a_score::judge(&judging, submission, rule)?,
            None => judge(&judging, submission, prints_at_once)?,
        };
        if let Some(folder) = save_folders.get(index) {
            save(&judged, folder)?;
        }
        all.push(judged);
    }
    if judging.prints_text() && !prints_at_once {
        print_result(&verdict::several(&all))?;
    }
    let cases = all.iter().map(|judged| verdict::junit_case(judged, judging.is_strict()));
    match judging.conclude(&Vec::from_iter(cases)) {
        Err(Stop::Status(1)) if all.iter().any(|it| it.report.is_err()) => Err(Stop::NOT_DONE),
        concluded => concluded,
    }
}

fn say_if_there_is_no_guard(submissions: &[Submission], build: &BuildOptions) {
    let holds_source = |submission: &Submission| match submission {
        Submission::Path(path) => path.is_dir() || is_archive(path) || is_source(path, build),
        Submission::Command { .. } => false,
    };
    if build.protection == Protection::Guard
        && submissions.iter().any(holds_source)
        && firenet_sandbox::execute::check_isolation().is_err()
    {
        message::note("this system cannot confine a submission, so it runs with all your rights");
    }
}

fn judge(
    judging: &Judging<'_>,
    submission: &Submission,
    prints_at_once: bool,
) -> Result<Judged, Stop> {
    let name = verdict::name(submission);
    let bar = progress::Bar::new(&name, "compiling", 1);
    let progress = &|progress| bar.show(progress);
    let settings = judging.settings(Options { progress, ..Options::new(judging.format) });
    // The verdict is printed while the judge is still at work, so an error has to wait here.
    let verdict_printed = Cell::new(Ok(()));
    let print_verdict = |report: &Report| {
        if prints_at_once {
            let text = verdict::first_part(&name, report, Audience::Owner);
            verdict_printed.set(bar.suspend(|| print_result(&text)));
        }
    };
    let judged = match submission {
        Submission::Path(path) if path.is_file() && is_archive(path) => {
            judge_archive(judging, path, settings, &print_verdict, &bar)?
        }
        _ => judging.judge(name.clone(), submission, settings, &print_verdict)?,
    };
    drop(bar);
    match &judged.report {
        Err(error) => message::error(&error.to_string()),
        Ok(report) if prints_at_once => {
            verdict_printed.into_inner()?;
            print_result(&explanation::all(report, Audience::Owner))?;
        }
        Ok(_) => {}
    }
    judging.print_json(|| judging.json(&judged))?;
    Ok(judged)
}

fn judge_archive(
    judging: &Judging<'_>,
    path: &Path,
    settings: Settings<'_>,
    on_verdict: &dyn Fn(&Report),
    bar: &progress::Bar,
) -> Result<Judged, Stop> {
    let name = path.display().to_string();
    let work = match Work::of_archive(path, &FileKinds { build: settings.build, starter: None }) {
        Ok(work) => work,
        Err(error) => return Ok(Judged::without_a_verdict(name, error.into())),
    };
    if work.unread.iter().any(|file| file.may_hold_work) {
        bar.suspend(|| message::warning(&format!("not used: {}", download::unread(&work.unread))));
    }
    let temporary_folder = work.temporary_folder();
    let build = &BuildOptions { temporary_folder, ..settings.build.clone() };
    let submission = Submission::Path(work.path.clone());
    judging.judge(name, &submission, Settings { build, ..settings }, on_verdict)
}

fn save(judged: &Judged, folder: &OwnFolder) -> Result<(), Stop> {
    let Ok(report) = &judged.report else { return Ok(()) };
    saving::save(folder, report)?;
    if report.test_to_show().is_some() {
        message::note(&format!(
            "saved the failure of {} in {}",
            judged.name,
            folder.path.display()
        ));
    }
    Ok(())
}
