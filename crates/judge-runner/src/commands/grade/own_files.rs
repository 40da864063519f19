//! Keeping the folder of results apart from the students' work.

use std::path::{Path, PathBuf};

use firenet_classroom::archive::is_archive;
use firenet_classroom::kinds::Kinds;
use walkdir::WalkDir;

use super::results::FEEDBACK_ZIP;
use crate::own_folder;
use crate::stop::{Stop, refuse};

/// The entry of the class's folder that `out` is or lies in, if there is one. It gets no row, so it
/// must not be a student's.
pub fn entry_for_the_grades(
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
            && (!is_archive(file) || file.ends_with(FEEDBACK_ZIP))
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
