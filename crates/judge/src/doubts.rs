//! Rejections that may not be the student's fault, and so must not be given a score.

use firenet_text::regex;

use crate::error::ToolchainError;
use crate::explain::{Outcome, Report};
use crate::language::{BuildOptions, Hint, Submission, check_entry_is_clear};

pub fn rule_out_doubts(
    submission: &Submission,
    report: &Report,
    options: &BuildOptions,
) -> Result<(), ToolchainError> {
    if let (Submission::Path(path), false) = (submission, report.passes(false)) {
        check_entry_is_clear(path, options)?;
    }
    if report.hints.contains(&Hint::MayHaveBeenDenied) {
        return Err(ToolchainError::MayHaveBeenDenied);
    }
    match &report.outcome {
        Outcome::CompileError { compiler_output }
            if report.hints.iter().any(is_about_the_setting) =>
        {
            let output = String::from_utf8_lossy(compiler_output);
            let complaint = regex!("error|undefined|multiple");
            let line = output.lines().find(|line| complaint.is_match(line)).unwrap_or_default();
            let files = report.hints.iter().find_map(|hint| match hint {
                Hint::BuiltTogether(files) => Some(files.clone()),
                _ => None,
            });
            let line = line.trim().into();
            Err(match files {
                Some(files) => ToolchainError::MayCompileApart { line, files },
                None => ToolchainError::MayCompileElsewhere { line },
            })
        }
        _ => Ok(()),
    }
}

/// Whether the same source might compile with other files, flags or libraries.
fn is_about_the_setting(hint: &Hint) -> bool {
    matches!(
        hint,
        Hint::MissingHeader(_)
            | Hint::MissingCrate(_)
            | Hint::CratesNotFetched
            | Hint::MissingSource
            | Hint::BuiltTogether(_)
            | Hint::UnknownEncoding(_)
            | Hint::CompilerStopped(_)
    )
}
