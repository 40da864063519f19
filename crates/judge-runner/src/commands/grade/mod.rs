//! `firenet grade`.

mod members;
mod migration;
mod own_files;
mod results;
mod store;
mod updating;

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use firenet_classroom::download::Download;
use firenet_classroom::gradebook::Gradebook;
use firenet_classroom::kinds::Kinds;
use firenet_classroom::layout::Layout;
use firenet_classroom::readings::the_only_reading;
use firenet_classroom::roster::{Roster, Student, WhyNotUsed};
use firenet_classroom::scoring::Rule;
use firenet_problem::audit::Strength;
use firenet_problem::hidden::HiddenTests;
use firenet_toolchains::options::{BuildOptions, Protection};
use firenet_toolchains::starter::Starter;

use crate::class::{Class, Standing};
use crate::file_kinds::FileKinds;
use crate::judging::{Judging, JudgingArguments};
use crate::options::points;
use crate::render::gradebook::Matched;
use crate::render::measured::{self, Withheld};
use crate::render::verdict_json::with_score;
use crate::render::{download, message, user_tests};
use crate::stop::{Stop, print_result, refuse};
use crate::stored_settings;
use own_files::{check_none_is_handed_out, entry_for_the_grades};
use results::{Results, Summary};
use store::Store;
use updating::Updating;

#[derive(Args)]
pub struct Arguments {
    /// A folder or an archive, with a file or a subfolder for each student; or a download from
    /// Canvas, Moodle, Blackboard or Brightspace
    #[arg(value_name = "FOLDER|ZIP")]
    class: PathBuf,
    /// How names say whose a file is: canvas, moodle, blackboard, brightspace, folder, or a pattern
    /// such as `lab_3_{id}_{file}` [default: the only one that fits]
    #[arg(long, value_name = "LAYOUT", value_parser = Layout::parse)]
    from: Option<Layout>,
    /// Keep the results in this folder. A later run judges only what has changed, and reads your decisions.csv there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The files that you handed out. An unchanged one is never taken for a student's program, and firenet.toml is read from here
    #[arg(long, value_name = "DIR")]
    pub starter: Option<PathBuf>,
    /// The score for AC [default: what the gradebook says, or 100 if there is none]
    #[arg(long, value_name = "N", value_parser = points)]
    points: Option<f64>,
    /// Write gradebook.csv: this export from Canvas or worksheet from Moodle, with the scores
    #[arg(long, value_name = "CSV")]
    gradebook: Option<PathBuf>,
    /// The heading of the gradebook's column to fill, if more than one could be meant
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Replace scores in the gradebook even if Firenet did not write them
    #[arg(long, requires = "gradebook")]
    replace_scores: bool,
    /// Let submissions reach your files and the network
    #[arg(long)]
    no_isolate: bool,
    #[command(flatten)]
    judging: JudgingArguments,
}

/// `declared` is the rule in the starter's `firenet.toml`, or the usual one.
pub fn run(arguments: &Arguments, declared: Rule) -> Result<(), Stop> {
    check_that_it_can_start(arguments)?;
    let gradebook_path = arguments.gradebook.clone().unwrap_or_default();
    let cannot_use = || format!("cannot use {}", gradebook_path.display());
    let read_gradebook = |path: &PathBuf| Gradebook::read(path, arguments.column.as_deref());
    let gradebook = arguments.gradebook.as_ref().map(read_gradebook);
    let gradebook = gradebook.transpose().with_context(cannot_use)?;
    let points = points_for_full_marks(arguments.points, gradebook.as_ref())?;

    let build = &BuildOptions {
        protection: if arguments.no_isolate { Protection::None } else { Protection::Isolation },
        starter: arguments.starter.clone(),
        ..arguments.judging.build_options()
    };
    let starter = Starter::of(build).map_err(anyhow::Error::new)?;
    let kinds = &FileKinds { build, starter: starter.as_ref() };
    let mut inputs = Vec::from_iter(arguments.gradebook.iter().chain(&arguments.starter).cloned());
    let mut teachers_own = inputs.clone();
    teachers_own.extend(entry_for_the_grades(&arguments.class, &arguments.out, kinds)?);
    let download = Download::open(&arguments.class, &teachers_own, kinds)?;
    let roster = &roster_of(&download, arguments, gradebook.as_ref(), kinds)?;
    let found = download::found(roster, gradebook.as_ref().map(Gradebook::heading));
    inputs.extend(arguments.class.is_file().then(|| arguments.class.clone()));
    let judging = &Judging::new(&arguments.judging, inputs, &download.paths(), build.clone())?;
    let save_folders = &judging.save_folders(roster.students.len())?;

    let mut store = Store::open(&arguments.out)?;
    let download = &arguments.class.canonicalize().unwrap_or(arguments.class.clone());
    let origin = |student: &Student<'_>| roster.origin(student, download, kinds);
    let members = members::of(&store, roster, &origin, points)?;
    let settings = stored_settings::of(judging);
    let mut class = Class { members, rule: Rule { points, ..declared }, settings };
    let matched = |book| Matched::new(book, &class, arguments.replace_scores);
    let gradebook = gradebook.map(matched).transpose().with_context(cannot_use)?;
    store.begin()?;
    let results = Results::claim(&arguments.out, &class, gradebook.is_some(), &judging.inputs)?;
    store.start_decisions()?;

    tell(judging, &found)?;
    if let Some(tests) = judging.tests.as_deref() {
        let so = "A wrong program may get full marks";
        user_tests::warn_if_weak(&Strength::of(tests, judging.format), so);
    }
    let withheld = &Withheld {
        tests: judging.tests.as_deref().map(|tests| HiddenTests::new(judging.format, tests)),
        folders: [&arguments.class].into_iter().chain(&arguments.starter).cloned().collect(),
    };
    let store = &store;
    Updating { judging, roster, download, kinds, withheld, store, save_folders }
        .update_all(&mut class)?;
    if let Some(book) = &gradebook {
        book.add_lateness(&mut class);
    }
    // Even a record that was not judged may have a new decision, origin or lateness.
    for member in class.members.iter().filter(|it| it.standing != Standing::NotReached) {
        store.save(&member.record)?;
    }
    let summary = results.write(&class, roster, gradebook.as_ref())?;
    report(judging, &class, &summary)
}

