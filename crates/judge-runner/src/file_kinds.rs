//! Tells `classroom` what `toolchains` knows about files.

use std::path::Path;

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

    fn has_several_programs(&self, folder: &Path) -> bool {
        let any_entry = BuildOptions { entry: None, ..self.build.clone() };
        match entries_of(folder, &any_entry) {
            Ok(entries) => {
                entries.iter().filter(|entry| !self.is_handed_out(&folder.join(entry))).count() > 1
            }
            Err(error) => matches!(error, ToolchainError::SubmissionTooLarge { .. }),
        }
    }
}
