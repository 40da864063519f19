//! A program's edits, and the quickest way to try each. Nothing here writes to the user's files.

use std::path::{Path, PathBuf};
use std::time::Duration;

use firenet_parser::Format;
use firenet_program::execute::Cancel;
use firenet_sandbox::scratch::Scratch;

use super::build::{CommandLine, Copies};
use super::edits::{self, Edit};
use super::program::Program;
use super::source::SourceFile;
use crate::error::ToolchainError;

/// Why a submission has no edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotEditable {
    /// It is not source in a language that can be edited.
    Language,
    TooLong {
        most_tokens: usize,
    },
}

/// A source file of the submission, with its edits.
pub struct EditedFile<'a> {
    pub path: &'a Path,
    /// As it was saved.
    pub saved: &'a [u8],
    /// As the judge reads it, which is what the edits apply to.
    pub text: &'a str,
    pub edits: Vec<Edit>,
}

/// How one edited text can be tried.
pub enum Trying {
    /// By this command. It is built in another way than a submission, so it proves nothing.
    Quickly(CommandLine),
    DoesNotCompile,
    /// It must be built as a submission of its own.
    Separately,
}

/// Edited texts that were built together.
pub struct Batch {
    pub each: Vec<Trying>,
    /// The compiler's own time.
    pub time: Duration,
    _folder: Scratch,
}

/// Other text for one file of a submission.
pub struct Replacement {
    pub path: PathBuf,
    pub text: String,
}

impl Program {
    pub fn can_be_edited(&self) -> bool {
        self.language.editing.is_some()
    }

    /// `side` is that of the largest board.
    pub fn edits(&self, format: &Format, side: usize) -> Result<Vec<EditedFile<'_>>, NotEditable> {
        let editing = self.language.editing.as_ref().ok_or(NotEditable::Language)?;
        let mut files = Vec::new();
        for file in self.own_sources() {
            let text = file.text();
            if let Some(edits) =
                edits::edits(text, self.language.syntax, editing.style, format, side)
            {
                files.push(EditedFile { path: &file.path, saved: &file.saved, text, edits });
            }
        }
        if files.is_empty() {
            return Err(NotEditable::TooLong { most_tokens: edits::MOST_TOKENS });
        }
        Ok(files)
    }

    pub(super) fn own_sources(&self) -> impl Iterator<Item = &SourceFile> {
        self.builder.sources.with(self.language.extensions)
    }

    /// More processor time than its runtime needs to start.
    pub fn start_time(&self) -> Duration {
        self.language.editing.as_ref().map_or(Duration::ZERO, |editing| editing.start_time)
    }

    /// What building it took, and so about what building an edit separately takes.
    pub fn compile_time(&self) -> Duration {
        self.builder.compile_time
    }

    /// Builds edited texts of the submission together, if it has only one source.
    pub fn build_batch(
        &self,
        mut texts: Vec<String>,
        cancel: Cancel<'_>,
    ) -> Result<Batch, ToolchainError> {
        let folder = Scratch::new_in(self.builder.runner.folder.path())?;
        let separately = texts.iter().map(|_| Trying::Separately).collect();
        let Some(editing) =
            self.language.editing.as_ref().filter(|_| self.own_sources().count() == 1)
        else {
            return Ok(Batch { each: separately, time: Duration::ZERO, _folder: folder });
        };
        // If the source as it is does not compile in this way, that says nothing of its edits.
        texts.push(self.builder.sources.entry().text().to_owned());
        let mut copies = Copies {
            builder: &self.builder,
            built: &self.built,
            texts: &texts,
            folder: folder.path(),
            cancel,
            time: Duration::ZERO,
        };
        let mut lines = (editing.build_copies)(&mut copies)?;
        let time = copies.time;
        let each = match lines.pop().flatten() {
            None => separately,
            Some(_unedited) => lines
                .into_iter()
                .map(|line| line.map_or(Trying::DoesNotCompile, Trying::Quickly))
                .collect(),
        };
        Ok(Batch { each, time, _folder: folder })
    }
}
