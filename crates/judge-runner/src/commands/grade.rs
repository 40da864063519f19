//! `firenet grade`.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use firenet_judge::{Cancel, Options, Submission};

use crate::judging::{Judging, JudgingArguments};
use crate::own_folder::OwnFolder;
use crate::render::grades::{Grades, feedback};
use crate::render::verdict::Judged;
use crate::render::{causes, progress};
use crate::saving;
use crate::stop::{Outcome, print_finding, refuse};

/// For the sweep, and again for shrinking. It is enough for most compiled searches to see every
/// board, and keeps forty submissions well under five minutes.
const BUDGET: Duration = Duration::from_secs(6);

const CSV: &str = "grades.csv";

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
    let paths = firenet_judge::roster(folder, out)?;
    if paths.is_empty() {
        refuse!("{} has no submissions", folder.display());
    } else if same_file::is_same_file(folder, out).unwrap_or(false) {
        refuse!("--out is the class's own folder, where grades would be taken for submissions");
    } else if !no_isolate && let Err(error) = firenet_judge::check_isolation() {
        refuse!(
            "{}; `--no-isolate` grades without it, so use it only on code that you trust",
            causes::error(&error)
        );
    }
    let judging = Judging::new(&arguments.judging, paths.clone(), !no_isolate)?;
    let letters: Vec<_> =
        paths.iter().zip(1..).map(|(path, row)| feedback_path(path, row)).collect();
    let out =
        OwnFolder::claim(out.clone(), &[&letters[..], &[CSV.into()]].concat(), judging.inputs())?;
    let saves = saving::folders(arguments.judging.save.as_deref(), paths.len(), judging.inputs())?;
    // Finds out before the work whether the folder can be written.
    out.write(&[] as &[(&str, Option<&[u8]>)])?;

    let options = judging.options(Options {
        budget: BUDGET,
        shrink_time: BUDGET,
        ..Options::new(judging.format())
    });
    let scored = firenet_judge::scored_boards(options);
    let finished = judge_all(&judging, &paths, Options { scored: Some(&scored), ..options });
    let (rows, class): (Vec<_>, Vec<_>) = finished.into_iter().unzip();
    let grades = Grades::new(&class);
    let letter =
        |(&row, judged): (&usize, _)| (letters[row].clone(), Some(feedback(judged).into()));
    let csv = (PathBuf::from(CSV), Some(grades.csv()?));
    out.write(&Vec::from_iter([csv].into_iter().chain(rows.iter().zip(&class).map(letter))))?;
    for (&row, judged) in rows.iter().zip(&class) {
        if let (Some(folder), Ok(report)) = (&saves[row], &judged.report) {
            saving::save(folder, report)?;
        }
        judging.print_json(judged)?;
    }
    if judging.prints_text() {
        print_finding(&grades.summary(paths.len(), &out.path))?;
    }
    judging.write_junit(&class)?;
    judging.goes_on()?;
    judging.status(&class)
}

/// Judges one submission on each job. Gives those that were finished, with their indices.
fn judge_all(
    judging: &Judging<'_>,
    paths: &[PathBuf],
    options: Options<'_>,
) -> Vec<(usize, Judged)> {
    let bar = progress::bar("grading", "", paths.len());
    let mut finished = Vec::new();
    let judge = |(row, path): (usize, &PathBuf), _: Cancel<'_>| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let options = Options { jobs: NonZeroUsize::MIN, ..options };
        let judged = judging.judge(name, &Submission::Path(path.clone()), options, &|_| ());
        bar.inc(1);
        Some((row, judged.ok()?))
    };
    let paths = paths.iter().enumerate().take_while(|_| judging.goes_on().is_ok());
    let ControlFlow::Continue(()) = firenet_judge::in_order(options.jobs, paths, judge, |judged| {
        finished.extend(judged);
        ControlFlow::<std::convert::Infallible>::Continue(())
    });
    finished
}

fn feedback_path(submission: &Path, row: usize) -> PathBuf {
    let name = submission.file_name().filter(|name| name.len() <= LONGEST_NAME);
    let mut name = name.map_or_else(|| format!("row {row}").into(), ToOwned::to_owned);
    name.push(".txt");
    Path::new("feedback").join(name)
}
