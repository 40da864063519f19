//! All that reads a source or a report on it, with no disk and no compiler. The fuzz targets use it.

use std::path::Path;

use firenet_program::place::Place;

use crate::editing::EditableFile;
use crate::language::Language;
use crate::languages::by_extension;
use crate::languages::c::gcc;
use crate::source::{SourceFile, Sources, Syntax};

/// A submission of one file, held in memory.
pub struct SourceInMemory {
    language: &'static Language,
    sources: Sources,
}

impl SourceInMemory {
    /// `None` if the name is of no language.
    pub fn new(name: &str, saved: Vec<u8>) -> Option<Self> {
        let language = by_extension(Path::new(name))?;
        let file = SourceFile::new(Path::new(name), saved, name.into(), Some(language.syntax));
        let mut sources = Sources { files: vec![file], ..Sources::default() };
        (language.adapt)(&mut sources);
        Some(Self { language, sources })
    }

    pub fn file(&self) -> &SourceFile {
        self.sources.entry()
    }

    pub fn syntax(&self) -> &'static Syntax {
        self.language.syntax
    }

    pub fn is_entry(&self) -> bool {
        (self.language.is_entry)(self.file(), &self.sources.files)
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

    pub fn editable(&self) -> Option<EditableFile<'_>> {
        EditableFile::new(self.sources.entry(), self.language)
    }
}
