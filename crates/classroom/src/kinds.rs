//! What a file is, as far as a class is concerned.

use std::path::{Path, PathBuf};

use firenet_text::extension::has_extension;

use crate::archive::is_archive;

/// Notebooks, and source in languages that Firenet does not build.
#[rustfmt::skip]
const OTHER_SOURCE: [&str; 15] = [
    "ipynb", "cs", "dart", "hs", "jl", "kt", "lua", "ml", "php", "pl", "r", "rb", "scala", "swift", "ts",
];

/// What the compilers know about files.
pub trait Kinds {
    /// Whether a name is that of source or of a header.
    fn is_code(&self, name: &Path) -> bool;

    /// Whether a file or a folder is no part of anyone's work, as with a `venv`. `holds` says whether
    /// it is a folder with a file of some name.
    fn is_skipped(&self, name: &str, holds: &dyn Fn(&str) -> bool) -> bool;

    /// Whether a file is one that the teacher handed out, unchanged.
    fn is_handed_out(&self, file: &Path) -> bool;

    /// The paths within a folder at which programs start, other than those that were handed out. `None`
    /// if it is too large to be one submission.
    fn programs_in(&self, folder: &Path) -> Option<Vec<PathBuf>>;

    /// Whether a file of this name may hold a program, even one that cannot be built as it is, such as
    /// `main.c.txt`. This only ever withholds a score or stops a run.
    fn may_hold_work(&self, name: &str) -> bool {
        let name = Path::new(name);
        self.is_code(name)
            || self.is_code(&name.with_extension(""))
            || is_archive(name)
            || has_extension(name, &OTHER_SOURCE)
    }
}
