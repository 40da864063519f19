//! What the user may say about how a submission is built and given its input.

use std::ffi::OsString;
use std::path::PathBuf;

use firenet_sandbox::launch::Bounds;

use crate::language::remarks::NamedFiles;
use crate::language::run_with::RunWith;

#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Folders of headers, modules, classes or units.
    pub include: Vec<PathBuf>,
    pub compiler_flags: Vec<OsString>,
    pub files: NamedFiles,
    /// Interpreters of the user's choice. They prevail over the languages that Firenet knows.
    pub run_with: Vec<RunWith>,
    pub protection: Protection,
    /// For the program, if it is isolated.
    pub bounds: Bounds,
    /// In a folder, the file in which the program starts. It may lie in any subfolder.
    pub entry: Option<PathBuf>,
    /// The folder of files that a teacher handed out.
    pub starter: Option<PathBuf>,
    /// A folder around the submission that will not last. Reports leave it out of files' names.
    pub temporary_folder: Option<PathBuf>,
}

/// What a submission and its build are kept from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protection {
    None,
    /// From changing files, the network and other processes. It is only for what is built from
    /// source, and only where the system can confine.
    #[default]
    Guard,
    /// From reading files too, and from taking the machine down. It is for any submission.
    Isolation,
}

impl BuildOptions {
    pub fn is_isolated(&self) -> bool {
        self.protection == Protection::Isolation
    }
}