fn report(judging: &Judging<'_>, class: &Class, summary: &Summary) -> Result<(), Stop> {
    for member in class.in_download() {
        let score = class.grade(member).score;
        judging.print_json(|| with_score(member.record.measured.json.clone()?, score))?;
    }
    if judging.prints_text() {
        print_result(&format!("\n{}", summary.results))?;
    }
    for remark in &summary.remarks {
        tell(judging, &format!("\n{remark}"))?;
    }
    let case = |member| measured::junit_case(member, judging.is_strict());
    judging.conclude(&Vec::from_iter(class.in_download().map(|it| case(&it.record))))
}

/// For a paragraph that the teacher must see, even if standard output is for a program.
fn tell(judging: &Judging<'_>, paragraph: &str) -> Result<(), Stop> {
    if judging.prints_text() {
        return print_result(paragraph);
    }
    message::note(&Vec::from_iter(paragraph.trim().lines().map(str::trim)).join(" "));
    Ok(())
}

fn roster_of<'a>(
    download: &'a Download,
    arguments: &Arguments,
    gradebook: Option<&Gradebook>,
    kinds: &dyn Kinds,
) -> Result<Roster<'a>, Stop> {
    let class = arguments.class.display();
    let roster = match arguments.from.clone() {
        Some(layout) => Roster::new(download, layout, gradebook),
        None => the_only_reading(download, gradebook, kinds).map_err(|readings| {
            message::error_and_list(
                &format!("it is not clear whose files are whose in {class}; say it with `--from`"),
                &download::readings(&readings, &arguments.class),
            );
            Stop::NOT_DONE
        })?,
    };
    if roster.students.is_empty() {
        match roster.not_used.iter().find(|file| file.why == WhyNotUsed::DoesNotFit) {
            Some(file) => refuse!("`--from` fits no file of {class}, such as {}", file.entry.name),
            None => refuse!("{class} has no submissions"),
        }
    }
    Ok(roster)
}

fn check_that_it_can_start(arguments: &Arguments) -> Result<(), Stop> {
    if let Some(starter) = &arguments.starter {
        let private = [&arguments.class, &arguments.out].into_iter();
        let private = private.chain(&arguments.gradebook).chain(&arguments.judging.save);
        check_none_is_handed_out(starter, private)?;
    }
    let Err(error) = firenet_sandbox::execute::check_isolation() else { return Ok(()) };
    if !arguments.no_isolate {
        refuse!(
            "{}. Or give `--no-isolate`, if you trust these programs with your files and your network",
            error
        );
    }
    message::note(
        "this system has no isolation, so the programs can reach your files; the verdicts stand",
    );
    Ok(())
}

fn points_for_full_marks(asked_for: Option<f64>, book: Option<&Gradebook>) -> Result<f64, Stop> {
    let Some(book) = book else { return Ok(asked_for.unwrap_or(Rule::USUAL.points)) };
    let Some(points) = asked_for.or(book.points()) else {
        refuse!(
            "the gradebook has no clear number above 0 as this assignment's `Points Possible` or \
             `Maximum Grade`; give the score for AC with `--points`"
        );
    };
    if let Some(stated) = book.points().filter(|&stated| stated != points) {
        message::warning(&format!(
            "scores are out of {points} points, as you declared, but the gradebook's column is out of {stated}"
        ));
    }
    Ok(points)
}
