//! Keeping the teacher's own files apart from the students'.

use std::path::{Path, PathBuf};

use anyhow::Context;
use firenet_classroom::archive::is_archive;
use firenet_classroom::kinds::Kinds;
use walkdir::WalkDir;

use super::results::FEEDBACK_ZIP;
use crate::own_folder;
use crate::stop::{Stop, refuse};

/// Every program can read the starter's files, so none of the `private` paths may be among them.
pub fn check_none_is_handed_out<'a>(
    starter: &Path,
    mut private: impl Iterator<Item = &'a PathBuf>,
) -> Result<(), Stop> {
    let cannot_read = || format!("cannot read {}", starter.display());
    starter.read_dir().with_context(cannot_read)?;
    let whole = starter.canonicalize().with_context(cannot_read)?;
    match private.find(|path| existing_part(path).is_some_and(|it| it.starts_with(&whole))) {
        Some(path) => refuse!(
            "{} is within the starter, whose files every student's program can read; keep it outside",
            path.display()
        ),
        None => Ok(()),
    }
}

/// The whole path, as far as it exists yet.
fn existing_part(path: &Path) -> Option<PathBuf> {
    std::path::absolute(path).ok()?.ancestors().find_map(|it| it.canonicalize().ok())
}

/// The entry of the class's folder that `out` is or lies in, if there is one. It gets no row, so it
/// must not be a student's.
pub fn entry_for_the_grades(
    class: &Path,
    out: &Path,
    kinds: &dyn Kinds,
) -> Result<Option<PathBuf>, Stop> {
    let Some((class, existing)) = class.canonicalize().ok().zip(existing_part(out)) else {
        return Ok(None);
    };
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
