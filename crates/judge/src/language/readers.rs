//! All that reads a source or a report on it, with no disk and no compiler. The fuzz targets use it.

use std::path::{Path, PathBuf};

use firenet_parser::Format;

use super::c::gcc;
use super::definition::Language;
use super::editing::EditedFile;
use super::remarks::{Hint, NamedFiles, Place};
use super::source::{SourceFile, Sources, files_named_in};
use super::{edits, known};

/// A submission of one file, held in memory.
pub struct SourceInMemory {
    language: &'static Language,
    sources: Sources,
}

/// What the judge concludes from a source before it is compiled.
#[derive(Debug, PartialEq)]
pub struct Conclusions {
    pub is_entry: bool,
    pub hints: Vec<Hint>,
    pub named_files: NamedFiles,
    pub name_of_copy: PathBuf,
}

impl SourceInMemory {
    /// `None` if the name is of no language.
    pub fn new(name: &str, saved: Vec<u8>) -> Option<Self> {
        let language = known::by_extension(Path::new(name))?;
        let file = SourceFile::new(Path::new(name), saved, name.into(), Some(language));
        let mut sources = Sources { files: vec![file], ..Sources::default() };
        (language.adapt)(&mut sources);
        Some(Self { language, sources })
    }

    pub fn text(&self) -> &str {
        self.sources.entry().text()
    }

    /// What the compiler is given.
    pub fn copy(&self) -> &[u8] {
        self.sources.entry().copied()
    }

    pub fn line_comment(&self) -> &'static str {
        self.language.syntax.line_comment
    }

    pub fn tokens(&self) -> Vec<&str> {
        self.language.syntax.tokens(self.text()).iter().map(|token| token.text).collect()
    }

    pub fn conclusions(&self) -> Conclusions {
        let Self { language, sources } = self;
        let entry = sources.entry();
        Conclusions {
            is_entry: (language.is_entry)(entry, &sources.files),
            hints: (language.hints)(sources),
            named_files: files_named_in(&[entry.code(language.syntax).for_the_judge()]),
            name_of_copy: entry.copy.clone(),
        }
    }

    /// Gives a text to each reader of compilers' and runtimes' reports, and collects the places
    /// that they find.
    pub fn places_in(&self, report: &str) -> Vec<Place> {
        let Self { language, sources } = self;
        (language.runtime.lacks)(report);
        (language.runtime.hint)(report);
        gcc::missing_header(report);
        gcc::undeclared_names(report).count();
        let crash = (language.read_crash)(report, sources);
        let mut places = Vec::from_iter(crash.and_then(|trace| trace.place));
        places.extend(gcc::maybe_unset(report, sources).into_iter().map(|it| it.first_use));
        for warning in gcc::warnings(report, sources) {
            places.push(sources.entry().place(warning.line).expect("a warning is on a line"));
        }
        places
    }

    /// What the user is shown of a C compiler's refusal.
    pub fn errors_in(report: &str) -> String {
        gcc::without_warnings(report)
    }

    /// The edits that `--repair` would try in the main format, if it takes this source.
    pub fn edits(&self) -> Option<EditedFile<'_>> {
        let Self { language, sources } = self;
        let style = language.editing.as_ref()?.style;
        let format = Format::FIRENET;
        let edits = edits::edits(self.text(), language.syntax, style, format, format.largest_side)?;
        let SourceFile { path, saved, .. } = sources.entry();
        Some(EditedFile { path, saved, text: self.text(), edits })
    }
}
