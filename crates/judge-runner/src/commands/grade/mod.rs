//! `firenet grade`.

mod class;
mod results;
mod student;

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use firenet_classroom::archive::is_archive;
use firenet_classroom::download::Download;
use firenet_classroom::gradebook::Gradebook;
use firenet_classroom::kinds::Kinds;
use firenet_classroom::layout::Layout;
use firenet_classroom::readings::the_only_reading;
use firenet_classroom::roster::{Roster, WhyNotUsed};
use firenet_problem::audit::Strength;
use firenet_problem::hidden::HiddenTests;
use firenet_toolchains::options::Protection;
use firenet_toolchains::starter::Starter;
use walkdir::WalkDir;

use crate::file_kinds::FileKinds;
use crate::judging::{Judging, JudgingArguments};
use crate::render::feedback::Withheld;
use crate::render::gradebook::Matched;
use crate::render::{download, message, user_tests};
use crate::stop::{Stop, print_result, refuse};
use crate::{own_folder, saving};
use results::Results;

const USUAL_POINTS: f64 = 100.0;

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
    /// Write grades.csv and feedback/ into this folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The files that you handed out. An unchanged one is never taken for a student's program
    #[arg(long, value_name = "DIR")]
    starter: Option<PathBuf>,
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

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    check_that_it_can_start(arguments)?;
    let gradebook_path = arguments.gradebook.clone().unwrap_or_default();
    let cannot_use = || format!("cannot use {}", gradebook_path.display());
    let read_gradebook = |path: &PathBuf| Gradebook::read(path, arguments.column.as_deref());
    let gradebook = arguments.gradebook.as_ref().map(read_gradebook);
    let gradebook = gradebook.transpose().with_context(cannot_use)?;
    let points = points_for_full_marks(arguments.points, gradebook.as_ref())?;

    let build = &arguments.judging.build_options();
    let starter = arguments.starter.as_ref().map(|folder| Starter::read(folder, build));
    let starter = starter.transpose().map_err(anyhow::Error::new)?;
    let kinds = FileKinds { build, starter: starter.as_ref() };
    let mut inputs = Vec::from_iter(arguments.gradebook.iter().chain(&arguments.starter).cloned());
    let mut teachers_own = inputs.clone();
    teachers_own.extend(entry_for_the_grades(&arguments.class, &arguments.out, &kinds)?);
    let download = Download::open(&arguments.class, &teachers_own, &kinds)?;
    let roster = roster_of(&download, arguments, gradebook.as_ref(), &kinds)?;
    let found = download::found(&roster, gradebook.as_ref().map(Gradebook::heading));
    let matched = |book| Matched::new(book, &roster, arguments.replace_scores);
    let gradebook = gradebook.map(matched).transpose().with_context(cannot_use)?;

    inputs.extend(arguments.class.is_file().then(|| arguments.class.clone()));
    let protection = if arguments.no_isolate { Protection::None } else { Protection::Isolation };
    let judging = Judging::new(&arguments.judging, inputs, &download.paths(), protection)?;
    let save_folders = judging.save_folders(roster.students.len())?;
    let _lock = own_folder::lock(&arguments.out)?;
    let results = Results::claim(&arguments.out, &roster, gradebook, points, &judging.inputs)?;

    tell(&judging, &found)?;
    if let Some(tests) = judging.tests.as_deref() {
        let so = "A wrong program may get full marks";
        user_tests::warn_if_weak(&Strength::of(tests, judging.format), so);
    }

    let finished = class::judge_all(&judging, &roster, arguments.starter.as_deref(), &kinds);

    let withheld = Withheld {
        tests: judging.tests.as_deref().map(|tests| HiddenTests::new(judging.format, tests)),
        folders: [&arguments.class].into_iter().chain(&arguments.starter).cloned().collect(),
    };
    let summary = results.write(&finished, &withheld)?;
    for (&index, judged) in finished.indices.iter().zip(&finished.class) {
        if let Some(folder) = save_folders.get(index)
            && let Ok(report) = &judged.report
        {
            saving::save(folder, report)?;
        }
        judging.print_json(judged)?;
    }
    if judging.prints_text() {
        print_result(&format!("\n{}", summary.results))?;
    }
    for remark in &summary.remarks {
        tell(&judging, &format!("\n{remark}"))?;
    }
    judging.write_junit(&finished.class)?;
    judging.interrupt.check()?;
    judging.status(&finished.class)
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
        starter.read_dir().with_context(|| format!("cannot read {}", starter.display()))?;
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
    let Some(book) = book else { return Ok(asked_for.unwrap_or(USUAL_POINTS)) };
    let Some(points) = asked_for.or(book.points()) else {
        refuse!(
            "the gradebook has no clear number above 0 as this assignment's `Points Possible` or \
             `Maximum Grade`; give the score for AC with `--points`"
        );
    };
    if let Some(stated) = book.points().filter(|&stated| stated != points) {
        message::warning(&format!(
            "scores are out of --points {points}, but the gradebook's column is out of {stated}"
        ));
    }
    Ok(points)
}

/// The entry of the class's folder that `out` is or lies in, if there is one. It gets no row, so it
/// must not be a student's.
fn entry_for_the_grades(
    class: &Path,
    out: &Path,
    kinds: &dyn Kinds,
) -> Result<Option<PathBuf>, Stop> {
    let existing = std::path::absolute(out)?.ancestors().find_map(|it| it.canonicalize().ok());
    let Some((class, existing)) = class.canonicalize().ok().zip(existing) else { return Ok(None) };
    if existing == class && out.exists() {
        refuse!("--out is the class's own folder, where grades would be taken for submissions");
    }
    let Some(entry) = existing.ancestors().find(|folder| folder.parent() == Some(&class)) else {
        return Ok(None);
    };
    let is_from_grading = |file: &Path| {
        !kinds.is_code(file)
            && !is_archive(file)
            && file.ancestors().take_while(|it| it.starts_with(entry)).any(own_folder::is_own)
    };
    let mut found = WalkDir::new(entry).into_iter().flatten();
    if let Some(file) = found.find(|it| it.file_type().is_file() && !is_from_grading(it.path())) {
        refuse!(
            "--out is in a student's folder, which holds {}; choose one outside the class",
            file.path().display()
        );
    }
    Ok(Some(entry.into()))
}

fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.parse().ok().filter(|points| (1.0..=1e6).contains(points));
    points.ok_or("expected a number from 1 to 1000000")
}
