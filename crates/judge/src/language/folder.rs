//! Which of a folder's sources are compiled: the entry alone, and if it needs more, all of them.
//!
//! Nothing between the two is tried. A file that does not compile may be the newer version of one
//! that does, and nothing in them says which is meant.

use super::definition::Language;
use super::pattern::pattern;
use super::program::Build;
use super::remarks::{Hint, Refusal};
use super::source::Sources;
use crate::error::Error;
use crate::process::Cancel;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compiling {
    EntryAlone,
    WholeFolder,
}

pub fn build(
    language: &Language,
    sources: &Sources,
    cancel: Cancel<'_>,
    build: impl Fn(Compiling) -> Result<Build, Error>,
) -> Result<Build, Error> {
    let others = (language.other_sources)(sources);
    let alone = match build(Compiling::EntryAlone)? {
        only if others.is_empty() => return Ok(only),
        Build::Refused(refusal) => refusal,
        Build::Ready(alone) => {
            if let Some(needs_others) = language.needs_others
                && let Build::Ready(whole) = build(Compiling::WholeFolder)?
                && needs_others(&alone, &whole, cancel)
            {
                return Ok(Build::Ready(whole));
            }
            return Ok(Build::Ready(alone));
        }
    };
    let mut whole = match build(Compiling::WholeFolder)? {
        Build::Refused(refusal) => refusal,
        ready => return Ok(ready),
    };
    let errors_of_whole = errors_on_lines(&whole);
    let (lasting, mended): (Vec<_>, Vec<_>) =
        errors_on_lines(&alone).into_iter().partition(|error| errors_of_whole.contains(error));
    if lasting.is_empty() {
        // Another choice of files might compile, if there is any.
        if sources.files[1..].iter().filter(|file| file.is_source()).count() > 1 {
            let compiled = [sources.entry()].into_iter().chain(others);
            whole.hints.push(Hint::BuiltTogether(compiled.map(|file| file.name()).collect()));
        }
    } else if mended.is_empty() {
        // The other files mend nothing, and their own errors would only confuse.
        return Ok(Build::Refused(alone));
    }
    Ok(Build::Refused(whole))
}

/// A linker's errors are on no line.
fn errors_on_lines(refusal: &Refusal) -> Vec<String> {
    let output = String::from_utf8_lossy(&refusal.compiler_output);
    let errors = output.lines().filter(|line| pattern!(r"^\S.*:\d+: \S").is_match(line));
    errors.map(String::from).collect()
}
