//! Tells `classroom` what `toolchains` knows about files.

use std::path::{Path, PathBuf};

use firenet_classroom::kinds::Kinds;
use firenet_toolchains::error::ToolchainError;
use firenet_toolchains::kinds::{is_code, is_skipped};
use firenet_toolchains::options::BuildOptions;
use firenet_toolchains::starter::Starter;
use firenet_toolchains::submission::entries_of;

pub struct FileKinds<'a> {
    pub build: &'a BuildOptions,
    pub starter: Option<&'a Starter>,
}

impl Kinds for FileKinds<'_> {
    fn is_code(&self, name: &Path) -> bool {
        is_code(name, self.build)
    }

    fn is_skipped(&self, name: &str, holds: &dyn Fn(&str) -> bool) -> bool {
        is_skipped(name, holds)
    }

    fn is_handed_out(&self, file: &Path) -> bool {
        self.starter.is_some_and(|starter| starter.has_file(file))
    }

    fn programs_in(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        let any_entry = BuildOptions { entry: None, starter: None, ..self.build.clone() };
        let mut entries = match entries_of(folder, &any_entry) {
            Err(ToolchainError::SubmissionTooLarge { .. }) => return None,
            entries => entries.unwrap_or_default(),
        };
        entries.retain(|entry| !self.is_handed_out(&folder.join(entry)));
        Some(entries)
    }
}
