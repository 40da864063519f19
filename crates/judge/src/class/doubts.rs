//! Rejections that may not be the student's fault, and so must not be given a score.

use crate::error::Error;
use crate::explain::{Outcome, Report};
use crate::language::{BuildOptions, Hint, Submission, check_entry_is_clear};

/// What a compiler says if the machine fails it, or if it was given two versions of one file.
const NOT_ABOUT_THE_CODE: [&str; 6] = [
    "No space left on device",
    "Disk quota exceeded",
    "Cannot allocate memory",
    "internal compiler error",
    "multiple definition",
    "duplicate class",
];

pub fn rule_out_doubts(
    submission: &Submission,
    report: &Report,
    options: &BuildOptions,
) -> Result<(), Error> {
    if let (Submission::Path(path), false) = (submission, report.passes(false)) {
        check_entry_is_clear(path, options)?;
    }
    let Outcome::CompileError { compiler_output } = &report.outcome else { return Ok(()) };
    let output = String::from_utf8_lossy(compiler_output);
    let is_not_about_the_code = |line: &&str| NOT_ABOUT_THE_CODE.iter().any(|it| line.contains(it));
    let line = match output.lines().find(is_not_about_the_code) {
        Some(line) => line,
        None if report.hints.iter().any(is_about_the_setting) => {
            output.lines().find(|line| line.contains("error")).unwrap_or_default()
        }
        None => return Ok(()),
    };
    Err(Error::DoubtfulRefusal { line: line.trim().to_owned() })
}

/// Whether the same source might compile with other files, flags or libraries.
fn is_about_the_setting(hint: &Hint) -> bool {
    matches!(
        hint,
        Hint::MissingHeader(_)
            | Hint::MissingCrate(_)
            | Hint::CratesNotFetched
            | Hint::MissingSource
            | Hint::UnclearDefinition(_)
            | Hint::CompilerStopped(_)
    )
}
