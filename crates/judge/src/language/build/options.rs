//! What the user may say about how a submission is built and given its input.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::language::remarks::NamedFiles;
use crate::language::run_with::RunWith;
use crate::process::Bounds;

#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Folders of headers, modules, classes or units.
    pub include: Vec<PathBuf>,
    pub compiler_flags: Vec<OsString>,
    pub files: NamedFiles,
    /// Interpreters of the user's choice. They prevail over the languages that Firenet knows.
    pub run_with: Vec<RunWith>,
    pub isolate: bool,
    /// For the program, if it is isolated.
    pub bounds: Bounds,
    /// In a folder, the file in which the program starts. It may lie in any subfolder.
    pub entry: Option<PathBuf>,
    /// The folder of files that a teacher handed out.
    pub starter: Option<PathBuf>,
    /// A folder around the submission that will not last. Reports leave it out of files' names.
    pub temporary_folder: Option<PathBuf>,
}
