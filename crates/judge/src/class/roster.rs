//! The submissions in a class's folder.

use std::path::{Path, PathBuf};

use crate::error::Error;

/// What systems and archivers leave in a folder, beside macOS's `._NAME` for each file.
const LITTER: [&str; 5] = [".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini", ".git"];

/// Each file and subfolder, by name, but for litter and the folder that the grades go to.
pub fn roster(folder: &Path, grades: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(Error::reading(folder))?;
    let grades = grades.canonicalize().ok();
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let holds_grades = |grades: &PathBuf| path.canonicalize().is_ok_and(|path| *grades == path);
        !LITTER.contains(&&*name)
            && !name.starts_with("._")
            && !grades.as_ref().is_some_and(holds_grades)
    });
    paths.sort_by_cached_key(|path| (path.to_string_lossy().to_lowercase(), path.clone()));
    Ok(paths)
}
