//! `firenet grade`.

mod class;
mod results;

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use firenet_classroom::gradebook::Gradebook;
use firenet_classroom::roster::{IsSource, Roster};
use firenet_problem::audit::Strength;
use firenet_problem::hidden::HiddenTests;
use firenet_toolchains::kinds::is_source;
use firenet_toolchains::options::Protection;
use walkdir::WalkDir;

use crate::judging::{Judging, JudgingArguments};
use crate::render::feedback::Withheld;
use crate::render::{message, user_tests};
use crate::stop::{Stop, print_result, refuse};
use crate::{own_folder, saving};
use results::Results;

const USUAL_POINTS: f64 = 100.0;

#[derive(Args)]
pub struct Arguments {
    /// A folder or a zip file, with a file or a subfolder for each student; or a download from
    /// Canvas or Moodle
    #[arg(value_name = "FOLDER|ZIP")]
    class: PathBuf,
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
    /// The gradebook's column to fill, if it has several assignments
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Let submissions reach your files and the network
    #[arg(long)]
    no_isolate: bool,
    #[command(flatten)]
    judging: JudgingArguments,
}

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    check_that_it_can_start(arguments)?;
    let read_gradebook = |path: &PathBuf| {
        let read = Gradebook::read(path, arguments.column.as_deref());
        read.with_context(|| format!("cannot use {}", path.display()))
    };
    let gradebook = arguments.gradebook.as_ref().map(read_gradebook).transpose()?;
    let points = points_for_full_marks(arguments.points, gradebook.as_ref())?;
    let mut inputs = Vec::from_iter(arguments.gradebook.iter().chain(&arguments.starter).cloned());
    let mut teachers_own = inputs.clone();
    let build = arguments.judging.build_options();
    let is_source = |path: &Path| is_source(path, &build);
    teachers_own.extend(entry_for_the_grades(&arguments.class, &arguments.out, &is_source)?);
    inputs.extend(arguments.class.is_file().then(|| arguments.class.clone()));

    let roster = Roster::open(&arguments.class, &teachers_own, &is_source)?;
    if roster.students.is_empty() {
        refuse!("{} has no submissions", arguments.class.display());
    }
    inputs.extend(roster.paths());
    let protection = if arguments.no_isolate { Protection::None } else { Protection::Isolation };
    let judging = Judging::new(&arguments.judging, inputs, protection)?;
    let save_folders = judging.save_folders(roster.students.len())?;
    let _lock = own_folder::lock(&arguments.out)?;
    let results = Results::claim(&arguments.out, &roster, gradebook, points, &judging.inputs)?;

    if let Some(tests) = judging.tests.as_deref() {
        let so = "A wrong program may get full marks";
        user_tests::warn_if_weak(&Strength::of(tests, judging.format), so);
    }

    let finished = class::judge_all(&judging, &roster, arguments.starter.as_deref());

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
        print_result(&summary.text)?;
    } else {
        summary.remarks.iter().for_each(|remark| message::note(&remark.replace('\n', " ")));
    }
    judging.write_junit(&finished.class)?;
    judging.interrupt.check()?;
    judging.status(&finished.class)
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
    is_source: IsSource<'_>,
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
        !firenet_classroom::roster::is_work(file, is_source)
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
