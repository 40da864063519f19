//! What the user may say about how a submission is built and given its input.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::language::remarks::NamedFiles;

#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Folders of headers, modules, classes or units.
    pub include: Vec<PathBuf>,
    pub compiler_flags: Vec<OsString>,
    pub files: NamedFiles,
    pub isolate: bool,
}
