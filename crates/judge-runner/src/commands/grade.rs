//! `firenet grade`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};
use clap::Args;
use firenet_judge::{Options, Submission};

use crate::judging::{Judging, JudgingArguments};
use crate::output::{Output, ReportKind};
use crate::render::grades::{CSV_START, FEEDBACK_START, Grades, feedback};
use crate::render::progress;
use crate::render::verdict::Judged;
use crate::saving::Save;
use crate::stop::{Outcome, Stop, print_finding, refuse};

/// For the sweep, and again for shrinking. It is enough for a compiled search to see every board,
/// and for forty submissions to be graded in five minutes.
const BUDGET: Duration = Duration::from_secs(6);

const CSV: ReportKind = ReportKind { name: "table of grades", extension: None, start: CSV_START };
const FEEDBACK: ReportKind =
    ReportKind { name: "feedback file", extension: None, start: FEEDBACK_START };

/// The longest name, in bytes, to which file systems let `.txt` be added.
const LONGEST_NAME: usize = 251;

#[derive(Args)]
pub struct Arguments {
    /// A folder with a file or a subfolder for each student
    folder: PathBuf,
    /// Write grades.csv and feedback/ into this folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Let submissions reach your files and the network
    #[arg(long)]
    no_isolate: bool,
    #[command(flatten)]
    judging: JudgingArguments,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let Arguments { folder, out, no_isolate, .. } = arguments;
    let paths = firenet_judge::roster(folder, out).map_err(anyhow::Error::new)?;
    if paths.is_empty() {
        refuse!("{} has no submissions", folder.display());
    } else if same_file::is_same_file(folder, out).unwrap_or(false) {
        refuse!("--out is the class's own folder, where grades would be taken for submissions");
    } else if !no_isolate {
        firenet_judge::check_isolation().map_err(|error| {
            anyhow!(
                "{error}; `--no-isolate` grades without it, so use it only on code that you trust"
            )
        })?;
    }
    let judging = Judging::new(&arguments.judging, paths.clone(), !no_isolate)?;
    let csv = Output::report(&out.join("grades.csv"), CSV, judging.inputs())?;
    let letters = paths
        .iter()
        .zip(1..)
        .map(|(path, row)| Output::report(&feedback_path(out, path, row), FEEDBACK, &[]));
    let letters = letters.collect::<Outcome<Vec<_>>>()?;
    let saves = Save::for_each(arguments.judging.save.as_deref(), paths.len(), judging.inputs())?;
    std::fs::create_dir_all(out.join("feedback"))
        .with_context(|| format!("cannot write {}", out.display()))?;

    let options = judging.options(Options {
        budget: BUDGET,
        shrink_time: BUDGET,
        ..Options::new(judging.format())
    });
    let scored = firenet_judge::scored_boards(options);
    let finished = judge_all(&judging, &paths, Options { scored: Some(&scored), ..options });
    let (rows, class): (Vec<_>, Vec<_>) = finished.into_iter().unzip();
    let grades = Grades::new(&class, scored.len());
    csv.write(|out| grades.write_csv(out))?;
    for (&row, judged) in rows.iter().zip(&class) {
        letters[row].write(|out| out.write_all(feedback(judged, scored.len()).as_bytes()))?;
        saves[row].as_ref().map(|save| save.write(judged)).transpose()?;
        judging.print_json(judged)?;
    }
    if judging.prints_text() {
        print_finding(&grades.summary(paths.len(), out))?;
    }
    let all_passed = judging.finish(&class)?;
    judging.goes_on()?;
    if all_passed { Ok(()) } else { Err(Stop::WRONG) }
}

/// Judges one submission on each job. Gives those that were finished, with their indices.
fn judge_all(
    judging: &Judging<'_>,
    paths: &[PathBuf],
    options: Options<'_>,
) -> Vec<(usize, Judged)> {
    let (bar, mut finished) = (progress::bar("grading", "", paths.len()), Vec::new());
    let judge = |(row, path): (usize, &PathBuf)| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let options = Options { jobs: NonZeroUsize::MIN, ..options };
        let judged = judging.judge(name, &Submission::Path(path.clone()), options, &|_| ());
        bar.inc(1);
        Some((row, judged.ok()?))
    };
    let paths = paths.iter().enumerate().take_while(|_| judging.goes_on().is_ok());
    let Ok(()) = firenet_solver::in_order(options.jobs, paths, judge, |judged| {
        finished.extend(judged);
        Ok::<_, std::convert::Infallible>(())
    });
    finished
}

fn feedback_path(out: &Path, submission: &Path, row: usize) -> PathBuf {
    let name = submission.file_name().filter(|name| name.len() <= LONGEST_NAME);
    let mut name = name.map_or_else(|| format!("row {row}").into(), ToOwned::to_owned);
    name.push(".txt");
    out.join("feedback").join(name)
}
