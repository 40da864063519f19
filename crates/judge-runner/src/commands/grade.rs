//! `firenet grade`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::anyhow;
use clap::Args;
use firenet_judge::{Options, Submission};

use crate::judging::{Judging, JudgingArguments};
use crate::own_folder::OwnFolder;
use crate::render::grades::{Grades, feedback};
use crate::render::progress;
use crate::render::verdict::Judged;
use crate::saving;
use crate::stop::{Outcome, Stop, print_finding, refuse};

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
    let grades = Grades::new(&class, scored.len());
    let letter = |(&row, judged): (&usize, _)| {
        (letters[row].clone(), Some(feedback(judged, scored.len()).into()))
    };
    let csv = (PathBuf::from(CSV), Some(grades.csv()?));
    out.write(&Vec::from_iter([csv].into_iter().chain(rows.iter().zip(&class).map(letter))))?;
    for (&row, judged) in rows.iter().zip(&class) {
        saves[row].as_ref().map(|folder| saving::save(folder, judged)).transpose()?;
        judging.print_json(judged)?;
    }
    if judging.prints_text() {
        print_finding(&grades.summary(paths.len(), &out.path))?;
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

fn feedback_path(submission: &Path, row: usize) -> PathBuf {
    let name = submission.file_name().filter(|name| name.len() <= LONGEST_NAME);
    let mut name = name.map_or_else(|| format!("row {row}").into(), ToOwned::to_owned);
    name.push(".txt");
    Path::new("feedback").join(name)
}
