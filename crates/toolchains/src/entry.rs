//! In which of a folder's files the program starts.

use std::path::{Path, PathBuf};

use crate::error::ToolchainError;
use crate::kinds::language_of;
use crate::languages::extensions;
use crate::options::BuildOptions;
use crate::source::SourceFile;

/// Words that mark a file or a folder as old, or as a test.
const SET_ASIDE: [&str; 6] = ["old", "backup", "bak", "copy", "test", "tests"];

/// Words that mark a program as a helper of the one that is meant.
const HELPERS: [&str; 8] =
    ["gen", "generate", "generator", "check", "checker", "tester", "stress", "setup"];

pub struct Entry {
    /// Among the files.
    pub index: usize,
    pub had_rivals: bool,
    /// If its name makes it only the likeliest, the error that says what else it could have been.
    pub if_unclear: Option<ToolchainError>,
}

/// A submission's files, and the folder that their copies go to.
pub struct Candidates<'a> {
    pub path: &'a Path,
    pub files: &'a [SourceFile],
    pub copies: &'a Path,
    pub options: &'a BuildOptions,
}

impl Candidates<'_> {
    pub fn entry(&self) -> Result<Entry, ToolchainError> {
        let alone = |index| Entry { index, had_rivals: false, if_unclear: None };
        if let Some(named) = &self.options.entry {
            return self.file_named(named).map(alone);
        }
        let (starters, programs): (Vec<_>, Vec<_>) =
            self.programs().partition(|&index| self.files[index].is_starter);
        match (&programs[..], starters.first()) {
            ([], Some(&starter)) => {
                Err(ToolchainError::OnlyStartersProgram(self.within(starter).into()))
            }
            ([], None) => self.any_source().map(alone),
            (&[only], _) => match self.newer_version_of(only) {
                Some(newer) => Err(self.several(&[newer, only])),
                None => Ok(alone(only)),
            },
            _ => self.one_of(programs),
        }
    }

    /// Whether a file is a helper, is old or is a test, by its name or that of a folder around it.
    pub fn is_extra(&self, index: usize) -> bool {
        self.is_set_aside(index) || has_a_word(self.files[index].stem(), &HELPERS)
    }

    pub fn is_set_aside(&self, index: usize) -> bool {
        let path = self.within(index).with_extension("");
        has_a_word(&path.to_string_lossy(), &SET_ASIDE)
            || self.files[index].stem().ends_with("Test")
    }

    fn within(&self, index: usize) -> &Path {
        let copy = &self.files[index].copy;
        copy.strip_prefix(self.copies).unwrap_or(copy)
    }

    fn programs(&self) -> impl Iterator<Item = usize> {
        (0..self.files.len()).filter(|&index| {
            let file = &self.files[index];
            language_of(&file.path, self.options)
                .is_some_and(|language| (language.is_entry)(file, self.files))
        })
    }

    /// Of several files with the name, the one nearest the top is meant.
    fn file_named(&self, name: &Path) -> Result<usize, ToolchainError> {
        let plain: PathBuf = name.components().filter(|it| it.as_os_str() != ".").collect();
        let has_the_name = |&index: &usize| self.within(index).ends_with(&plain);
        let mut found: Vec<_> = (0..self.files.len()).filter(has_the_name).collect();
        // A student's file in a subfolder counts for more than the teacher's at the top.
        let rank = |&index: &usize| {
            (self.is_extra(index), self.files[index].is_starter, self.within(index).iter().count())
        };
        let best = found.iter().map(rank).min();
        found.retain(|index| Some(rank(index)) == best);
        match found[..] {
            [only] if self.files[only].is_source() => Ok(only),
            _ => Err(ToolchainError::NoSuchEntry(name.into())),
        }
    }

    /// Its compiler will say what is missing.
    fn any_source(&self) -> Result<usize, ToolchainError> {
        let first = self.files.iter().position(|file| file.is_source() && !file.is_starter);
        first.ok_or(ToolchainError::NoSource { folder: self.path.into(), extensions: extensions() })
    }

    /// One is taken only if its name singles it out. A guess could judge the wrong one.
    fn one_of(&self, mut programs: Vec<usize>) -> Result<Entry, ToolchainError> {
        if !programs.iter().all(|&index| self.is_extra(index)) {
            programs.retain(|&index| !self.is_extra(index));
        }
        if let [only] = programs[..] {
            return Ok(Entry { index: only, had_rivals: true, if_unclear: None });
        }
        let the_only = |is_such_a_stem: fn(&str) -> bool| {
            let mut such = programs.clone();
            such.retain(|&index| is_such_a_stem(&self.files[index].stem().to_lowercase()));
            if let [only] = such[..] { Some(only) } else { None }
        };
        let likeliest = the_only(|stem| stem == "main" || stem == "__main__")
            .or(the_only(|stem| stem == "solution"))
            .or(the_only(|stem| !HELPERS.iter().chain(&["test"]).any(|it| stem.starts_with(it))));
        let several = self.several(&programs);
        match likeliest {
            Some(index) => Ok(Entry { index, had_rivals: true, if_unclear: Some(several) }),
            None => Err(several),
        }
    }

    /// As `net.c` is of `net_old.c` or `old/net.c`. A mistake in it may be what hides its `main`.
    fn newer_version_of(&self, index: usize) -> Option<usize> {
        let old = &self.files[index];
        (0..self.files.len()).find(|&other| {
            let new = &self.files[other];
            let is_alike = new.path.extension() == old.path.extension()
                && old.stem().contains(new.stem())
                && !new.is_starter;
            is_alike && self.is_set_aside(index) && !self.is_set_aside(other)
        })
    }

    fn several(&self, programs: &[usize]) -> ToolchainError {
        let entries = programs.iter().map(|&index| self.within(index).into()).collect();
        ToolchainError::SeveralPrograms { folder: self.path.into(), entries }
    }
}

fn has_a_word(text: &str, words: &[&str]) -> bool {
    text.to_lowercase().split(|letter: char| !letter.is_alphabetic()).any(|it| words.contains(&it))
}
