//! The quickest way to try edited texts of a program. Nothing here writes to the user's files.

use std::path::Path;
use std::time::Duration;

use firenet_program::execution::{Cancel, Execution, Request};
use firenet_sandbox::scratch::Scratch;

use crate::build::{CommandLine, Copies};
use crate::error::ToolchainError;
use crate::language::{Language, Style};
use crate::program::Program;
use crate::source::{SourceFile, Syntax};

/// A source file in a language that can be edited.
#[derive(Clone, Copy)]
pub struct EditableFile<'a> {
    pub path: &'a Path,
    /// As it was saved.
    pub saved: &'a [u8],
    /// As the judge reads it, which is what edits apply to.
    pub text: &'a str,
    pub syntax: &'static Syntax,
    pub style: Style,
}

impl<'a> EditableFile<'a> {
    /// `None` if the language is not edited.
    pub(crate) fn new(file: &'a SourceFile, language: &Language) -> Option<Self> {
        let style = language.editing.as_ref()?.style;
        Some(Self {
            path: &file.path,
            saved: &file.saved,
            text: file.text(),
            syntax: language.syntax,
            style,
        })
    }
}

/// An edited text that was compiled with many others. It is not built as a submission is, so it proves
/// nothing.
pub struct QuickCopy(CommandLine);

/// How one edited text can be tried.
pub enum Trying {
    Quickly(QuickCopy),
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

impl Program {
    /// Empty if its language is not edited.
    pub fn editable_files(&self) -> Vec<EditableFile<'_>> {
        self.own_sources().filter_map(|file| EditableFile::new(file, self.language)).collect()
    }

    /// Executes an edited copy, as confined as the program itself.
    pub fn execute_copy(
        &self,
        copy: &QuickCopy,
        request: Request<'_>,
    ) -> Result<Execution, ToolchainError> {
        self.execute_line(&copy.0, request)
    }

    fn own_sources(&self) -> impl Iterator<Item = &SourceFile> {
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
        let folder = Scratch::new_in(self.builder.sandbox.folder.path())?;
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
                .map(|line| line.map(QuickCopy).map_or(Trying::DoesNotCompile, Trying::Quickly))
                .collect(),
        };
        Ok(Batch { each, time, _folder: folder })
    }
}
